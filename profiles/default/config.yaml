# Folder names in work/ carry all change tracking, so Snakemake's own records are not needed.
rerun-triggers: mtime
drop-metadata: true
# Jobs write atomically and workflow/run.py holds a lock that dies with the process.
rerun-incomplete: true
nolock: true
# The default scheduler's solver crashes on Apple Silicon.
scheduler: greedy
# Leaves out the banner of host and user names.
quiet: host
# With the default span of a second, a timer holds every run open for that long at its end.
max-jobs-per-timespan: 100/0s
