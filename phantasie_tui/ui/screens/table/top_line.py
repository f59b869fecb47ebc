"""The table's top line: what the next key would do, with the exact odds."""

from collections.abc import Callable

from ....rules.bookkeeping import experience, lists, timers
from ....rules.bookkeeping.turns import turn_order, who_is_up
from ....rules.figures.bodies import Body
from ....rules.figures.getting_about import beyond_weapon, those_aloft
from ....rules.figures.numbers import fighter_of
from ....rules.figures.odds import Swing, swing_of
from ....rules.model import roads
from ....rules.model.campaign import Campaign, remembered
from ....rules.model.grid_picture import cell_name
from ....rules.model.records import Entry
from ....rules.model.refusal import capitalized
from ....rules.model.roads import grid_here
from ....rules.model.table import Timer
from ....rules.people import attitudes
from ....rules.story.threads import Deadline
from ....text import wording
from ....text.threads import terms_of
from ...keys.actions import ActionId
from .panes import FoldedDead, ListEntry

KeyFor = Callable[[ActionId], str]
_NARROW = 80  # columns


def _short(name: str) -> str:
    """The odds must stay in sight, however long the names."""
    return name if len(name) <= 18 else f"{name[:13]}…{name[-4:]}"


def _odds(campaign: Campaign, attacker: Body, defender: Body) -> str:
    """Return a blow's odds. On a grid, it first says whether the attacker must close, or can only walk."""

    def chances(swing: Swing) -> str:
        return f"Hits {wording.percent(swing.hit)}, kills {wording.percent(swing.kill(defender.life_force))}."

    if defender.name in beyond_weapon(campaign, attacker):
        return f"{_short(defender.name)} is aloft, out of reach."
    if grid_here(campaign):
        from . import previews

        approach, swing, *_ = previews.attack(campaign, attacker.name, defender.name)
        return f"{approach} {chances(swing)}".lstrip() if swing else approach
    return chances(swing_of(fighter_of(campaign, attacker.name), fighter_of(campaign, defender.name), campaign.rules))


def _can_do_nothing(campaign: Campaign, attacker: Body, defender: Body) -> bool:
    """Whether on the grid the attacker can neither strike the defender nor walk nearer."""
    from . import previews

    attack = previews.attack(campaign, attacker.name, defender.name)
    return not (attack.swing or attack.lit)


def blow_line(campaign: Campaign, attacker: Body, defender: Body) -> str:
    """Return what `fight` would do. On a grid, the weapon's name gives way to the odds."""
    name, target, odds = _short(attacker.name), _short(defender.name), _odds(campaign, attacker, defender)
    weapon = f"'s {_short(attacker.weapon.name)}" if attacker.weapon else ""
    if defender.name in those_aloft(campaign) - beyond_weapon(campaign, attacker):
        target += ", aloft"
    line = f"Fight: {name}{weapon} at {target}. {odds}"
    return (
        f"Fight: {name} at {target}. {odds}"
        if (grid_here(campaign) or those_aloft(campaign)) and len(line) > _NARROW
        else line
    )


@remembered
def proposal(campaign: Campaign, who: Body, defender: Body) -> str:
    """A monster's move, where it is anything but the plain blow."""
    from ....rules import tactics
    from ....rules.tactics.choosing import sneaks

    move = tactics.propose(campaign, who.name)
    if move is None:
        return ""
    targets = wording.series(map(_short, move.targets), 2)
    if move.power:
        line, ability = move.power.line, move.power.ability
        source = (
            ability.name if ability else move.power.spell.name if line is None else who.individual.inventory[line].name
        )
        if move.aim:
            return f"{source} at {cell_name(move.aim)}"
        return source + (f" on {targets}" if move.targets != (who.name,) else "")
    if move.stance:
        if sneaks(campaign, who.name, move.targets[0]):
            return f"sneak up on {targets}"
        weapon = move.stance.fighter.body.weapon
        plain_blow = (weapon and weapon.name) == (who.weapon and who.weapon.name) and move.targets == (defender.name,)
        return "" if plain_blow else f"{weapon.name if weapon else 'bare hands'} at {targets}"
    if move.walk:
        return f"walk to {cell_name(move.walk.path[-1])}, for {targets or 'cover'}"
    return f"snatch from {targets}" if move.kind == "snatch" else move.kind


