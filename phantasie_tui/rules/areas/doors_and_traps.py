"""Doors, lids, locks and traps."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Unpack

from .. import events
from ..bookkeeping.checks import fall
from ..bookkeeping.lists import listed
from ..bookkeeping.places import Place, change_piece, floor
from ..bookkeeping.shown_floor import is_of_the_party, show
from ..figures.bodies import body_of
from ..figures.getting_about import flies, has_hands
from ..figures.passage import has_item
from ..magic.effects import change_life, take_effect
from ..model.campaign import Campaign
from ..model.changes import ExitChange, replace
from ..model.dice import expression
from ..model.exits import Way, spelled_out, way_back, ways_from, ways_here
from ..model.house_rules import Rules
from ..model.records import Area, Exit, Individual, Item, Spell, Trap, TrapState
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..model.values import Closure
from ..step import Step

ARMED = ("hidden", "found")


def change_exit(step: Step, way: Way, /, **fields: Unpack[ExitChange]) -> None:
    """Change an exit in play. A door has two sides. Where both areas write the exit out, both change."""
    ends = [(way.owner, way.line)]
    far = step.campaign.areas.get(way.exit.to)
    if far and "traps" not in fields:
        twin = (way_back(way.exit), fold(way.owner))
        ends += [(far.name, n) for n, e in enumerate(far.exits) if (spelled_out(e.direction), fold(e.to)) == twin]
    for name, line in ends:
        area = step.campaign.areas[name]
        exits = (*area.exits[:line], replace(area.exits[line], **fields), *area.exits[line + 1 :])
        step.change_area(area, exits=exits)


@dataclass(frozen=True)
class Spot:
    """Whatever can have a lock or a trap: an exit, a container, or the floor of an area."""

    at: Way | Place

    def thing(self, campaign: Campaign) -> Exit | Item | Area:
        if isinstance(self.at, Way):
            return campaign.areas[self.at.owner].exits[self.at.line]
        holder = self.at.holder(campaign)
        assert isinstance(holder, Item | Area)
        return holder

    def name(self, campaign: Campaign) -> str:
        return self.at.direction if isinstance(self.at, Way) else self.at.holder(campaign).name

    def label(self, campaign: Campaign) -> str:
        return f"the door {self.at.direction}" if isinstance(self.at, Way) else self.name(campaign)

    def closure(self, campaign: Campaign) -> Closure:
        thing = self.thing(campaign)
        return thing.door if isinstance(thing, Exit) else thing.lid if isinstance(thing, Item) else ""

    def secret(self, campaign: Campaign) -> bool:
        thing = self.thing(campaign)
        return isinstance(thing, Exit) and thing.secret

    def lock(self, campaign: Campaign) -> tuple[str, int]:
        """Its key and how hard it is to pick."""
        thing = self.thing(campaign)
        return ("", 0) if isinstance(thing, Area) else (thing.key, thing.difficulty)

    def close(self, step: Step, closure: Closure) -> None:
        if isinstance(self.at, Way):
            change_exit(step, self.at, door=closure)
        else:
            change_piece(step, self.at.outside, self.at.path[-1], lid=closure)

    def discover(self, step: Step) -> None:
        """Make a secret door a known one."""
        if isinstance(self.at, Way):
            change_exit(step, self.at, secret=False)

    def come_to_notice(self, step: Step, name: str, with_contents: bool = False) -> None:
        """Show the players a container that one of them handles."""
        if isinstance(self.at, Place) and is_of_the_party(step.campaign, name):
            show(step, self.at, with_contents)

    def set_trap(self, step: Step, line: int, state: TrapState) -> None:
        traps = self.thing(step.campaign).traps
        self.store_traps(step, (*traps[:line], replace(traps[line], state=state), *traps[line + 1 :]))

    def store_traps(self, step: Step, traps: tuple[Trap, ...]) -> None:
        thing = self.thing(step.campaign)
        if isinstance(self.at, Way):
            change_exit(step, self.at, traps=traps)
        elif isinstance(thing, Area):
            step.change_area(thing, traps=traps)
        else:
            change_piece(step, self.at.outside, self.at.path[-1], traps=traps)


def spots_here(campaign: Campaign, carrier: str | None = None) -> Iterator[Spot]:
    yield Spot(floor(campaign))
    yield from map(Spot, ways_here(campaign))
    yield from map(Spot, floor(campaign).containers(campaign))
    if carrier:
        yield from map(Spot, Place(carrier).containers(campaign))


def key_holder(campaign: Campaign, name: str, key: str) -> str | None:
    """Return who can lend an individual a key. Anybody on his side may have it."""
    seat = campaign.seat(name)
    company = [name, *(body.name for body in (listed(campaign, seat.side) if seat else ()))]
    return next((who for who in company if has_item(campaign.individuals[who].inventory, key)), None)


def _turn_key(step: Step, name: str, spot: Spot) -> None:
    campaign = step.campaign
    key, label = spot.lock(campaign)[0], spot.label(campaign)
    holder = key_holder(campaign, name, key)
    lacking = f"nobody has {key}" if key else "it has no key"
    if spot.closure(campaign) == "locked":
        step.require(holder, f"The lock of {label} holds: {lacking}. A thief can pick it")
    else:
        step.require(holder, f"Nobody can lock {label}: {lacking}")
    if holder:
        step.tell(events.KeyTurned(holder, key))


def set_closure(step: Step, name: str, spot: Spot, closure: Closure) -> None:
    """Open, shut or lock. Opening a container sets off its traps; a door's wait for someone to pass."""
    label, was = spot.label(step.campaign), spot.closure(step.campaign)
    if was == closure:
        raise Refusal(f"Nothing to do: {label} is {was} already")
    if isinstance(spot.at, Way):
        step.require(has_hands(body_of(step.campaign, name), step.rules), f"{name} has no hands for {label}")
    if "locked" in (was, closure):
        _turn_key(step, name, spot)
    thing, secret = spot.thing(step.campaign), spot.secret(step.campaign)
    spot.close(step, closure)
    spot.come_to_notice(step, name, with_contents=closure == "open")
    if secret and closure == "open":
        spot.discover(step)
    step.tell(events.ClosureChanged(name, label, was, closure, secret and closure != "open"))
    if isinstance(thing, Item) and isinstance(spot.at, Place) and closure == "open":
        step.tell(events.ContentsSeen(list(spot.at.in_hand(step.campaign, thing).contents), thing.money))
        for line, trap in enumerate(thing.traps):
            if trap.state in ARMED and not _is_his_own(step.campaign, trap, name):
                is_known = trap.state == "found" and not trap.ours
                step.require(not is_known, f"{trap.name} on {label} is still armed: disarm it first")
                spring(step, spot, line, name)


