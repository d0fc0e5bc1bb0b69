"""Plain inputs for the worked examples."""

from patterns.task import Task


def moving_target(task: Task) -> list[str]:
    """The target at each position in turn, on a blank background."""
    blank = "0" if "1" in task.target else "1"
    return [(blank * k + task.target).ljust(task.length, blank) for k in range(task.positions)]


def near_miss(task: Task) -> tuple[str, str]:
    """The target in the middle, and the same input with a bit flipped so that it is gone."""
    start = (task.positions - 1) // 2
    whole = moving_target(task)[start]
    flips = (
        whole[:k] + "10"[int(whole[k])] + whole[k + 1 :]
        for k in reversed(range(start, start + task.width))
    )
    blank = ("0" if "1" in task.target else "1") * task.length
    return whole, next((flipped for flipped in flips if task.target not in flipped), blank)
