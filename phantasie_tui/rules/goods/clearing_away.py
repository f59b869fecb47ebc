"""Clearing away numbered copies who died or fled long ago, so that a step costs what it did on the first day.

Their goods stay in a heap where they lay, which `loot` takes. Their tallies and unpaid experience are summed
under one name for each sort, such as "Goblin (earlier)".
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec.structs import asdict

from .. import events
from ..bookkeeping import timers
from ..bookkeeping.before_play import as_written, homes_of
from ..bookkeeping.equipment import counted
from ..bookkeeping.places import Place, put_all_in, put_in
from ..figures.bodies import body_of
from ..model import limits
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.known_names import numbered
from ..model.random_table_rows import between_commas
from ..model.records import ZERO, Area, Individual, Item, RandomTable
from ..model.shelf import fold
from ..model.table import Bounty, Counts, Tally
from ..step import Step
from . import belongings
from .belongings import HEAP

MOST_KEPT, KEPT = 40, 20  # once there are more than the first, only so many of the latest stay


def is_disposable(campaign: Campaign, who: Individual) -> bool:
    """Return whether an individual is a plain numbered copy, the only sort that anything but `delete` may destroy.

    The referee has given such a copy no name, words, home or encounter, and it has no part in the party's story.
    """
    stem, number = numbered(who.name)
    if not (who.copy_of and number and fold(who.copy_of[: limits.NAME_LENGTH - 10]) == fold(stem)):
        return False
    original = campaign.individuals.get(who.copy_of) or Individual(who.copy_of)
    return (
        not (who.player or who.hired or campaign.is_absent(who.name) or who.experience > original.experience)
        and _words(who) <= _words(original) | _words(as_written(campaign, original))
        and fold(who.name) not in campaign.individuals.files.written_in
        and fold(who.name) not in campaign.individuals.files.twins
        and not homes_of(campaign, who.name)
        and not campaign.areas.naming(who.name, _wanderers)
        and not campaign.shelf(RandomTable).naming(who.name, _company)
    )


def _wanderers(area: Area) -> list[str]:
    return [counted(wanderer.who)[0] for wanderer in area.wanderers]


def _company(random_table: RandomTable) -> list[str]:
    return [counted(entry)[0] for row in random_table.rows for _, entry in between_commas(row.who)]


def _words(who: Individual) -> set[str]:
    abilities = (text for ability in who.abilities for text in (ability.name, ability.description))
    return {"", who.notes, who.description, who.alias, *abilities}


def is_out_of_the_story(campaign: Campaign, who: Individual) -> bool:
    """Return whether an individual is a dead copy whom the party has left behind."""
    if not who.copy_of or not who.wounds or fold(who.name) in campaign.seated_anywhere:
        return False
    return not body_of(campaign, who).alive and who.name not in campaign.area.individuals


def earlier_name(name: str) -> str:
    return f"{name.rpartition(' ')[0] or name} (earlier)"


def added_up(counts: Iterable[Counts]) -> Counts:
    total: Counter[str] = Counter()
    for each in counts:
        total.update(asdict(each))
    return Counts(**total)


def clear_away(step: Step) -> None:
    campaign = step.campaign
    if len(campaign.individuals) <= MOST_KEPT:
        return
    seated = campaign.seated_anywhere
    copies = [who for key, who in campaign.individuals.by_key.items() if who.copy_of and key not in seated]
    if len(copies) <= MOST_KEPT or campaign.has_broken_records:
        return
    area_of = {fold(entry): area for area in campaign.areas for entry in area.individuals}
    past = [who for who in copies if fold(who.name) not in area_of or (who.wounds and not body_of(campaign, who).alive)]
    past = [who for who in past if is_disposable(campaign, who)]
    if len(past) <= MOST_KEPT:
        return
    # One who fled has no floor to leave anything on.
    past = [who for who in past if fold(who.name) in area_of or not belongings.to_keep(campaign, who)]
    if len(past) <= MOST_KEPT:
        return
    last_fight = {fold(tally.name): tally.fight_number for tally in step.table.tallies}
    past.sort(key=lambda who: (last_fight.get(fold(who.name), 0), _number_of(who.name)))
    highest = {earlier_name(who.name): who for who in sorted(past, key=lambda who: _number_of(who.name))}
    gone = [  # the highest number of each sort stays, so that no number is ever used twice
        who
        for who in past[:-KEPT]
        if highest[earlier_name(who.name)] is not who and last_fight.get(fold(who.name)) != step.table.fights
    ]
    if len(gone) >= KEPT // 2:
        _leave_goods(step, gone, area_of)
        _fold_into_one(step, gone)
        for who in gone:
            belongings.forget(step, who)
        step.campaign = step.campaign.without(*gone)
        step.tell(events.ClearedAway(len(gone)))


def heap_in(campaign: Campaign, floor: Place) -> Place | None:
    lines = (line for line, item in enumerate(floor.items(campaign)) if item.name == HEAP and item.lid)
    return next(map(floor.inside, lines), None)


def _number_of(name: str) -> int:
    return numbered(name)[1]


def _leave_goods(step: Step, gone: list[Individual], area_of: dict[str, Area]) -> None:
    by_area: dict[str, list[Individual]] = defaultdict(list)
    for who in gone:
        timers.end_on(step, who.name, lambda _: True, quietly=True)
        if area := area_of.get(fold(who.name)):
            by_area[area.name].append(who)
    keys = {fold(who.name) for who in gone}
    for name, dead in by_area.items():
        floor, cash = Place(name, is_area=True), sum((who.money for who in dead), ZERO)
        if (goods := [item for who in dead for item in who.inventory]) or cash:
            if heap_in(step.campaign, floor) is None:
                put_in(step, floor, Item(HEAP, lid="open"), shown=True)
            heap = heap_in(step.campaign, floor) or floor
            lots = [lot for who in dead for lot in belongings.to_keep(step.campaign, who)]
            put_all_in(step, heap, goods, cash, shown=not any(who.hidden for who in dead))
            belongings.note_left(step, heap, lots)
        area = step.campaign.areas[name]
        step.change_area(area, individuals=tuple(entry for entry in area.individuals if fold(entry) not in keys))


def _fold_into_one(step: Step, gone: list[Individual]) -> None:
    new_names = {fold(who.name): earlier_name(who.name) for who in gone}
    tallies: dict[str, list[Tally]] = defaultdict(list)
    for tally in step.table.tallies:
        tallies[new_names.get(fold(tally.name), tally.name)].append(tally)
    unpaid: Counter[str] = Counter()
    for bounty in step.table.bounties:
        unpaid[new_names.get(fold(bounty.name), bounty.name)] += bounty.value
    step.change_table(
        tallies=tuple(
            replace(alike[0], name=name, campaign=added_up(tally.campaign for tally in alike))
            for name, alike in tallies.items()
        ),
        bounties=tuple(Bounty(name, value) for name, value in unpaid.items()),
    )
