"""Short names for data types. Comments give the axes, as in [seed, pattern]."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Bits = NDArray[np.uint8]
Json = dict[str, Any]  # Results on their way to a JSON file; values may still be arrays.
