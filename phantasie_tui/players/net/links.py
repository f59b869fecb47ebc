"""The secrets of the players' links and cookies.

Each is made from a join code and a key that never leaves the referee's machine. So it lasts exactly as long as the
code does, through renames and restarts, and neither a code nor a cookie gives away the link.
"""

import base64
import contextlib
import hmac
import secrets
from pathlib import Path

from ...rules.model.refusal import Refusal
from ...storage.files.problems import cause
from . import rendezvous
from .hosting import LOOPBACK, WEB_PORT, hosting, last_hosting, url_of

_FILE = "link-key"
_KEY_BYTES = 32
_LETTERS = 26  # of five bits each, which makes 130


def key_of(root: Path) -> bytes:
    """Return the campaign's key. One that is missing or damaged is made anew, which ends every link."""
    with contextlib.suppress(OSError):
        if len(key := (rendezvous.folder(root) / _FILE).read_bytes()) == _KEY_BYTES:
            return key
    try:
        file = rendezvous.make_folder(root) / _FILE
        with rendezvous.taking_turns(file.with_suffix(".lock"), "the links"):
            if not file.exists() or len(file.read_bytes()) != _KEY_BYTES:
                rendezvous.write_privately(file, secrets.token_bytes(_KEY_BYTES))
            return file.read_bytes()
    except OSError as error:
        raise Refusal(f"The links cannot be kept in {rendezvous.folder(root)}: {cause(error)}") from None


def secret(key: bytes, purpose: str, code: str) -> str:
    """Return letters and digits only, since a chat app may cut a mark off the end of a link."""
    digest = hmac.digest(key, f"{purpose}\n{code}".encode(errors="replace"), "sha256")
    return base64.b32encode(digest).decode().lower()[:_LETTERS]


def link_to(url: str, key: bytes, code: str) -> str:
    return f"{url}/join/{secret(key, 'link', code)}"


def links(root: Path, codes: dict[str, str]) -> dict[str, str]:
    """Return a link for each of these codes, to the running host or else to where it was last."""
    host, key = hosting(root) or last_hosting(root), key_of(root)
    url = host.url if host else url_of(LOOPBACK, WEB_PORT)
    return {name: link_to(url, key, code) for name, code in codes.items()}
