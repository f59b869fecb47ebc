"""Finds, curses and secret modifiers: what the players do not know reaches them in no line and no figure."""

import contextlib
import random
from types import SimpleNamespace

import msgspec
import pytest

from phantasie_tui.commands.player_moves.own_dice import Thrown, with_faces
from phantasie_tui.rules.figures.numbers import damage, fighter_of
from phantasie_tui.rules.model.dice import Die
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.visibility.own_sheet import own_sheet
from tests.players.harness import log, view
from tests.support.arena import write
from tests.support.playing import Player, allow

RING = {"look": "Old Ring", "weight": 1, "value": 10}
MAGIC = {
    "XQ Dull": RING,
    "XQ Heavy": RING | {"weight": 40, "value": 900, "cursed": True, "enchantment": {"life_force": -9, "damage": 7}},
    "XQ Charged": RING | {"charges": 3, "spells": ["Heal", "Light"], "enchantment": {"strikeroll": 4}},
}
EVENING = """
    reveal floor
    Tam: open Box
    Tam: take everything from Box
    Tam: take Rope
    Tam: take {second}
    Tam: equip {first}
    damage Tam 5
    heal Tam 1
    rolls public
    check Tam agility rolls 1
    Tam: give {second} to Mirelle anyway
    Mirelle: drop {second}
    Mirelle: take {second}
    Mirelle: sell {second}
    Tam: unequip {first} anyway
    Tam: drop {first}
    adjourn
"""


def find(name, **more):
    magic = MAGIC[name]
    return {
        "name": name,
        "magic_item": name,
        **{k: magic[k] for k in ("weight", "value", "charges") if k in magic},
    } | more


def den(game, first, second):
    for name, fields in MAGIC.items():
        write(game, "magic-items", name, **fields)
    box = {"name": "Box", "lid": "shut", "contents": [find(first)]}
    write(game, "areas", "Den", items=[box, {"name": "Rope"}, find(second)])
    game.do("remove goblins", "enter Den")
    return game


def all_that_is_sent(game):
    sent = [(view(game, name), Player(game, name).play, own_sheet(game.campaign, name)) for name in ("Tam", "Mirelle")]
    return msgspec.json.encode([sent, view(game), game.data("previously")["text"]])


def played(game, commands):
    """Return what the players have after each command, and then take the commands back."""
    sent = []
    for command in commands:
        game.do(command)
        sent.append(all_that_is_sent(game))
    game.do(f"undo {len(commands)}")
    return sent


@pytest.mark.parametrize("pair", [("XQ Heavy", "XQ Charged"), ("XQ Charged", "XQ Dull")])
def test_campaigns_that_differ_only_in_what_the_finds_are_send_the_same_bytes(starter, pair):
    def evening(first, second):
        box = {"name": "Box", "lid": "shut", "contents": [find(first)]}
        write(starter, "areas", "Den", items=[box, {"name": "Rope"}, find(second)])
        commands = EVENING.format(first=first, second=second).strip().split("\n")
        return played(starter, ["enter Den", *map(str.strip, commands)])

    for name, fields in MAGIC.items():
        write(starter, "magic-items", name, **fields)
    starter.do("remove goblins")
    plain, other = evening("XQ Dull", "XQ Dull"), evening(*pair)
    assert plain == other
    assert b"Old Ring" in plain[-1] and b"XQ" not in b"".join(other)


def test_a_secret_modifier_sends_nothing_though_it_counts(starter):
    starter.do("remove goblins")
    before, true = all_that_is_sent(starter), starter.data("sheet Tam")
    starter.do("modifier Hex on Tam strikeroll -3 damage 5 speed 50 for 1m secret")
    assert all_that_is_sent(starter) == before
    assert starter.data("sheet Tam") != true
    starter.do("wait 2m")
    assert b"Hex" not in all_that_is_sent(starter)


