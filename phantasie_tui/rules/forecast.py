"""Playing the fight on the table many times over, with dice of its own, to say how deadly it is.

No rule is written again here. Each blow is drawn from the exact distribution of its `Swing`, and each choice
is `tactics.best_power`. Turns and targets follow Batter Up!. Players keep the weapon in hand while it lasts.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from heapq import heapify, heappop, heappush, heapreplace
from math import inf, log, sqrt

from .campaign import Campaign
from .dice import expression
from .individuals import AMMUNITION_OF_TYPE, Body, spell_points
from .lists import living, seat_of
from .magic import halved, recharging
from .numbers import Fighter, fighter_of
from .odds import Swing, swing_of
from .refusal import Refusal
from .table import SIDES
from .tactics.arms import Stance, by_merit, stances
from .tactics.powers import Power, afflictions, best_power, heals_at, powers
from .values import Numbers

Uniform = Callable[[], float]  # from 0 up to 1
MOST_ACTIONS, MORE_FOR_EACH = 2000, 100  # a fight that lasts longer is one that nobody can win
PATIENCE = 100_000  # actions, spent on such fights, after which the forecast ends early
_RANKS = 1000  # a turn's key is its time x this + the fighter's rank in a tie
_halved = lru_cache(maxsize=1024)(halved)


def draw_damage(swing: Swing, uniform: Uniform) -> int:
    """What one swing deals to someone who never falls."""
    luck = uniform() / swing.hit
    if luck < 1:
        for low, high, each in swing.amounts:
            if luck < (high - low + 1) * each:
                return (low + int(luck / each)) * (1 + int(log(1 - uniform(), swing.follow_up)))
            luck -= (high - low + 1) * each
    return 0


@dataclass(eq=False, slots=True)
class _Guard:
    """A stance under the timers that are still running. It remembers its swing at each other guard."""

    fighter: Fighter
    time: int
    shots: int | None
    swings: dict[_Guard, Swing] = field(default_factory=dict)


def _in_order_of_use(campaign: Campaign, body: Body, foe: Fighter, keeps_weapon: bool) -> list[Stance]:
    """Return his stances in the order that he takes them up.

    He takes up the next when one runs out. A second bow is no use once the first has spent the arrows.
    """
    ranked = by_merit(stances(campaign, body.name), foe, campaign)
    if keeps_weapon:
        ranked.sort(key=lambda stance: stance.fighter.body.weapon != body.weapon)
    distinct: dict[object, Stance] = {}
    for stance in ranked:
        distinct.setdefault(AMMUNITION_OF_TYPE.get(stance.fighter.body.weapon_type, stance.line), stance)
    return list(distinct.values())


class _Combatant:
    def __init__(self, campaign: Campaign, body: Body, foe: Fighter, rank: int) -> None:
        seat = seat_of(campaign, body.name)
        self.body, self.seat, self.rank = body, seat, rank
        self.stances = _in_order_of_use(campaign, body, foe, keeps_weapon=seat.side == "players")
        self.timers = [t for t in campaign.timers_on(body.name) if t.helpless or t.numbers != Numbers()]
        self.broken_by_damage = sum(1 << n for n, timer in enumerate(self.timers) if timer.ends_on_damage)
        self.powers = list(powers(campaign, body))
        self.heals_at = heals_at(campaign, body)
        self.full_points = spell_points(body.individual, campaign.rules)
        waits = (recharging(campaign, body.name, p.ability) if p.ability else None for p in self.powers)
        self.first_charged = [timer.ends or inf if timer else 0 for timer in waits]
        self.first_life = body.life_force
        self.guards: dict[tuple[int, int, bool], _Guard] = {}
        self.friends: list[_Combatant] = []
        self.foes: list[_Combatant] = []
        self.first_target: _Combatant | None = None
        self.deaths = 0
        self.begin()

    def begin(self) -> None:
        self.life = self.first_life
        self.target = self.first_target
        self.running = (1 << len(self.timers)) - 1  # a bit for each timer
        self.parrying = self.seat.parrying
        self.held = 0
        if self.powers:
            self.points = self.full_points
            self.charged = self.first_charged.copy()
            self.uses = [power.uses or inf for power in self.powers]
            self.take_stock(0)
        self.take_guard()
        self.shots = self.guard.shots

    def spend(self, power: Power, now: int) -> None:
        n = next(n for n, candidate in enumerate(self.powers) if candidate is power)
        self.points -= power.cost
        self.uses[n] -= 1
        self.charged[n] = now + power.recharge
        self.take_stock(now)

    def take_stock(self, now: float) -> None:
        """Which powers he can use. That holds until he uses one, or the next recharges."""
        paid = [n for n, power in enumerate(self.powers) if power.cost <= self.points and self.uses[n]]
        self.ready = [self.powers[n] for n in paid if self.charged[n] <= now]
        self.stock_lasts = min((self.charged[n] for n in paid if self.charged[n] > now), default=inf)

    def take_guard(self) -> None:
        key = self.held, self.running, self.parrying
        if key not in self.guards:
            stance = self.stances[self.held]
            running = tuple(timer for n, timer in enumerate(self.timers) if self.running >> n & 1)
            self.guards[key] = _Guard(Fighter(stance.fighter.body, running, self.parrying), stance.time, stance.shots)
        self.guard = self.guards[key]


class Forecast:
    """Call `play` once for each fight, and read the figures whenever you like."""

    def __init__(self, campaign: Campaign, uniform: Uniform) -> None:
        sides = [living(campaign, side) for side in SIDES]
        if not all(sides):
            raise Refusal("A forecast needs someone alive in each list: add players and enemies first")
        self._campaign, self._uniform = campaign, uniform
        order = sorted(sides[0] + sides[1], key=lambda b: (-b.real["agility"], seat_of(campaign, b.name).arrival))
        self._sides = [
            [_Combatant(campaign, body, fighter_of(campaign, foes[0].name), order.index(body)) for body in bodies]
            for bodies, foes in zip(sides, reversed(sides), strict=True)
        ]
        self._all = self._sides[0] + self._sides[1]
        self._ranked = sorted(self._all, key=lambda one: one.rank)
        self._turns: list[int] = []  # a heap, with one key for each who can act
        self._lists: list[list[_Combatant]] = [[], []]
        for side, combatants in enumerate(self._sides):
            for one in combatants:
                one.friends, one.foes = self._lists[side], self._lists[1 - side]
                one.first_target = next((f for f in self._sides[1 - side] if f.body.name == one.seat.target), None)
        self._endings = sorted(
            ((t.ends, one, n) for one in self._all for n, t in enumerate(one.timers) if t.ends is not None),
            key=lambda ending: -ending[0],
        )
        self._up = campaign.table.here.up
        self.fresh = False  # whether each fight draws its own ready times, as one that has not begun would
        self.fights = self.wins = self.undecided = self.actions = self._tenths = self._wasted = 0
        self._most_actions = MOST_ACTIONS + MORE_FOR_EACH * len(self._all)

    @property
    def players_win(self) -> float:
        return self.wins / self.fights

    @property
    def margin(self) -> float:
        """Half the width of the 95% Wilson interval."""
        z, n, p = 1.96, self.fights, self.players_win
        return z * sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n)

    @property
    def deaths(self) -> dict[str, float]:
        return {one.body.name: one.deaths / self.fights for one in self._sides[0]}

    @property
    def usual_length(self) -> int:
        """The mean of the fights that were decided, in tenths."""
        return self._tenths // max(1, self.fights - self.undecided)

    @property
    def hopeless(self) -> bool:
        """So many fights have had no winner that more would only keep the referee waiting."""
        return self.undecided == self.fights >= 10 or self._wasted >= PATIENCE

    @property
    def left_out(self) -> list[str]:
        """The innate attacks at this table that the figures do not count."""
        return list(dict.fromkeys(p.spell.name for one in self._all for p in afflictions(self._campaign, one.body)))

    def play(self) -> None:
        start = now = self._campaign.table.clock
        uniform, rules = self._uniform, self._campaign.rules
        self._begin(start)
        turns, endings, ranked = self._turns, self._endings.copy(), self._ranked
        for actions in range(1, self._most_actions + 1):
            if endings and (not turns or endings[-1][0] * _RANKS <= turns[0]):
                now, one, n = endings.pop()
                self._end_timers(one, 1 << n, now)
                continue
            if not turns:
                break
            moment, rank = divmod(turns[0], _RANKS)
            actor = ranked[rank]
            if actor.life <= 0:
                heappop(turns)
                continue
            now = max(now, moment)
            foes, friends = actor.foes, actor.friends
            if friends[0] is not actor:
                friends.remove(actor)
                friends.insert(0, actor)
            target = actor.target
            if target is None or target.life <= 0:
                target = foes[0]
            elif foes[0] is not target:
                foes.remove(target)
                foes.insert(0, target)
            if actor.parrying:
                actor.parrying = False
                actor.take_guard()
            guard = actor.guard
            swing = guard.swings.get(target.guard)
            if swing is None:
                swing = guard.swings[target.guard] = swing_of(guard.fighter, target.guard.fighter, rules)

            if not (actor.powers and self._use_power(actor, swing, now)):
                heapreplace(turns, (now + guard.time) * _RANKS + rank)
                actor.target = target
                if dealt := draw_damage(swing, uniform):
                    self._hurt(target, dealt, now)
                if actor.shots:
                    actor.shots -= 1
                    if not actor.shots:
                        actor.held += 1
                        actor.take_guard()
                        actor.shots = actor.guard.shots
            if not foes:
                self._tenths += now - start
                self.wins += friends is self._lists[0]
                self.actions += actions
                self.fights += 1
                return
        self._wasted += actions
        self.actions += actions
        self.undecided += 1
        self.fights += 1

    def _begin(self, clock: int) -> None:
        self._turns.clear()
        for one in self._all:
            one.begin()
            if self.fresh:
                ready = clock + int(self._uniform() * (one.stances[0].time + 1))
            else:  # whoever has been called up goes before all who are ready now
                ready = clock - 1 if one.body.name == self._up else max(clock, one.seat.ready)
            if not (one.timers and one.guard.fighter.helpless):
                self._turns.append(ready * _RANKS + one.rank)
        heapify(self._turns)
        for current, first in zip(self._lists, self._sides, strict=True):
            current[:] = first

    def _end_timers(self, one: _Combatant, bits: int, now: int) -> None:
        was_helpless = one.guard.fighter.helpless
        one.running &= ~bits
        one.take_guard()
        if was_helpless and not one.guard.fighter.helpless:
            heappush(self._turns, max(now, one.seat.ready) * _RANKS + one.rank)

    def _hurt(self, one: _Combatant, amount: int, now: int) -> None:
        one.life -= amount
        if one.life <= 0:
            one.deaths += 1
            one.friends.remove(one)
        elif one.running & one.broken_by_damage:
            self._end_timers(one, one.broken_by_damage, now)

    def _use_power(self, actor: _Combatant, swing: Swing, now: int) -> bool:
        if now >= actor.stock_lasts:
            actor.take_stock(now)
        if not actor.ready:
            return False
        patients = [friend for friend in actor.friends if friend.life <= friend.heals_at]
        choice = best_power(actor.ready, actor, patients, actor.foes, swing.mean)
        if choice is None:
            return False
        power, targets = choice
        actor.spend(power, now)
        heapreplace(self._turns, (now + power.time) * _RANKS + actor.rank)
        amount = expression(power.spell.effect.life_force).draw(self._uniform)
        for target in targets:
            change = self._after_check(power, target, amount)
            if change < 0:
                self._hurt(target, -change, now)
            else:
                target.life = min(target.life + change, target.body.max_life_force)
        return True

    def _after_check(self, power: Power, target: _Combatant, amount: int) -> int:
        spell = power.spell
        if spell.check and self._uniform() * 100 < target.body.real[spell.check] + spell.check_modifier:
            return 0 if spell.on_pass == "negates" else _halved(amount)
        return amount
