"""The one trainer. Read `training`, `program`, `steps` and `kernel`, in that order."""
