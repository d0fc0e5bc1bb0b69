"""The names of the lab's figures, for the workflow, which must not wait for Matplotlib to load."""

FIGURE_NAMES = (
    *("overview", "shifted", "patterns", "shift_learning", "shift_generalisation", "rivals"),
    *("dendrogram", "hinton", "architecture", "shift2_learning", "both_generalisation", "moving"),
    *("solution", "response", "kept_generalisation", "kept_solution", "kept_response"),
    *("survey", "cause", "experiments_shift", "experiments_shift2"),
)
