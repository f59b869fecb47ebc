"""What an import did or would do, in words, with the figures of each record beside the lines that they came from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import Enum
from typing import NamedTuple, TypedDict

from msgspec import Struct

from ..rules.figures.bodies import natural_damage, real_statistic, size_class
from ..rules.model.campaign import KIND_OF, Campaign
from ..rules.model.quantities import plain_number, rounded
from ..rules.model.records import Category, Entry, Item, RandomTable, Record, Species
from ..rules.model.shelf import fold
from .parsing.findings import Findings, Origin, excerpt

_IN_THE_LOG = 5  # lines of each list
_WIDTH, _FIGURES = 72, 34  # of a reading, and of its left half, so that it fits a screen of 80
_NOWHERE = Origin(None, 0, "")
_TOLD = "species", "level", "cost", "type", "value", "weight", "points", "charges", "money"
_COUNTED = "exits", "inventory", "items", "spells", "traps"


class Resolution(Enum):
    """What was done about two records of one name: one of the campaign's and a newcomer, or two newcomers."""

    SAME = "exists already, and is the same"
    KEPT = "exists already and differs: yours is kept"
    REPLACED = "exists already: yours is replaced"
    RENAMED = "exists already: the new one is called {name}"
    FIRST_KEPT = "is in both {files[0]} and {files[1]}: the first is kept"
    SECOND_TAKEN = "is in both {files[0]} and {files[1]}: the second is taken"
    SECOND_RENAMED = "is in both {files[0]} and {files[1]}: the second is {name}"


class Clash(NamedTuple):
    record: Record
    resolution: Resolution
    new_name: str = ""
    files: tuple[str, ...] = ()


class Reading(TypedDict):
    figures: str
    line: int  # 0 if it is not known
    source: str


class Understood(TypedDict):
    kind: str
    name: str
    file: str
    readings: list[Reading]


class Report(Struct, frozen=True):
    """Its fields are the keys of the command's data, so `msgspec.convert(outcome.data, Report)` gives it back."""

    added: list[str]
    clashes: list[str]
    problems: list[str]
    notes: list[str]
    summary: str
    entrances: list[str] = []  # the first room of each dungeon or adventure
    creatures: list[str] = []  # the names that other games' monsters now go by
    tuned: bool = False
    records: list[tuple[str, str]] = []  # the kind and name of each, as `only` takes them
    understood: list[Understood] = []  # of each that is added, in the same order
    may_be_adventures: list[str] = []  # the files with `##` headings that were read as something else

    def offers(self, how: str) -> list[str]:
        said = [f"{file} has ## headings: {how} makes a place of each" for file in self.may_be_adventures]
        return _first_few(said, "files")

    def ways_in(self) -> list[str]:
        return _first_few([f'To play it: enter "{name}"' for name in self.entrances], "dungeons")

    def log_lines(self) -> list[str]:
        return [
            f"Imported {self.summary}",
            *self.ways_in(),
            *_first_few(self.problems, "problems"),
            *_first_few(self.clashes, "clashes"),
            *_first_few(self.notes, "notes"),
            *self.offers("kind adventure"),
        ]


def with_readings(added: Sequence[str], understood: Sequence[Understood], start: str) -> list[str]:
    """Return each record's line, and under it the figures that were read, each beside its source."""
    lines, files = [], len({record["file"] for record in understood})
    for title, record in zip(added, understood, strict=True):
        lines.append(f"{start}{title}" + (f" (from {record['file']})" if files > 1 and record["file"] else ""))
        for reading in record["readings"]:
            figures, line, source = reading["figures"], reading["line"], reading["source"]
            source = f"← {line}: {source}".rstrip(": ") if line else source and f"← {source}"
            if source and len(figures) > _FIGURES and len(figures) + len(source) >= _WIDTH:
                lines += f"    {figures}", f"      {excerpt(source, _WIDTH - 2)}"
            else:
                lines.append(f"    {excerpt(f'{figures:{_FIGURES}} {source}', _WIDTH) if source else figures}")
    return lines


