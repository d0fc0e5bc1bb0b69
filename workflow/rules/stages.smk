# One rule per stage and per study; workflow/plans says what each of its jobs needs.
# A job's name holds a digest of its settings, inputs and code, so a result that exists is current.

for stage in lab_run.stages:

    rule:
        name:
            stage
        input:
            lambda wildcards, stage=stage: lab_run.job(stage, wildcards.job).inputs,
        output:
            f"work/{stage}/{{job}}/manifest.json",
        log:
            f"work/{stage}/{{job}}.log",
        localrule: stage not in lab_run.training
        conda:
            "../../environment.yaml"
        threads: lambda wildcards, stage=stage: lab_run.threads(lab_run.job(stage, wildcards.job))
        resources:
            mem_mb=lambda wildcards, stage=stage: lab_run.job(stage, wildcards.job).memory_mb,
            runtime=lambda wildcards, stage=stage: lab_run.job(stage, wildcards.job).minutes,
        params:
            launch=lambda _: lab_run.launch,
            order=lambda wildcards, stage=stage: lab_run.job(stage, wildcards.job).order_file,
        shell:
            "{params.launch} {params.order:q} {threads} {log:q}"
