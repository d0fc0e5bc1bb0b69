"""How many networks the kernel trains side by side."""

NARROW, WIDE = 8, 64
SMALL, LARGE, HUGE = 100, 4000, 50_000  # parameters


def width_for(parameters: int, connections: int, networks: int, register: int = NARROW) -> int:
    """A block should fill the processor's registers, of `register` floats, and fit in its caches.

    A small network mostly waits for its own results, and it takes several registers of lanes to
    hide that. A large dense layer fills the registers by itself, so a few such networks run alone.
    """
    dense = parameters == connections > LARGE
    alone = 5 if dense else 1 if connections <= SMALL else 2
    if networks <= alone or parameters > HUGE:
        return 1
    registers = 4 if parameters <= SMALL else 1
    enough = 1 << (networks - 1).bit_length()
    return min(max(enough, NARROW), registers * register, WIDE)
