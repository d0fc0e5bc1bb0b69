# Jobs write atomically, and workflow/preflight.py holds a lock that ends with the process.
rerun-incomplete: true
nolock: true
# The default scheduler's solver crashes on Apple Silicon.
scheduler: greedy
# Leaves out the banner of host and user names.
quiet: host
# With the default span of a second, a timer holds every run open for that long at its end.
max-jobs-per-timespan: 100/0s
