"""Tasks, pattern generation, and reading and writing pattern files."""
