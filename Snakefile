# shiftlab: `snakemake --cores 4` writes results/report.pdf. The settings are in config.yaml.

from workflow.run import Run

lab_run = Run(workflow)


# A target has no output, so it always runs, and so does the publishing in `onsuccess`.
rule lab:
    """The lab report, which answers exercises 7.1 to 7.5: results/report.pdf"""
    input:
        lambda _: lab_run.needs("lab"),
    log:
        "work/lab.log",
    localrule: True
    conda:
        "environment.yaml"
    shell:
        "printf '%s\\n' {input:q} > {log:q}"


include: "workflow/rules/targets.smk"
include: "workflow/rules/stages.smk"


onstart:
    lab_run.start()


onsuccess:
    lab_run.finish()
