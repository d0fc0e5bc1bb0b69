"""What a figure can hold, for the captions that say so. Apart, as Matplotlib is slow to import."""

MAX_LEAVES = 40
