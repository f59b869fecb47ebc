"""Searching a page of help."""

import re
from collections.abc import Iterator, Sequence

from .sheets import Heading


def _entries(lines: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Yield each line with its heading, and with the lines that are set in under it."""
    heading, entry = "", list[str]()
    for line in lines:
        if entry and not line.startswith("    "):
            yield heading, entry
            entry = []
        if isinstance(line, Heading):
            heading = line
        elif line:
            entry.append(line)
    if entry:
        yield heading, entry


def entries_with(sought: str, lines: Sequence[str]) -> list[str]:
    """Return the entries that have every word, under their headings. A heading that has them comes first, and whole."""
    words = [re.escape(word) for word in sought.split()]
    # Mount is not to be found in amount, unless no word begins with it.
    return _fitting([rf"(?<![^\W_]){word}" for word in words], lines) or _fitting(words, lines)


def _fitting(patterns: Sequence[str], lines: Sequence[str]) -> list[str]:
    words = [re.compile(pattern, re.IGNORECASE) for pattern in patterns]

    def fits(text: str) -> bool:
        return all(word.search(text) for word in words)

    found: dict[str, list[str]] = {}
    for heading, entry in _entries(lines):
        if fits(" ".join([heading, *entry])):
            found.setdefault(heading, []).extend(entry)
    headings = sorted(found, key=lambda heading: not fits(heading))
    return [line for heading in headings for line in ("", *filter(None, [heading]), *found[heading])][1:]
