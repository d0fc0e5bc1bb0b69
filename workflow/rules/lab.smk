# The lab report: patterns → train → probe → cluster, weights → summary → figures → PDF.
# {network} is shift or shift2. {block} is a range of seeds, such as 1to1000.

from workflow.parameters.lab import LabParameters
from workflow.parameters.shared import FONTS, TEMPLATES, block

lab = LabParameters(settings)


rule train_patterns:
    """Draw the training patterns, or take the user's."""
    output:
        patterns="work/train_patterns/lab-{digest}/patterns.txt",
        tlearn=directory("work/train_patterns/lab-{digest}/publish/tlearn"),
    log:
        "work/train_patterns/lab-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("lab.train_patterns", task=lab.task, source=lab.train_source),
    shell:
        "{params.job} {threads} {log:q}"


rule novel_patterns:
    """Draw the novel patterns, or take those of the user's that are not trained on."""
    input:
        train=stored(rules.train_patterns, "patterns"),
    output:
        patterns="work/novel_patterns/lab-{digest}/patterns.txt",
        trained_on="work/novel_patterns/lab-{digest}/trained_on.json",
        tlearn=directory("work/novel_patterns/lab-{digest}/publish/tlearn"),
    log:
        "work/novel_patterns/lab-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("lab.novel_patterns", task=lab.task, source=lab.novel_source),
    shell:
        "{params.job} {threads} {log:q}"


rule network:
    """Write a network's .cf file, which is all that later rules know of its shape."""
    output:
        cf="work/network/{network}-{digest}/publish/tlearn/{network}.cf",
    log:
        "work/network/{network}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("lab.network", shape=lab.shape),
    shell:
        "{params.job} {threads} {log:q}"


rule train:
    """Train one block of seeds."""
    input:
        cf=stored(rules.network, "cf"),
        train=stored(rules.train_patterns, "patterns"),
    output:
        trained="work/train/{network}-{block}-{digest}/trained.npz",
    log:
        "work/train/{network}-{block}-{digest}.log",
    conda:
        "../../environment.yaml"
    threads: this_run.cores_up_to(lab.cores)
    resources:
        mem_mb=lab.memory_mb,
        runtime=lab.minutes,
    params:
        job=job("lab.train", task=lab.task, block=block, learning=lab.learning),
    shell:
        "{params.job} {threads} {log:q}"


rule probe:
    """Test a block of networks, record their hidden units, and give failures 200 more epochs."""
    input:
        cf=stored(rules.network, "cf"),
        train=stored(rules.train_patterns, "patterns"),
        novel=stored(rules.novel_patterns, "patterns"),
        trained=stored(rules.train, "trained"),
    output:
        marks="work/probe/{network}-{block}-{digest}/marks.npz",
        hidden="work/probe/{network}-{block}-{digest}/hidden.npz",
    log:
        "work/probe/{network}-{block}-{digest}.log",
    conda:
        "../../environment.yaml"
    threads: this_run.cores_up_to(lab.cores)
    resources:
        mem_mb=lab.memory_mb,
        runtime=lab.minutes,
    params:
        job=job("lab.probe", task=lab.task, learning=lab.learning, tolerance=settings.tolerance),
    shell:
        "{params.job} {threads} {log:q}"


rule diagnose:
    """Train some of the failed runs further, to see why, and try other settings."""
    input:
        cf=stored(rules.network, "cf"),
        train=stored(rules.train_patterns, "patterns"),
        novel=stored(rules.novel_patterns, "patterns"),
        marks=stored(rules.probe, "marks", block=lab.blocks),
    output:
        diagnosis="work/diagnose/{network}-{digest}/diagnosis.json",
    log:
        "work/diagnose/{network}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("lab.diagnose", task=lab.task, learning=lab.learning, tolerance=settings.tolerance),
    shell:
        "{params.job} {threads} {log:q}"


