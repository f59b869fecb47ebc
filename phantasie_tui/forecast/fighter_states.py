"""A fighter's gear and timers at some moment of a fight, and all that follows from it.

Each answer comes from the real rules, and is remembered. So the shortcut writes no rule about weapons, load or
flight again, and after the first few fights it only looks things up.
"""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from ..rules import magic
from ..rules.campaign import Campaign
from ..rules.changes import replace
from ..rules.flight import chance_to_flee
from ..rules.individuals import TRACK_OF_TYPE, Body, body_of
from ..rules.lists import seat_of
from ..rules.numbers import Fighter
from ..rules.odds import Swing, swing_of
from ..rules.places import Place, take_out
from ..rules.records import Individual, Item
from ..rules.resistance import resistances
from ..rules.step import Step
from ..rules.table import Table
from ..rules.tactics.choosing import best_stance
from ..rules.tactics.powers import Power, every_power, powers
from .coverage import NotModelled

Floor = tuple[Item, ...]  # one of each kind of weapon that lies there


class Attack(NamedTuple):
    swing: Swing
    time: int
    state: FighterState  # his, afterwards
    taken: Item | None  # from the floor


def weapons_among(items: tuple[Item, ...]) -> list[Item]:
    """Return each piece that someone might take up from the floor."""
    weapons = (item for item in items if item.type in TRACK_OF_TYPE)
    return [replace(item, count=1, equipped=False) for item in weapons for _ in range(min(item.count, 100))]


class FighterStates:
    """Every state of one fighter that has come up. A bit of `running` stands for each of his timers."""

    def __init__(self, fight: Campaign, body: Body) -> None:
        self.fight, self.body = fight, body
        self.seat = replace(seat_of(fight, body.name), parrying=False)
        self.timers = [timer for timer in fight.timers_on(body.name) if timer.kind != "recharge"]
        self._known: dict[tuple[tuple[Item, ...], int, bool], FighterState] = {}

    def get(self, who: Individual, running: int, parrying: bool = False) -> FighterState:
        key = who.inventory, running, parrying
        if key not in self._known:
            self._known[key] = FighterState(self, who, running, parrying)
        return self._known[key]


class FighterState:
    """What he holds and carries, under the timers that are still running."""

    def __init__(self, states: FighterStates, who: Individual, running: int, parrying: bool) -> None:
        self._states, self._who, self.running, self.parrying = states, who, running, parrying
        timers = tuple(timer for n, timer in enumerate(states.timers) if running >> n & 1)
        self.fighter = Fighter(body_of(states.fight, who), timers, parrying)
        self.helpless, self.agility = self.fighter.helpless, self.fighter.body.real["agility"]
        if self.fighter.body.max_life_force != states.body.max_life_force:
            raise NotModelled("a weapon that gives life force")
        self.attacks: dict[FighterState | tuple[FighterState, Floor], Attack] = {}
        self._chances_to_flee: dict[FighterState, float] = {}
        self._after_using: dict[int, FighterState] = {}

    @cached_property
    def _campaign(self) -> Campaign:
        """The fight with him alone in it, as he stands."""
        fight = self._states.fight
        here = replace(fight.table.here, seats=(self._states.seat,))
        return fight.put(self._who).with_table(Table(here=here, timers=self.fighter.timers))

    @cached_property
    def powers(self) -> list[Power]:
        at_hand = every_power if self._campaign.rules.full_tactics else powers
        return [power for power in at_hand(self._campaign, self.fighter.body) if power.mean]

    @cached_property
    def resists(self) -> dict[str, int]:
        return resistances(self.fighter)

    @cached_property
    def dropped(self) -> list[Item]:
        """The weapons that he leaves on the floor when he flees."""
        weapon = self.fighter.body.weapon
        careful = self._campaign.rules.careful_flight
        return weapons_among(((weapon,) if weapon else ()) if careful else self._who.inventory)

    def changed(self, running: int, parrying: bool) -> FighterState:
        return self._states.get(self._who, running, parrying)

    def attack(self, target: FighterState, floor: Floor) -> Attack:
        """Work out how he attacks someone, and remember it in `attacks`."""
        campaign = self._campaign
        if campaign.rules.full_tactics:
            campaign = campaign.put(replace(campaign.area, items=floor))
        keeps_weapon = self._states.seat.side == "players"
        stance = best_stance(campaign, self.fighter.body, target.fighter, keeps_weapon)
        armed = self._states.get(stance.fighter.body.individual, self.running)
        attack = self.attacks[(target, floor) if floor else target] = Attack(
            swing_of(stance.fighter, target.fighter, campaign.rules),
            stance.fighter.hastened(stance.time),
            armed._after_a_blow,
            floor[stance.line] if stance.on_the_floor and stance.line is not None else None,
        )
        return attack

    @cached_property
    def _after_a_blow(self) -> FighterState:
        body = self.fighter.body
        if body.missile is None:
            return self
        step = Step(self._campaign, anyway=True)
        take_out(step, Place(body.name), body.individual.inventory.index(body.missile))
        return self._states.get(step.individual(body.name), self.running)

    def after_using(self, power: Power) -> FighterState:
        if power.line is None:
            return self
        if power.line not in self._after_using:
            step = Step(self._campaign, anyway=True)
            magic.use_item(step, self._who.name, power.line, power.spell, ())
            self._after_using[power.line] = self._states.get(step.individual(self._who.name), self.running)
        return self._after_using[power.line]

    def chance_to_get_past(self, foe: FighterState) -> float:
        if foe not in self._chances_to_flee:
            here = replace(self._campaign.table.here, seats=(self._states.seat, foe._states.seat))
            duel = self._campaign.put(foe._who).with_table(Table(here=here))
            self._chances_to_flee[foe] = 1 if foe.helpless else chance_to_flee(duel, self._who.name)
        return self._chances_to_flee[foe]
