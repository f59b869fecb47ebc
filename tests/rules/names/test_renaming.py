"""Every name in a record is a link, and a new name never captures what means another."""

import msgspec
import pytest

from phantasie_tui.rules.model.campaign import KINDS
from phantasie_tui.rules.model.table import Table
from phantasie_tui.rules.names.references import LINKS
from phantasie_tui.storage.audit import audit
from tests.support.arena import carried, hand, table

PROSE = {"description", "short_description", "referee_description", "notes", "text", "alias", "parting"}
PROSE |= {"trade", "quirk", "want"}
TIMES_AND_DICE = {"burns", "recharge", "casting_time", "duration", "every", "time", "wander_every", "weather_every"}
TIMES_AND_DICE |= {"regrows", "life", "money", "damage", "strikeroll", "maneuverability", "protection", "life_force"}
TIMES_AND_DICE |= {"dice", "range", "due", "fell_due"}
GRIDS = {"grid", "seen", "at", "back_at", "cells", "traps"}
FIXED_WORDS = {"traits", "special", "what", "pace", "sphere", "stopped_by"}
# Names of lines within a record. Each has a test below.
WITHIN_A_RECORD = {"direction", "back", "closes", "weather_now", "came_by", "exits", "secret_doors"}
# What the players were told, which no rename may change, and those whom visibility/naming.py follows by itself.
AS_TOLD = {"title", "shown", "unseen", "look"}


def text_fields(info, seen):
    if isinstance(info, msgspec.inspect.StructType) and info.cls not in seen:
        seen.add(info.cls)
        for field in info.fields:
            parts = getattr(field.type, "types", [field.type])
            for part in (getattr(part, "item_type", part) for part in parts):
                if isinstance(part, msgspec.inspect.StrType):
                    yield info.cls, field.name
                yield from text_fields(part, seen)


def test_every_field_that_holds_a_name_is_a_link():
    seen = set()
    fields = [f for kind in (*KINDS.values(), Table) for f in text_fields(msgspec.inspect.type_info(kind), seen)]
    known = PROSE | TIMES_AND_DICE | GRIDS | FIXED_WORDS | WITHIN_A_RECORD | AS_TOLD | {"formerly", "name"}
    assert len(fields) > 60
    assert [(kind, key) for kind, key in fields if key not in known and key not in LINKS.get(kind, {})] == []


@pytest.mark.parametrize(
    "making",
    [
        "create individual Wolf as Human player",
        "create individual Wolf as Wolf",
        "forge Wolf level 9 named Wolf",
        "rename individual Wenna to Wolf",
    ],
)
def test_a_new_individual_takes_no_species_place(starter, making):
    starter.do("withdraw", "set area sump individuals Wolf", making, "enter sump seat")
    assert starter.campaign.individuals["Wolf 1"].species == "Wolf"
    starter.do("rename individual Wolf to Wulf")
    assert starter.campaign.areas["Pony Stalls"].individuals[0] == "Wolf x2"
    assert starter.campaign.areas["Gorse Moor"].wanderers[1].who == "Wolf x1d3"
    assert starter.campaign.individuals["Wolf 1"].copy_of == "Wolf"


@pytest.mark.parametrize(
    "command", ["create magic-item Buckler", "rename magic-item Wand to Buckler", "rename species Human to Ann"]
)
def test_a_name_that_cannot_help_capturing_is_refused_with_its_users(game, command):
    assert "is used by" in game.refused(command)


def test_a_renamed_good_still_burns_in_a_lantern(starter):
    starter.do("Tam: buy lantern for 0", 'Tam: buy "Flask of Oil" for 0', "set store light items.flask.name Lamp Oil")
    assert "lights a Lantern" in starter.do("Tam: light lantern")
    assert audit(starter.store.folder) == []
    starter.do("set individual Tam inventory.lantern.fuel Tallow Fat")
    assert 'the fuel "Tallow Fat" does not exist' in str(*audit(starter.store.folder))


def test_a_renamed_key_still_opens_its_door(starter):
    starter.do("set area guardroom items.sack.contents.iron.name Rusty Key", "Tam: take key from sack")
    assert "uses the Rusty Key" in starter.do("Tam: unlock east")


def test_a_renamed_coin_keeps_its_worth(game):
    hand(game, "Ann", "Gold Piece x3")
    game.do("set store Goods items.gold.name Crown", "buy Buckler")
    assert carried(game, "Ann")["Crown"] == 1  # 15 is two of them, with 5 back


def test_a_role_that_ships_follows_a_renamed_good(library):
    page = next(page for page in library.campaign.shelf(KINDS["store"]) if "Long Sword" in [i.name for i in page.items])
    library.do(f'set store "{page.name}" items.longsword.name Glaive of War', "forge Orc level 5 named Gruk")
    assert "Glaive of War" in carried(library, "Gruk")


def test_weather_follows_its_own_new_name_and_that_of_the_way_that_it_closes(game):
    game.do("remove enemies", "dig ford Bank", "set area Yard weather.new Flood", "set area Yard weather.1.closes ford")
    game.do(
        "set area Yard weather_now Flood", "set area Yard weather.1.name Spate", "set area Yard exits.1.direction weir"
    )
    assert "Spate has closed the way weir" in game.refused("go weir")


def test_a_renamed_ability_is_still_recharging(game):
    game.do("set individual Orc abilities.new Spit,offensive,Zap,1m", "Orc: cast spit")
    game.do("set individual Orc abilities.1.name Hawk")
    assert "recharging" in game.refused("Orc: cast hawk")
    assert table(game, "timers")[0]["name"] == "Hawk"
