# The targets besides the default one, which Snakemake wants in the Snakefile.


rule studies:
    """Five studies of what buys translation invariance: results/studies.pdf"""
    input:
        lambda _: lab_run.needs("studies"),
    log:
        "work/studies.log",
    localrule: True
    conda:
        "../../environment.yaml"
    shell:
        "printf '%s\\n' {input:q} > {log:q}"


rule projects:
    """A report for each tlearn project in config.yaml: results/projects/NAME/report.pdf"""
    input:
        lambda _: lab_run.needs("projects"),
    log:
        "work/projects.log",
    localrule: True
    conda:
        "../../environment.yaml"
    shell:
        "printf '%s\\n' {input:q} > {log:q}"
