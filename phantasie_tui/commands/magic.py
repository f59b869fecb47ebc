"""Casting spells, and using magic items."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf

from ..fields import names
from ..rules.areas import place_effects, surroundings
from ..rules.areas.doors_and_traps import Spot, open_by_spell, spots_here
from ..rules.bookkeeping.lists import opponent_of
from ..rules.bookkeeping.places import Place
from ..rules.figures.bodies import body_of
from ..rules.goods import food
from ..rules.grid.aiming import place_of, problem_at
from ..rules.grid.board import board_of, cell_of_way
from ..rules.grid.floor import cell_of_thing
from ..rules.magic import casting
from ..rules.magic.effects import take_effect
from ..rules.model.grid_picture import Cell
from ..rules.model.records import Ability, Area, Item, Spell
from ..rules.model.refusal import Refusal, some_of
from ..rules.model.roads import grid_here
from ..rules.model.shelf import fold
from ..rules.model.spell_kinds import is_hostile, takes_life
from ..rules.world import crowds, teleporting
from ..rules.world.supplies import company_of
from .language.call import Call, cell_follows, read_cell
from .language.registry import commands_for
from .language.tokens import Token
from .world import spot

command = commands_for("Turns")


def _release(call: Call, spell: Spell | None, release: Callable[[list[str], Cell | None], None]) -> None:
    """Read what a spell is aimed at, to the end of the line, and let it go."""
    lock = _lock(call) if spell and spell.opens is not None and not _aimed_at_someone(call) else None
    targets, aim = ([], None) if lock else _targets_or_aim(call, spell)
    to = _destination(call, spell) if spell and spell.moves else None
    call.line.end()
    if lock and spell:
        _require_in_range(call, spell, lock)
    if spell and spell.moves:
        teleporting.require_possible(call.step, call.actor, spell, to)
    release(targets, aim)
    if to:
        teleporting.send(call.step, to)
    if lock and spell:
        open_by_spell(call.step, lock, spell)


def _destination(call: Call, spell: Spell) -> Cell | Area | None:
    if not call.line.accept("to"):
        return None
    if spell.moves == "cell":
        return read_cell(call)
    areas = call.campaign.areas
    return areas[call.line.name("area", [area.name for area in areas if area.visited], areas.names())]


def _targets_or_aim(call: Call, spell: Spell | None) -> tuple[list[str], Cell | None]:
    """Read whom a spell is cast on or, on a grid, the cell that it is aimed at."""
    campaign, word = call.campaign, call.line.accept("on", "at")
    if not spell or word == "on" or not grid_here(campaign) or not place_of(campaign, call.actor):
        return _targets(call, spell, bool(word)), None
    if word and cell_follows(call):
        return [], read_cell(call)
    targets = _targets(call, spell, bool(word))
    aim = place_of(campaign, targets[0]) if spell.shape and len(targets) == 1 else None
    if aim and not word:
        call.line.resolve_unsaid(targets[0], "at")
    return ([], aim) if aim else (targets, None)


def _targets(call: Call, spell: Spell | None, named: bool) -> list[str]:
    """Read whom a spell is cast on. With none named, a hostile one goes to the opponent and any other to the caster."""
    if named:
        if word := call.line.accept("nobody", "here"):
            if word == "here":
                if spell and takes_life(spell):
                    crowds.expose(call.step)
                call.step.in_the_place = place_effects.those_here(call.campaign)
            return []
        return call.who(dead=bool(spell and spell.special == "revive"))
    if spell and is_hostile(spell):
        facing = opponent_of(call.campaign, call.actor)
        if facing is None:
            raise call.line.wrong(f"Nobody faces {call.actor}, so say on whom")
        call.line.resolve_unsaid(facing.name, "on")
        return [facing.name]
    return [call.actor] if spell else []


def _aimed_at_someone(call: Call) -> bool:
    token = call.line.peek(1)
    return bool(token and names.exact(token.text, call.seated_names()))


def _lock(call: Call) -> Spot:
    """Read the door or container that a spell is to open. With none named, it is the only locked one here."""
    campaign = call.campaign
    locked = [each for each in spots_here(campaign, call.actor) if each.closure(campaign) == "locked"]
    if call.line.accept("on", "at") and not call.line.accept("here"):
        locked = [spot(call, lambda each: each in locked)]
    if len(locked) != 1:
        raise Refusal("Say which lock: cast it on a door, by its direction, or on a container")
    if locked[0].closure(campaign) != "locked":
        raise Refusal(f"There is no lock to open: {locked[0].label(campaign)} is not locked")
    return locked[0]


def _require_in_range(call: Call, spell: Spell, lock: Spot) -> None:
    """Hold a spell to its range if the lock has a cell: a door's, or that of what lies on the floor with it inside."""
    board, at = board_of(call.campaign), lock.at
    cell = cell_of_thing(call.campaign, at) if isinstance(at, Place) else cell_of_way(at)
    if board and cell and call.actor in board.at:
        problem = problem_at(call.campaign, call.actor, spell, cell)
        call.step.require(not problem, problem)


def _use_ability(call: Call, ability: Ability) -> None:
    _release(
        call, call.campaign.spells.get(ability.spell), partial(casting.use_ability, call.step, call.actor, ability)
    )


