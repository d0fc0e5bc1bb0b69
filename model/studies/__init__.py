"""One module per study. Each has `run(effort, **settings)`, which returns its findings."""
