"""From a player's intent to a command. His words only pick among his possible moves, and never get into it.

Each refusal here is for his eyes, and rests on his own view alone.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple, get_args

from msgspec.structs import replace

from ...fields import names
from ...players.net.wire import Intent
from ...rules.goods.food import fare_of
from ...rules.magic import casting
from ...rules.model import limits
from ...rules.model.exits import spelled_out
from ...rules.model.grid_picture import Cell, cell_name
from ...rules.model.records import Spell
from ...rules.model.refusal import Refusal, cited, some_of
from ...rules.model.shelf import fold
from ...rules.model.spell_kinds import is_hostile
from ...text import wording
from ...visibility.choices import PossibleMove, places_known, possible_moves, shut_things, wares_here
from ...visibility.in_sight import money_in_view
from ...visibility.offers import MONEY, ExploringMove, GoodsMove, StudyMove
from ...visibility.viewpoint import Seen, Viewpoint
from ..language.builder import CommandText, cell_token, command, item_token, place_token
from . import exploring

GOODS = get_args(GoodsMove)  # only armour takes time, and only in a fight
EXPLORING, STUDY = get_args(ExploringMove), get_args(StudyMove)
_NOT_IN_A_FIGHT = {*GOODS, *EXPLORING, *STUDY} - {"equip", "unequip", "set-trap", "take-trap"}
_SORT_OF_THING = {
    "cast": "spell",
    "learn": "spell",
    "train": "track",
    "go": "exit",
    "open": "door or container",
    "pick-lock": "door or container",
    "talk": "person",
    "set-trap": "trap",
    "take-trap": "trap",
}
_NOTHING_TO = {
    "cast": "You know no spell",
    "use": "You carry nothing to use",
    "walk": "There is no grid here: tell the referee where you go",
    "escape": "You are neither held nor prone",
    "equip": "You carry nothing more to equip",
    "unequip": "You have nothing equipped",
    "give": "You have nothing to give, or nobody to give it to",
    "take": "You see nothing to take",
    "buy": "Nothing is for sale here",
    "drop": "You carry nothing to drop",
    "sell": "There is no shop here, or you have nothing to sell",
    "go": "You see no way out",
    "open": "You see nothing that is shut",
    "pick-lock": "You see nothing that is shut",
    "search": "There is nothing to search on the road",
    "talk": "You see nobody to talk to",
    "set-trap": "You have no trap to set here",
    "take-trap": "You know of no trap to take up",
    "learn": "You know of no spell that you could learn",
}


class PlayerMove(NamedTuple):
    intent: Intent  # with every name in full, to be resolved again when things have changed
    command: CommandText
    words: str  # by the names that the player knows
    real_words: str  # for the referee
    possible: PossibleMove
    targets: tuple[Seen, ...] = ()
    cell: Cell | None = None


def resolve(me: Viewpoint, intent: Intent) -> PlayerMove:
    if not me.can_act:
        raise Refusal("You are helpless, and cannot act" if me.body.alive else "You are dead, and cannot act")
    if intent.cell and not (me.at and all(0 <= each < limits.GRID_SIDE for each in intent.cell)):
        raise Refusal("There is no such cell" if me.at else "There is no grid here, so name no cell")
    possible = _move_named(me, intent)
    if possible.lack:
        raise Refusal(possible.lack)
    if intent.verb in GOODS:
        move = _goods_move(me, intent, possible)
    elif intent.verb in EXPLORING or intent.verb in STUDY:
        again = Intent(possible.option.verb, possible.option.thing)
        move = PlayerMove(again, exploring.command_for(me, possible), *exploring.words_for(possible), possible)
    elif possible.spell and possible.spell.moves and not possible.is_a_try:
        move = _moving_spell(me, intent, possible, possible.spell)
    elif intent.verb in ("cast", "use"):
        move = _magic_move(me, intent, possible)
    else:
        move = _bodily_move(me, intent, possible)
    return move._replace(command=command("{}", move.command, by=me.body.name))


def _pick(word: str, pool: Sequence[str], what: str, *lesser: Sequence[str]) -> str:
    """Return the name that the player means. With no word, there must be only one."""
    pool = list(dict.fromkeys(pool))
    if not word.strip():
        if len(pool) == 1:
            return pool[0]
        raise Refusal(f"Say which {what}: {some_of(pool)}" if pool else f"You see no {what} for that")
    found = names.find(names.singular(word, pool, *lesser), pool, *lesser)
    if found in pool:
        return str(found)
    choose = f": choose from {some_of(pool)}" if pool else ""
    raise Refusal(f"{found} is no {what} for that{choose}" if found else f"You know of no such {what}{choose}")


def _move_named(me: Viewpoint, intent: Intent) -> PossibleMove:
    verb, thing = intent.verb, intent.thing
    every = [possible for possible in possible_moves(me) if possible.option.verb == verb]
    if not every and me.fighting and verb in _NOT_IN_A_FIGHT:
        raise Refusal(f"You cannot {verb.replace('-', ' a ')} during a fight")
    if not every:
        raise Refusal(_NOTHING_TO.get(verb, "You see nobody to fight"))
    if not every[0].option.thing:
        return every[0]
    if verb == "take" and intent.targets:
        where = _pick(intent.targets[0], [possible.option.among[0] for possible in every], "place")
        every = [possible for possible in every if possible.option.among == (where,)]
    thing = MONEY if fold(thing) == fold(me.campaign.rules.money_name) else thing
    things = [possible.option.thing for possible in every]
    if verb in ("go", "open", "pick-lock") and spelled_out(thing) in things:
        thing = spelled_out(thing)
    thing = _pick(thing, things, _SORT_OF_THING.get(verb, "item"))
    every = [possible for possible in every if possible.option.thing == thing]
    if verb == "take" and len({possible.option.among for possible in every}) > 1:
        raise Refusal(f"Say from where: {some_of(possible.option.among[0] for possible in every)}")
    if every[0].option.spell:
        spell = _pick(intent.spell, [possible.option.spell for possible in every], "spell")
        return next(possible for possible in every if possible.option.spell == spell)
    return every[0]


def _whom(me: Viewpoint, words: Sequence[str], among: Sequence[str], most: int) -> tuple[Seen, ...]:
    """Return those whom the player names. The dead are matched too, or a fallen Wolf 1 would pass for Wolf 10."""
    everyone = [each.shown for each in me.seen]
    own = next((each.shown for each in me.seen if each.name == me.body.name), "")
    words = [own if word.lower() in ("me", "myself") and not names.exact(word, everyone) else word for word in words]
    chosen = list(dict.fromkeys(_pick(word, among, "target", everyone) for word in words or [""]))
    if len(chosen) > most:
        raise Refusal(f"That takes at most {wording.number_of(most, 'target')}")
    living_first = sorted(me.seen, key=lambda each: not each.alive)
    return tuple(next(each for each in living_first if each.shown == shown) for shown in chosen)


def _aimed(
    possible: PossibleMove, start: str, text: CommandText, targets: tuple[Seen, ...], cell: Cell | None = None
) -> PlayerMove:
    """Return a move whose words are `start`, and then the cell or the targets."""
    option, shown, real = possible.option, tuple(each.shown for each in targets), [each.name for each in targets]
    words = [f"{start} {cell_name(cell) if cell else wording.series(each)}".strip() for each in (shown, real)]
    intent = Intent(option.verb, option.thing, shown, cell, spell=option.spell)
    return PlayerMove(intent, text, words[0], words[1], possible, targets, cell)


def _standing_at(me: Viewpoint, cell: Cell, among: Sequence[str]) -> str:
    """A cell only points at someone in sight, so that an empty one and one with a hidden foe in it are alike."""
    there = [each.shown for each in me.seen if each.at == cell and each.shown in among]
    if not there:
        raise Refusal(f"You see no target at {cell_name(cell)}")
    return there[0]


def _bodily_move(me: Viewpoint, intent: Intent, possible: PossibleMove) -> PlayerMove:
    verb, among = possible.option.verb, possible.option.among
    if verb == "walk" and intent.cell:
        return _aimed(possible, "walk to", command("walk to {}", cell_token(intent.cell)), (), intent.cell)
    if verb == "walk" and not intent.targets:
        raise Refusal("Say where to: a cell, or someone's name")
    if not possible.option.targets and verb != "walk":
        own = [me.body.name] if verb in ("flee", "surrender") else []
        return _aimed(possible, verb, command("{} {}", CommandText(verb), own), ())
    targets = _whom(me, [_standing_at(me, intent.cell, among)] if intent.cell else intent.targets, among, 1)
    start = CommandText("walk to" if verb == "walk" else verb)
    return _aimed(possible, start, command("{} {}", start, targets[0].name), targets)


def _magic_move(me: Viewpoint, intent: Intent, possible: PossibleMove) -> PlayerMove:
    option, spell, words = possible.option, possible.spell, intent.targets
    start, text = f"{option.verb} {option.thing}", command("cast {}", possible.name)
    if option.verb == "use":
        inventory = me.body.individual.inventory
        token = item_token(inventory, possible.line)
        if not option.targets:
            verb = "use {}" if fare_of(inventory[possible.line]) else "light {}"
            return _aimed(possible, start, command(verb, token), ())
        is_plain = not possible.is_a_try or len(casting.spells_in(me.campaign, inventory[possible.line])) == 1
        text = command("use {} {}", token, [spell.name] if spell and is_plain else [])
        start += f" ({option.spell})" if option.spell else ""
    if possible.is_a_try and not (words or intent.cell):
        return _aimed(possible, start, text, ())
    if spell and spell.opens is not None and not possible.is_a_try:
        return _spell_on_a_lock(
            me, possible, start, text, _pick(next(iter(words), ""), option.among, "door or container")
        )
    if option.cell and intent.cell:
        return _aimed(possible, f"{start} at", command("{} at {}", text, cell_token(intent.cell)), (), intent.cell)
    if option.cell and len(words) != 1:
        raise Refusal(f"{option.thing} must be aimed: at a cell, or at one target")
    if intent.cell:
        words = (_standing_at(me, intent.cell, option.among),)
    elif not words and spell and not is_hostile(spell) and spell.special != "revive":
        words = ("me",)
    elif not words:
        foes = [each.shown for each in me.seen if each.alive and each.side != me.side and each.shown in option.among]
        words = (_pick("", foes if len(foes) == 1 else option.among, "target"),)
    targets = _whom(me, words, option.among, option.targets)
    if spell and spell.shape and me.at and targets[0].at:
        text = command("{} at {}", text, cell_token(targets[0].at))
        return _aimed(possible, f"{start} {'at' if option.cell else 'on'}", text, targets)
    return _aimed(possible, f"{start} on", command("{} on {}", text, [each.name for each in targets]), targets)


def _moving_spell(me: Viewpoint, intent: Intent, possible: PossibleMove, spell: Spell) -> PlayerMove:
    move, cell, shown = _magic_move(me, replace(intent, cell=None), possible), None, ""
    if spell.moves == "place":
        shown = _pick(intent.place, possible.option.places, "place")
        to = command("{}", places_known(me)[shown])
    elif not possible.option.to_cell:
        return move
    elif cell := intent.cell:
        to = cell_token(cell)
    else:
        raise Refusal("Say where to: a cell")
    return move._replace(
        intent=replace(move.intent, cell=cell, place=shown),
        command=command("{} to {}", move.command, to),
        words=f"{move.words} to {shown or to}",
        real_words=f"{move.real_words} to {shown or to}",
    )


def _spell_on_a_lock(me: Viewpoint, possible: PossibleMove, start: str, text: CommandText, label: str) -> PlayerMove:
    option, thing, words = possible.option, shut_things(me)[label], f"{start} on {label}"
    text = command("{} on {}", text, thing if isinstance(thing, str) else place_token(me.campaign, thing))
    return PlayerMove(Intent(option.verb, option.thing, (label,), spell=option.spell), text, words, words, possible)


def _goods_move(me: Viewpoint, intent: Intent, possible: PossibleMove) -> PlayerMove:
    campaign, option, place = me.campaign, possible.option, possible.place
    verb, most, is_money = option.verb, max(1, option.count), possible.line < 0
    if intent.count and not 1 <= intent.count <= most:
        raise Refusal(f"You can {verb} {f'from 1 to {most:,}' if most > 1 else 'only 1'} of {cited(option.thing)}")
    if is_money and verb in ("give", "drop") and not intent.count:
        raise Refusal(f"Say how much: you have {option.note}")
    count = intent.count or (most if verb == "take" else 1)
    label = f"{count} {option.thing}" if count > 1 else option.thing
    again = Intent(verb, option.thing, count=intent.count if is_money else count)
    if place is None:
        words = f"buy {label} for {wording.money(wares_here(campaign)[possible.line].price * count, campaign.rules)}"
        return PlayerMove(again, command("buy {} {}", count, possible.name), words, words, possible)
    if is_money and not intent.count and not place.is_area:
        label, what = option.note, command("money")
    elif is_money:
        amount = Decimal(intent.count) or money_in_view(campaign, place)
        label, what = wording.money(amount, campaign.rules), command("{} money", amount)
    else:
        what = command(
            "{} {}", [] if verb in ("equip", "unequip") else count, item_token(place.items(campaign), possible.line)
        )
    if verb == "give":
        takers = _whom(me, intent.targets, option.among, 1)
        move = _aimed(possible, f"give {label} to", command("give {} to {}", what, takers[0].name), takers)
        return move._replace(intent=Intent(verb, option.thing, move.intent.targets, count=again.count))
    if verb == "take":
        text, start = command("take {} from {}", what, place_token(campaign, place)), f"take {label} from"
        real = option.among[0] if place.is_area and not place.path else place.label(campaign)
        again = Intent(verb, option.thing, option.among, count=again.count)
        return PlayerMove(again, text, f"{start} {option.among[0]}", f"{start} {real}", possible)
    return PlayerMove(again, command("{} {}", CommandText(verb), what), f"{verb} {label}", f"{verb} {label}", possible)
