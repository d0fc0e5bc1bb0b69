"""Short names for array types. Comments give the axes, as in [seed, pattern]."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Bits = NDArray[np.uint8]
