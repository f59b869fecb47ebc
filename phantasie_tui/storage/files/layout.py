"""Which file of a campaign's folder holds what. Nothing outside these paths is ever read or written."""

import contextlib
import os
import re
import stat
import time
import unicodedata
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from ...rules.model import limits
from ...rules.model.chronicle import Chronicle
from ...rules.model.records import (
    Area,
    Category,
    Entry,
    Individual,
    MagicItem,
    RandomTable,
    Record,
    Role,
    Species,
    Spell,
)
from ...rules.model.refusal import Refusal
from ...rules.model.table import Settings, Table

SETTINGS = "campaign.toml"
TABLE = "table.toml"
CHRONICLE = "chronicle.toml"
_SINGLE: dict[str, type[Struct]] = {SETTINGS: Settings, TABLE: Table, CHRONICLE: Chronicle}
PRIVATE = ".phantasie"
COPIES = "copies"
FOLDERS: dict[str, type[Record]] = {
    "species": Species,
    "spells": Spell,
    "individuals": Individual,
    COPIES: Individual,
    "magic-items": MagicItem,
    "areas": Area,
    "store": Category,
    "journal": Entry,
    "roles": Role,
    "tables": RandomTable,
}
_OURS = (".gitignore", "cache", "committed", "history.", "lock", "queue", "staged-", "unsaved-")  # in PRIVATE
_COARSEST_CLOCK = 2 * 10**9  # nanoseconds between two times that a file system can tell apart
LINK = "it is a symbolic link, which is never followed; put the real thing in its place"

Stamp = tuple[int, int, int]  # size, time of change, time of status change
Look = tuple[tuple[int, int, int] | None, ...]  # of each file that is there: inode, size, time of change


def type_at(path: str) -> type[Struct] | None:
    """Return what the file at this path holds, or None if it is no path of a campaign."""
    folder, slash, name = path.partition("/")
    if not slash:
        return _SINGLE.get(path)
    return FOLDERS.get(folder) if _is_record_file(name) and re.fullmatch(b"[^/\0]{,255}", os.fsencode(name)) else None


def _is_record_file(name: str) -> bool:
    return name[-5:].lower() == ".toml" and not name.startswith(".")


def folder_for(record: Record) -> str:
    if isinstance(record, Individual) and record.copy_of:
        return COPIES
    return next(folder for folder, kind in FOLDERS.items() if isinstance(record, kind))


def new_path(record: Record, taken: Callable[[str], bool]) -> str:
    """Return a free path in lower-case ASCII, so that no file system confuses two names or reads anything into one."""
    letters = unicodedata.normalize("NFKD", record.name.replace("'", "")).encode("ascii", "ignore").decode()
    slug = "-".join(re.findall("[a-z0-9]+", letters.lower()))[:60].strip("-")
    stem = f"{folder_for(record)}/{slug or digest(record.name.encode(errors='replace')).hex()[:8]}"
    path, n = f"{stem}.toml", 1
    while taken(path):
        n += 1
        path = f"{stem}--{n}.toml"
    return path


def digest(data: bytes | None) -> bytes:
    from hashlib import sha256  # not sooner, since the console first keeps OpenSSL out of it

    return b"" if data is None else sha256(data).digest()[:16]


def stamp_of(status: os.stat_result) -> Stamp:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def scan(root: Path) -> dict[str, Stamp]:
    """Return the stamp of every file of the campaign. A folder that cannot be listed stands under its own name."""
    found: dict[str, Stamp] = {}
    for name in *_SINGLE, *FOLDERS:
        try:
            status = os.lstat(f"{root}/{name}")
            if name in FOLDERS and stat.S_ISDIR(status.st_mode):
                found |= _scan_folder(root, name)
            else:
                found[name] = stamp_of(status)
        except FileNotFoundError:
            continue
        except OSError:
            found[name] = (0, 0, 0)
    return found


def _scan_folder(root: Path, folder: str) -> dict[str, Stamp]:
    found = {}
    descriptor = os.open(f"{root}/{folder}", os.O_RDONLY | os.O_DIRECTORY)  # so that no stat walks the whole path
    try:
        for name in filter(_is_record_file, os.listdir(descriptor)):
            try:
                found[f"{folder}/{name}"] = stamp_of(os.lstat(name, dir_fd=descriptor))
            except FileNotFoundError:
                continue
    finally:
        os.close(descriptor)
    return found


def folder_stamps(root: Path) -> dict[str, Stamp] | None:
    """Return the stamps of the folders, which any step changes, or None if one is too recent to show another change."""
    found = {}
    for name in ".", *FOLDERS:
        with contextlib.suppress(OSError):
            found[name] = stamp_of(os.lstat(f"{root}/{name}"))
    settled = time.time_ns() - _COARSEST_CLOCK
    return found if all(max(times) < settled for _, *times in found.values()) else None


def read(root: Path, path: str, most: int = limits.RECORD_BYTES) -> bytes | None:
    """Return the bytes of a plain file inside the folder, or None if there is none."""
    file, folder = f"{root}/{path}", path.rpartition("/")[0]
    if folder and os.path.islink(f"{root}/{folder}"):
        raise Refusal(LINK)
    try:
        status = os.lstat(file)
        if not stat.S_ISREG(status.st_mode):
            raise Refusal(LINK if stat.S_ISLNK(status.st_mode) else "it is not a plain file; move it away")
        if status.st_size > most:
            raise Refusal(f"it is larger than the limit of {most // 10**6} MB; split it")
        descriptor = os.open(file, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    except FileNotFoundError:
        return None
    with open(descriptor, "rb", buffering=0) as opened:
        return opened.read()


def look_at(root: Path, *names: str) -> Look:
    """Return how these files of the private folder stand."""
    found: list[tuple[int, int, int] | None] = []
    for name in names:
        try:
            status = os.lstat(f"{root}/{PRIVATE}/{name}")
            found.append((status.st_ino, status.st_size, status.st_mtime_ns))
        except OSError:
            found.append(None)
    return tuple(found)


def hide_from_git(root: Path) -> None:
    file = root / PRIVATE / ".gitignore"
    if not file.exists():
        file.write_text("*\n")


def misnamed(root: Path) -> list[str]:
    """Return the records that are passed over because Notepad or TextEdit added .txt to their names."""
    folders = (folder for folder in FOLDERS if not (root / folder).is_symlink())
    return [f"{folder}/{file.name}" for folder in folders for file in sorted((root / folder).glob("[!.]*.toml.txt"))]


def intruder(root: Path) -> str | None:
    """Return what stands in the private folder that could lead a write outside it, or make one wait for ever."""
    private = root / PRIVATE
    if private.is_symlink() or (private.exists() and not private.is_dir()):
        return f"{PRIVATE} is not a plain folder; delete it"
    with contextlib.suppress(FileNotFoundError), os.scandir(private) as entries:
        for entry in entries:
            if entry.is_symlink() or (entry.name.startswith(_OURS) and not entry.is_file()):
                return f"{PRIVATE}/{entry.name} is not a plain file; delete it"
    return None
