"""The campaigns that the benchmark plays."""

import sqlite3

import msgspec
from msgspec.structs import replace

from phantasie_tui.rules.model.campaign import KINDS
from phantasie_tui.rules.model.records import Area, Exit
from phantasie_tui.storage import log_entry
from phantasie_tui.storage.files import layout, writing
from phantasie_tui.storage.history import database
from tests.support.game import Game


def write(game, records):
    for record in records:
        (game.root / layout.new_path(record, lambda _: False)).write_bytes(writing.dump(record))
    game.reload()


def starter(root):
    with Game.new(root, "starter"):
        return root


def twenty_players(root):
    """The starter's fight with twenty trusted characters, against goblins who outlast the benchmark."""
    with Game.new(root, "starter") as game:
        party = [who for who in game.campaign.individuals.sorted() if who.player]
        more = [replace(who, name=f"{who.name} {kin}") for kin in ("Ash", "Birch", "Elm", "Oak") for who in party]
        write(game, more)
        game.do(*(f"add {who.name} to players" for who in more), *(f"trust {who.name}" for who in party + more))
        game.do("set individual Goblin 1 adjustments.life_force 9000")
        return root


def large(root):
    """5,000 records, 100 individuals at the table, and 50,000 steps of history."""
    with Game.new(root, "starter") as game:
        campaign = game.campaign
        for shelf, count in (campaign.individuals, 2000), (campaign.species, 1500), (campaign.spells, 1500):
            models = [record for record in shelf.sorted() if not getattr(record, "copy_of", "")]
            write(game, (replace(m, name=f"{m.name} Kin {n}") for n in range(count) for m in [models[n % len(models)]]))
        game.watched = True
        game.do("add Orc x46 to players", "add Goblin x46 to enemies", *["next", "fight"] * 100, "revive everyone")
        game.do("heal everyone 99")
        real = game.steps()[-1].number
    # The earlier steps are copies of the real ones: playing them all would take minutes, and give the same rows.
    with sqlite3.connect(root / layout.PRIVATE / database.FILE) as db:
        rows = db.execute("SELECT telling, deltas FROM steps ORDER BY number").fetchall()
        db.execute("DELETE FROM steps")
        for number in range(1, 50_001):
            telling, deltas = rows[(number - 50_001) % real]
            renumbered = replace(msgspec.msgpack.decode(telling, type=log_entry.LogEntry), number=number)
            db.execute("INSERT INTO steps VALUES (?, ?, ?)", (number, msgspec.msgpack.encode(renumbered), deltas))
        db.execute("UPDATE head SET number = 50000")
    db.close()
    return root


def _kin(record, n):
    """A copy of a record. Those of the areas make a land of their own, below the one before."""
    copy = replace(record, name=f"{record.name} Kin {n}")
    if not isinstance(record, Area):
        return copy
    exits = [replace(way, to=f"{way.to} Kin {n}") for way in record.exits]
    if record.name == "Gorse Moor":
        exits.append(Exit("up", f"Gorse Moor Kin {n - 1}" if n > 1 else "Gorse Moor"))
    return replace(copy, exits=tuple(exits), individuals=tuple(f"{name} Kin {n}" for name in record.individuals))


def multiplied(root, times):
    """The starter with 100 steps, and so many times its records of each kind, its fighters and those steps."""
    with Game.new(root, "starter") as game:
        records = [r for kind in KINDS.values() for r in game.campaign.shelf(kind) if not getattr(r, "copy_of", "")]
        write(game, (_kin(record, n) for record in records for n in range(1, times)))
        game.watched = True
        game.do(*["damage Tam 1d4", "heal Tam 4"] * 50 * times)
        for n in range(1, times):
            game.do(*(f'add "{name} Kin {n}" to players' for name in ("Aldric", "Mirelle", "Tam", "Brother Odo")))
            game.do("add Goblin x4 to enemies")
        game.do("attacker Aldric", "defender Goblin 1")
    return root


def many_species(root):
    with Game.new(root, "library") as game:
        models = game.campaign.species.sorted()
        write(game, (replace(m, name=f"{m.name} Kin {n}") for n in range(5000) for m in [models[n % len(models)]]))
    return root


def land(root):
    """1,000 areas in a grid, all visited, with the party in one corner."""

    def area(x, y):
        ways = [Exit("east", f"Field {x + 1}-{y}")] * (x < 39) + [Exit("south", f"Field {x}-{y + 1}")] * (y < 24)
        return Area(f"Field {x}-{y}", "Grass.", "More grass.", visited=True, exits=tuple(ways))

    with Game.new(root, "starter") as game:
        write(game, (area(x, y) for x in range(40) for y in range(25)))
        game.do("remove enemies", 'enter "Field 0-0"')
    return root


def price_list(file, goods):
    file.write_text("Item,Cost,Weight\n" + "".join(f"Good {n},{n % 997 + 1} gp,{n % 13}.5 lb\n" for n in range(goods)))
    return file
