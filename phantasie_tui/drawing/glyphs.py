"""Stand-ins for frames, bars and marks, on a terminal without UTF-8."""

import codecs
import sys
import unicodedata
from functools import lru_cache

from rich.cells import cell_len

_STAND_INS = {
    "-": "─━═╌┄╴╶╸╺‐‑‒–—−▔▁",
    "|": "│┃║╎┆╵╷▏▕▎▊",
    "#": "■█▌▐▀▄▓▒",
    ".": "·░",
    "~": "…",
    ">": "▸▶►→»›",
    "<": "◂◀◄←«‹",
    "^": "↑▲▴",
    "v": "↓▼▾",
    "/": "╱⁄",
    "\\": "╲",
    "x": "×✕╳",
    "*": "•●✓",
    "'": "‘’′",
    '"': "“”″",
    "o": "°○",
}
_ASCII = dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+") | {  # the rest of the box drawing is corners and joints
    glyph: stand_in for stand_in, glyphs in _STAND_INS.items() for glyph in glyphs
}


def is_utf8() -> bool:
    """Return whether this process's own terminal takes UTF-8."""
    encoding = getattr(sys.__stdout__, "encoding", None) or "utf-8"
    return codecs.lookup(encoding).name == "utf-8"


@lru_cache(maxsize=1024)
def _stand_in(character: str, encoding: str) -> str:
    if character.encode(encoding, "ignore"):
        return character
    if character in _ASCII:
        return _ASCII[character]
    width, unaccented = cell_len(character), unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return (unaccented or "?" * width)[:width].ljust(width)


def to_ascii(text: str, encoding: str = "ascii") -> str:
    """Return the text at the same width, with ASCII for whatever the encoding lacks. A letter loses its accent."""
    if text.isascii():
        return text
    return text.translate({ord(each): _stand_in(each, encoding) for each in set(text) if not each.isascii()})
