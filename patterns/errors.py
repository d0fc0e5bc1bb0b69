"""The one kind of error that users are expected to meet."""


class InputError(Exception):
    """Something the user can put right. Shown as it is, without a traceback."""


def brief(text: object, limit: int = 40) -> str:
    """Quote a piece of the user's input on one short line."""
    text = str(text)
    return repr(text if len(text) <= limit else text[: limit - 1] + "…")