rule second_attempt:
    """If most seeds of the shared-weight network miss the rule, train it again another way."""
    input:
        cf=stored(rules.network, "cf", network="shift2"),
        train=stored(rules.train_patterns, "patterns"),
        novel=stored(rules.novel_patterns, "patterns"),
        marks=stored(rules.probe, "marks", network="shift2", block=lab.blocks),
    output:
        attempt="work/second_attempt/shift2-{digest}/attempt.json",
        tlearn=directory("work/second_attempt/shift2-{digest}/publish/tlearn"),
    log:
        "work/second_attempt/shift2-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job(
            "lab.second_attempt",
            task=lab.task,
            tolerance=settings.tolerance,
            allowed=settings.shift2.second_attempt,
        ),
    shell:
        "{params.job} {threads} {log:q}"


rule featured:
    """Pick the network that the report shows, and run it again to watch it closely."""
    input:
        cf=stored(rules.network, "cf"),
        train=stored(rules.train_patterns, "patterns"),
        novel=stored(rules.novel_patterns, "patterns"),
        marks=stored(rules.probe, "marks", block=lab.blocks),
    output:
        recording="work/featured/{network}-{digest}/recording.npz",
        portrait="work/featured/{network}-{digest}/portrait.json",
    log:
        "work/featured/{network}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job(
            "lab.featured",
            task=lab.task,
            learning=lab.learning,
            tolerance=settings.tolerance,
            seed=lab.featured_seed,
        ),
    shell:
        "{params.job} {threads} {log:q}"


rule cluster:
    """Cluster the hidden activations of every network in a block."""
    input:
        train=stored(rules.train_patterns, "patterns"),
        hidden=stored(rules.probe, "hidden"),
    output:
        trained="work/cluster/{network}-{block}-{digest}/trained.npz",
        untrained="work/cluster/{network}-{block}-{digest}/untrained.npz",
    log:
        "work/cluster/{network}-{block}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("lab.cluster", task=lab.task, clustering=lab.clustering),
    shell:
        "{params.job} {threads} {log:q}"


rule dendrogram:
    """Cluster the featured fully connected network, keeping the whole tree."""
    input:
        train=stored(rules.train_patterns, "patterns"),
        recording=stored(rules.featured, "recording", network="shift"),
    output:
        tree="work/dendrogram/shift-{digest}/tree.json",
    log:
        "work/dendrogram/shift-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("lab.dendrogram", task=lab.task, clustering=lab.clustering),
    shell:
        "{params.job} {threads} {log:q}"


rule weights:
    """Analyse the shared weights: the featured solution, and the kinds over all seeds."""
    input:
        cf=stored(rules.network, "cf", network="shift2"),
        marks=stored(rules.probe, "marks", network="shift2", block=lab.blocks),
        recording=stored(rules.featured, "recording", network="shift2"),
        train=stored(rules.train_patterns, "patterns"),
    output:
        solution="work/weights/shift2-{digest}/solution.json",
    log:
        "work/weights/shift2-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("lab.weights", task=lab.task),
    shell:
        "{params.job} {threads} {log:q}"


rule survey:
    """Train a network on other drawn sets. Here {block} counts pattern seeds."""
    input:
        cf=stored(rules.network, "cf"),
    output:
        runs="work/survey/{network}-{block}-{digest}/runs.npz",
    log:
        "work/survey/{network}-{block}-{digest}.log",
    priority: 1  # It is long, and needs little, so the short jobs can run beside it.
    conda:
        "../../environment.yaml"
    threads: this_run.cores_up_to(lab.survey_cores)
    resources:
        mem_mb=lab.survey_memory_mb,
        runtime=lab.survey_minutes,
    params:
        job=job("lab.survey", block=block, learning=lab.learning, **lab.survey),
    shell:
        "{params.job} {threads} {log:q}"


