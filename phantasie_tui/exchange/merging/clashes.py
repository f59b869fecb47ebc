"""Putting imported records among a campaign's own: names that clash, and names that lead nowhere."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from ...pages.design import design_of
from ...rules.model import limits
from ...rules.model.campaign import KIND_OF, Campaign
from ...rules.model.records import Area, Category, Entry, Individual, Record
from ...rules.model.shelf import Key, fold, key_of
from ...rules.names.references import Reference, references_in, with_new_name
from ...text.wording import series
from ..parsing.findings import Findings
from ..report import Clash, Resolution

OnClash = Literal["keep", "replace", "rename"]
_OF_TWO = {"keep": Resolution.FIRST_KEPT, "replace": Resolution.SECOND_TAKEN, "rename": Resolution.SECOND_RENAMED}


class Merger:
    """Works out what an import adds, which is `records`."""

    def __init__(self, campaign: Campaign, on_clash: OnClash, found: Sequence[Findings]) -> None:
        self.campaign, self.on_clash = campaign, on_clash
        self.records: list[Record] = []
        self.clashes: list[Clash] = []
        self._incoming: dict[Key, Record] = {}
        self._files: dict[Key, str] = {}
        self._numbers = Counter[Key]()
        self._given = {key_of(r) for each in found for r in each.records}  # names that a renamed record must avoid
        self._designs = {key_of(r) for each in found if each.is_adventure for r in each.records}  # with nothing of play
        for findings in found:
            for record in findings.records:
                self._gather(record, findings.file)
        renamed = self._renamed() if self.on_clash == "rename" else {}
        for key, record in self._incoming.items():
            if key in renamed:
                self.clashes.append(Clash(record, Resolution.RENAMED, renamed[key]))
                self._files[key[0], fold(renamed[key])] = self._files[key]
                record = replace(record, name=renamed[key])
            elif self._ours(key):
                if_differing = Resolution.KEPT if on_clash == "keep" else Resolution.REPLACED
                self.clashes.append(clash := Clash(record, if_differing if self._differs(record) else Resolution.SAME))
                if clash.resolution is not Resolution.REPLACED:
                    continue
                if isinstance(record, Entry) and isinstance(ours := self._ours(key), Entry) and ours.paid:
                    record = replace(record, paid=True)
            self.records.append(record)

    def entrances(self, found: Sequence[Findings]) -> list[str]:
        """Return the first entrance of each file, under the name that the campaign will have for it."""
        renamed = {key_of(clash.record): clash.new_name for clash in self.clashes if clash.new_name}
        firsts: list[Area] = []
        for findings in found:
            areas = [record for record in findings.records if isinstance(record, Area)]
            firsts += ([area for area in areas if area.entrance] or (areas if findings.is_adventure else []))[:1]
        return list(dict.fromkeys(renamed.get(key_of(area), area.name) for area in firsts))

    def _ours(self, key: Key) -> Record | None:
        return self.campaign.shelf(key[0]).get(key[1])

    def _differs(self, record: Record) -> bool:
        ours = self._ours(key_of(record))
        if ours and key_of(record) in self._designs:
            return design_of(self.campaign, ours) != record
        return ours not in (None, record)

    def _gather(self, record: Record, file: str) -> None:
        """Add a record to the incoming ones, among which two files may clash with each other."""
        key = key_of(record)
        if earlier := self._incoming.get(key):
            how = Resolution.FIRST_KEPT if earlier == record else _OF_TWO[self.on_clash]
            name = self._free_name(record) if how is Resolution.SECOND_RENAMED else ""
            self.clashes.append(Clash(record, how, name, (self._files[key], file)))
            if how is Resolution.FIRST_KEPT:
                return
            record = replace(record, name=name) if name else record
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
        """Return the new names, and carry them along among the newcomers, which may then need new names too."""
        incoming, blank = self._incoming, Campaign(self.campaign.rules)
        waiting = [key for key, record in incoming.items() if self._differs(record)]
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
                changed = with_new_name(pair, incoming[user], key[0], incoming[key].name, names[key])
                if changed != incoming[user]:
                    incoming[user] = replace(changed, name=incoming[user].name)
                    if self._ours(user):  # it now differs from ours, so it needs a new name too
                        waiting.append(user)
        return names

    def missing(self, after: Campaign) -> Iterator[str]:
        """Yield a note for each added record that names what the campaign will not have."""
        for record in self.records:
            file = self._files[key_of(record)]
            if isinstance(record, Category):  # a long list of plain goods names nothing
                goods = record.items
                record = replace(record, items=tuple(g for g in goods if g.magic_item or g.contents or g.traps))
            lacking = (each for each in references_in(after, record) if each.found is None and not each.link.weak)
            if wanted := dict.fromkeys(map(_describe, lacking)):
                yield f"{file}: {record.name} is imported, but lacks {series(wanted)}: import or make what is missing"
            if isinstance(record, Individual) and not record.species:
                yield f"{file}: {record.name} has no species, and has a human frame until one is given"


def _describe(reference: Reference) -> str:
    kinds = (KIND_OF[kind] if issubclass(kind, Record) else "good" for kind in reference.link.to)
    return f"the {' or '.join(kinds)} {reference.name}"
