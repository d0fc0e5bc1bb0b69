"""How many networks the kernel trains side by side."""

import math

NARROW, WIDE = 8, 64
SMALL, LARGE, HUGE = 100, 4000, 50_000  # parameters


def width_for(
    parameters: int, connections: int, networks: int, threads: int = 1, register: int = NARROW
) -> int:
    """A block should fill the processor's registers, of `register` floats, and fit in its caches.

    A small network mostly waits for its own results, and it takes several registers of lanes to
    hide that. A larger one fills the registers by itself, and so runs alone if blocks would leave
    too many lanes or threads idle.
    """
    each = math.ceil(networks / threads)
    lanes_each = math.ceil(each / NARROW) * NARROW
    if parameters > HUGE or each * _cost_alone(parameters, connections) <= lanes_each:
        return 1
    registers = 4 if parameters <= SMALL else 1
    enough = 1 << (each - 1).bit_length()
    return min(max(enough, NARROW), registers * register, WIDE)


def _cost_alone(parameters: int, connections: int) -> float:
    """Roughly, as a multiple of what the network costs in one lane of a full block."""
    if connections <= SMALL:
        return NARROW
    untied = 1.25 if connections > LARGE else 2.5
    return 2 * untied if parameters < connections else untied
