"""One module per study. Each lists its figures, functions of the findings, in FIGURES."""
