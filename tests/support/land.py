"""Small worlds and fighters, written by hand as a user would write them."""

import tomli_w

from phantasie_tui.rules.figures.bodies import body_of
from phantasie_tui.rules.model.table import FORMAT


def record(game, folder, name, /, **fields):
    game.write(f"{folder}/{name.lower().replace(' ', '-')}.toml", tomli_w.dumps({"name": name, **fields}))


def area(game, name, *exits, **fields):
    record(game, "areas", name, exits=list(exits), **fields)


def way(direction, to, **fields):
    return {"direction": direction, "to": to, **fields}


def person(game, name, side=None, **fields):
    """Every statistic is 70 unless given: strikeroll 20, maneuverability 14, damage 8, life force 35."""
    record(game, "individuals", name, **fields)
    if side:
        game.do(f'add "{name}" to {side}')


def weapon(name, points, code="1", equipped=True, **fields):
    return {"name": name, "points": points, "type": code, "equipped": equipped, **fields}


def house_rules(game, *lines):
    game.write("campaign.toml", "\n".join([f"format = {FORMAT}", "seed = 7", "[rules]", "edition = 3", *lines]))


def life(game, name):
    return body_of(game.campaign, name).life_force


def carried(game, name):
    return {item.name: item.count for item in game.campaign.individuals[name].inventory}


def table(game):
    return game.data("table")
