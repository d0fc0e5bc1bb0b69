"""One module per target: which jobs build it, and the settings that each job may see."""
