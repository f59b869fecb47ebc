"""A fast way to play the fights that `coverage` allows.

Each blow is drawn from the exact distribution of its `Swing`. Turns and targets follow Batter Up!, and the order of
choices is that of `tactics.propose`. A fight that comes upon anything else raises NotModelled.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import inf, log

from ..rules.campaign import Campaign
from ..rules.checks import bounded_need
from ..rules.dice import expression
from ..rules.forecast import Forecast, most_actions
from ..rules.individuals import Body, spell_points
from ..rules.lists import living, seat_of
from ..rules.odds import Swing
from ..rules.records import Item, Spell
from ..rules.shelf import fold
from ..rules.spell_effects import halved
from ..rules.table import SIDES
from ..rules.tactics.powers import Power, best_power, heals_at, threshold
from .coverage import NotModelled, horizon, require_modelled
from .fighter_states import FighterStates, Floor, weapons_among

Uniform = Callable[[], float]  # from 0 up to 1
_PATIENCE = 100_000
_halved = lru_cache(maxsize=1024)(halved)


def draw_damage(swing: Swing, uniform: Uniform) -> int:
    """Return what one swing deals to someone who never falls."""
    luck = uniform() / swing.hit
    if luck < 1:
        for low, high, each in swing.amounts:
            if luck < (high - low + 1) * each:
                return (low + int(luck / each)) * (1 + int(log(1 - uniform(), swing.follow_up)))
            luck -= (high - low + 1) * each
    return 0


class _Combatant:
    def __init__(self, fight: Campaign, body: Body) -> None:
        self.body, self.seat = body, seat_of(fight, body.name)
        states = FighterStates(fight, body)
        self.timers = states.timers
        self.first_state = states.get(body.individual, (1 << len(self.timers)) - 1, self.seat.parrying)
        self.broken_by_damage = sum(1 << n for n, timer in enumerate(self.timers) if timer.ends_on_damage)
        self.has_powers = bool(self.first_state.powers)
        self.heals_at = heals_at(fight, body)
        self.flees_at = threshold(fight, body, "flees_at") if self.seat.side == "enemies" else 0
        traits = ("rescuer", "rescued", "teamwork", "aggressive") if fight.rules.full_tactics else ()
        self.traits = {trait for trait in traits if body.has_trait(trait)}
        self.first_life, self.first_points = body.life_force, spell_points(body.individual, fight.rules)
        self.first_charged = {fold(t.name): t.ends or inf for t in fight.timers_on(body.name) if t.kind == "recharge"}
        # Whoever has been called up goes before all who are ready now.
        clock = fight.table.clock
        self.first_ready = clock - 1 if body.name == fight.table.here.up else max(clock, self.seat.ready)
        self.attack_time = body.attack_time(fight.rules)
        self.place = 0  # by arrival
        self.friends: list[_Combatant] = []
        self.foes: list[_Combatant] = []
        self.first_target: _Combatant | None = None
        self.begin()

    def begin(self) -> None:
        self.life, self.target, self.state, self.fights_on = self.first_life, self.first_target, self.first_state, True
        if self.has_powers:
            self.points, self.charged = self.first_points, self.first_charged.copy()
            self.ready_until: float = 0

    def spend(self, power: Power, now: int) -> None:
        self.points -= power.cost
        if power.ability:
            self.charged[fold(power.ability.name)] = now + power.recharge
        self.state = self.state.after_using(power)
        self.ready_until = 0

    def note_ready_powers(self, now: int) -> None:
        """Note which powers he can use. That holds until he uses one, his state changes, or the next recharges."""
        paid = (power for power in self.state.powers if power.cost <= self.points)
        waits = [(power, self.charged.get(fold(power.ability.name), 0) if power.ability else 0) for power in paid]
        self.ready = [power for power, until in waits if until <= now]
        self.ready_until = min((until for _, until in waits if until > now), default=inf)

    def chosen_target(self) -> _Combatant:
        """Return whom his traits send him at, as `targeting.chosen_target` does."""
        foes = self.foes
        if "rescuer" in self.traits:
            for foe in foes:
                if (ward := foe.target) and ward.fights_on and ward is not self and "rescued" in ward.traits:
                    return foe
        if "teamwork" in self.traits:
            for friend in self.friends:
                if friend is not self and friend.target and friend.target.fights_on:
                    return friend.target
        if "aggressive" in self.traits:
            return min(foes, key=lambda foe: foe.life / foe.body.max_life_force)
        return foes[0]


class Shortcut:
    """Call `play` once for each fight. With `fresh`, each draws its own ready times, as if it had not begun."""

    def __init__(self, fight: Campaign, uniform: Uniform, fresh: bool) -> None:
        require_modelled(fight)
        self._fight, self._rules, self._uniform, self._fresh = fight, fight.rules, uniform, fresh
        self._horizon = horizon(fight)
        self._sides = [[_Combatant(fight, body) for body in living(fight, side)] for side in SIDES]
        self._all = self._sides[0] + self._sides[1]
        self._lists: list[list[_Combatant]] = [[], []]
        for side, combatants in enumerate(self._sides):
            for one in combatants:
                one.friends, one.foes = self._lists[side], self._lists[1 - side]
                one.first_target = next((f for f in self._sides[1 - side] if f.body.name == one.seat.target), None)
        self._by_arrival = sorted(self._all, key=lambda one: (one.seat.arrival, fold(one.body.name)))
        for place, one in enumerate(self._by_arrival):
            one.place = place
        self._turns: list[tuple[int, int, int]] = []  # a heap of ready time, agility negated, and place by arrival
        self._endings = sorted(
            ((t.ends, one, n) for one in self._all for n, t in enumerate(one.timers) if t.ends is not None),
            key=lambda ending: -ending[0],
        )
        self._first_weapons = Counter(weapons_among(fight.area.items) if fight.rules.full_tactics else ())
        self._weapons = Counter[Item]()
        self._floor: Floor = ()
        self._most_actions = most_actions(len(self._all))
        self.forecast = Forecast({one.body.name: 0 for one in self._sides[0]}, False, _PATIENCE)

    def play(self) -> None:
        start = now = self._fight.table.clock
        self._begin(start)
        turns, endings, (players, enemies) = self._turns, self._endings.copy(), self._lists
        for actions in range(1, self._most_actions + 1):  # noqa: B007 (it is read after the loop)
            if endings and (not turns or endings[-1][0] <= turns[0][0]):
                now, one, n = endings.pop()
                self._end_timers(one, 1 << n, now)
                continue
            if not turns:
                break
            moment, _, place = heappop(turns)
            actor = self._by_arrival[place]
            if not actor.fights_on:
                continue
            if moment > now:
                now = moment
            heappush(turns, (now + self._act(actor, now), -actor.state.agility, place))
            if not (players and enemies):
                break
        if now >= self._horizon:
            raise NotModelled("a change of light, weather or day")
        if players and enemies:
            self.forecast.count_undecided(actions)
        else:
            self.forecast.count_decided(bool(players), now - start, actions)

    def _begin(self, clock: int) -> None:
        self._turns.clear()
        if self._first_weapons or self._weapons:
            self._weapons = self._first_weapons.copy()
            self._floor = tuple(self._weapons)
        for one in self._all:
            one.begin()
            if self._fresh:
                one.first_ready = clock + int(self._uniform() * (one.attack_time + 1))
            if not one.state.helpless:
                self._turns.append((one.first_ready, -one.state.agility, one.place))
        heapify(self._turns)
        for current, first in zip(self._lists, self._sides, strict=True):
            current[:] = first

    def _act(self, actor: _Combatant, now: int) -> int:
        """Make his move, and return how long it takes."""
        foes, friends, last = actor.foes, actor.friends, actor.target
        if friends[0] is not actor:
            friends.remove(actor)
            friends.insert(0, actor)
        if last and last.fights_on and foes[0] is not last:
            foes.remove(last)
            foes.insert(0, last)
        target = actor.chosen_target() if actor.traits else foes[0]
        state, floor = actor.state, self._floor
        if state.parrying:
            state = actor.state = state.changed(state.running, parrying=False)
        attack = state.attacks.get((target.state, floor) if floor else target.state)
        swing, length, after, taken = attack or state.attack(target.state, floor)

        choice = self._choose_power(actor, swing, now) if actor.has_powers else None
        if actor.life <= actor.flees_at and not (choice and actor in choice[1]):
            return self._flee(actor)
        if choice:
            return self._use_power(actor, *choice, now)
        actor.target = target
        if after is not state:
            actor.state, actor.ready_until = after, 0
        if taken:
            self._weapons -= Counter([taken])
            self._floor = tuple(self._weapons)
        if dealt := draw_damage(swing, self._uniform):
            self._hurt(target, dealt, now)
        return length

    def _flee(self, actor: _Combatant) -> int:
        state = actor.state
        if self._rules.careful_flight:
            chance = min(state.chance_to_get_past(foe.state) for foe in actor.foes)
            if chance < 1 and self._uniform() >= chance:
                return state.fighter.hastened(state.fighter.body.time_for(self._rules.seconds["UC"]))
        if any(timer.special for timer in state.fighter.timers):
            raise NotModelled("a light that is carried off")
        if self._rules.full_tactics:
            self._weapons.update(state.dropped)
            self._floor = tuple(self._weapons)
        actor.fights_on = False
        actor.friends.remove(actor)
        return 0

    def _end_timers(self, one: _Combatant, bits: int, now: int) -> None:
        before = one.state
        one.state = before.changed(before.running & ~bits, before.parrying)
        if before.helpless and not one.state.helpless:
            heappush(self._turns, (max(now, one.first_ready), -one.state.agility, one.place))

    def _hurt(self, one: _Combatant, amount: int, now: int) -> None:
        one.life -= amount
        if one.life <= 0:
            one.fights_on = False
            one.friends.remove(one)
            if one.friends is self._lists[0]:
                self.forecast.fallen[one.body.name] += 1
        elif one.state.running & one.broken_by_damage:
            self._end_timers(one, one.broken_by_damage, now)

    def _choose_power(self, actor: _Combatant, swing: Swing, now: int) -> tuple[Power, Sequence[_Combatant]] | None:
        if now >= actor.ready_until:
            actor.note_ready_powers(now)
        if not actor.ready:
            return None
        patients = [friend for friend in actor.friends if friend.life <= friend.heals_at]
        return best_power(actor.ready, actor, patients, actor.foes, swing.mean)

    def _use_power(self, actor: _Combatant, power: Power, targets: Sequence[_Combatant], now: int) -> int:
        actor.spend(power, now)
        amount = expression(power.spell.effect.life_force).draw(self._uniform)
        for target in targets:
            change = self._after_check(power.spell, target, amount)
            if change < 0:
                self._hurt(target, -change, now)
            else:
                target.life = min(target.life + change, target.body.max_life_force)
        return actor.state.fighter.hastened(power.time)

    def _after_check(self, spell: Spell, target: _Combatant, amount: int) -> int:
        if spell.sphere and spell.sphere.strip().lower() in target.state.resists:
            raise NotModelled("a resistance")
        if spell.check:
            need = target.state.fighter.body.real[spell.check] + spell.check_modifier
            if self._uniform() * 100 < bounded_need(need, self._rules.sure_check):
                return 0 if spell.on_pass == "negates" else _halved(amount)
        return amount
