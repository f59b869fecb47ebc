"""From bytes to text with plain line ends, saying so whenever the encoding had to be guessed."""

import os
import re
from contextlib import suppress

from ...rules.model.refusal import Refusal
from .findings import Findings

MAC_ROMAN, WINDOWS = "mac_roman", "cp1252"
# Among all that chardet knows, it takes a short English text with one curly quote for some rare code page.
_GUESSED = (
    *("ascii", "utf-8", "utf-16-le", "utf-16-be", WINDOWS, MAC_ROMAN, "cp1250", "iso8859-2", "cp1251", "koi8-r"),
    *("cp1253", "cp1254", "cp1255", "cp1256", "cp874", "cp932", "euc_jp", "gb18030", "big5", "cp949"),
)
_NICKNAMES = {"mac": MAC_ROMAN, "classic": MAC_ROMAN, "ansi": WINDOWS, "windows": WINDOWS}
# UTF-32's mark begins with UTF-16's, so it is tried first.
_MARKS = {"\ufeff".encode(name): name for name in ("utf-32-le", "utf-32-be", "utf-8", "utf-16-le", "utf-16-be")}
_SIGNATURES = (b"PK\x03\x04", b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"\x1f\x8b")
_CONTROLS = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")
_COLOURS = re.compile("\x1b\\[[0-9;]{0,30}m")  # of a terminal
_SAMPLE = 65536
_NOT_TEXT = "it is not text, so it was skipped; save a spreadsheet as .xlsx, .ods or CSV, and a document as plain text"


class Binary(Refusal):
    """A file is not text, which is a problem only if the user named it."""


def encoding_called(name: str) -> str:
    encoding = _NICKNAMES.get(name.lower(), name)
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise Refusal(f'No encoding is called "{name[:40]}": try utf-8, utf-16, windows-1252 or mac-roman') from None
    return encoding


def decode(data: bytes, findings: Findings, encoding: str = "") -> str:
    """Return the text. A byte order mark outranks `encoding`, which outranks a guess."""
    if data.startswith(_SIGNATURES):
        raise Binary(_NOT_TEXT)
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), encoding)
    chosen = encoding or _guess(data)
    try:
        text = data.decode(chosen, "replace").encode(errors="replace").decode()
    except ValueError:
        raise Refusal(f"it cannot be read as {chosen}: name another encoding") from None
    damaged = "\ufffd" in text and text != data.decode(chosen, "ignore")
    text = _COLOURS.sub("", text.lstrip("\ufeff").rstrip("\x1a\0"))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    sample = text[:_SAMPLE]
    if "\0" in text or (data and not data.strip(b"\0")) or len(_CONTROLS.findall(sample)) * 25 > len(sample) + 25:
        raise Binary(_NOT_TEXT)
    if not encoding and chosen not in ("ascii", "utf-8"):
        findings.note(f"read as {chosen}, which is a guess; if it is wrong name another, or utf-8 to find a stray byte")
    for number, line in enumerate((text.split("\n") if damaged else ()), 1):
        if "\ufffd" in line:
            findings.problem(f"some bytes are not {chosen} and became \ufffd; name the right encoding", number, line)
    return text


def _guess(data: bytes) -> str:
    """Return an encoding. Where chardet sees no text, `decode` tells stray control characters from a binary file."""
    if b"\0" not in data and data.decode(errors="ignore").encode() == data:  # as most are, and chardet is slow to load
        return "utf-8"
    import chardet

    return chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_GUESSED)["encoding"] or "utf-8"


def readable_name(name: str) -> str:
    """Return a file's name as text. One that came out of an old archive may be in Mac Roman."""
    with suppress(UnicodeEncodeError):
        return name.encode().decode()
    with suppress(Refusal):
        return decode(os.fsencode(name), Findings())
    return name.encode(errors="replace").decode()
