"""The end of a step: all that follows from whatever the command did."""

import dataclasses

from . import design, events, remains
from .changes import replace
from .formats import format_needed
from .individuals import body_of
from .records import Category, Entry, Individual, RandomTable, Role, Spell
from .renaming import spare_the_species
from .roads import grid_here
from .shelf import fold
from .step import Step
from .timekeeper import midnights_passed, pass_days, settle
from .wounds import come_to_life, pass_away

_NO_BEARING_ON_THE_TABLE = (Category, Entry, RandomTable, Role, Spell)


def conclude(step: Step) -> None:
    if _may_bear_on_the_table(step):
        _welcome_newcomers(step)
        _notice_life_and_death(step)
        if days := midnights_passed(step):
            from .upkeep import keep_up  # most steps pass no midnight

            pass_days(step, days)
            keep_up(step, days)
        settle(step)
        remains.clear_away(step)
        if grid_here(step.campaign):
            from .grid.exploring import note_seen  # a campaign with no grid never needs it

            note_seen(step)
        design.note_play(step)
    step.change_table(dice=step.dice.thrown)
    if (needed := format_needed(step.start, step.campaign)) != step.campaign.settings.format:
        step.campaign = dataclasses.replace(step.campaign, settings=replace(step.campaign.settings, format=needed))


def _may_bear_on_the_table(step: Step) -> bool:
    """Return whether the step may have changed anything in play.

    Writing in the journal needs nobody at the table, so it goes on while one of their files is broken.
    """
    start, now = step.start, step.campaign
    changed = [kind for kind, shelf in now.shelves.items() if shelf is not start.shelves[kind]]
    return not changed or now.table != start.table or any(kind not in _NO_BEARING_ON_THE_TABLE for kind in changed)


def _welcome_newcomers(step: Step) -> None:
    for old, new in step.campaign.individuals.changes_since(step.start.individuals):
        if new and not old and not new.copy_of and (Individual, fold(new.name)) not in step.renamed:
            spare_the_species(step, new)


def _notice_life_and_death(step: Step) -> None:
    """Tell of each death and revival that the command itself did not.

    An edit to someone, to his species, to his amulet or to a house rule can kill or revive him.
    """
    start, now = step.start, step.campaign
    pairs = now.individuals.changes_since(start.individuals)
    if now.species is not start.species or now.magic_items is not start.magic_items or now.rules is not start.rules:
        pairs = [(start.individuals.by_key.get(key), who) for key, who in now.individuals.by_key.items()]
    told = {event.who for event in step.events if isinstance(event, events.Died | events.Revived)}
    if any(isinstance(event, events.AreaReset) for event in step.events):  # which says all that there is to say
        return
    for old, new in pairs:
        if old is None or new is None or not (old.wounds or new.wounds) or new.name in told:
            continue
        was_alive, alive = body_of(start, old).alive, body_of(now, new).alive
        if was_alive and not alive:
            pass_away(step, new.name)
        elif alive and not was_alive:
            come_to_life(step, new.name)
