"""The look of text between %% marks. The marks stay in sight, so that a secret shows without colour too."""

from collections.abc import Sequence
from itertools import groupby

from ..rules.model.secret_text import MARK
from .rows import Row

_KEPT = ("cursor", "link")


def with_secrets(rows: Sequence[Row], before: str = "") -> list[Row]:
    """Return the rows of one text with its secrets set apart. `before` is what comes before the first row."""
    is_inside, marked = before.count(MARK) % 2 == 1, []
    for row in rows:
        text = "".join(text for text, _ in row)
        if is_inside or MARK in text:
            first, *others = text.split(MARK)
            secret = [is_inside] * len(first)
            for piece in others:
                is_inside = not is_inside
                secret += [True] * len(MARK) + [is_inside] * len(piece)
            row = _in_looks(row, secret)
        marked.append(row)
    return marked


def _in_looks(row: Row, secret: list[bool]) -> Row:
    letters = zip(((letter, look) for text, look in row for letter in text), secret, strict=True)
    looks = ((letter, "secret" if is_secret and look not in _KEPT else look) for (letter, look), is_secret in letters)
    return tuple(("".join(letter for letter, _ in run), look) for look, run in groupby(looks, key=lambda each: each[1]))