rule variants:
    """Survey the shared-weight network again, with the inputs swapped or the start changed."""
    input:
        cf=stored(rules.network, "cf"),
    output:
        variants="work/variants/{network}-{block}-{digest}/variants.npz",
    log:
        "work/variants/{network}-{block}-{digest}.log",
    priority: 1  # It is long, and needs little, so the short jobs can run beside it.
    conda:
        "../../environment.yaml"
    threads: this_run.cores_up_to(lab.variants_cores)
    resources:
        mem_mb=lab.survey_memory_mb,
        runtime=lab.variants_minutes,
    params:
        job=job("lab.variants", block=block, learning=lab.learning, **lab.survey),
    shell:
        "{params.job} {threads} {log:q}"


rule cell:
    """Train and test a block of seeds at one further combination of the settings that are lists."""
    input:
        train=stored(rules.train_patterns, "patterns"),
        novel=stored(rules.novel_patterns, "patterns"),
    output:
        cell="work/cell/{network}-{cell}-{block}-{digest}/cell.npz",
    log:
        "work/cell/{network}-{cell}-{block}-{digest}.log",
    conda:
        "../../environment.yaml"
    threads: this_run.cores_for_one_of_many
    resources:
        mem_mb=lab.memory_mb,
        runtime=lab.minutes,
    params:
        job=job(
            "lab.cell",
            task=lab.task,
            block=block,
            shape=lab.shape,
            learning=lab.learning,
            tolerance=settings.tolerance,
            name=lab.cell_in_words,
        ),
    shell:
        "{params.job} {threads} {log:q}"


rule experiment:
    """Compare a network's cells, of which the lab's own run is the first."""
    input:
        marks=stored(rules.probe, "marks", block=lab.blocks),
        cells=stored(rules.cell, "cell", cell=lab.further_cells, block=lab.blocks),
    output:
        experiment="work/experiment/{network}-{digest}/experiment.json",
    log:
        "work/experiment/{network}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("lab.experiments", cells=lab.all_cells),
    shell:
        "{params.job} {threads} {log:q}"


rule try_inputs:
    """Put the inputs under patterns.try through the featured networks."""
    input:
        train=stored(rules.train_patterns, "patterns"),
        cf=stored(rules.network, "cf", network=lab.networks),
        recording=stored(rules.featured, "recording", network=lab.networks),
        attempt=stored(rules.second_attempt, "attempt"),
    output:
        tried="work/try_inputs/{lab}-{digest}/tried.json",
    log:
        "work/try_inputs/{lab}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job(
            "lab.try_inputs",
            target=settings.patterns.target,
            inputs=settings.patterns.inputs_to_try,
        ),
    shell:
        "{params.job} {threads} {log:q}"


rule summary:
    """Gather every number and verdict that the report states."""
    input:
        train=stored(rules.train_patterns, "patterns"),
        novel=stored(rules.novel_patterns, "patterns"),
        trained_on=stored(rules.novel_patterns, "trained_on"),
        cf=stored(rules.network, "cf", network=lab.networks),
        trained=stored(rules.train, "trained", network=lab.networks, block=lab.blocks),
        marks=stored(rules.probe, "marks", network=lab.networks, block=lab.blocks),
        recording=stored(rules.featured, "recording", network=lab.networks),
        portrait=stored(rules.featured, "portrait", network=lab.networks),
        clusters=stored(rules.cluster, "trained", network="shift", block=lab.blocks),
        untrained=stored(rules.cluster, "untrained", network="shift", block=lab.blocks),
        tree=stored(rules.dendrogram, "tree"),
        solution=stored(rules.weights, "solution"),
        diagnosis=stored(rules.diagnose, "diagnosis", network=lab.networks),
        attempt=stored(rules.second_attempt, "attempt"),
        experiments=stored(rules.experiment, "experiment", network=lab.experimented_on),
        tried=stored(rules.try_inputs, "tried", lab=lab.if_inputs_to_try),
        variants=stored(rules.variants, "variants", network="shift2", block=lab.survey_blocks),
        survey=stored(rules.survey, "runs", network=lab.networks, block=lab.survey_blocks),
    output:
        summary="work/summary/lab-{digest}/publish/summary.json",
    log:
        "work/summary/lab-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("lab.summary", settings=lab.shown, defaults=lab.defaults, versions=lab.versions),
    shell:
        "{params.job} {threads} {log:q}"