def _in_a_fight(campaign: Campaign, attacker: Body, defender: Body, key: KeyFor) -> str:
    up, odds = who_is_up(campaign), _odds(campaign, attacker, defender)
    name, target = _short(attacker.name), _short(defender.name)
    if up is None or up.name != attacker.name:
        order = turn_order(campaign)
        if not order:
            return f"{key('next')} goes on. {key('fight')} is {name}'s blow. {odds}"
        if order[0][1].name == attacker.name:
            return f"{name} is next: press {key('next')}, then {key('fight')} to strike. {odds}"
        return f"{_short(order[0][1].name)} is next: press {key('next')}. {key('fight')} is {name}'s blow. {odds}"
    if not attacker.individual.player and (move := proposal(campaign, attacker, defender)):
        return f"{key('play')} for {name}: {move}. Or {key('fight')}: {odds}"
    if hindrance := timers.hindrance(campaign, attacker.name):
        return f"{name} is under {hindrance.name}: {key('manoeuvres')} escapes. Or {key('fight')}: {odds}"
    if not fighter_of(campaign, defender.name).able and lists.seat_of(campaign, defender.name).side == "enemies":
        return f"{target} is helpless: {key('manoeuvres')} takes a prisoner. Or {key('fight')}: {odds}"
    if defender.name in beyond_weapon(campaign, attacker):
        return f"{target} is aloft: shoot, cast, or {key('parry')} parries until the swoop."
    if grid_here(campaign) and _can_do_nothing(campaign, attacker, defender):
        return f"{key('skip')} skips the turn. {odds}"
    return blow_line(campaign, attacker, defender)


def _at_peace(campaign: Campaign, key: KeyFor, on_a_player: bool = False) -> str:
    if not campaign.seats:
        return f"Nobody is at the table. {key('add')} adds to a list, and {key('help')} is help."
    if not lists.top(campaign, "players"):
        return f"No player stands. {key('add')} adds one, {key('heal')} revives, {key('undo')} takes back a step."
    if unpaid := experience.unpaid(campaign):
        ending = "over" if attitudes.hostile(campaign) else "won"
        return f"The fight is {ending}. {key('finish')} splits {unpaid} experience, and {key('goods')} loots."
    if foes := attitudes.hostile(campaign):
        return f"{key('seat')} seats {wording.series(foes, 2)}. {key('go')} goes on."
    if others := attitudes.peaceful(campaign):
        return f"{key('people_here')} deals with {wording.series(others, 2)}. {key('go')} goes on."
    if roads.road_here(campaign):
        return f"The party is on the road. {key('go')} goes on, camps or turns back."
    add = f"{key('next_pane')} {key('add')}" if on_a_player else key("add")  # it adds to the list that has the cursor
    return f"All is quiet. {key('go')} goes on, {key('look')} looks, {add} adds enemies."


def help_line(campaign: Campaign, entry: ListEntry | None, key: KeyFor) -> str:
    attacker, defender = lists.attacker(campaign), lists.defender(campaign)
    if isinstance(entry, Deadline):
        terms = terms_of(campaign, campaign.shelf(Entry)[entry.name])
        return f"{capitalized(terms)}. {key('remove')} resolves it."
    if isinstance(entry, Timer):
        return f"{wording.timer_at_length(entry, campaign.table.clock)}. {key('remove')} ends it."
    if isinstance(entry, FoldedDead):
        if not (attacker and defender):  # where the cursor comes to rest when a fight ends
            return _at_peace(campaign, key)
        return f"{key('choose')} shows or hides the dead. {key('heal')} revives, {key('remove')} clears them away."
    entry = entry if isinstance(entry, Body) else None
    if entry and not entry.alive:
        return f"{_short(entry.name)} is dead. {key('heal')} revives {entry.him}, and {key('goods')} loots."
    if entry and entry.name not in [body.name for body in (attacker, defender) if body]:
        if attacker and lists.seat_of(campaign, entry.name).side != campaign.table.here.swords:
            return f"{key('choose')} makes {_short(entry.name)} the target. {_odds(campaign, attacker, entry)}"
        return f"{key('choose')} makes {_short(entry.name)} the attacker. {key('sheet')} shows the sheet."
    if attacker and defender:
        return _in_a_fight(campaign, attacker, defender, key)
    return _at_peace(campaign, key, entry is not None and lists.seat_of(campaign, entry.name).side == "players")
