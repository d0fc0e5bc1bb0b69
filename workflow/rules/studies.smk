# The studies. {study} names a section under `studies:` in the settings, and with it a module in
# model/studies, and a module and a template in report/studies. {title} is one such name, for a
# study by itself, or `studies` for them all.

from workflow.parameters.shared import FONTS
from workflow.parameters.studies import DATA, StudyParameters

studies = StudyParameters(settings)


rule study:
    """Run one study."""
    output:
        findings="work/study/{study}-{digest}/findings.json",
    log:
        "work/study/{study}-{digest}.log",
    conda:
        "../../environment.yaml"
    threads: this_run.all_cores
    resources:
        mem_mb=studies.memory_mb,
        runtime=studies.minutes,
    params:
        job=job(
            "studies.study", plugin="model.studies.{study}", assets=DATA, settings=studies.section
        ),
    shell:
        "{params.job} {threads} {log:q}"


rule study_figures:
    """Draw one study's figures, each with a table of its data."""
    input:
        findings=stored(rules.study, "findings"),
    output:
        figures=directory("work/study_figures/{study}-{digest}/publish/figures"),
        tables=directory("work/study_figures/{study}-{digest}/publish/tables"),
    log:
        "work/study_figures/{study}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("studies.figures", plugin="report.studies.{study}", assets=FONTS),
    shell:
        "{params.job} {threads} {log:q}"


rule study_summary:
    """Gather the findings of a document's studies."""
    input:
        findings=stored(rules.study, "findings", study=studies.in_document),
    output:
        summary="work/study_summary/{title}-{digest}/publish/{title}.json",
    log:
        "work/study_summary/{title}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("studies.summary", versions=studies.versions),
    shell:
        "{params.job} {threads} {log:q}"


rule study_document:
    """Word and typeset the studies."""
    input:
        summary=stored(rules.study_summary, "summary"),
        figures=stored(rules.study_figures, "figures", study=studies.in_document),
        templates=stored(rules.templates, "compiled", document="studies"),
    output:
        pdf="work/study_document/{title}-{digest}/publish/{title}.pdf",
        html="work/study_document/{title}-{digest}/publish/{title}.html",
        answers="work/study_document/{title}-{digest}/answers.json",
    log:
        "work/study_document/{title}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job(
            "document",
            assets=FONTS,
            templates="studies",
            facts=studies.front_matter,
        ),
    shell:
        "{params.job} {threads} {log:q}"


rule publish_studies:
    """Copy the studies' files to results/, all or none, once every other job has succeeded."""
    input:
        stored(rules.study_summary, "summary", title="studies"),
        stored(rules.study_figures, "figures", study=studies.names),
        stored(rules.study_figures, "tables", study=studies.names),
        stored(rules.study_document, "pdf", title="studies"),
        stored(rules.study_document, "html", title="studies"),
        answers=stored(rules.study_document, "answers", title="studies"),
        stale=unless_current("studies.pdf"),
    output:
        pdf=report(update("results/studies.pdf"), category="Studies"),
        summary=report(update("results/studies.json"), category="Studies"),
    log:
        "work/publish/studies.log",
    priority: -1
    localrule: True
    conda:
        "../../environment.yaml"
    threads: this_run.all_local_cores
    params:
        job=publish("studies.pdf"),
    shell:
        "{params.job} {threads} {log:q}"


rule publish_study:
    """Copy one study's files to results/studies/, all or none."""
    input:
        stored(rules.study_summary, "summary"),
        stored(rules.study_figures, "figures", study=studies.in_document),
        stored(rules.study_figures, "tables", study=studies.in_document),
        stored(rules.study_document, "pdf"),
        stored(rules.study_document, "html"),
        answers=stored(rules.study_document, "answers"),
        stale=unless_current("studies/{title}.pdf"),
    output:
        pdf=report(update("results/studies/{title}.pdf"), category="Studies", subcategory="{title}"),
        summary=report(
            update("results/studies/{title}.json"), category="Studies", subcategory="{title}"
        ),
    log:
        "work/publish/study-{title}.log",
    priority: -1
    localrule: True
    conda:
        "../../environment.yaml"
    threads: this_run.all_local_cores
    params:
        job=publish("studies/{title}.pdf"),
    shell:
        "{params.job} {threads} {log:q}"