rule export:
    """Write the tables with a row per seed, and the featured networks' tlearn files."""
    input:
        train=stored(rules.train_patterns, "patterns"),
        novel=stored(rules.novel_patterns, "patterns"),
        cf=stored(rules.network, "cf", network=lab.networks),
        marks=stored(rules.probe, "marks", network=lab.networks, block=lab.blocks),
        recording=stored(rules.featured, "recording", network=lab.networks),
        clusters=stored(rules.cluster, "trained", network="shift", block=lab.blocks),
        survey=stored(rules.survey, "runs", network=lab.networks, block=lab.survey_blocks),
        experiments=stored(rules.experiment, "experiment", network=lab.experimented_on),
    output:
        tables=directory("work/export/lab-{digest}/publish/tables"),
        tlearn=directory("work/export/lab-{digest}/publish/tlearn"),
    log:
        "work/export/lab-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("lab.export", task=lab.task, pattern_seed=lab.pattern_seed),
    shell:
        "{params.job} {threads} {log:q}"


rule figures:
    """Draw a share of the figures, such as part 1of2, each with a table of its data."""
    input:
        summary=stored(rules.summary, "summary"),
    output:
        figures=directory("work/figures/{part}-{digest}/publish/figures"),
        tables=directory("work/figures/{part}-{digest}/publish/tables"),
    log:
        "work/figures/{part}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("lab.figures", assets=FONTS, part=lambda wildcards: wildcards.part),
    shell:
        "{params.job} {threads} {log:q}"


rule templates:
    """Compile a document's templates once, so that setting a document again is quick."""
    output:
        compiled=directory("work/templates/{document}-{digest}/compiled"),
    log:
        "work/templates/{document}-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("templates", assets=TEMPLATES),
    shell:
        "{params.job} {threads} {log:q}"


rule document:
    """Word and typeset the lab report."""
    input:
        summary=stored(rules.summary, "summary"),
        figures=stored(rules.figures, "figures", part=lab.figure_parts),
        templates=stored(rules.templates, "compiled", document="lab"),
    output:
        pdf="work/document/lab-{digest}/publish/report.pdf",
        html="work/document/lab-{digest}/publish/report.html",
        answers="work/document/lab-{digest}/answers.json",
    log:
        "work/document/lab-{digest}.log",
    localrule: True
    conda:
        "../../environment.yaml"
    params:
        job=job("document", assets=FONTS, templates="lab", facts=lab.front_matter),
    shell:
        "{params.job} {threads} {log:q}"


rule publish_lab:
    """Copy the lab's files to results/, all or none, once every other job has succeeded."""
    input:
        stored(rules.train_patterns, "tlearn"),
        stored(rules.novel_patterns, "tlearn"),
        stored(rules.network, "cf", network=lab.networks),
        stored(rules.summary, "summary"),
        stored(rules.export, "tables"),
        stored(rules.export, "tlearn"),
        stored(rules.second_attempt, "tlearn"),
        stored(rules.figures, "figures", part=lab.figure_parts),
        stored(rules.figures, "tables", part=lab.figure_parts),
        stored(rules.document, "pdf"),
        stored(rules.document, "html"),
        answers=stored(rules.document, "answers"),
        stale=unless_current("report.pdf"),
    output:
        pdf=report(update("results/report.pdf"), category="The lab"),
        summary=report(update("results/summary.json"), category="The lab"),
    log:
        "work/publish/lab.log",
    priority: -1
    localrule: True
    conda:
        "../../environment.yaml"
    threads: this_run.all_local_cores
    params:
        job=publish("report.pdf"),
    shell:
        "{params.job} {threads} {log:q}"
