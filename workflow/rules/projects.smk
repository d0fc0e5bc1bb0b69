# A tlearn project's report: read → train → summary → figures → PDF.
# {project} is a name under `projects:` in the settings. {block} is a range of seeds, and
# {cell} stands for one combination of the settings that are lists.

from workflow.project.plan import ProjectPlan

projects = ProjectPlan(settings)
this_run.results.add(*projects.documents)


use rule stage as project_files with:
    """Read a project's files and check them against each other."""
    output:
        "work/project_files/{project}-{digest}/contents.pickle",
    log:
        "work/project_files/{project}-{digest}.log",
    localrule: True
    params:
        job=job("project.training:read", paths=projects.paths, held_out=projects.held_out),


use rule stage as project_train with:
    """Train and test one block of seeds, at one combination of the settings."""
    input:
        contents=stored(rules.project_files),
    output:
        "work/project_train/{project}-{cell}-{block}-{digest}/marks.pickle",
    log:
        "work/project_train/{project}-{cell}-{block}-{digest}.log",
    params:
        job=job(
            "project.training:train",
            cost=projects.cost,
            schedule=projects.schedule,
            featured=projects.is_featured,
            by_class=projects.scores_classes,
        ),


use rule stage as project_summary with:
    """Gather every number, and write the tables and the featured network's tlearn files."""
    input:
        contents=stored(rules.project_files),
        marks=stored(rules.project_train, cell=projects.cells, block=projects.blocks),
    output:
        "work/project_summary/{project}-{digest}/summary.pickle",
    log:
        "work/project_summary/{project}-{digest}.log",
    localrule: True
    params:
        job=job(
            "project.summary:summarise",
            cells=projects.cells,
            words=projects.words,
            settings=projects.shown,
            versions=projects.versions,
        ),


use rule stage as project_figures with:
    """Draw the figures, each with a table of its data."""
    input:
        summary=stored(rules.project_summary),
    output:
        "work/project_figures/{project}-{digest}/svgs.pickle",
    log:
        "work/project_figures/{project}-{digest}.log",
    localrule: True
    params:
        job=job("documents:draw", figures="report.project.figures:project_figures"),


use rule stage as project_document with:
    """Word and typeset the project's report."""
    input:
        summary=stored(rules.project_summary),
        figures=stored(rules.project_figures, project=lambda project: [project]),
    output:
        "work/project_document/{project}-{digest}/answers.pickle",
    log:
        "work/project_document/{project}-{digest}.log",
    localrule: True
    params:
        job=job("documents:typeset", front=projects.front_matter),


use rule publish as publish_project with:
    """Copy a project's files to results/."""
    input:
        publication(
            "projects/{project}/report.pdf",
            stored(rules.project_document),
            stored(rules.project_summary),
            stored(rules.project_figures),
        ),
    output:
        report(update("results/projects/{project}/report.pdf"), category="{project}"),
        report(update("results/projects/{project}/summary.json"), category="{project}"),
    log:
        "work/publish/project-{project}.log",
    localrule: True