@pytest.mark.parametrize(
    "how",
    [
        "identify XQ Charged",
        "identify Old Ring from Tam",
        "identify all",
        "Mirelle: cast Identify on Tam anyway",
        "Tam: use XQ Charged Heal on Tam",
    ],
)
def test_a_find_is_known_once_identified_or_used_and_stays_known_on_a_floor(starter, how):
    game = den(starter, "XQ Dull", "XQ Charged")
    game.do("Tam: take XQ Charged", how)
    assert "Old Ring is identified: XQ Charged." in log(game)
    game.do("Tam: drop XQ Charged", "Mirelle: take XQ Charged")
    assert any(thing.name.startswith("XQ Charged") for thing in view(game, "Mirelle").sheet.items)


def test_what_is_bought_is_known_and_a_find_with_no_look_gets_one(starter):
    write(starter, "magic-items", "Cloak of Moths", value=1)
    starter.do("Tam: buy Cloak of Moths", "set area Withy Bridge items.new Cloak of Moths")
    starter.do("Tam: take Cloak of Moths from area Withy Bridge")
    names = [thing.name for thing in view(starter, "Tam").sheet.items]
    assert names[-2:] == ["Cloak of Moths", "Curious Cloak (unidentified)"]


def test_a_player_takes_and_wears_a_find_by_its_look(starter):
    game = den(starter, "XQ Dull", "XQ Heavy")
    game.do("reveal floor")
    tam = Player(game, "Tam")
    for verb in "take", "equip":
        tam.send(verb, "Old Ring")
        allow(game)
    assert log(game)[-1] == "Tam equips Old Ring."
    game.do("trust Tam")
    tam.send("unequip", "Old Ring")
    assert "XQ" not in str(tam.told) + str(tam.play)


@pytest.mark.parametrize("riddance", ["unequip XQ Heavy", "drop XQ Heavy", "sell XQ Heavy", "give XQ Heavy to Mirelle"])
def test_a_cursed_item_stays_on_until_its_curse_is_lifted(starter, riddance):
    game = den(starter, "XQ Dull", "XQ Heavy")
    game.do("Tam: take XQ Heavy", "Tam: equip XQ Heavy")
    assert "is cursed" in str(game.refused(f"Tam: {riddance}"))
    game.do("Mirelle: cast Lift Curse on Tam anyway", f"Tam: {riddance}")
    assert not any(item.equipped and item.name == "XQ Heavy" for item in game.campaign.individuals["Tam"].inventory)


def test_tactics_fight_on_with_a_cursed_weapon(starter):
    write(starter, "magic-items", "Twig", type="1", points=1, cursed=True)
    starter.do("Goblin 1: buy Twig for 0 equipped", "Goblin 1: buy Falchion for 0", "Goblin 1: play")
    assert [item.equipped for item in starter.campaign.individuals["Goblin 1"].inventory if item.magic_item] == [True]


def test_every_magic_item_of_the_library_has_a_look(starter):
    assert [item.name for item in starter.campaign.magic_items if not item.look] == []


def test_a_player_is_not_asked_for_a_damage_die_whose_size_is_a_secret(starter):
    starter.do("rule damage_roll full")
    known = damage(fighter_of(starter.campaign, "Tam"), starter.campaign.rules).value
    move = SimpleNamespace(command="Tam: fight Goblin 1 anyway", possible=SimpleNamespace(spell=None))
    asked = []
    for secret in "", " secret":
        starter.do(f"modifier Hex on Tam damage {12 - known}{secret}")
        asked.append(with_faces(starter, starter.campaign, "Tam", move, [Thrown(Die(1, 20, "to hit"), 4)])[1])
    assert asked == [Die(1, 12, "damage"), Die(1, 20, "to get past armour")]


