# A training set, a handout and a key for each student. {block} is a range of the roster's rows.

from workflow.parameters.classroom import LAB_CODE, ClassroomParameters

classroom = ClassroomParameters(settings)


rule classroom_students:
    """Screen a training set for each of a few students, and do the whole lab on it."""
    input:
        survey=stored(rules.survey, "runs", network=lab.networks, block=lab.survey_blocks),
        variants=stored(rules.variants, "variants", network="shift2", block=lab.survey_blocks),
        templates=stored(rules.templates, "compiled", document=["lab", "worksheet"]),
    output:
        files=directory("work/classroom_students/{block}-{digest}/publish"),
        marks="work/classroom_students/{block}-{digest}/marks.json",
    log:
        "work/classroom_students/{block}-{digest}.log",
    conda:
        "../../environment.yaml"
    resources:
        mem_mb=classroom.memory_mb,
        runtime=classroom.minutes,
    params:
        job=job(
            "classroom.students",
            assets=LAB_CODE,
            students=classroom.students,
            settings=classroom.handed_out,
            networks=classroom.networks,
            versions=lab.all_versions,
        ),
    shell:
        "{params.job} {threads} {log:q}"


rule classroom_marking:
    """Write the table with a row per student."""
    input:
        marks=stored(rules.classroom_students, "marks", block=classroom.blocks),
    output:
        table="work/classroom_marking/all-{digest}/publish/marking.csv",
        answers="work/classroom_marking/all-{digest}/answers.json",
    log:
        "work/classroom_marking/all-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("classroom.marking"),
    shell:
        "{params.job} {threads} {log:q}"


rule publish_classroom:
    """Copy the class's files to results/, all or none, once every other job has succeeded."""
    input:
        stored(rules.classroom_students, "files", block=classroom.blocks),
        stored(rules.classroom_marking, "table"),
        answers=stored(rules.classroom_marking, "answers"),
        stale=unless_current("classroom/marking.csv"),
    output:
        table=report(update("results/classroom/marking.csv"), category="The class"),
    log:
        "work/publish/classroom.log",
    priority: -1
    localrule: True
    conda:
        "../../environment.yaml"
    threads: this_run.all_local_cores
    params:
        job=publish("classroom/marking.csv"),
    shell:
        "{params.job} {threads} {log:q}"
