"""Working out what of the shipped library a campaign can take without losing any of the referee's work."""

from collections.abc import Iterator, Sequence

from ...rules.model.campaign import Campaign
from ...rules.model.changes import replace
from ...rules.model.records import Category, MagicItem, Record
from ...rules.model.shelf import Key, fold, key_of
from ...rules.names.references import holders, references_in, with_new_name
from ...storage.libraries import Fingerprints, fingerprint


class Update:
    """`incoming` is what to store, `left` is what else differs and why, and `had` is what it then has had."""

    def __init__(self, campaign: Campaign, library: Sequence[Record], had: Fingerprints) -> None:
        self._campaign, self.had = campaign, had
        self._library = {key_of(record): record for record in library}
        for kind in {kind for kind, _ in self._library}:
            campaign.shelves[kind].require_whole()
        self.incoming: dict[Key, Record] = {}
        self.left: list[tuple[Record, str]] = []
        self._namesakes: set[Key] = set()  # the referee's own, under names that the library has since taken
        self._renamed = self._find_renamed()
        self._own_goods = self._find_own_goods()
        for record in library:
            self._take_or_leave(self._adapted(record))
        while conflicts := dict(self._conflicts()):
            self.left += [(self.incoming.pop(key), why) for key, why in conflicts.items()]
        left = {key_of(record) for record, _ in self.left}
        # Each is marked as it is stored, which may be with the referee's names in it.
        taken = [key for key in self._library if key not in left]
        self.had = had | {k: fingerprint(self.incoming.get(k) or campaign.shelves[k[0]][k[1]]) for k in taken}

    def _is_as_released(self, record: Record) -> bool:
        return fingerprint(record) == self.had.get(key_of(record))

    def _find_renamed(self) -> dict[Key, str]:
        """Return the new name of each missing record that stands, otherwise unchanged, under another."""
        shelves = (self._campaign.shelves[kind] for kind in {kind for kind, _ in self._library})
        his = (record for shelf in shelves for record in shelf if key_of(record) not in self._library)
        names = {(type(record), fingerprint(record)): record.name for record in his if not self._is_as_released(record)}
        return {
            key: names[key[0], mark]
            for key, record in self._library.items()
            if key[1] not in self._campaign.shelves[key[0]]
            for mark in (fingerprint(record), self.had.get(key, ""))
            if (key[0], mark) in names
        }

    def _find_own_goods(self) -> set[str]:
        own = {fold(item.name) for item in self._campaign.magic_items if key_of(item) not in self._library}
        for page in self._campaign.shelf(Category):
            shipped = self._library.get(key_of(page))
            if not self._is_as_released(page):
                usual = shipped.items if isinstance(shipped, Category) else ()
                own |= {fold(good.name) for good in page.items} - {fold(good.name) for good in usual}
        return own

    def _adapted(self, record: Record) -> Record:
        """Return a record with the referee's names for what it uses, and without goods that would hide his own."""
        for key, name in self._renamed.items():
            with_the_old_name = self._campaign.put(self._library[key])
            record = with_new_name(with_the_old_name, record, key[0], key[1], name)
        if isinstance(record, Category):
            return replace(record, items=tuple(good for good in record.items if fold(good.name) not in self._own_goods))
        return record

    def _take_or_leave(self, record: Record) -> None:
        key, why = key_of(record), ""
        if ours := self._campaign.shelves[key[0]].get(record.name):
            record = replace(record, name=ours.name)
            if ours in (record, self._library[key]):
                return
            if key not in self.had:
                self._namesakes.add(key)
                why = "you have your own of that name"
            elif not self._is_as_released(ours):
                why = "you changed it"
        elif key in self._renamed:
            why = f"you renamed it {self._renamed[key]}"
        elif key in self.had:
            why = "you deleted or renamed it"
        elif isinstance(record, MagicItem) and key[1] in self._own_goods:
            why = "it would take the place of your good of that name"
        if why:
            self.left.append((record, why))
        else:
            self.incoming[key] = record

    def _conflicts(self) -> Iterator[tuple[Key, str]]:
        """Yield each incoming record that lacks something, or would change what a name already means."""
        before, after = self._campaign, self._campaign.put(*self.incoming.values())
        for key, record in self.incoming.items():
            for used in references_in(after, record):
                if not used.link.weak and used.found is None:
                    yield key, f"it needs {used.name}, which this campaign lacks"
                elif not used.link.weak and (used.found, fold(used.name)) in self._namesakes:
                    yield key, f"it needs the library's {used.name}, and you have your own"
        new_names = [record.name for key, record in self.incoming.items() if key[1] not in before.shelves[key[0]]]
        for holder in holders(before, new_names):
            if isinstance(holder, Record) and key_of(holder) in self.incoming:
                continue
            for was, now in zip(references_in(before, holder), references_in(after, holder), strict=True):
                if was.found and was != now and not was.link.weak:
                    user = holder.name if isinstance(holder, Record) else "the table"
                    for key in self._to_blame(was.name, now.name, lost=now.found is None):
                        yield key, f"it would change what {was.name} means to {user}"

    def _to_blame(self, old: str, new: str, lost: bool) -> Iterator[Key]:
        """Yield the incoming records that take over the name, or that replace the category which sold it."""
        for key in self.incoming:
            page = self._campaign.shelf(Category).get(key[1]) if key[0] is Category else None
            if (key[1] == fold(new)) or (lost and page and fold(old) in (fold(good.name) for good in page.items)):
                yield key
