"""Join codes: a password for each character and one for guests, kept apart from the campaign and its log."""

import itertools
import re
import secrets
import unicodedata
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

import msgspec

from ...fields import names
from ...rules.model.refusal import Refusal
from ...rules.model.secret_text import public_text
from ...rules.model.shelf import fold
from ...storage.files.problems import cause
from . import rendezvous

GUEST = ""  # in place of a character's name
_FILE = "codes.json"
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is taken for another; eight of them make 39 bits


def read(root: Path) -> dict[str, str]:
    """Return the codes by character. A file that is missing or damaged lets nobody in."""
    try:
        return msgspec.json.decode((rendezvous.folder(root) / _FILE).read_bytes(), type=dict[str, str])
    except (OSError, ValueError, msgspec.DecodeError):
        return {}


def holders(root: Path) -> dict[str, str]:
    """Return whom each code stands for, which a rename changes."""
    return {code: name for name, code in read(root).items() if code}


def issue(root: Path, characters: Iterable[str], renew: Collection[str] = ()) -> dict[str, str]:
    """Return a code for each of these, guests and newcomers, and drop all others. A code is kept unless renewed."""

    def issued(old: dict[str, str]) -> dict[str, str]:
        kept = {fold(name): code for name, code in old.items() if fold(name) not in map(fold, renew)}
        return {name: kept.get(fold(name)) or _new_code() for name in [*characters, GUEST, *newcomers(old)]}

    return _change(root, issued)


def is_newcomer(name: str) -> bool:
    """A newcomer's code is kept under such a name until he has a character."""
    return bool(re.fullmatch(r"newcomer #\d+", fold(name)))


def newcomers(codes: dict[str, str]) -> list[str]:
    return [name for name in codes if is_newcomer(name)]


def add_newcomer(root: Path) -> str:
    """Make a code for one more newcomer, and return the name that it is kept under."""

    def added(old: dict[str, str]) -> dict[str, str]:
        numbered = (f"Newcomer #{number}" for number in itertools.count(1))
        return {**old, next(name for name in numbered if name not in old): _new_code()}

    return [*_change(root, added)][-1]


def withdraw(root: Path, name: str) -> None:
    _change(root, lambda old: {each: code for each, code in old.items() if each != name})


def follow_rename(root: Path, old: str, new: str) -> None:
    """Let a character keep his code under his new name, so that it lets nobody in as the next to bear the old one."""

    def renamed(codes: dict[str, str]) -> dict[str, str]:
        kept = {name: code for name, code in codes.items() if fold(name) != fold(new) or fold(old) == fold(new)}
        return {new if fold(name) == fold(old) else name: code for name, code in kept.items()}

    if fold(old) in map(fold, read(root)):
        _change(root, renamed)


def _change(root: Path, change: Callable[[dict[str, str]], dict[str, str]]) -> dict[str, str]:
    try:
        folder = rendezvous.make_folder(root)
        with rendezvous.taking_turns(folder / "codes.lock", "the join codes"):
            old = read(root)
            if (codes := change(old)) != old:
                rendezvous.write_privately(folder / _FILE, msgspec.json.encode(codes))
    except OSError as error:
        raise Refusal(f"The join codes cannot be kept in {rendezvous.folder(root)}: {cause(error)}") from None
    return codes


def _new_code() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(2))


def login_of(name: str) -> str:
    """Return what stands before the @, in letters that any ssh takes."""
    if name == GUEST:
        return "guest"
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", fold(public_text(name)))) or "player"


def holder(codes: dict[str, str], login: str, typed: str) -> str | None:
    """Return whom a login and a code let in. A character's code needs his own name, and the guests' takes any."""

    def bare(code: str) -> bytes:
        return re.sub(r"[\s-]", "", code).lower().encode(errors="replace")

    for name in [name for name, code in codes.items() if code and secrets.compare_digest(bare(code), bare(typed))]:
        if name == GUEST or login.lower() == login_of(name) or names.by_prefix(login, [name]):
            return name
    return None
