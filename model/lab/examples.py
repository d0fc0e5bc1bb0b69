"""Plain inputs for the worked examples."""

from patterns.arrays import Json
from patterns.draw import lone_targets
from patterns.task import Task


def near_miss(task: Task) -> tuple[str, str]:
    """The target in the middle, and the same input with a bit flipped so that it is gone."""
    start = (task.positions - 1) // 2
    whole = lone_targets(task)[start]
    flips = (
        whole[:k] + "10"[int(whole[k])] + whole[k + 1 :]
        for k in reversed(range(start, start + task.width))
    )
    return whole, next(
        (bits for bits in flips if task.target not in bits), task.blank * task.length
    )


def shifted_copy(task: Task) -> Json | None:
    """A lone target, and how many inputs change when it moves or when it is spoilt."""
    if task.positions == 1:
        return None
    (first, spoilt), moved = near_miss(task), lone_targets(task)[-1]
    return {
        "first": first,
        "moved": moved,
        "spoilt": spoilt,
        "moved_by": task.positions - 1 - (task.positions - 1) // 2,
        "moving_changes": sum(a != b for a, b in zip(first, moved, strict=True)),
        "spoiling_changes": sum(a != b for a, b in zip(first, spoilt, strict=True)),
    }
