"""The line that a player types in."""

from rich.cells import cell_len

from ...drawing.glyphs import is_text
from ...rules.refusal import Refusal
from .. import limits


def edited(text: str, after: int, key: str) -> tuple[str, int]:
    """Return a line as a key leaves it. `after` counts the characters to the right of the cursor."""
    left, right = text[: len(text) - after], text[len(text) - after :]
    if key == "left":
        left, right = left[:-1], left[-1:] + right
    elif key == "right":
        left, right = left + right[:1], right[1:]
    elif key in ("home", "ctrl+a"):
        left, right = "", text
    elif key in ("end", "ctrl+e"):
        left, right = text, ""
    elif key == "backspace":
        left = left[:-1]
    elif key == "delete":
        right = right[1:]
    elif key == "ctrl+w":
        left = left[: left.rstrip().rfind(" ") + 1]
    elif key == "ctrl+u":
        left = right = ""
    elif is_text(key):
        if len(text) >= limits.LINE:
            raise Refusal(f"A line holds no more than the limit of {limits.LINE} characters.")
        left += key
    return left + right, len(right)


def in_sight(text: str, after: int, width: int) -> tuple[str, int]:
    """Return the line from where it must start for the cursor to be in sight, and the cursor's column."""
    left = text[: len(text) - after]
    while left and cell_len(left) > width:
        left = left[1:]
    return left + text[len(text) - after :], cell_len(left)
