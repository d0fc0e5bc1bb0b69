"""A template and a module per study. The module lists its figures in FIGURES."""
