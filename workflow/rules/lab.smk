# The lab report: patterns, train → probe → cluster → summary → figures → PDF.
# {network} is shift or shift2. {block} is a range of seeds, such as 1to1000.

from workflow.lab.plan import NETWORKS, LabPlan

lab = LabPlan(settings)
this_run.results.add(lab.document)
FIGURE_PARTS = ["1of2", "2of2"]
# Priorities that keep two cores busy: a long job starts first, and short ones fill the last gaps.
LONG, UNHURRIED, SHORT = 1, -1, -2


use rule stage as patterns with:
    """Draw the training and novel patterns, or take the user's."""
    output:
        "work/patterns/lab-{digest}/patterns.pickle",
    log:
        "work/patterns/lab-{digest}.log",
    localrule: True
    params:
        job=job(
            "lab.training:draw",
            task=lab.task,
            sources=lambda: lab.sources,
            never_at=lab.draw.never_at,
        ),


use rule stage as train with:
    """Train a block of seeds. It draws its own patterns, so new novel ones retrain nothing."""
    output:
        "work/train/{network}-{block}-{digest}/trained.pickle",
    log:
        "work/train/{network}-{block}-{digest}.log",
    params:
        job=job(
            "lab.training:train",
            cost=lab.cost,
            setup=lab.unmarked,
            source=lab.train_source,
            epochs_per_point=lab.curve_interval,
        ),


use rule stage as probe with:
    """Test a block of networks, and record their hidden units."""
    input:
        patterns=stored(rules.patterns),
        trained=stored(rules.train),
    output:
        "work/probe/{network}-{block}-{digest}/runs.pickle",
        "work/probe/{network}-{block}-{digest}/hidden.pickle",
    log:
        "work/probe/{network}-{block}-{digest}.log",
    params:
        job=job("lab.training:probe", cost=lab.cost, setup=lab.setup),


use rule stage as cluster with:
    """Cluster the hidden activations of every network in a block."""
    input:
        patterns=stored(rules.patterns),
        hidden=stored(rules.probe, "hidden"),
    output:
        "work/cluster/{network}-{block}-{digest}/clusters.pickle",
    log:
        "work/cluster/{network}-{block}-{digest}.log",
    localrule: True
    params:
        job=job("lab.summary:cluster", **settings.clustering.model_dump()),


use rule stage as strategy with:
    """Find what the fully connected network goes by: its vote, and its featured network's tree."""
    input:
        patterns=stored(rules.patterns),
        runs=stored(rules.probe, "runs", block=lab.blocks),
        clusters=stored(rules.cluster, block=lab.blocks),
    output:
        "work/strategy/{network}-{digest}/strategy.pickle",
    log:
        "work/strategy/{network}-{digest}.log",
    localrule: True
    params:
        job=job(
            "lab.summary:strategy",
            setup=lab.setup,
            seed=settings.shift.featured_seed,
            **settings.clustering.model_dump(),
        ),


use rule stage as follow_up with:
    """Write the featured network's tlearn files. If most seeds fail, try other ways to train."""
    input:
        patterns=stored(rules.patterns),
        runs=stored(rules.probe, "runs", block=lab.blocks),
    output:
        "work/follow_up/{network}-{digest}/follow_up.pickle",
    log:
        "work/follow_up/{network}-{digest}.log",
    priority: SHORT
    localrule: True
    params:
        job=job("lab.follow_up:follow_up", setup=lab.setup, choices=lab.choices),


use rule stage as survey with:
    """Train a network on other sets. Here {block} counts pattern seeds."""
    output:
        "work/survey/{network}-{block}-{digest}/runs.pickle",
    log:
        "work/survey/{network}-{block}-{digest}.log",
    priority: UNHURRIED
    params:
        job=job("lab.training:survey", lab.survey_cost, setup=lab.setup, **lab.surveyed),


use rule stage as variants with:
    """Try what might help on those sets: another start, longer training, and more examples."""
    output:
        "work/variants/{block}-{digest}/variants.pickle",
    log:
        "work/variants/{block}-{digest}.log",
    priority: LONG
    params:
        job=job(
            "lab.training:variants",
            cost=lab.variants_cost,
            setups=lab.pair,
            larger_sets=lab.larger_sets,
            **lab.surveyed,
        ),


