"""A campaign's folder as it was last read: the campaign, where each record lives, and what is broken."""

import contextlib
import copy
import os
import threading
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from msgspec import Struct

from ..rules.model.campaign import Campaign
from ..rules.model.chronicle import Chronicle
from ..rules.model.records import Record
from ..rules.model.refusal import Refusal
from ..rules.model.shelf import BrokenFile, FileFacts, Key, Shelf, fold, key_of
from ..rules.model.table import FORMAT, Settings, Table
from . import content, upgrade
from .files import layout, parse_cache
from .files.deltas import Change
from .files.layout import CHRONICLE, SETTINGS, TABLE, Stamp
from .files.parse_cache import File
from .files.problems import Problem, cause
from .transactions import step_queue
from .transactions.transaction import Committed, Write

Values = dict[str, Struct | None]  # by path

_EARLIER_VERSIONS = 100


class EditedByHand(Refusal):
    """A file is not as we last saw it."""


class Folder:
    def __init__(self, root: Path, use_cache: bool = True) -> None:
        parse_cache.check_format(root)
        self.root = root
        self.campaign = Campaign(content.book_rules())
        self.paths: dict[Key, str] = {}
        self.upgraded: dict[str, Struct] = {}  # by path, each value that is read otherwise than its file has it
        self._faults: dict[object, list[Problem]] = {}  # faults that no single file shows
        self._earlier: dict[tuple[str, bytes], File] = {}  # by path and digest
        self.waiting: deque[Committed] = deque()  # our own steps that the files on disk have yet to follow
        # The thread that finishes those steps stamps their files.
        self._mutex: contextlib.AbstractContextManager[object] = threading.RLock()
        self._folders_at_opening = layout.folder_stamps(root)
        stamps = layout.scan(root)
        self.files: dict[str, File] = parse_cache.read_cache(root, stamps) if use_cache else {}
        cached = list(self.files)
        self.uncached = len(stamps) - len(cached)  # how many files had to be parsed
        self._assemble([*cached, *self._read(stamps)])

    @property
    def problems(self) -> list[Problem]:
        found = [problem for file in self.files.values() for problem in file.problems]
        return sorted(found + [problem for faults in self._faults.values() for problem in faults])

    @property
    def errors(self) -> list[Problem]:
        """Return the problems that are more than warnings."""
        return [problem for problem in self.problems if not problem.warning]

    def path_of(self, value: Struct) -> str | None:
        if isinstance(value, Record):
            return self.paths.get(key_of(value))
        return TABLE if isinstance(value, Table) else SETTINGS

    def require_whole(self, *paths: str) -> None:
        for path in paths:
            if path in self.files and (broken := self.files[path].broken):
                raise BrokenFile(broken.problem)

    def is_stale(self, stamps: Mapping[str, Stamp]) -> bool:
        """Return whether a scan shows a change that is not ours. It may run in another thread, beside a save."""
        ours = {write.path for step in self.waiting.copy() for write in step.writes}
        known = self.files.copy()
        changed = (path for path, file in known.items() if stamps.get(path) != file.stamp)
        return not ours.issuperset(changed) or not ours.issuperset(stamps.keys() - known.keys())

    def waiting_writes(self, path: str) -> list[Write]:
        return [write for step in self.waiting.copy() for write in step.writes if write.path == path]

    def reload(self, distrust: bool = False) -> list[str]:
        """Take in whatever has changed on disk, and return the paths. With `distrust`, every file is read again."""
        parse_cache.check_format(self.root)
        self._folders_at_opening = None
        with self._mutex:
            if distrust:
                self.files = {path: file._replace(stamp=parse_cache.UNSTAMPED) for path, file in self.files.items()}
            changed = self._read(layout.scan(self.root))
        if changed:
            self._assemble(changed)
        return changed

    def _is_as_opened(self) -> bool:
        """Return whether it is certain that no step has been written since the opening. That spares a scan."""
        return self._folders_at_opening is not None and self._folders_at_opening == layout.folder_stamps(self.root)

    def catch_up(self) -> None:
        """Take in what was written before we had the lock. Only just after opening can that be known to be nothing."""
        if not self._is_as_opened():
            self.reload()
        self._folders_at_opening = None

    def _read(self, stamps: Mapping[str, Stamp]) -> list[str]:
        """Read the changed files until the folder stands still, and return their paths. A step may be under way."""
        before = self.files
        for _ in range(50):
            found = {}
            for path, stamp in stamps.items():
                known = self.files.get(path)
                if known and known.stamp == stamp:
                    found[path] = known
                elif file := parse_cache.from_disk(self.root, path, stamp, known):
                    found[path] = file
            quiet = len(found) == len(self.files) and all(file is self.files.get(path) for path, file in found.items())
            self.files = found
            in_mid_step = self._take_in_unfinished_steps()
            if quiet and not in_mid_step and self.files == before:
                return []
            if not in_mid_step and self._is_as_opened():
                break
            read_by, stamps = stamps, layout.scan(self.root)
            if stamps == read_by:
                break
        then, now = ({path: file.digest for path, file in side.items()} for side in (before, self.files))
        return sorted([*(then.keys() - now.keys()), *(path for path in now if then.get(path) != now[path])])

    def _take_in_unfinished_steps(self) -> bool:
        """Take in the steps that are not yet in the files, and return whether there are any."""
        steps = step_queue.unfinished_steps(self.root)
        for write in (write for step in steps for write in step.writes):
            known = self.files.get(write.path)
            if (known.digest if known else b"") == write.replaces:
                self._note(write.path, write.data)
        return bool(steps)

    def _note(self, path: str, data: bytes | None) -> None:
        if data is None:
            self.files.pop(path, None)
        else:
            self.files[path] = parse_cache.from_bytes(path, data, parse_cache.UNSTAMPED)

    def _assemble(self, changed: Sequence[str]) -> None:
        if not changed and not self.upgraded:
            return
        changed = [*changed, *self.upgraded]  # an upgrade draws on several files, so it is made afresh
        by_kind: dict[type[Record] | None, list[str]] = {}
        for path in dict.fromkeys(changed):
            by_kind.setdefault(layout.FOLDERS.get(path.partition("/")[0]), []).append(path)
        campaign = self.campaign
        if SETTINGS in changed:
            settings = self._value(SETTINGS) or Settings(name=self.root.resolve().name)
            rules, faults = content.house_rules(settings)
            self._faults[Settings] = [Problem(SETTINGS, fault) for fault in faults]
            campaign = replace(campaign, settings=settings, rules=rules)
        if TABLE in changed:
            campaign = campaign.with_table(self._value(TABLE) or Table())
        if CHRONICLE in changed:
            campaign = replace(campaign, chronicle=self._value(CHRONICLE) or Chronicle())
        for kind, paths in by_kind.items():
            if kind:
                amended = self._with_files(campaign, kind, paths)
                campaign = amended or replace(campaign, shelves={**campaign.shelves, kind: self._shelve(kind)})
        self.campaign = campaign
        self._upgrade()

    def _upgrade(self) -> None:
        old = {path: file for path, file in self.files.items() if file.old_keys}
        self.upgraded = {}
        if not old and self.campaign.settings.format == FORMAT:
            return
        of_records = {key: keys for key, path in self.paths.items() if path in old and (keys := old[path].old_keys)}
        stored, self.campaign = self.campaign, upgrade.whole_campaign(self.campaign, of_records)
        values = {SETTINGS: (stored.settings, self.campaign.settings), TABLE: (stored.table, self.campaign.table)}
        self.upgraded = {path: now for path, (was, now) in values.items() if path in old or was != now}
        for (kind, name), path in self.paths.items():
            record = self.campaign.shelves[kind].by_key.get(name)
            if record and (path in old or record != stored.shelves[kind].by_key[name]):
                self.upgraded[path] = record

    def _value(self, path: str) -> Any:
        return self.files[path].value if path in self.files else None

    def _with_files(self, campaign: Campaign, kind: type[Record], paths: Sequence[str]) -> Campaign | None:
        """Take in only these files of a kind. Returns None if the others may bear on them, as when names clash."""
        shelf, changed = campaign.shelf(kind), set(paths)
        files = {path: self.files[path] for path in paths if path in self.files}
        if not shelf or shelf.broken or any(shelf.files) or self.upgraded:
            return None
        if any(file.broken or file.written_in for file in files.values()):
            return None
        come = {key_of(file.value): path for path, file in files.items()}
        if len(come) < len(files) or any(self.paths.get(key, path) not in changed for key, path in come.items()):
            return None
        gone = [key for key, path in self.paths.items() if path in changed and key not in come]
        for key in gone:
            del self.paths[key]
        self.paths |= come
        if records := [shelf.by_key[name] for _, name in gone if name in shelf.by_key]:
            campaign = campaign.without(*records)
        return campaign.put(*(file.value for file in files.values()))

    def _shelve(self, kind: type[Record]) -> Shelf[Record]:
        self.paths = {key: path for key, path in self.paths.items() if key[0] is not kind}
        self._faults[kind] = []
        records, twins = [], dict[str, str]()
        folders = tuple(folder for folder, holds in layout.FOLDERS.items() if holds is kind)
        mine = sorted(path for path, file in self.files.items() if type(file.value) is kind)
        for path in sorted(mine, key=len):  # "x copy.toml" yields to "x.toml"
            record = self.files[path].value
            first = self.paths.setdefault((kind, fold(record.name)), path)
            if first == path:
                records.append(record)
            else:
                twins[fold(record.name)] = f"both {first} and {path}"
                text = f'name: "{record.name}" is taken by {first}, so this file is ignored; rename one of them'
                self._faults[kind].append(Problem(path, text))
        broken = (file.broken for path, file in self.files.items() if file.broken and path.split("/")[0] in folders)
        written_in = frozenset(fold(self.files[path].value.name) for path in mine if self.files[path].written_in)
        return Shelf(records, tuple(broken), FileFacts(twins, written_in))

    def check_format(self) -> None:
        """Refuse a newer format, which a pull may have brought since the folder was last read."""
        if not self.is_untouched(SETTINGS):
            parse_cache.check_format(self.root)

    def is_untouched(self, path: str) -> bool:
        """Return whether a file still has the stamp with which it was last read."""
        try:
            return layout.stamp_of(os.lstat(f"{self.root}/{path}")) == self.files[path].stamp
        except (OSError, KeyError):
            return False

    def bytes_of(self, path: str) -> bytes | None:
        """Return a file's bytes as of the last step. Raises EditedByHand if the disk has something else."""
        waiting = self.waiting_writes(path)
        known = self.files.get(path)
        try:
            data = layout.read(self.root, path)
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from None
        except OSError as error:
            raise Refusal(f"{path} cannot be read: {cause(error)}") from None
        if any(write.replaces == layout.digest(data) for write in waiting):
            data = waiting[-1].data
        if layout.digest(data) != (known.digest if known else b""):
            raise EditedByHand(f"{path} was changed outside the console and has been reloaded: look, and try again")
        return data

    def saved(self, changes: Sequence[Change], after: Campaign | None = None, values: Values | None = None) -> None:
        """Take note of our own step. With no `after`, as in an undo, the campaign follows from the bytes."""
        with self._mutex:
            reshelve = self._note_changes(changes, values)
        self.campaign = after or self.campaign
        self._assemble(reshelve)

    def _note_changes(self, changes: Sequence[Change], values: Values | None) -> list[str]:
        """Update what is known of each file, and return the paths that the campaign has yet to take in."""
        reshelve = []
        known, self._earlier = self._earlier, self._with_the_present([change.path for change in changes])
        for change in changes:
            old, value = self.files.get(change.path), values.get(change.path) if values else None
            if earlier := known.get((change.path, layout.digest(change.after))) if value is None else None:
                self.files[change.path] = earlier._replace(stamp=parse_cache.UNSTAMPED)
            elif value is None or (old and (old.problems or old.written_in)):
                self._note(change.path, change.after)
            else:
                self.files[change.path] = File(parse_cache.UNSTAMPED, layout.digest(change.after), value)
            if isinstance(value, Record):
                self.paths[key_of(value)] = change.path
            if value is None or isinstance(value, Settings):
                reshelve.append(change.path)
        return reshelve

    def _with_the_present(self, paths: Sequence[str]) -> dict[tuple[str, bytes], File]:
        """Return the earlier files and these, as far as there is room, so that an undo need not parse them."""
        files = ((path, self.files.get(path)) for path in paths[-_EARLIER_VERSIONS:])
        sound = {(path, file.digest): file for path, file in files if file and file.value and not file.problems}
        return dict(list((self._earlier | sound).items())[-_EARLIER_VERSIONS:])

    def saved_as(self, files: Mapping[str, File | None]) -> None:
        """Take note of our own step from a copy that has read its files already. None is no file."""
        with self._mutex:
            self._earlier = self._with_the_present(list(files))
            for path, file in files.items():
                if file:
                    self.files[path] = file
                else:
                    self.files.pop(path, None)
        self._assemble(list(files))

    def detached(self) -> Self:
        """Return a copy that later steps leave alone, and that can be sent to another process."""
        twin = copy.copy(self)
        twin.waiting, twin.files, twin.paths = self.waiting.copy(), self.files.copy(), self.paths.copy()
        twin._faults, twin._earlier, twin._mutex = self._faults.copy(), self._earlier.copy(), contextlib.nullcontext()
        return twin

    def supposing(self, changes: Sequence[Change]) -> Self:
        """Return the folder as it would be with these changes made."""
        twin = copy.copy(self)
        twin.files, twin.paths, twin._faults = dict(self.files), dict(self.paths), {}
        twin.saved(changes)
        return twin

    def restamp(self, paths: Iterable[str]) -> None:
        """Note the stamps of files that we have written, so that they are not taken for hand edits."""
        for path in paths:
            with self._mutex, contextlib.suppress(OSError, Refusal, KeyError):
                # Stamp first and read second, so that an edit in between cannot pass for our own write.
                stamp = layout.stamp_of(os.lstat(f"{self.root}/{path}"))
                if layout.digest(layout.read(self.root, path)) == self.files[path].digest:
                    self.files[path] = self.files[path]._replace(stamp=stamp)
