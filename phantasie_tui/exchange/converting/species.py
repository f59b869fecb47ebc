"""From the creatures that the readers found to species and their spells, each with its worth in ordinary men."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from math import exp, log
from typing import NamedTuple, Protocol

from ...rules.model import limits
from ...rules.model.campaign import Campaign
from ...rules.model.changes import replace
from ...rules.model.progress import Progress
from ...rules.model.records import Record, Species, Spell
from ...rules.model.refusal import Refusal, some_of
from ...rules.model.shelf import fold
from ...workers import on_all_cores
from ..parsing.creature import Creature
from ..parsing.findings import Findings
from ..report import Clash, Report, Resolution
from .formulas import Formulas, aim_of, formulas, frame_of, scaled, tables, worked_out
from .powers import Outfitter

_WORTH_A_PROCESS = 700  # untuned creatures; fewer are converted in about the time that workers take to start
_MOST_SCALING = 4  # in one round of tuning


class Appraiser(Protocol):
    """The forecast's side of it: see forecast/appraising.py."""

    def reckoned(self, species: Species, spells: tuple[Spell, ...]) -> float: ...
    def played(self, species: Species, spells: tuple[Spell, ...]) -> float: ...
    def experience(self, species: Species) -> int: ...


class Converted(NamedTuple):
    species: Species
    spells: tuple[Spell, ...]
    worth: float


def convert(
    creature: Creature, campaign: Campaign, appraiser: Appraiser, tuned: bool, fitted: Formulas | None = None
) -> Converted:
    """Build the species, and scale it to the worth that the formulas give. `tuned` checks that by playing fights."""
    fitted = fitted or formulas()[creature.school]
    outfitter = Outfitter(campaign, creature)
    species = outfitter.outfit(frame_of(creature, fitted))
    spells = tuple(outfitter.spells.values())
    aim, bias = aim_of(creature, fitted), 1.0

    def scaled_to_aim(species: Species) -> Species:
        for _ in range(tables().tuning_rounds if creature.damage else 0):
            factor = (aim / (bias * appraiser.reckoned(species, spells))) ** tables().tuning_power
            species = scaled(species, min(max(factor, 1 / _MOST_SCALING), _MOST_SCALING))
        return species

    if tuned:  # fights show how far off the reckoning is for such a creature
        bias = appraiser.played(rough := scaled_to_aim(species), spells) / appraiser.reckoned(rough, spells)
    species = scaled_to_aim(species)
    worth = bias * appraiser.reckoned(species, spells)
    pay = exp(worked_out(formulas()["pay"]["ln_experience"], {"one": 1, "ln_worth": log(worth)}))
    by_formula = appraiser.experience(species)
    percent = min(max(5, 5 * round(20 * pay / by_formula)), limits.WHOLE_NUMBER) if by_formula else 100
    return Converted(replace(species, value_percent=percent), spells, worth)


def _convert_one(shared: tuple[Campaign, Appraiser, bool], creature: Creature) -> Converted | Refusal:
    try:
        return convert(creature, *shared)
    except Refusal as refusal:
        return refusal


def worth_in_words(worth: float) -> str:
    figure = f"{float(f'{worth:.2g}' if worth >= 1 else f'{worth:.1g}'):,g}"
    return f"worth about {figure} {'man' if figure == '1' else 'men'}"


def _notes(creature: Creature, file: str, worth: float) -> str:
    credit = f"An estimate, imported from {file}: {worth_in_words(worth)} when it came.\n"
    credit += f"Source: {creature.source or file}\nLicence: {creature.licence or 'not stated in the file'}"
    blows = (f"{feature.name}. {feature.text}" for feature in creature.features if feature.name in creature.blows)
    as_written = [*(f"{label}: {text}" for label, text in (creature.particulars | creature.unknown).items()), *blows]
    return "\n\n".join(filter(None, [credit, "\n".join(as_written), creature.lore]))


