# Jobs write atomically, and workflow/build/checks.py holds a lock that ends with the process.
rerun-incomplete: true
nolock: true
# All but source-cache, which Snakemake would keep in a home folder that may not be writable.
shared-fs-usage:
  [persistence, input-output, sources, storage-local-copies, software-deployment, software-deployment-cache]
# The default scheduler's solver crashes on Apple Silicon.
scheduler: greedy
# Leaves out the banner of host and user names.
quiet: host
