"""Projects that are ready to run."""
