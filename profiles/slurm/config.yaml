# snakemake --profile profiles/slurm, with the `slurm` extra installed. See docs/snakemake.md.
# Each block of seeds is a job that declares its own threads, memory and run time.
executor: slurm
jobs: 50
local-cores: 2
latency-wait: 60 # Shared file systems can be slow to show a new file.
# default-resources:
#   slurm_partition: short
#   slurm_account: my-course
