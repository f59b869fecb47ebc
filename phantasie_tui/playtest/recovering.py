"""What the party does for itself between fights: light, cures, and getting free."""

from collections.abc import Iterator

from ..rules import tactics
from ..rules.areas import surroundings
from ..rules.bookkeeping import timers
from ..rules.bookkeeping.places import Place, find
from ..rules.figures.bodies import Body, max_spell_points
from ..rules.grid.paths import plan_walk_to
from ..rules.model.dice import expression
from ..rules.model.refusal import Refusal
from ..rules.model.roads import grid_here
from ..rules.model.shelf import fold
from ..rules.model.table import Timer
from ..rules.tactics.powers import Power, every_power, is_ready
from .expedition import Expedition
from .moves import Act, Light, Take, Wait

HURT, BADLY_HURT = 3 / 4, 1 / 2  # of his life force
_MOST_CURES, _MOST_STRUGGLES = 20, 20


def needs_rest(party: Expedition) -> bool:
    """Return whether anyone is badly hurt, or has spent over half of his spell points."""
    rules = party.campaign.rules
    return any(
        body.share_of_life <= BADLY_HURT
        or 2 * body.individual.spell_points_spent > max_spell_points(body.individual, rules) > 0
        for body in party.alive()
    )


def share_potions(party: Expedition) -> None:
    """Even out the cures that are used up, since in a fight each drinks only his own."""
    if all(sum([item.count for item in body.individual.inventory if item.magic_item]) < 2 for body in party.alive()):
        return
    for _ in range(_MOST_CURES):
        stocks = {body.name: _potion_lines(party, body) for body in party.able()}
        counts = {name: sum(lines.values()) for name, lines in stocks.items()}
        if not counts or max(counts.values()) - min(counts.values()) < 2:
            return
        giver, taker = max(counts, key=counts.__getitem__), min(counts, key=counts.__getitem__)
        if not party.do(Take(taker, Place(giver), next(iter(stocks[giver])), 1)):
            return


def _potion_lines(party: Expedition, body: Body) -> dict[int, int]:
    """Return how many cures lie on each line of his pack."""
    cures = (power for power in every_power(party.campaign, body) if power.mean > 0 and power.uses)
    return {cure.line: body.individual.inventory[cure.line].count for cure in cures if cure.line is not None}


def ready_powers(party: Expedition) -> Iterator[tuple[str, Power]]:
    for body in party.able():
        for power in every_power(party.campaign, body):
            if is_ready(party.campaign, body, power):
                yield body.name, power


def keep_a_light(party: Expedition) -> None:
    """Light a torch or a lantern if anyone is in the dark, or else cast a light."""
    campaign = party.campaign
    if not any(timer.name == surroundings.DARK and timer.area == party.here for timer in campaign.table.timers):
        return
    if any(timer.special == "light" for body in party.alive() for timer in campaign.timers_on(body.name)):
        return  # the darkness is magical
    if any(_light_something(party, body.name) for body in party.able()):
        return
    for name, power in ready_powers(party):
        if power.spell.special == "light" and party.do(Act(name, tactics.Move("power", (name,), power=power))):
            return


def _light_something(party: Expedition, name: str) -> bool:
    campaign, pack = party.campaign, Place(name)
    for place in pack, *pack.containers(campaign):
        for line, item in enumerate(place.items(campaign)):
            if surroundings.burning_time(item, campaign.rules) and (not item.fuel or find(campaign, pack, item.fuel)):
                if place == pack:
                    return party.do(Light(name, line))
                if party.do(Take(name, place, line, 1)):
                    return _light_something(party, name)
    return False


def heal(party: Expedition) -> None:
    """End what drains life, and heal the hurt by spell, the worst first. Potions are kept for the badly hurt."""
    for _ in range(_MOST_CURES):
        drained = {name for timer in party.campaign.table.timers if _drains(timer) for name in map(fold, timer.targets)}
        patients = [body for body in party.alive() if body.share_of_life <= HURT or fold(body.name) in drained]
        patients.sort(key=lambda body: body.share_of_life)
        if not any(_treat(party, patient) for patient in patients) or party.fighting:
            return


def _drains(timer: Timer) -> bool:
    return bool(timer.life) and expression(timer.life).mean < 0


def _treat(party: Expedition, patient: Body) -> bool:
    draining = {fold(timer.name) for timer in party.campaign.timers_on(patient.name) if _drains(timer)}

    def ends_a_drain(power: Power) -> bool:
        return bool(draining.intersection(map(fold, power.spell.ends)))

    cures = [
        (name, power)
        for name, power in ready_powers(party)
        if ends_a_drain(power) or (power.mean > 0 and patient.share_of_life <= (BADLY_HURT if power.uses else HURT))
    ]
    cures.sort(key=lambda cure: (not ends_a_drain(cure[1]), bool(cure[1].uses), -cure[1].mean / max(1, cure[1].cost)))
    for name, power in cures:
        cure = Act(name, tactics.Move("power", (patient.name,), power=power))
        if party.do(cure) or (_walk_to(party, name, patient.name) and party.do(cure)):
            return True
    return False


def _walk_to(party: Expedition, name: str, patient: str) -> bool:
    if name == patient or not grid_here(party.campaign):
        return False
    try:
        walk = plan_walk_to(party.campaign, name, patient)
    except Refusal:  # there is no way to the patient
        return False
    return party.do(Act(name, tactics.Move("walk", (patient,), walk=walk)))


def get_free(party: Expedition) -> bool:
    """Have the held and the fallen struggle, and wait for the helpless. Returns whether they waited."""
    if not any(timer.helpless or timers.hinders(timer) for timer in party.campaign.table.timers):
        return False
    for body in party.able():
        for _ in range(_MOST_STRUGGLES):
            if not (timers.hindrance(party.campaign, body.name) and party.do(Act(body.name, tactics.Move("escape")))):
                break
    running = (timer for body in party.alive() for timer in party.campaign.timers_on(body.name))
    endings = [timer.ends for timer in running if (timer.helpless or timer.held) and timer.ends is not None]
    return bool(endings) and party.do(Wait(max(1, min(endings) - party.campaign.table.clock)))