@command("cast SPELL [on WHO|at CELL] [to WHERE]")
def cast(call: Call) -> None:
    """Cast a spell, or use an innate ability. "on here" casts it on the place. On a grid, "at" aims a shape."""
    campaign = call.campaign
    body = body_of(campaign, call.actor)
    known = [campaign.spells[name].name for name in body.individual.spells if name in campaign.spells]
    innate = {a.spell: a for a in body.abilities if a.spell and a.spell not in known} | {
        a.name: a for a in body.abilities
    }
    name = call.line.name("spell", [*known, *innate], campaign.spells.names())
    if name in innate:
        _use_ability(call, innate[name])
        return
    _release(call, campaign.spells[name], partial(casting.cast, call.step, body.name, campaign.spells[name]))


@command("use ITEM [SPELL] [on WHO|at CELL] [to WHERE]")
def use(call: Call) -> None:
    """Release a spell from a magic item, for one charge, or eat or drink something."""
    if not _eat_or_drink(call):
        _use(call)


@command("eat [ITEM]")
def eat(call: Call) -> None:
    """Eat a portion. With nothing named, it is a ration or other plain food: his own, or a companion's."""
    campaign = call.campaign
    if call.line.more([item.name for _, _, item in food.larder(campaign, Place(call.actor))]):
        drink(call)
        return
    call.line.end()
    company = company_of(campaign, campaign.table.here)
    carriers = [call.actor, *(company if call.actor in company else ())]
    meal = next((found for name in carriers for found in food.plain_food(campaign, name)), None)
    if meal is None:
        raise Refusal(f"{call.actor} has no plain food at hand: buy some, or name what to eat")
    food.consume(call.step, call.actor, *meal[:2])


@command("drink ITEM")
def drink(call: Call) -> None:
    """Drink a portion, or a potion."""
    if not _eat_or_drink(call):
        _use(call, by_mouth=True)


def _eat_or_drink(call: Call) -> bool:
    """Consume what the line names, from however deep in his bags. Returns False, with nothing read, for no fare."""
    campaign, pack, start = call.campaign, Place(call.actor), call.line.at
    larder = list(food.larder(campaign, pack))
    call.line.offer([item.name for _, _, item in larder])
    if not larder:
        return False
    token = call.item_token(pack, *{place: None for place, _, _ in larder})
    at_hand = [item.name for item in pack.items(campaign)] + [a.name for a in body_of(campaign, call.actor).abilities]
    name = names.find(names.singular(token.text, at_hand), at_hand, [item.name for _, _, item in larder])
    places = [place for place, _, item in larder if item.name == name and not casting.spells_in(campaign, item)]
    if not places:
        call.line.at = start
        return False
    place = pack if pack in places else places[0]
    line = call.line_in(place, token if token.nth else _begun(place.items(campaign), token, str(name)), equipped=None)
    call.line.end()
    item = food.consume(call.step, call.actor, place, line)
    if item.spell:
        if item.spell not in campaign.spells:
            raise Refusal(f"{item.name} holds {item.spell}, and there is no such spell")
        take_effect(call.step, campaign.spells[item.spell], [call.actor], call.actor)
    return True


def _begun(items: Sequence[Item], token: Token, name: str) -> Token:
    """Of lines that differ only in what is left of them, mean the one that has least."""
    alike = [item for item in items if fold(item.name) == fold(name)]
    if len({item.spell for item in alike}) > 1:
        return token
    return token._replace(nth=1 + alike.index(min(alike, key=lambda item: food.portions_in(item) or inf)))


def _use(call: Call, by_mouth: bool = False) -> None:
    body = body_of(call.campaign, call.actor)
    pack, innate = Place(body.name), {ability.name: ability for ability in body.abilities}
    token = call.item_token(pack)
    named = names.find(token.text, [item.name for item in body.individual.inventory], list(innate))
    if named in innate and not by_mouth:
        _use_ability(call, innate[named])
        return
    line = call.line_in(pack, token, equipped=None, usable=True)
    item = body.individual.inventory[line]
    magic_item = call.campaign.magic_items.get(item.magic_item)
    if by_mouth and not (item.fare or (magic_item and magic_item.consumed)):
        raise Refusal(f"{item.name} is neither food nor drink: its editor can make it so, under Fare")
    held = {spell.name: spell for spell in casting.spells_in(call.campaign, item)}
    if not held and surroundings.burning_time(item, call.campaign.rules):
        call.line.end()
        surroundings.light(call.step, body.name, line)
        return
    if not held:
        raise Refusal(f"{item.name} holds no spell: to wear or wield it, equip it")
    if call.line.more(list(held), before=("on", "at", "to")):
        spell = held[call.line.name(f"spell in {item.name}", list(held))]
    elif len(held) > 1:
        raise call.line.wrong(f"{item.name} holds {some_of(held)}: say which")
    else:
        (spell,) = held.values()
    if by_mouth:
        call.line.end()
        casting.use_item(call.step, body.name, line, spell, [body.name])
        return
    _release(call, spell, partial(casting.use_item, call.step, body.name, line, spell))
