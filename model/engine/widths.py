"""How many networks the kernel trains side by side."""

WIDE = 64
MAX_WIDE_PARAMETERS = 50_000  # A block of larger networks outgrows the caches.


def width_for(parameters: int, networks: int) -> int:
    """A few networks are faster one by one than as a mostly empty block; more so if large."""
    few = min(4 + parameters // 100, WIDE // 2)
    return WIDE if networks > few and parameters <= MAX_WIDE_PARAMETERS else 1
