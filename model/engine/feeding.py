"""The code that picks each lane's next pattern and copies it into memory."""

from model.engine.code import Array, Function, Index, Value, Variable, transposed, where
from model.engine.layout import TILE
from model.engine.streams import XORSHIFT

LOW_HALF = 2**32 - 1
FEW_COLUMNS = 4 * TILE


def pick(
    order: str,
    streams: Array,
    decks: Array,
    patterns: Value,
    turn: Variable,
    lane: Index,
    size: int,
) -> list[Value]:
    """The patterns of `size` lanes from `lane` on. `turn` is the place within the epoch."""
    if order == "sequential":
        return [turn.get()] * size
    choices = patterns if order == "random" else patterns - turn.get()
    drawn = _draw(streams + lane, choices, size)
    if order == "random":
        return [drawn[k] for k in range(size)]
    picks = []
    for k in range(size):  # One step of a Fisher-Yates shuffle.
        top = decks + patterns * (lane + k) + turn.get()
        picks.append((top + drawn[k]).load())
        (top + drawn[k]).store(top.load())
        top.store(picks[-1])
    return picks


def advance(turn: Variable, period: Value) -> Value:
    """Count a sweep, and say whether that ends the period."""
    ended = (turn.get() + 1).compare("==", period)
    turn.set(where(ended, 0, turn.get() + 1))
    return ended


def _draw(streams: Array, choices: Value, size: int) -> Value:
    """Advance each lane's xorshift generator (Marsaglia 2003) and pick a number below `choices`."""
    state = streams.load(size)
    state ^= state << XORSHIFT[0]
    state ^= state >> XORSHIFT[1]
    state ^= state << XORSHIFT[2]
    streams.store(state)
    # Knowing that both factors fit in 32 bits, the processor multiplies the lanes at once.
    return (state >> 32) * (choices.spread(size) & LOW_HALF) >> 32


def copy_in(code: Function, into: Array, patterns: list[Array], columns: int, width: int) -> None:
    """A row of memory for each column, and a lane for each of up to TILE patterns."""

    def copy_tile(first: Index, count: int) -> None:
        tile = [(pattern + first).load(TILE) for pattern in patterns]
        if width == 1:
            (into + first).store(tile[0])
            return
        for k, row in enumerate(transposed(tile * (TILE // len(tile)))[:count]):
            (into + (first + k) * width).store(row.first(len(tile)))

    whole = columns - columns % TILE
    for first in code.range(0, whole, TILE) if columns > FEW_COLUMNS else range(0, whole, TILE):
        copy_tile(first, TILE)
    if whole < columns:
        copy_tile(whole, columns - whole)
