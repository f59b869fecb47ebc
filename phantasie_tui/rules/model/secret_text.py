"""Text between %% marks, which is the referee's alone. A mark that is never closed hides the rest, as in Obsidian."""

from .written_links import without_link_marks

MARK = "%%"


def secrets_in(text: str) -> list[str]:
    return [secret for piece in text.split(MARK)[1::2] if (secret := " ".join(piece.split()))]


def public_text(text: str) -> str:
    """Return what a player may read. A link gives only its words, since the name behind them may be a secret.

    Give it one text at a time: an unclosed mark in one would otherwise be closed by the first mark of the next.
    """
    return without_link_marks(_without_secrets(text))


def _without_secrets(text: str) -> str:
    """The gaps are closed, since one would show where a secret stood."""
    if MARK not in text:
        return text
    kept, *others = text.split(MARK)[::2]
    for piece in others:
        before, after = kept.rstrip(), piece.lstrip()
        gaps = kept[len(before) :], piece[: len(piece) - len(after)]
        gap = max(gaps, key=lambda gap: (gap.count("\n"), len(gap)))
        closes_up = not before or (after.startswith(tuple(".,;:!?)")) and "\n" not in gap)
        kept = before + ("" if closes_up else gap) + after
    return kept.rstrip()