def report_on(found: Sequence[Findings], added: list[Record], clashes: list[Clash], after: Campaign) -> Report:
    problems = [problem for findings in found for problem in findings.problems]
    troubles = f"{_counted(len(clashes), 'clash', 'es')} and {_counted(len(problems), 'problem')}"
    return Report(
        added=[_title(r) + (f", {_counted(len(r.items), 'good')}" if isinstance(r, Category) else "") for r in added],
        clashes=[f"{_title(r)} {how.value.format(name=name, files=files)}" for r, how, name, files in clashes],
        problems=problems,
        notes=[note for each in found for note in each.notes],
        summary=f"{count_by_kind(added)}, with {troubles}.",
        understood=list(_understood(added, found, clashes, after)),
        may_be_adventures=[each.file for each in found if each.may_be_adventure and not each.is_adventure],
        records=list({(KIND_OF[type(r)], r.name): 0 for each in found for r in each.records}),
    )


def count_by_kind(records: Sequence[Record]) -> str:
    """Return words such as `3 records (species 2, store 1)`."""
    counts = Counter(KIND_OF[type(record)] for record in records)
    kinds = ", ".join(f"{kind} {count:,}" for kind, count in counts.items())
    return _counted(len(records), "record") + (f" ({kinds})" if records else "")


def _title(record: Record) -> str:
    return f"{KIND_OF[type(record)]} {record.name}"


def _counted(count: int, thing: str, ending: str = "s") -> str:
    return f"{count:,} {thing}{'' if count == 1 else ending}"


def _first_few(lines: list[str], what: str) -> list[str]:
    more = len(lines) - _IN_THE_LOG
    return lines if more <= 1 else [*lines[:_IN_THE_LOG], f"And {more:,} more {what}."]


def _understood(
    added: list[Record], found: Sequence[Findings], clashes: list[Clash], after: Campaign
) -> Iterator[Understood]:
    origins = {id(origin.found): origin for findings in found for origin in findings.origins}
    sources: dict[int, tuple[str, Origin]] = {}
    for findings in found:
        creatures = {fold(each.name): origins.get(id(each), _NOWHERE) for each in findings.creatures}
        for record in findings.records:
            creature = creatures.get(fold(record.name), _NOWHERE) if isinstance(record, Species) else _NOWHERE
            sources[id(record)] = findings.file, origins.get(id(record), creature)
    renamed = {(type(clash.record), clash.new_name): clash.record for clash in clashes if clash.new_name}
    for record in added:
        file, origin = sources.get(id(renamed.get((type(record), record.name), record)), ("", _NOWHERE))
        readings: list[Reading] = []
        for part, figures in _figures(record, after):
            _, line, text = origin if part is record else origins.get(id(part), _NOWHERE)
            readings.append({"figures": figures, "line": line, "source": excerpt(text, 200)})
        yield {"kind": KIND_OF[type(record)], "name": record.name, "file": file, "readings": readings}


def _figures(record: Record, campaign: Campaign) -> Iterator[tuple[object, str]]:
    """Yield the record, or each of its goods or rows, with what matters of it in play."""
    match record:
        case Category():
            yield from ((good, _of_good(good, campaign.rules.money_name)) for good in record.items)
        case RandomTable():
            yield record, f"thrown on {record.dice}" if record.dice else "no dice: drawn by weight"
            for row in record.rows:
                words = excerpt(" ".join(row.text[:200].split()) or row.who, 60)
                yield row, f"{row.range or f'weight {row.weight}'}: {words}"
        case Species():
            yield record, _of_species(record, campaign)
        case Entry():
            yield record, _counted(len(record.text.split()), "word")
        case _:
            told = [f"{key} {value}" for key in _TOLD if (value := getattr(record, key, None))]
            told += (f"{key} {len(parts)}" for key in _COUNTED if (parts := getattr(record, key, None)))
            yield from [(record, ", ".join(told))] if told else ()


def _of_good(good: Item, money: str) -> str:
    weight = f", {plain_number(good.weight)} lb" if good.weight else ""
    points = f", {good.points} points" if good.points else ""
    return f"{good.name}: {plain_number(good.value)} {money}{weight}{points}{good.type and ', type '}{good.type}"


def _of_species(species: Species, campaign: Campaign) -> str:
    rules = campaign.rules
    constitution = real_statistic(rules.ratio_base + (rules.ratio_die + 1) // 2, species.maximum.constitution)
    life_force = max(1, rounded(Decimal(constitution) / rules.constitution_per_life))
    weight = f"{plain_number(species.weight)} lb" if species.weight else "no weight"
    size = f"{size_class(species.weight, rules)}, {species.height} in, {weight}"
    blow = natural_damage(species.weight, species, rules)
    return f"{size}, life force about {life_force}, blow {blow}, protection {species.natural_protection}"
