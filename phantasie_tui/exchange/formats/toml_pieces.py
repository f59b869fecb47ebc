"""Reading a long TOML record a few tables at a time, since the parser cannot be interrupted.

The text is cut at headers such as `[[items]]`. What cannot be cut so is read whole, with the same result.
"""

import contextlib
import re
from collections.abc import Callable, Iterator
from typing import Any

from ...rules.records import Record
from ...rules.refusal import Refusal
from ...storage import reading
from ..meter import Meter

Keys = dict[str, Any]  # a table as the parser gives it

PIECE = 4000  # characters
_HEADER = re.compile(r"^[ \t]*\[\[[ \t]*([a-z_]+)[ \t]*\]\]", re.MULTILINE)


def parse(text: str, meter: Meter) -> Keys:
    """Return the keys of a TOML text."""
    return _joined(text, reading.parse, meter, 0)


def load(text: str, kind: type[Record], meter: Meter) -> Record:
    """Return the record in a TOML text."""

    def read_piece(data: bytes) -> Keys:
        keys = reading.tidy(data, kind)[0]
        for key in keys.keys() & kind.__struct_fields__:
            if isinstance(lines := keys[key], list):
                ending = lines[-1:] if lines[-1:] == [{}] else []  # the header at which the piece was cut
                # What is wrong is left for the last conversion, which knows its place in the whole list.
                with contextlib.suppress(Refusal):
                    part = reading.convert({"name": "-", key: lines[: len(lines) - len(ending)]}, kind)
                    keys[key] = [*getattr(part, key), *ending]
        return keys

    return reading.convert(_joined(text, read_piece, meter, 0.5), kind)


def _cuts(text: str) -> Iterator[tuple[int, re.Match[str] | None]]:
    """Yield where each piece starts, and the header that ends it and starts the next."""
    start = 0
    while header := _HEADER.search(text, start + PIECE):
        yield start, header
        start = header.start()
    yield start, None


def _joined(text: str, read_piece: Callable[[bytes], Keys], meter: Meter, share_before: float) -> Keys:
    """Return the keys of all the pieces. This is half of reading a file, which is parsed and then loaded."""
    whole: Keys = {}
    continued = ""  # the list that runs on from the piece before
    for start, header in _cuts(text):
        meter.share = share_before + start / max(2 * len(text), 1)
        meter.report()
        piece = text[start : header.end() if header else None]
        try:
            keys = read_piece(piece.encode())
        except Refusal:
            if '"""' not in piece and "'''" not in piece:  # or else the cut may lie inside a string
                reading.parse(("\n" * text.count("\n", 0, start) + piece).encode())  # refuses with the right line
            return read_piece(text.encode())
        if header:
            keys[header[1]].pop()  # the next piece fills it
        if continued:
            whole[continued] += keys.pop(continued)
        if keys.keys() & whole.keys():
            return read_piece(text.encode())
        whole |= keys
        continued = header[1] if header else ""
    return whole
