"""The lab's two networks."""

from model.architectures import layered, sliding_fields, with_fields
from model.network import Network


def lab_network(length: int, weight_limit: float, hidden: int = 0, width: int = 0) -> Network:
    """`shift` has a number of hidden units, and `shift2` a width for its receptive fields."""
    if hidden:
        return layered([length, hidden, 1], weight_limit)
    return with_fields(length, sliding_fields(length, width), weight_limit)
