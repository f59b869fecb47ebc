"""The ways that someone can be armed, and which is best."""

from collections.abc import Iterator

from msgspec import Struct

from ..bookkeeping.equipment import with_equipped
from ..figures.bodies import AMMUNITION_OF_TYPE, TRACK_OF_TYPE, Body, body_of, remembered_for_body
from ..figures.numbers import Fighter, fighter_of
from ..figures.odds import swing_of
from ..grid.floor import is_out_of_reach
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.grid_picture import cell_named
from ..model.unidentified import is_stuck

HAND_WEAPONS = ("1", "2", "5", "UC")


class Stance(Struct, frozen=True):
    """One way that he can be armed. `line` is the weapon's, or None for bare hands."""

    fighter: Fighter
    line: int | None
    shots: int | None  # None needs no ammunition
    time: int
    on_the_floor: bool = False  # `line` is then a line of the floor


def stances(campaign: Campaign, name: str) -> list[Stance]:
    """Every weapon that the monster could use now, the one in hand first, and bare hands."""
    fighter = fighter_of(campaign, name)
    ways = _ways_to_arm(campaign, fighter.body)
    own = fighter.body.unhurt
    return [Stance(replace(fighter, body=body or own), line, shots, time) for body, line, shots, time in ways]


@remembered_for_body
def _ways_to_arm(campaign: Campaign, unhurt: Body) -> list[tuple[Body | None, int | None, int | None, int]]:
    """Return what makes each Stance. His own body is given as None, or it would hold itself and outlive its use."""
    who, held = unhurt.individual, unhurt.weapon
    found = []
    lines = [line for line, item in enumerate(who.inventory) if item.type in TRACK_OF_TYPE]
    stuck = [item for item in who.inventory if is_stuck(campaign, item)]
    for line in *sorted(lines, key=lambda n: who.inventory[n] != held), None:
        if line is None:
            inventory = tuple(replace(i, equipped=i.equipped and i.type not in TRACK_OF_TYPE) for i in who.inventory)
        else:
            inventory = who.inventory if who.inventory[line] == held else with_equipped(who.inventory, line)
        if not all(item in inventory for item in stuck):
            continue
        body = body_of(campaign, replace(who, inventory=inventory))
        shots = body.weapon.count if body.weapon and body.weapon.type == "3" else None
        if code := AMMUNITION_OF_TYPE.get(body.weapon_type):
            shots = sum(item.count for item in inventory if item.type == code)
        if shots != 0 or held in stuck:
            found.append((None if body.unhurt is unhurt else body, line, shots, body.attack_time(campaign.rules)))
    return found


def by_damage_rate(options: list[Stance], foe: Fighter, campaign: Campaign) -> list[Stance]:
    """Sort stances against a foe. Most damage a second first. Bare hands win only when they are better."""
    if len(options) == 1:
        return options
    return sorted(options, key=lambda s: -swing_of(s.fighter, foe, campaign.rules).mean / s.time)


def from_the_floor(campaign: Campaign, name: str) -> Iterator[Stance]:
    """Yield a stance for each weapon that lies here. Missiles are left to those who shot them."""
    fighter = fighter_of(campaign, name)
    who = fighter.body.unhurt.individual
    for line, item in enumerate(campaign.area.items):
        if item.type in HAND_WEAPONS and not item.hidden and not is_out_of_reach(campaign, name, cell_named(item.at)):
            inventory = with_equipped((*who.inventory, replace(item, count=1)), len(who.inventory))
            if any(is_stuck(campaign, held) and held not in inventory for held in who.inventory):
                continue
            body = body_of(campaign, replace(who, inventory=inventory))
            yield Stance(replace(fighter, body=body), line, None, body.attack_time(campaign.rules), on_the_floor=True)
