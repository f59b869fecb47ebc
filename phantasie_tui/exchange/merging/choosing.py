"""Taking only some of an import's records, with those among the rest that they refer to."""

from collections.abc import Iterable, Iterator, Sequence

from ...rules.model.campaign import KIND_OF, Campaign
from ...rules.model.exits import ways_from
from ...rules.model.records import Area, Category, Item, Record, Species
from ...rules.model.refusal import Refusal, cited, nearest
from ...rules.model.shelf import Key, fold, key_of
from ...rules.names.references import references_in
from ..parsing.findings import Findings

Chosen = Sequence[tuple[type[Record], str]]


def named_by(campaign: Campaign, record: Record, sellers: dict[str, Key]) -> Iterator[tuple[Key, str]]:
    """Yield each record that this one refers to, or that sells it a good, and why it is needed, if it is."""
    for reference in references_in(campaign, record):
        target, name, why = reference.found, fold(reference.name), "" if reference.link.weak else "needs it"
        if target is Item and name in sellers:
            yield sellers[name], why
        elif target and issubclass(target, Record):
            yield (target, name), why
    if isinstance(record, Area):  # an exit is written at only one of its ends
        yield from (((Area, fold(way.to)), "has a way to it") for way in ways_from(campaign.areas, record))


def sellers_among(records: Iterable[Record]) -> dict[str, Key]:
    """Return the first category that sells each good."""
    pages = [record for record in records if isinstance(record, Category)]
    return {fold(good.name): key_of(page) for page in reversed(pages) for good in page.items}


def drop_other_creatures(found: Sequence[Findings], chosen: Chosen) -> None:
    """Spare converting and tuning a whole bestiary, where nothing but a few of its creatures is wanted."""
    names = {fold(creature.name) for findings in found for creature in findings.creatures}
    if chosen and all(kind is Species and fold(name) in names for kind, name in chosen):
        wanted = {fold(name) for _, name in chosen}
        for findings in found:
            findings.creatures = [creature for creature in findings.creatures if fold(creature.name) in wanted]


def keep_only(found: Sequence[Findings], chosen: Chosen, campaign: Campaign) -> list[str]:
    """Take the other records out of the findings, and return a note for each that is brought along."""
    incoming: dict[Key, list[Record]] = {}
    for record in (record for findings in found for record in findings.records):
        incoming.setdefault(key_of(record), []).append(record)
    for kind, name in chosen:
        if (kind, fold(name)) not in incoming:
            guess = nearest(name, [each[0].name for key, each in incoming.items() if key[0] is kind][:2000])
            cure = f"did you mean {guess}?" if guess else "a preview or a dry run lists them all"
            raise Refusal(f"The import has no {KIND_OF[kind]} {cited(name)}, so nothing was imported: {cure}")
    on_sale = sellers_among(campaign.shelf(Category).sorted())
    offered = sellers_among(record for records in incoming.values() for record in records)
    sellers = {good: page for good, page in offered.items() if good not in on_sale}
    merged = campaign.put(*(records[0] for records in incoming.values())).unguarded()
    waiting: list[Key] = list(dict.fromkeys((kind, fold(name)) for kind, name in chosen))
    taken, notes = set(waiting), []
    for record in (record for key in waiting for record in incoming[key]):
        for key, why in named_by(merged, record, sellers):
            if why and key in incoming and key not in taken:
                taken.add(key)
                waiting.append(key)
                notes.append(f"{KIND_OF[key[0]]} {incoming[key][0].name} comes too, since {record.name} {why}")
    for findings in found:
        findings.records = [record for record in findings.records if key_of(record) in taken]
    return notes
