"""The one trainer. Read `training`, `program`, `steps`, `arithmetic` and then `kernel`."""
