"""The moves of a playtest. Each does what the command of its docstring does, through the same rules."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from ..forecast.fight_loop import move_of
from ..rules import events, tactics
from ..rules.areas import surroundings
from ..rules.areas.doors_and_traps import Spot, open_by_spell, set_closure, spots_here
from ..rules.bookkeeping import equipment, experience
from ..rules.bookkeeping.lists import living_players
from ..rules.bookkeeping.places import Place
from ..rules.bookkeeping.turns import who_is_up
from ..rules.fight import fleeing
from ..rules.goods import trade, transfer, treasure
from ..rules.magic import casting
from ..rules.model.campaign import Campaign
from ..rules.model.exits import Way
from ..rules.model.records import Spell
from ..rules.model.shelf import fold
from ..rules.people.attitudes import hostile
from ..rules.step import Step
from ..rules.thieving import skills
from ..rules.world import timekeeper, travel
from ..rules.world.end_of_step import conclude


class Move(Struct, frozen=True):
    def make(self, step: Step) -> None:
        raise NotImplementedError


class Made(NamedTuple):
    campaign: Campaign
    events: Sequence[events.Event]


def make(campaign: Campaign, moves: Sequence[Move]) -> Made:
    """Make some moves as one step. The rules may refuse it."""
    step = Step(campaign)
    for move in moves:
        move.make(step)
    step.counted.clear()  # nobody reads these tallies
    conclude(step, is_watched=False)
    return Made(step.campaign, step.events)


class NextTurn(Move, frozen=True):
    """`next`, and then the move that the forecast would make"""

    def make(self, step: Step) -> None:
        timekeeper.batter_up(step)
        if (up := who_is_up(step.campaign)) and (move := move_of(step.campaign, up.name)):
            tactics.play(step, up.name, move)


class Act(Move, frozen=True):
    """`cast`, `use`, `walk` or `escape`"""

    name: str
    move: tactics.Move

    def make(self, step: Step) -> None:
        tactics.play(step, self.name, self.move)


class Go(Move, frozen=True):
    """`go DIRECTION PACE with WHO`"""

    way: Way
    pace: str
    who: Sequence[str]

    def make(self, step: Step) -> None:
        travel.go(step, self.way, self.pace, self.who)


class GoAndMeet(Go, frozen=True):
    """The same, but unless something must be seen to first, the `seat` that would come next shares its step"""

    def make(self, step: Step) -> None:
        super().make(step)
        table = step.table
        if not step.campaign.area.individuals or table.here.journey or table.elsewhere:
            return
        if timekeeper.midnights_passed(step) or treasure.is_home(step.campaign):  # each has something to be paid
            return
        timekeeper.settle(step)
        now = step.campaign
        if living_players(now) and not (now.table.here.fighting or surroundings.is_dark(now, now.table.here)):
            travel.seat_those_here(step, foes_here(now), "enemies")


def foes_here(campaign: Campaign) -> list[str]:
    """Return the hostile who are waiting. One who is turned to stone is left standing."""
    if all(fold(entry) in campaign.seats_by_name for entry in campaign.area.individuals):
        return []
    return [foe for foe in hostile(campaign) if not any(t.helpless and t.unharmed for t in campaign.timers_on(foe))]


class Switch(Move, frozen=True):
    """`switch NAME`"""

    group: int  # among those elsewhere

    def make(self, step: Step) -> None:
        travel.switch(step, step.table.elsewhere[self.group])


class Seat(Move, frozen=True):
    """`seat WHO to enemies`"""

    entries: Sequence[str]

    def make(self, step: Step) -> None:
        travel.seat_those_here(step, self.entries, "enemies")


class Withdraw(Move, frozen=True):
    """`withdraw`"""

    def make(self, step: Step) -> None:
        fleeing.withdraw(step)


class Finish(Move, frozen=True):
    """`finish`"""

    def make(self, step: Step) -> None:
        experience.split(step, experience.defeated(step.campaign), experience.survivors(step.campaign))


class Rest(Move, frozen=True):
    """`rest`"""

    def make(self, step: Step) -> None:
        timekeeper.rest(step)


class Wait(Move, frozen=True):
    """`wait TIME`"""

    tenths: int

    def make(self, step: Step) -> None:
        timekeeper.wait(step, self.tenths)


class Light(Move, frozen=True):
    """`light ITEM`"""

    name: str
    line: int

    def make(self, step: Step) -> None:
        surroundings.light(step, self.name, self.line)


class Equip(Move, frozen=True):
    """`equip ITEM`"""

    name: str
    line: int

    def make(self, step: Step) -> None:
        equipment.equip(step, self.name, self.line)


class Take(Move, frozen=True):
    """`take N ITEM from PLACE`"""

    name: str
    source: Place
    line: int
    count: int

    def make(self, step: Step) -> None:
        transfer.move(step, self.source, self.line, self.count, Place(self.name))


class TakeMoney(Move, frozen=True):
    """`take money from PLACE`, for each"""

    name: str
    sources: Sequence[Place]

    def make(self, step: Step) -> None:
        transfer.take_purses(step, self.sources, self.name)


class ChangeUp(Move, frozen=True):
    """`change up`"""

    name: str

    def make(self, step: Step) -> None:
        trade.change_coins(step, self.name, True)


class Gather(Move, frozen=True):
    """`gather`"""

    name: str

    def make(self, step: Step) -> None:
        transfer.gather(step, self.name)


class Open(Move, frozen=True):
    """`open CONTAINER`"""

    name: str
    spot: Spot

    def make(self, step: Step) -> None:
        set_closure(step, self.name, self.spot, "open")


class OpenBySpell(Move, frozen=True):
    """`cast SPELL on DIRECTION|CONTAINER`"""

    name: str
    spot: Spot
    spell: Spell

    def make(self, step: Step) -> None:
        casting.cast(step, self.name, self.spell, [])
        open_by_spell(step, self.spot, self.spell)


class Search(Move, frozen=True):
    """`thief find-trap`"""

    name: str

    def make(self, step: Step) -> None:
        skills.search(step, self.name, list(spots_here(step.campaign, self.name)))
        skills.pass_the_time(step)


class PickLock(Move, frozen=True):
    """`thief pick-lock DIRECTION|CONTAINER`"""

    name: str
    spot: Spot

    def make(self, step: Step) -> None:
        skills.pick_lock(step, self.name, self.spot)
        skills.pass_the_time(step)


class Disarm(Move, frozen=True):
    """`thief disarm-trap TRAP`"""

    name: str
    spot: Spot
    line: int

    def make(self, step: Step) -> None:
        skills.disarm(step, self.name, self.spot, self.line)
        skills.pass_the_time(step)
