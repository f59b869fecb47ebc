"""Which files must change, and to what, for a folder to hold the campaign after a step."""

import os
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from ...rules.model.campaign import Campaign
from ...rules.model.chronicle import Chronicle
from ...rules.model.records import Record
from ...rules.model.refusal import Refusal
from ...rules.model.shelf import Key, fold, key_of
from ...rules.names.references import guarded
from .. import upgrade
from ..files import layout, writing
from ..files.deltas import Change
from ..files.layout import CHRONICLE, SETTINGS, TABLE
from ..folder import Folder, Values

_Difference = tuple[str | None, Struct | None]


def plan(folder: Folder, after: Campaign, renamed: Mapping[Key, str]) -> tuple[list[Change], Values]:
    """Return the changes to files that would store `after`, and the value that each would then hold."""
    changes: list[Change] = []
    values: Values = {}

    def is_taken(path: str) -> bool:
        if path in folder.files or path in values:
            return True
        is_being_deleted = bool(folder.waiting_writes(path))
        return not is_being_deleted and os.path.lexists(folder.root / path)

    for path, new in _with_upgrades(folder, _differences(folder, after, renamed)):
        old = folder.files.get(path) if path else None
        before = folder.bytes_of(path) if path else None
        folder.require_whole(path or "")
        moves = isinstance(new, Record) and (not path or not old or _must_move(path, old.value, new))
        if path and (moves or new is None):
            changes.append(Change(path, before, None))
            values[path] = None
        if new is not None:
            try:
                data = writing.dump(new, before, annotated=bool(old and old.problems))
            except Refusal as refusal:
                raise Refusal(f"{getattr(new, 'name', TABLE)[:40]} cannot be saved: {refusal}") from None
            if isinstance(new, Record) and moves:
                path, before = layout.new_path(new, is_taken), None
                folder.bytes_of(path)  # refuses a folder that is a link
            assert path is not None
            changes.append(Change(path, before, data))
            values[path] = new
    if any(folder.files[change.path].problems for change in changes if change.path in folder.files):
        from ..files.own_keys import carried_along  # tomlkit is slow to import, and seldom needed

        with_keys = {change.path: change for change in carried_along(changes)}
        changes = [with_keys.get(change.path, change) for change in changes]
        values |= dict.fromkeys(with_keys)  # so that they are read, and their keys noticed
    return changes, values


def rewritten_from(
    earlier: Folder, undoing: Sequence[Change], values: Values, was_called: Mapping[Key, str]
) -> dict[str, bytes]:
    """Return, by path, each record that the referee had written in, as its `earlier` file changed to hold it."""
    old_bytes, found = {change.path: change.after for change in undoing}, {}
    for path, new in values.items():
        key = (type(new), fold(was_called.get(key_of(new), new.name))) if isinstance(new, Record) else None
        old_path = earlier.paths.get(key, "") if key else ""
        if new and (old := old_bytes.get(old_path)) and (earlier.files[old_path].problems or b"#" in old):
            found[path] = writing.dump(new, old, annotated=bool(earlier.files[old_path].problems))
    return found


def _must_move(path: str, old: Record, new: Record) -> bool:
    if layout.folder_for(old) != layout.folder_for(new):
        return True
    return old.name != new.name and layout.new_path(new, lambda _: False) != path


def _with_upgrades(folder: Folder, differences: Iterator[_Difference]) -> Iterator[_Difference]:
    """Add the files that were upgraded on reading. They go in one step, since some hold what others drop."""
    upgraded = dict(folder.upgraded)
    for file in map(folder.files.get, upgraded):
        for name in upgrade.names_in(file.old_keys) if file and file.old_keys else ():
            guarded(folder.campaign).individuals.get(name)  # refuses if an inhabitant's file is broken
    for changed, new in differences:
        upgraded.pop(changed or "", None)
        yield changed, new
    yield from upgraded.items()


def _differences(folder: Folder, after: Campaign, renamed: Mapping[Key, str]) -> Iterator[_Difference]:
    """Yield each value that is new, changed or gone, with the path that it has now."""
    before = folder.campaign
    if after.settings != before.settings:
        yield SETTINGS, after.settings
    if after.table != before.table:
        yield TABLE, after.table
    is_broken = CHRONICLE in folder.files and folder.files[CHRONICLE].broken  # play does not wait for it to be mended
    if after.chronicle != before.chronicle and not is_broken:
        yield CHRONICLE, None if after.chronicle == Chronicle() else after.chronicle
    for kind, shelf in after.shelves.items():
        old, new = before.shelves[kind].by_key, shelf.by_key
        if old is new:
            continue
        old_keys = {key: was for (of, key), was in renamed.items() if of is kind}
        for key in shelf.touched_since(before.shelves[kind]):
            if key not in new:
                if key in old and key not in old_keys.values():
                    yield folder.paths[kind, key], None
            elif old.get(key) != new[key]:
                yield folder.paths.get((kind, old_keys.get(key, key))), new[key]