def risk_traps(step: Step, spot: Spot, pace: str, leader: str) -> None:
    """Throw for each armed trap.

    The chance depends on how the party moves. The careful step round a trap that they have found.
    """
    thing = spot.thing(step.campaign)
    for line, trap in enumerate(thing.traps):
        lies_on_the_grid = isinstance(thing, Area) and thing.grid and trap.at  # such a trap waits to be stepped on
        is_avoided = (trap.state, pace) == ("found", "careful") and not trap.ours
        if not lies_on_the_grid and trap.state in ARMED and not is_avoided:
            risk_trap(step, spot, line, leader, _chance_to_spring(trap, pace, step.rules), pace)


def risk_trap(step: Step, spot: Spot, line: int, victim: str, chance: int, manner: str) -> bool:
    """Throw for one trap, and return whether it sprang. `manner` is how he moves, for the log."""
    trap = spot.thing(step.campaign).traps[line]
    if _is_his_own(step.campaign, trap, victim):
        return False
    die = step.dice.d(100, f"to spring {trap.name}", chance)
    step.tell(events.TrapRisked(trap.name, die, chance, manner))
    if die <= chance:
        spring(step, spot, line, victim)
    return die <= chance


def _is_his_own(campaign: Campaign, trap: Trap, name: str) -> bool:
    return bool(trap.ours and (seat := campaign.seat(name)) and seat.side == "players")


