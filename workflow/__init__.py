"""Settings, stages, jobs and publishing: the only package that knows Snakemake."""