def tell_namesakes_apart(findings: Findings) -> None:
    """Give the different creatures of one file that share a name each its own, such as `Purple Worm (HD 12)`."""
    namesakes: dict[str, list[Creature]] = {}
    for creature in findings.creatures:
        namesakes.setdefault(fold(creature.name), []).append(creature)
    for first, *others in namesakes.values():
        if any(other != first for other in others):
            name, ranks = first.name, Counter[str]()
            for creature in first, *others:
                ranks[creature.rank] += 1
                again = f", {ranks[creature.rank]}" if ranks[creature.rank] > 1 else ""
                creature.name = f"{name} ({creature.rank}{again})"
            findings.note(f"{len(others) + 1} creatures are called {name}, so each is named as in {first.name}")


@dataclass
class Bestiary:
    """Converts an import's creatures, and adds the records to their findings."""

    campaign: Campaign
    appraiser: Appraiser
    progress: Progress
    tune: bool | None  # None goes by their number
    keeps_ours: bool
    tuned: bool = False
    _worths: dict[str, str] = field(default_factory=dict)  # in words, by a species' notes, which outlast a new name
    _brought: set[Spell] = field(default_factory=set)

    def take(self, found: Sequence[Findings]) -> None:
        creatures = [(creature, findings) for findings in found for creature in findings.creatures]
        self.tuned = len(creatures) <= tables().tuned_unasked if self.tune is None else self.tune
        for findings in found:
            if keys := sorted({key for creature in findings.creatures for key in creature.unknown}):
                findings.note(f"these fields are not played, and are kept in the notes: {some_of(keys, 12)}")
        shared = self.campaign, self.appraiser, self.tuned
        every, is_long = (creature for creature, _ in creatures), self.tuned or len(creatures) > _WORTH_A_PROCESS
        work = on_all_cores(_convert_one, shared, every) if is_long else (_convert_one(shared, each) for each in every)
        with closing(work) as results:
            for done, (creature, findings) in enumerate(creatures):
                self.progress(f"{'Tuning' if self.tuned else 'Converting'} {creature.name}", done, len(creatures))
                if isinstance(converted := next(results), Refusal):
                    findings.problem(f"{creature.name} was left out: {converted}")
                else:
                    self._take_one(creature, converted, findings)

    def _take_one(self, creature: Creature, converted: Converted, findings: Findings) -> None:
        species, spells, worth = converted
        species = replace(species, notes=_notes(creature, findings.file, worth))
        self._worths[species.notes] = worth_in_words(worth)
        findings.records.append(species)
        if not (self.keeps_ours and species.name in self.campaign.species):  # or its spells would come for nobody
            new = [each for each in spells if each not in self._brought and self.campaign.spells.get(each.name) != each]
            self._brought.update(new)
            findings.records += new
        for doubt in creature.doubts + ["no blow that does damage was found"] * (not creature.damage):
            findings.note(f"{creature.name}: {doubt}")

    def add_worths_to(self, report: Report, added: Sequence[Record], clashes: Sequence[Clash]) -> Report:
        """Return the report with each creature's worth on its line, and the word that these are estimates."""

        def with_worths(lines: list[str], records: Sequence[Record], words: str) -> list[str]:
            pairs = zip(lines, map(self._worth_of, records), strict=True)
            return [line + words.format(worth) if worth else line for line, worth in pairs]

        stay = [clash.record for clash in clashes if clash.resolution in (Resolution.SAME, Resolution.KEPT)]
        how = "tuned by the forecast" if self.tuned else "and is tuned only if you ask"
        return replace(
            report,
            added=with_worths(report.added, added, ", {}"),
            clashes=with_worths(report.clashes, [clash.record for clash in clashes], " (the import is {})"),
            notes=[f"Each monster is an estimate, {how}. Worth is in ordinary men.", *report.notes],
            creatures=[record.name for record in (*added, *stay) if self._worth_of(record)],
            tuned=self.tuned,
        )

    def _worth_of(self, record: Record) -> str:
        return self._worths.get(record.notes, "") if isinstance(record, Species) else ""
