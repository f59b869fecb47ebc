"""What a player keeps while the console is closed, even if the host is restarted meanwhile.

It is cut from the last view that he was sent, so it holds no secret. It lies in the campaign's private folder and is
named after his join code, so it follows a rename and never passes to the next who bears his name.
"""

import contextlib
import hashlib
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Self

import msgspec

from ...visibility.view_types import Scene, View
from ..net import rendezvous

_CLOSED = Scene("The console is closed", "You can read your own pages. The game goes on when the referee is back.")
_WRITER = ThreadPoolExecutor(1)  # so that nobody's view waits for the disk, and the writes keep their order


class Kept(msgspec.Struct, frozen=True):
    view: View | None = None
    move: str = ""  # that was waiting
    console: int = 0  # with which run of the console

    @classmethod
    def of(cls, view: View, console: int) -> Self:
        own = View(
            scene=_CLOSED, sheet=view.sheet, handouts=view.handouts, previously=view.previously, notes=view.notes
        )
        choice = view.play.choice if view.play else None
        return cls(own, choice.words, console) if choice else cls(own)


def file_for(root: Path, code: str) -> Path:
    return rendezvous.folder(root) / f"kept-{hashlib.sha256(code.encode(errors='replace')).hexdigest()[:16]}.json"


def read(file: Path) -> Kept:
    """Return nothing for a file that is missing or damaged: the console will send it all again."""
    try:
        return msgspec.json.decode(file.read_bytes(), type=Kept)
    except (OSError, ValueError, msgspec.DecodeError):
        return Kept()


def write(file: Path, kept: Kept) -> None:
    """Write it if the disk allows. It is only a copy, so a failure must not stop the game."""
    _WRITER.submit(rendezvous.write_privately, file, msgspec.json.encode(kept))


def forget_all_but(root: Path, codes: Iterable[str]) -> None:
    wanted = {file_for(root, code) for code in codes}
    for file in set(rendezvous.folder(root).glob("kept-*.json")) - wanted:
        with contextlib.suppress(OSError):
            file.unlink()
