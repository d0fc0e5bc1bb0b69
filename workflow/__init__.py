"""Settings, stages, jobs and publishing: the only package that knows Snakemake."""

__version__ = "0.1.0"
