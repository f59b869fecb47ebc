"""The end of a step: all that follows from whatever the command did."""

from .. import events
from ..areas.doors_and_traps import catch_newcomers
from ..bookkeeping import before_play, separate_maps, whereabouts
from ..bookkeeping.wounds import after_death, after_revival
from ..figures.bodies import is_alive
from ..goods import belongings, clearing_away, treasure
from ..model.records import Category, Entry, Individual, RandomTable, Role, Spell
from ..model.roads import grid_here
from ..model.shelf import fold
from ..names.renaming import keep_apart_from_species
from ..people import carrying, seating
from ..step import Step
from ..story.threads import date_deadlines
from .timekeeper import heal_by_the_day, midnights_passed, settle

_NO_BEARING_ON_THE_TABLE = (Category, Entry, RandomTable, Role, Spell)


def conclude(step: Step, is_watched: bool = True) -> None:
    """End a step. Unless it `is_watched`, a grid's seen cells are not noted, nor its covered things moved."""
    if _may_bear_on_the_table(step):
        _keep_newcomers_apart_from_species(step)
        _notice_life_and_death(step)
        if days := midnights_passed(step):
            from .upkeep import pay_upkeep  # most steps pass no midnight

            heal_by_the_day(step, days)
            pay_upkeep(step, days)
        _seat_the_revived(step)
        if step.table.carried or step.start.table.carried:
            carrying.weigh(step)
        catch_newcomers(step)
        settle(step)
        changed_hands = belongings.changes(step)
        belongings.follow(step, changed_hands)
        treasure.follow(step, changed_hands)
        whereabouts.keep_each_in_one_place(step)
        clearing_away.clear_away(step)
        separate_maps.share_maps(step)
        if is_watched and grid_here(step.campaign):
            from ..grid.exploring import note_seen  # imported late: only a grid needs it

            note_seen(step)
        separate_maps.keep_maps_apart(step)
        before_play.note_play(step)
        if is_watched:
            from ..grid.moving_aside import move_aside  # imported late: runs that nobody watches do without it

            move_aside(step)
    date_deadlines(step)
    step.change_table(dice=step.dice.thrown)


def _may_bear_on_the_table(step: Step) -> bool:
    """Return whether the step may have changed anything in play.

    Writing in the journal needs nobody at the table, so it goes on while one of their files is broken.
    """
    start, now = step.start, step.campaign
    if now.table != start.table:
        return True
    changed = [kind for kind, shelf in now.shelves.items() if shelf is not start.shelves[kind]]
    return not changed or any(kind not in _NO_BEARING_ON_THE_TABLE for kind in changed)


def _keep_newcomers_apart_from_species(step: Step) -> None:
    for old, new in step.campaign.individuals.changes_since(step.start.individuals):
        if new and not old and not new.copy_of and (Individual, fold(new.name)) not in step.renamed:
            keep_apart_from_species(step, new)


def _seat_the_revived(step: Step) -> None:
    """Seat a character who was left lying here, and lives again."""
    for name in [event.who for event in step.events if isinstance(event, events.Revived)]:
        lay_here = name in step.campaign.area.individuals and fold(name) not in step.campaign.seated_anywhere
        if lay_here and (step.individual(name).player or step.individual(name).hired):
            seating.seat(step, [name], "players")


def _notice_life_and_death(step: Step) -> None:
    """Tell of each death and revival that the command itself did not.

    An edit to someone, to his species, to his amulet or to a house rule can kill or revive him.
    """
    start, now = step.start, step.campaign
    pairs = now.individuals.changes_since(start.individuals)
    if now.species is not start.species or now.magic_items is not start.magic_items or now.rules is not start.rules:
        pairs = [(start.individuals.by_key.get(key), who) for key, who in now.individuals.by_key.items()]
    wounded = [(old, new) for old, new in pairs if old and new and (old.wounds or new.wounds)]
    if not wounded or any(isinstance(event, events.AreaReset) for event in step.events):  # which says all there is
        return
    told = {event.who for event in step.events if isinstance(event, events.Died | events.Revived)}
    for old, new in wounded:
        if new.name in told:
            continue
        was_alive, alive = is_alive(start, old), is_alive(now, new)
        if was_alive and not alive:
            after_death(step, new.name)
        elif alive and not was_alive:
            after_revival(step, new.name)
