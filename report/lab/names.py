"""The names of the lab's figures, for the workflow, which must not wait for Matplotlib to load."""

FIGURE_NAMES = ("overview",)
