# A tlearn project's report: read → train → featured → summary → figures → PDF.
# {project} is a name under `projects:` in the settings. {block} is a range of seeds, and
# {cell} stands for one combination of the settings that are lists.

from workflow.parameters.projects import ProjectParameters
from workflow.parameters.shared import FONTS, block

projects = ProjectParameters(settings)


rule project_files:
    """Read a project's files and check them against each other."""
    output:
        cf="work/project_files/{project}-{digest}/network.cf",
        sets=directory("work/project_files/{project}-{digest}/sets"),
    log:
        "work/project_files/{project}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("project.read", files=projects.files, limits=projects.limits),
    shell:
        "{params.job} {threads} {log:q}"


rule project_words:
    """Read the user's names and classes. They are kept apart so that renaming retrains nothing."""
    output:
        words="work/project_words/{project}-{digest}/words.json",
    log:
        "work/project_words/{project}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("project.words", sources=projects.words),
    shell:
        "{params.job} {threads} {log:q}"


rule project_train:
    """Train and test one block of seeds, at one combination of the settings."""
    input:
        cf=stored(rules.project_files, "cf"),
        sets=stored(rules.project_files, "sets"),
    output:
        marks="work/project_train/{project}-{cell}-{block}-{digest}/marks.npz",
    log:
        "work/project_train/{project}-{cell}-{block}-{digest}.log",
    conda:
        "../../environment.yaml"
    threads: this_run.cores_up_to(projects.cores)
    resources:
        mem_mb=projects.memory_mb,
        runtime=projects.minutes,
    params:
        job=job(
            "project.train", block=block, training=projects.training, by_class=projects.has_classes
        ),
    shell:
        "{params.job} {threads} {log:q}"


rule project_featured:
    """Pick the network that the report shows, and run it again to watch it closely."""
    input:
        cf=stored(rules.project_files, "cf"),
        sets=stored(rules.project_files, "sets"),
        marks=stored(rules.project_train, "marks", cell=projects.first_cell, block=projects.blocks),
    output:
        recording="work/project_featured/{project}-{digest}/recording.npz",
    log:
        "work/project_featured/{project}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("project.featured", training=projects.training, featured=projects.featured),
    shell:
        "{params.job} {threads} {log:q}"


rule project_summary:
    """Gather every number that the report states."""
    input:
        cf=stored(rules.project_files, "cf"),
        sets=stored(rules.project_files, "sets"),
        words=stored(rules.project_words, "words"),
        marks=stored(rules.project_train, "marks", cell=projects.cells, block=projects.blocks),
        recording=stored(rules.project_featured, "recording"),
    output:
        summary="work/project_summary/{project}-{digest}/publish/summary.json",
    log:
        "work/project_summary/{project}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job(
            "project.summary",
            cells=projects.all_cells,
            settings=projects.shown,
            versions=projects.versions,
        ),
    shell:
        "{params.job} {threads} {log:q}"


rule project_export:
    """Write the tables, and the featured network's tlearn files."""
    input:
        cf=stored(rules.project_files, "cf"),
        sets=stored(rules.project_files, "sets"),
        words=stored(rules.project_words, "words"),
        marks=stored(rules.project_train, "marks", cell=projects.first_cell, block=projects.blocks),
        recording=stored(rules.project_featured, "recording"),
    output:
        files=directory("work/project_export/{project}-{digest}/publish"),
    log:
        "work/project_export/{project}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("project.export", training=projects.training),
    shell:
        "{params.job} {threads} {log:q}"


rule project_figures:
    """Draw the figures, each with a table of its data."""
    input:
        summary=stored(rules.project_summary, "summary"),
    output:
        figures=directory("work/project_figures/{project}-{digest}/publish/figures"),
        tables=directory("work/project_figures/{project}-{digest}/publish/tables"),
    log:
        "work/project_figures/{project}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("project.figures", assets=FONTS),
    shell:
        "{params.job} {threads} {log:q}"


rule project_document:
    """Word and typeset the project's report."""
    input:
        summary=stored(rules.project_summary, "summary"),
        figures=stored(rules.project_figures, "figures"),
        templates=stored(rules.templates, "compiled", document="project"),
    output:
        pdf="work/project_document/{project}-{digest}/publish/report.pdf",
        html="work/project_document/{project}-{digest}/publish/report.html",
        answers="work/project_document/{project}-{digest}/answers.json",
    log:
        "work/project_document/{project}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job(
            "document",
            assets=FONTS,
            templates="project",
            facts=projects.front_matter,
        ),
    shell:
        "{params.job} {threads} {log:q}"


rule publish_project:
    """Copy a project's files to results/, all or none, once every other job has succeeded."""
    input:
        stored(rules.project_summary, "summary"),
        stored(rules.project_export, "files"),
        stored(rules.project_figures, "figures"),
        stored(rules.project_figures, "tables"),
        stored(rules.project_document, "pdf"),
        stored(rules.project_document, "html"),
        answers=stored(rules.project_document, "answers"),
        stale=unless_current("projects/{project}/report.pdf"),
    output:
        pdf=report(
            update("results/projects/{project}/report.pdf"),
            category="Projects",
            subcategory="{project}",
        ),
        summary=report(
            update("results/projects/{project}/summary.json"),
            category="Projects",
            subcategory="{project}",
        ),
    log:
        "work/publish/project-{project}.log",
    priority: -1
    localrule: True
    conda:
        "../../environment.yaml"
    threads: this_run.all_local_cores
    params:
        job=publish("projects/{project}/report.pdf"),
    shell:
        "{params.job} {threads} {log:q}"