use rule stage as experiment with:
    """Train and test a block at {cell}, a further combination of the settings that are lists."""
    input:
        patterns=stored(rules.patterns),
    output:
        "work/experiment/{network}-{cell}-{block}-{digest}/cell.pickle",
    log:
        "work/experiment/{network}-{cell}-{block}-{digest}.log",
    params:
        job=job(
            "lab.experiments:experiment",
            cost=lab.cost,
            cell=lab.cell,
            source=lab.train_source,
            others=lab.other_sets,
        ),


use rule stage as summary with:
    """Gather every number and verdict that the report states, and write the tables."""
    input:
        patterns=stored(rules.patterns),
        runs=stored(rules.probe, "runs", network=NETWORKS, block=lab.blocks),
        follow_ups=stored(rules.follow_up, network=NETWORKS),
        clusters=stored(rules.cluster, network="shift", block=lab.blocks),
        strategy=stored(rules.strategy, network="shift"),
        tried=stored(rules.experiment, network=NETWORKS, cell=lab.further_cells, block=lab.blocks),
        survey=stored(rules.survey, network=NETWORKS, block=lab.survey_blocks),
        variants=stored(rules.variants, block=lab.variant_blocks),
    output:
        "work/summary/lab-{digest}/summary.pickle",
    log:
        "work/summary/lab-{digest}.log",
    localrule: True
    params:
        job=job(
            "lab.summary:summarise",
            cells=lab.cells,
            others=lab.other_sets,
            settings=lab.shown,
            versions=lab.versions,
            answers=settings.report.answers,
        ),


use rule stage as explore with:
    """Write the live page, every seed's weights and the table of lesions."""
    input:
        patterns=stored(rules.patterns),
        runs=stored(rules.probe, "runs", network=NETWORKS, block=lab.blocks),
        follow_ups=stored(rules.follow_up, network=NETWORKS),
        survey=stored(rules.survey, network=NETWORKS, block=lab.survey_blocks),
        summary=stored(rules.summary),
    output:
        "work/explore/lab-{digest}/done.pickle",
    log:
        "work/explore/lab-{digest}.log",
    priority: UNHURRIED  # It gets the core that setting the PDF leaves idle.
    localrule: True
    params:
        job=job("lab.explore:explore", cells=lab.featured),


use rule stage as figures with:
    """Draw a share of the figures, each with a table of its data."""
    input:
        summary=stored(rules.summary),
    output:
        "work/figures/{part}-{digest}/svgs.pickle",
    log:
        "work/figures/{part}-{digest}.log",
    localrule: True
    params:
        job=job("documents:draw", figures=lab.figures),


use rule stage as templates with:
    """Compile the report's templates, which no setting changes."""
    output:
        "work/templates/lab-{digest}/compiled.pickle",
    log:
        "work/templates/lab-{digest}.log",
    priority: SHORT
    localrule: True
    params:
        job=job("documents:compile_templates", folders=["page", "lab"]),


use rule stage as document with:
    """Word and typeset the lab report."""
    input:
        summary=stored(rules.summary),
        figures=stored(rules.figures, part=FIGURE_PARTS),
        templates=stored(rules.templates),
    output:
        "work/document/lab-{digest}/answers.pickle",
    log:
        "work/document/lab-{digest}.log",
    localrule: True
    params:
        job=job("documents:typeset", front=lab.front_matter),


use rule publish as publish_lab with:
    """Copy the lab's files to results/."""
    input:
        publication(
            "report.pdf",
            stored(rules.document),
            stored(rules.patterns),
            stored(rules.follow_up, network=NETWORKS),
            stored(rules.summary),
            stored(rules.explore),
            stored(rules.figures, part=FIGURE_PARTS),
        ),
    output:
        report(update("results/report.pdf"), category="The lab"),
        report(update("results/summary.json"), category="The lab"),
    log:
        "work/publish/lab.log",
    localrule: True
