"""What the studies' figures and text call each method, recipe and kind of field."""

STUDY_NAMES = {
    "families": {
        "none": "No structure",
        "network": "Structure in the network",
        "input": "Structure in the input",
    },
    "methods": {
        "perceptron": "perceptron",
        **{f"dense{n}": f"fully connected, {n} hidden" for n in (2, 6, 12, 24)},
        "decay": "6 hidden, weight decay",
        "rbf": "radial basis functions",
        "local": "local fields, not shared",
        "shared": "shared field (the book’s)",
        "summed": "shared, gradients summed",
        "max_pool": "shared, max pooling",
        "shared_wide_start": "shared, start within ±1",
        "maps": "four feature maps",
        "copies": "shifted copies",
        "normalised": "normalised position",
        "broad": "broadly tuned inputs",
        "features": "invariant features",
        "scanning": "scanning detector",
    },
    "recipes": {
        "book": "the book’s settings, one run",
        "book_restarts": "the book’s settings, restarts",
        "wide_start": "wide start, lower rate, restarts",
        "cross_entropy": "wide start, lower rate, cross-entropy, restarts",
        "max_pool": "wide start, lower rate, max pooling, restarts",
    },
    "fields": {
        "centre_surround": "centre-surround",
        "vertical_bar": "vertical bar",
        "diagonal_bar": "diagonal bar",
        "compactness": "compactness",
        "other": "none of these",
    },
}
