"""A playtest's moves, made as a referee would make them: by commands."""

from phantasie_tui.commands.language.builder import CommandText, cell_token, command, item_token, place_token
from phantasie_tui.forecast.fight_loop import move_of
from phantasie_tui.playtest import moves
from phantasie_tui.rules import tactics
from phantasie_tui.rules.bookkeeping.places import Place, floor
from phantasie_tui.rules.bookkeeping.turns import who_is_up
from phantasie_tui.rules.figures.bodies import body_of
from phantasie_tui.rules.model.refusal import Refusal


def maker(game, typed):
    """Return what `explore` takes in place of its own `make`. Each command is added to `typed`."""

    def make(_, some):
        events, head = [], game.head
        try:
            for move in some:
                for text in _commands(game, move):
                    events += game.run(text).events
                    typed.append(text)
        except Refusal:
            while game.head != head:
                game.do("undo")
            raise
        return moves.Made(game.campaign, events)

    return make


def _commands(game, move):
    if isinstance(move, moves.NextTurn):
        yield "next"
        if (up := who_is_up(game.campaign)) and (chosen := move_of(game.campaign, up.name)):
            is_usual = chosen == tactics.propose(game.campaign, up.name)
            if chosen.stance and not is_usual:
                yield from _take_up(game, up.name, chosen.stance)
            yield command("play", by=up.name) if is_usual else _act(game.campaign, up.name, chosen)
    elif isinstance(move, moves.TakeMoney):
        for source in move.sources:
            yield command("take money from {}", place_token(game.campaign, source), by=move.name)
    elif isinstance(move, moves.Act):
        yield _act(game.campaign, move.name, move.move)
    else:
        yield command(*_words(game.campaign, move), by=getattr(move, "name", None))


def _take_up(game, name, stance):
    campaign, line = game.campaign, stance.line
    held = body_of(campaign, name).weapon
    if stance.on_the_floor:
        yield command("take {}", _item(campaign, floor(campaign), line), by=name)
        yield command("equip {}", campaign.area.items[line].name, by=name)
    elif line is None and held:
        yield command("unequip {}", held.name, by=name)
    elif line is not None and campaign.individuals[name].inventory[line] != held:
        yield command("equip {}", _item(campaign, Place(name), line), by=name)


def _act(campaign, name, move):
    aim = command("at {}", cell_token(move.aim)) if move.aim else command("on {}", move.targets)
    if power := move.power:
        if power.line is not None:
            return command("use {} {} {}", _item(campaign, Place(name), power.line), power.spell.name, aim, by=name)
        return command("cast {} {}", (power.ability or power.spell).name, aim, by=name)
    if move.walk:
        return command("walk to {}", cell_token(move.walk.path[-1]), by=name)
    return command(move.kind + " {}", move.targets, by=name)


def _item(campaign, place, line):
    return item_token(place.items(campaign), line)


def _spot(campaign, spot):
    return place_token(campaign, spot.at) if isinstance(spot.at, Place) else spot.at.direction


def _words(campaign, move):
    match move:
        case moves.Go(way, pace, who):
            return "go {} {} with {}", way.direction, CommandText(pace), who
        case moves.Switch(group):
            return "switch {}", campaign.table.elsewhere[group].seats[0].name
        case moves.Seat(entries):
            return "seat {} to enemies", entries
        case moves.Wait(tenths):
            return (f"wait {tenths / 10}s",)
        case moves.Light(name, line) | moves.Equip(name, line):
            return type(move).__name__.lower() + " {}", _item(campaign, Place(name), line)
        case moves.Take(_, source, line, count):
            return "take {} {} from {}", count, _item(campaign, source, line), place_token(campaign, source)
        case moves.ChangeUp():
            return ("change up",)
        case moves.Open(_, spot):
            return "open {}", _spot(campaign, spot)
        case moves.OpenBySpell(_, spot, spell):
            return "cast {} on {}", spell.name, _spot(campaign, spot)
        case moves.Search():
            return ("thief find-trap",)
        case moves.PickLock(_, spot):
            return "thief pick-lock {}", _spot(campaign, spot)
        case moves.Disarm(_, spot, line):
            return "thief disarm-trap {}", spot.thing(campaign).traps[line].name
    return (type(move).__name__.lower(),)