HANDLING = (
    """
take {0}; take {1}; take everything; equip {0} anyway; equip {1} anyway; unequip {0} anyway; drop {0} anyway
drop {1} anyway; give {0} to Tam anyway; give {1} to Mirelle anyway; sell {1} anyway; take Rope; drop Rope
damage Tam 2; heal Tam 1; wait 1h; check Tam agility; modifier Hex on Tam {2} for 90m secret; end Hex on Tam; adjourn
""".strip()
    .replace("\n", "; ")
    .split("; ")
)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "twins",
    [
        (("Sword of Wounding", "Miser's Ring", "damage 1"), ("Sword of Fireballs", "Ring of Vanishing", "speed 50")),
        (("Antidote", "Heartstone Amulet", "strikeroll -9"), ("Potion of Might", "Lucky Tooth", "protection 3")),
    ],
)
def test_any_handling_of_finds_that_look_alike_sends_the_same_bytes(starter, twins, seed):
    starter.do("remove goblins", "rolls public", "dig west Den", "enter Den")
    chance = random.Random(seed)
    script = [f"{chance.choice(['Tam', 'Tam', 'Mirelle'])}: {chance.choice(HANDLING)}" for _ in range(40)]

    def evening(twin):
        laid = [f"set area Den items.new {name}" for name in (twin[0], "Rope", twin[1])]
        sent, start = [], starter.recent[-1].number
        for command in *laid, "reveal floor", *(each.format(*twin) for each in script):
            with contextlib.suppress(Refusal):
                starter.run(command)
            sent.append(all_that_is_sent(starter))
        starter.do(f"undo {starter.recent[-1].number - start}")
        return sent

    one, other = map(evening, twins)
    assert one == other
    assert len(set(one)) > 5


def test_a_secret_modifier_leaves_its_public_namesake_standing(game):
    game.do("modifier Luck on Ann strikeroll 2", "modifier Luck on Ann strikeroll -3 secret")
    game.do("modifier Luck on Ann strikeroll -4 secret")
    assert [(t.secret, t.numbers.strikeroll) for t in game.campaign.timers_on("Ann")] == [(False, 2), (True, -4)]


def test_a_cursed_thrown_weapon_comes_back(game):
    write(game, "magic-items", "Ill Dart", cursed=True, type="3", points=5)
    dart = {"name": "Ill Dart", "magic_item": "Ill Dart", "type": "3", "points": 5, "equipped": True}
    write(game, "individuals", "Ann", inventory=[dart])
    assert "comes back to Ann" in game.do("Ann: fight Orc rolls 20")
    assert [(item.name, item.equipped) for item in game.campaign.individuals["Ann"].inventory] == [("Ill Dart", True)]


def test_the_referee_can_name_a_find_by_its_look(game):
    write(game, "magic-items", "XQ Charged", **MAGIC["XQ Charged"])
    write(game, "areas", game.campaign.area.name, items=[find("XQ Charged")])
    game.do("Ann: take old ring", "Ann: give old ring to Bob", "Bob: use old ring")
    assert [item.charges for item in game.campaign.individuals["Bob"].inventory if item.magic_item] == [2]


@pytest.mark.parametrize(("traits", "wields"), [([], ["Fell Axe"]), (["no hands"], [])])
def test_a_monster_with_hands_takes_up_a_find_from_the_floor(game, traits, wields):
    write(game, "magic-items", "Fell Axe", type="1", points=90)
    axe = {"name": "Fell Axe", "magic_item": "Fell Axe", "type": "1", "points": 90}
    write(game, "areas", game.campaign.area.name, items=[axe])
    write(game, "individuals", "Orc", inventory=[], traits=traits)
    game.do("Orc: play rolls 20")
    assert [item.name for item in game.campaign.individuals["Orc"].inventory if item.equipped] == wields


def test_the_referee_alone_is_told_why_a_cursed_weapon_does_not_fall(starter):
    starter.do("Aldric: buy Oathbreaker's Axe for 1 equipped")
    assert "It is cursed" in starter.do("goblin1: disarm Aldric rolls 1 1")
    assert "cursed" not in "".join(log(starter, "Aldric"))
