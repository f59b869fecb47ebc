"""Putting imported records among a campaign's own: names that clash, and names that lead nowhere."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from ..rules import limits
from ..rules.campaign import KIND_OF, Campaign, fold
from ..rules.records import Category, Individual, Item, Record
from ..rules.references import carry_along, references_in
from ..storage.folder import Key
from ..text.wording import series
from .formats.legacy.findings import Findings


def key_of(record: Record) -> Key:
    return type(record), fold(record.name)


def counting(count: int, thing: str, ending: str = "s") -> str:
    return f"{count:,} {thing}{'' if count == 1 else ending}"


def by_kind(records: Sequence[Record]) -> str:
    counts = Counter(KIND_OF[type(record)] for record in records)
    return ", ".join(f"{kind} {count:,}" for kind, count in counts.items())


def _title(record: Record) -> str:
    return f"{KIND_OF[type(record)]} {record.name}"


@dataclass
class Merger:
    """Works out what an import adds. `on_clash` is keep, replace or rename."""

    campaign: Campaign
    on_clash: str
    records: list[Record] = field(default_factory=list)
    clashes: list[str] = field(default_factory=list)
    _incoming: dict[Key, Record] = field(default_factory=dict)
    _files: dict[Key, str] = field(default_factory=dict)
    _given: set[Key] = field(default_factory=set)  # names that a renamed record must avoid
    _numbers: Counter[Key] = field(default_factory=Counter)

    def merge(self, found: Sequence[Findings]) -> "Merger":
        self._given = {key_of(record) for findings in found for record in findings.records}
        for findings in found:
            for record in findings.records:
                self._gather(record, findings.file)
        renamed = self._renamed() if self.on_clash == "rename" else {}
        for key, record in self._incoming.items():
            ours = self._ours(key)
            if key in renamed:
                self.clashes.append(f"{_title(record)} exists already: the new one is called {renamed[key]}")
                self._files[key[0], fold(renamed[key])] = self._files[key]
                record = replace(record, name=renamed[key])
            elif ours == record:
                self.clashes.append(f"{_title(record)} exists already, and is the same")
                continue
            elif ours and self.on_clash == "keep":
                self.clashes.append(f"{_title(record)} exists already and differs: yours is kept")
                continue
            elif ours:
                self.clashes.append(f"{_title(record)} exists already: yours is replaced")
            self.records.append(record)
        return self

    def _ours(self, key: Key) -> Record | None:
        return self.campaign.shelf(key[0]).get(key[1])

    def _gather(self, record: Record, file: str) -> None:
        """Two files of one import may clash with each other."""
        key = key_of(record)
        if earlier := self._incoming.get(key):
            twice = f"{_title(record)} is in both {self._files[key]} and {file}"
            if earlier == record or self.on_clash == "keep":
                self.clashes.append(f"{twice}: the first is kept")
                return
            if self.on_clash == "rename":
                record = replace(record, name=self._free_name(record))
            self.clashes.append(f"{twice}: the second is {'taken' if key_of(record) == key else record.name}")
        self._incoming[key_of(record)], self._files[key_of(record)] = record, file

    def _free_name(self, record: Record) -> str:
        weightless = "!" if isinstance(record, Category) and record.name.endswith("!") else ""
        while True:
            self._numbers[key_of(record)] += 1
            ending = f" ({self._numbers[key_of(record)] + 1}){weightless}"
            name = record.name.removesuffix(weightless)[: limits.NAME_LENGTH - len(ending)] + ending
            key = type(record), fold(name)
            if key not in self._given and not self._ours(key):
                self._given.add(key)
                return name

    def _renamed(self) -> dict[Key, str]:
        """New names, carried along among the newcomers. One the same as ours needs none, until that changes it."""
        incoming, blank = self._incoming, Campaign(self.campaign.rules)
        waiting = [key for key, record in incoming.items() if self._ours(key) not in (None, record)]
        newcomers = blank.put(*incoming.values())
        users: dict[tuple[object, str], dict[Key, None]] = defaultdict(dict)
        for key, record in incoming.items() if waiting else ():
            for reference in references_in(newcomers, record):
                users[reference.found, fold(reference.name)][key] = None
        names: dict[Key, str] = {}
        for key in waiting:
            if key in names:
                continue
            names[key] = self._free_name(incoming[key])
            for user in users[key]:
                pair = blank.put(incoming[key], incoming[user])
                for holder, changed in carry_along(pair, key[0], incoming[key].name, names[key]):
                    if holder is incoming[user] and isinstance(changed, Record):
                        incoming[user] = replace(changed, name=incoming[user].name)
                        if self._ours(user):  # it now differs from ours, so it needs a new name too
                            waiting.append(user)
        return names

    def added(self) -> Iterator[str]:
        for record in self.records:
            yield _title(record) + (f", {counting(len(record.items), 'good')}" if isinstance(record, Category) else "")

    def missing(self, after: Campaign) -> Iterator[str]:
        for record in self.records:
            file = self._files[key_of(record)]
            if isinstance(record, Category):  # a long list of plain goods names nothing
                record = replace(record, items=tuple(i for i in record.items if i.magic_item or i.contents or i.traps))
            wanted = dict.fromkeys(
                f"the {' or '.join('good' if to is Item else KIND_OF[to] for to in r.link.to)} {r.name}"  # type: ignore[index]
                for r in references_in(after, record)
                if r.found is None and not r.link.weak
            )
            if wanted:
                yield f"{file}: {record.name} is imported, but lacks {series(wanted)}: import or make what is missing"
            if isinstance(record, Individual) and not record.species:
                yield f"{file}: {record.name} has no species, and has a human frame until one is given"
