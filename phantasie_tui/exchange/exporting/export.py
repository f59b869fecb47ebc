"""Writing records into a folder, as legacy text or as TOML."""

import os
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec

from ...rules.model.campaign import Campaign
from ...rules.model.progress import Progress
from ...rules.model.records import Category, MagicItem, Record
from ...rules.model.refusal import Refusal, some_of
from ...rules.model.shelf import fold, key_of
from ...storage.files import layout, writing
from ...storage.files.problems import cause
from ...storage.folder import Folder
from ..kinds import FOLDERS
from ..merging.choosing import named_by, sellers_among
from ..parsing.decoding import MAC_ROMAN, readable_name
from .legacy_writer import Writer, file_name
from .replacing import Replacer


def with_all_they_name(campaign: Campaign, chosen: Iterable[Record]) -> list[Record]:
    """Return the records and all that they refer to. A good brings its category, and an area its neighbours."""
    sellers = sellers_among(campaign.shelf(Category).sorted())
    found = {key_of(record): record for record in chosen}
    waiting = list(found.values())
    for record in waiting:
        for key, _ in named_by(campaign, record, sellers):
            if key not in found and (named := campaign.shelf(key[0]).get(key[1])):
                found[key] = named
                waiting.append(named)
    return waiting


def adventure_for(
    campaign: Campaign, chosen: Sequence[Record], out: Path, progress: Progress
) -> tuple[list[Record], str]:
    """Return the records of an adventure, and its text."""
    from ...pages.adventure_printing import adventure_of, as_designed, prepared_in

    if os.path.isdir(out):
        raise Refusal(f"{out} is a folder, and an adventure is one file: name one, such as {out / 'adventure.md'}")
    designs = as_designed(campaign)
    wanted = (designs.shelf(type(each)).get(each.name) or each for each in chosen or prepared_in(campaign))
    return adventure_of(campaign, with_all_they_name(designs, wanted), chosen, readable_name(out.stem), progress)


def _as_toml(record: Record, source: Folder) -> bytes:
    """Return a record's file, with the comments and the own keys that the campaign's has."""
    if (path := source.path_of(record)) is None:
        return writing.dump(record)
    return writing.dump(record, source.bytes_of(path), annotated=bool(source.files[path].problems))


def files_for(records: Sequence[Record], form: str, source: Folder) -> dict[str, tuple[Record, bytes]]:
    """Return each record and its bytes, by path. `form` is classic, toml or blank. Roles have no legacy form."""
    magic = {fold(record.name): record.name for record in records if isinstance(record, MagicItem)}
    writer = Writer(magic, classic=form == "classic")
    files: dict[str, tuple[Record, bytes]] = {}
    taken: set[str] = set()  # folded, since a Mac takes Elf and ELF for one file
    for record in records:
        folder = FOLDERS.get(type(record))
        if form == "toml" or not folder:
            path, data = layout.new_path(record, taken.__contains__), _as_toml(record, source)
        else:
            called = file_name(record.name, folder, taken)
            path, data = f"{folder}/{called}", writer.file(record, called)
        taken.add(fold(path))
        files[path] = record, data
    return files


def not_carried(files: dict[str, tuple[Record, bytes]]) -> Iterator[str]:
    for path, (record, _) in files.items():
        characters = [c for c in sorted(set(msgspec.json.encode(record).decode())) if not c.encode(MAC_ROMAN, "ignore")]
        if characters and type(record) in FOLDERS:
            named = some_of((f"{c} (U+{ord(c):04X} {unicodedata.name(c, 'unnamed').lower()})" for c in characters), 500)
            yield f"{path}: Mac Roman cannot carry {named}: the text has ?, and an escape keeps it for import"


def check_place(out: Path, files: Iterable[Path] = ()) -> None:
    real = Path(os.path.realpath(out))
    if (real / layout.SETTINGS).exists() or (real.name in layout.FOLDERS and (real.parent / layout.SETTINGS).exists()):
        raise Refusal(f"{out} holds a campaign's own files: export to a folder of its own, and import from there")
    if out.exists() and not out.is_dir():
        raise Refusal(f"{out} is a file: name a folder")
    for file in files:
        if file.parent.is_symlink() or (file.parent.exists() and not file.parent.is_dir()):
            raise Refusal(f"{file.parent} is not a plain folder: move it away, or export somewhere else")
        if file.is_symlink() or (file.exists() and not file.is_file()):
            raise Refusal(f"{file} is not a plain file: move it away, or export somewhere else")


def write_files(out: Path, files: dict[str, bytes]) -> tuple[list[str], Path | None]:
    """Write the files. Returns the paths of those that were there already and differed, and where they are kept."""
    places = {path: out / os.fsdecode(path.encode(errors="surrogateescape")) for path in files}  # UTF-8 in any locale
    replacer = Replacer(out)
    try:
        check_place(out, places.values())
        out.mkdir(parents=True, exist_ok=True)
        replaced = [path for path, data in files.items() if replacer.write(places[path], data)]
    except OSError as error:
        so_far = f" What it had replaced is in {replacer.kept_in}." if replacer.kept_in else ""
        raise Refusal(f"The export to {out} stopped: {cause(error)}.{so_far} Mend that, and try again") from None
    return replaced, replacer.kept_in
