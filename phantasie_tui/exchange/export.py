"""Writing records into a folder, as legacy text or as TOML."""

import os
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from ..rules.campaign import Campaign
from ..rules.records import Category, Item, MagicItem, Record
from ..rules.references import references_in
from ..rules.refusal import Refusal, some_of
from ..rules.shelf import fold, key_of
from ..storage import layout, writing
from ..storage.problems import cause
from .kinds import FOLDERS
from .legacy_writer import Writer, beyond_mac_roman, file_name


def with_all_they_name(campaign: Campaign, chosen: Iterable[Record]) -> list[Record]:
    """Return the records and all that they refer to. A good brings the category that sells it."""
    sellers = {fold(good.name): page for page in reversed(campaign.shelf(Category).sorted()) for good in page.items}
    found = {key_of(record): record for record in chosen}
    waiting = list(found.values())
    for record in waiting:
        for reference in references_in(campaign, record):
            kind = reference.found
            named: Record | None = None
            if kind is Item:
                named = sellers.get(fold(reference.name))
            elif kind and issubclass(kind, Record):
                named = campaign.shelf(kind).get(reference.name)
            if named and key_of(named) not in found:
                found[key_of(named)] = named
                waiting.append(named)
    return waiting


def files_for(records: Sequence[Record], form: str) -> dict[str, tuple[Record, bytes]]:
    """Return each record and its bytes, by path. `form` is classic, toml or blank. Roles have no legacy form."""
    magic = {fold(record.name): record.name for record in records if isinstance(record, MagicItem)}
    writer = Writer(magic, classic=form == "classic")
    files: dict[str, tuple[Record, bytes]] = {}
    taken: set[str] = set()  # folded, since a Mac takes Elf and ELF for one file

    def is_taken(folder: str, name: str) -> bool:
        return fold(f"{folder}/{name}") in taken

    for record in records:
        folder = FOLDERS.get(type(record))
        if form == "toml" or not folder:
            path, data = layout.new_path(record, taken.__contains__), writing.dump(record)
        else:
            called = file_name(record.name, partial(is_taken, folder))
            path, data = f"{folder}/{called}", writer.file(record, called)
        taken.add(fold(path))
        files[path] = record, data
    return files


def not_carried(files: dict[str, tuple[Record, bytes]]) -> Iterator[str]:
    for path, (record, _) in files.items():
        if type(record) in FOLDERS and (characters := beyond_mac_roman(record)):
            named = some_of((f"{c} (U+{ord(c):04X} {unicodedata.name(c, 'unnamed').lower()})" for c in characters), 500)
            yield f"{path}: Mac Roman cannot carry {named}: the text has ?, and an escape keeps it for import"


def _file(out: Path, path: str) -> Path:
    """Return where a file goes. Its name is UTF-8 whatever the locale."""
    return out / os.fsdecode(path.encode())


def _check_place(out: Path, paths: Iterable[str]) -> None:
    real = Path(os.path.realpath(out))
    if (real / layout.SETTINGS).exists() or (real.name in layout.FOLDERS and (real.parent / layout.SETTINGS).exists()):
        raise Refusal(f"{out} holds a campaign's own files: export to a folder of its own, and import from there")
    if out.exists() and not out.is_dir():
        raise Refusal(f"{out} is a file: name a folder")
    for path in paths:
        file = _file(out, path)
        if file.parent.is_symlink() or (file.parent.exists() and not file.parent.is_dir()):
            raise Refusal(f"{file.parent} is not a plain folder: move it away, or export somewhere else")
        if file.is_symlink() or (file.exists() and not file.is_file()):
            raise Refusal(f"{file} is not a plain file: move it away, or export somewhere else")


def write_files(out: Path, files: dict[str, bytes]) -> list[str]:
    """Write the files, and return the paths of those that were there already, and differed."""
    replaced: list[str] = []
    try:
        _check_place(out, files)
        out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".export-", dir=out) as stage:
            for path, data in files.items():
                file, staged = _file(out, path), Path(stage, "file")
                existed = file.exists()
                if existed and file.stat().st_size == len(data) and file.read_bytes() == data:
                    continue
                file.parent.mkdir(exist_ok=True)
                staged.write_bytes(data)
                staged.replace(file)  # whole or not at all, and never through a hard link
                if existed:
                    replaced.append(path)
    except OSError as error:
        so_far = f" It had replaced {', '.join(replaced)}." if replaced else ""
        raise Refusal(f"The export to {out} stopped: {cause(error)}.{so_far} Mend that, and try again") from None
    return replaced