def catch_newcomers(step: Step) -> None:
    """Throw for each of the party's traps against the foes who have come in this step, one by one until it springs."""
    if step.table.here.journey or _has_the_same_company(step):
        return
    come = [seat.name for seat in step.table.here.seats if seat.side == "enemies" and not _was_here(step, seat.name)]
    for spot in (*map(Spot, _ways_in(step)), Spot(floor(step.campaign))) if come else ():
        is_a_door = isinstance(spot.at, Way)
        for line, trap in enumerate(spot.thing(step.campaign).traps):
            if not trap.ours or trap.state not in ARMED or (step.campaign.area.grid and trap.at):
                continue
            chance = step.rules.set_trap_chance if trap.chance is None else trap.chance
            for body in (body_of(step.campaign, name) for name in come):
                is_in_danger = body.alive and (is_a_door or not flies(step.campaign, body))
                if is_in_danger and risk_trap(step, spot, line, body.name, chance, "walking in"):
                    break


def _has_the_same_company(step: Step) -> bool:
    """Return True for nearly every blow, and quickly."""
    now, then = step.table.here, step.start.table.here
    return now.area == then.area and {seat.name for seat in now.seats} == {seat.name for seat in then.seats}


def _ways_in(step: Step) -> list[Way]:
    """Return the way that newcomers came by: the one that they pursued the party through, or else the only one."""
    campaign, ways = step.campaign, list(ways_here(step.campaign))
    if not any(isinstance(event, events.Pursued) for event in step.events):
        return ways if len(ways) == 1 else []
    went = next(event for event in step.events if isinstance(event, events.Went))
    return [way for way in ways_from(campaign.areas, step.start.area) if way.direction == went.direction]


def _was_here(step: Step, name: str) -> bool:
    """Return whether someone was seated in this area when the step began. A new name brings nobody in."""
    start, here = step.start, fold(step.campaign.area.name)
    here, key = fold(step.renamed.get((Area, here), here)), fold(step.renamed.get((Individual, fold(name)), name))
    groups = (group for group in start.groups if fold(start.area_of(group).name) == here)
    return any(fold(seat.name) == key for group in groups for seat in group.seats)


def _chance_to_spring(trap: Trap, pace: str, rules: Rules) -> int:
    """Return the percentage. A trap's own replaces the careful figure, and haste never lowers it."""
    if trap.chance is None:
        return rules.trap_chance[pace]
    return trap.chance if pace == "careful" else max(trap.chance, rules.trap_chance[pace])


def open_by_spell(step: Step, spot: Spot, spell: Spell) -> None:
    """Open a lock by a spell, if it is no harder than the spell can manage."""
    label, difficulty = spot.label(step.campaign), spot.lock(step.campaign)[1]
    if spell.opens is not None and difficulty <= spell.opens:
        spot.close(step, "shut")
        step.tell(events.LockPicked(label))
    else:
        step.tell(events.LockHolds(label, difficulty))


def spring(step: Step, spot: Spot, line: int, victim: str) -> None:
    trap: Trap = spot.thing(step.campaign).traps[line]
    spot.set_trap(step, line, "sprung")
    roll = expression(trap.damage).roll(step.dice, trap.name)
    step.tell(events.TrapSprung(victim, trap.name, trap.description, roll))
    change_life(step, victim, -abs(roll.total))
    if trap.fall and body_of(step.campaign, victim).alive:
        fall(step, victim, trap.fall)
    if spell := step.campaign.spells.get(trap.spell):
        take_effect(step, spell, [victim])
