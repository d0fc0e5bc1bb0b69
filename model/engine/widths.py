"""How many networks the kernel trains side by side."""

import math

WIDE = 64
WIDTHS = WIDE, 32, 16, 8, 4, 2, 1
SMALL, HUGE = 100, 50_000  # parameters
WAITING = 1000  # A sweep waits for its own results about as long as this many connections take.


def width_for(
    parameters: int, connections: int, networks: int, threads: int = 1, register: int = 8
) -> int:
    """The one that finishes first, among those that fit in the processor's caches.

    A register holds `register` floats. A small network needs several of them to hide its waiting.
    """
    widest = 1 if parameters > HUGE else register if parameters > SMALL else 4 * register
    # What a block costs besides its lanes, counted in lanes. Tied weights fill registers less well.
    overhead = WAITING / max(connections, 1) + (2.5 if parameters < connections else 0.25)

    def time_taken(width: int) -> float:
        return math.ceil(networks / width / threads) * (width + overhead)

    return min((width for width in WIDTHS if width <= widest), key=time_taken)
