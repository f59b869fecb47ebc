import json
from math import log

import pytest

from phantasie_tui.commands.language.builder import command
from phantasie_tui.exchange.converting.formulas import aim_of, formulas, frame_of, tables
from phantasie_tui.exchange.converting.powers import Outfitter
from phantasie_tui.exchange.readers.dungeons import donjon
from phantasie_tui.forecast.appraising import Appraiser
from phantasie_tui.rules.bookkeeping.equipment import counted, on_offer
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.rules.model.values import STATISTICS
from phantasie_tui.storage.content import library_spells
from tests.exchange.monsters.blocks import BASIC_FANTASY, FIFTH, LURKER, PLAIN
from tests.exchange.reader import read
from tests.support.game import Game


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with Game.in_memory(tmp_path_factory.mktemp("monsters") / "campaign", "library") as game:
        yield game


def rehearsed(game, text, options="tune off"):
    call = game.try_out(f"{command('import pasted {}', text if isinstance(text, str) else json.dumps(text))} {options}")
    return call.step.campaign, call.data


def test_the_frame_follows_the_formulas():
    (creature,) = read(PLAIN).creatures
    given = {f"ln_{name}": {"one": log(400)} for name in (*STATISTICS, "weight")} | {
        "ln_height": {"one": log(10), "size": log(2)},
        "ln_blow": {"one": log(2), "ln_dpr": 1},
        "protection": {"one": 1, "arm": 2},
        "unarmed": {"c": 3 / log(4)},
    }
    frame = frame_of(creature, given)
    # 10 x 2^3 inches, 1 + 2 x 3 of hide, and (2 x 25.5 - 3) / sqrt(400 / 100) of damage
    assert (frame.height, frame.natural_protection, frame.levels.unarmed, frame.natural_damage) == (80, 7, 3, 24)


def test_powers_become_data_and_the_rest_stays_as_text(library):
    campaign, report = rehearsed(library, PLAIN + "\nThis work is under CC BY 4.0.")
    it = campaign.species["Bog Stalker"]
    assert (it.resists, it.speed, it.sees_in_dark) == ({"heat": -100, "cold": 50, "poison": 100}, 150, True)
    abilities = {ability.name: ability for ability in it.abilities}
    assert (abilities["Bite"].spell, abilities["Lurker"].description) == ("Spider Venom", LURKER)
    breath = campaign.spells[abilities["Sleet Breath"].spell]
    assert (breath.effect.life_force, breath.sphere, breath.shape, breath.size) == ("-4d8", "cold", "cone", 30)
    assert all(
        words in it.notes for words in ("Source: Pasted text", "Licence: CC BY 4.0", "Challenge: 3", "Claw. Melee")
    )
    assert any(line.startswith("species Bog Stalker, worth about ") for line in report["added"])
    assert "is an estimate" in report["notes"][0]


def test_missiles_spells_flight_and_regeneration(library):
    bow = {"name": "Longbow", "desc": "Ranged Weapon Attack: +4 to hit, range 150/600 ft. Hit: 6 (1d8 + 2) piercing."}
    traits = [
        {"name": "Regeneration", "desc": "It regains 5 hit points."},
        {"name": "Spellcasting", "desc": "At will: mage hand, magic missile\n3/day each: fireball, cone of cold"},
    ]
    creature = FIFTH | {"actions": [*FIFTH["actions"], bow], "special_abilities": traits, "speed": {"fly": "30 ft."}}
    it = rehearsed(library, creature)[0].species["Bog Stalker"]
    assert (it.equipment, it.spells, it.levels.magic) == (
        ("Long Bow", "Arrow x20"),
        ("Leaping Spark", "Fireball", "Hailstorm"),
        5,
    )
    assert ("Regrowth" in {ability.spell for ability in it.abilities}, it.resists["fall"]) == (True, 100)


def test_in_an_empty_campaign_it_brings_its_spells_and_then_breathes(tmp_path):
    with Game.in_memory(tmp_path / "campaign", "empty") as game:
        game.do(f"{command('import pasted {}', PLAIN)} tune off")
        assert (game.campaign.spells.names(), game.errors) == (["Sleet Breath (Bog Stalker)", "Spider Venom"], [])
        game.do('add "Bog Stalker" x1 to enemies', 'add "Bog Stalker" x1 to players', "next")
        assert "Sleet Breath" in game.do("play")
        assert game.data(f"{command('import pasted {}', PLAIN)} tune off")["added"] == []


def test_a_death_burst_fires_when_its_owner_dies(library):
    words = "Each creature within 10 feet of it must make a DC 11 Dexterity saving throw, taking 7 (2d6) fire damage."
    burst = {"name": "Death Burst", "desc": words}
    campaign, _ = rehearsed(library, FIFTH | {"special_abilities": [burst]})
    (ability,) = (each for each in campaign.species["Bog Stalker"].abilities if each.fires)
    spell = campaign.spells[ability.spell]
    assert (ability.fires, spell.shape, spell.size, spell.effect.life_force) == ("dies", "burst", 10, "-2d6")


def test_on_a_clash_the_library_keeps_its_own_unless_asked(library):
    troll = PLAIN.replace("Bog Stalker", "Troll")
    campaign, report = rehearsed(library, troll)
    assert (campaign.species["Troll"], report["added"]) == (library.campaign.species["Troll"], [])
    assert "yours is kept (the import is worth about" in report["clashes"][0]
    assert rehearsed(library, troll, "tune off clash rename")[1]["creatures"] == ["Troll (2)"]


def test_namesakes_are_told_apart(library):
    _, report = rehearsed(library, [BASIC_FANTASY, BASIC_FANTASY | {"hitdice": "6"}, BASIC_FANTASY | {"hitdice": "6"}])
    assert report["creatures"] == ["Stalker, Bog (HD 4+1)", "Stalker, Bog (HD 6)", "Stalker, Bog (HD 6, 2)"]


def test_twenty_are_tuned_unasked(library):
    def begins_with(count, options=""):
        seen = []

        def stop(what, done, total):
            if what.endswith("Eel 0"):
                seen.append(what)
                raise Refusal("That is all that the test wants to see")

        lines = "\n".join(f"Eel {n}: AC 12, HD 2, Att 1 x bite (1d6)" for n in range(count))
        library.progress = stop
        library.refused(f"{command('import pasted {}', lines)} {options}")
        library.progress = lambda *_: None
        return seen[0].split()[0]

    assert [begins_with(20), begins_with(21), begins_with(21, "tune on")] == ["Tuning", "Converting", "Tuning"]


def test_tuning_brings_it_near_its_aim(library):
    plain = FIFTH | {"actions": FIFTH["actions"][2:3], "dexterity": 28}  # far nimbler than its challenge allows for
    (creature,) = read(json.dumps(plain)).creatures
    aim = aim_of(creature, formulas()["fifth"])
    worth = float(rehearsed(library, plain, "")[1]["added"][0].split()[-2])
    outfit = Outfitter(library.campaign, creature).outfit(frame_of(creature, formulas()["fifth"]))
    unscaled = Appraiser(library.campaign).reckoned(outfit, ())
    # Two rounds of ^ 0.6 leave 0.4 x 0.4 of the way to go, or somewhat more where armour blunts a change of damage.
    assert abs(log(worth / aim)) < 0.4 * abs(log(unscaled / aim))


def test_all_that_the_tables_name_is_in_the_library(library):
    known = tables()
    spells = {*known.spells.values(), *(gift.spell for gift in known.gifts.values())}
    assert spells <= set(library_spells().names())
    assert all(on_offer(library.campaign, counted(good)[0]) for goods in known.missiles.values() for good in goods)


def test_a_file_that_names_a_creature_of_the_same_import_finds_it(library, tmp_path, monkeypatch):
    known = []
    monkeypatch.setattr(donjon, "read", lambda document: known.extend(document.known.campaign.species.names()))
    (tmp_path / "a dungeon.json").write_text('{"cells": [], "cell_bit": {}}')
    (tmp_path / "monsters.txt").write_text(PLAIN)
    library.try_out(command("import {} tune off", str(tmp_path)))
    assert "Bog Stalker" in known


def test_creatures_are_counted_together_though_a_magic_item_lies_between_their_files(library, tmp_path):
    (tmp_path / "Magic Items").mkdir()
    (tmp_path / "Magic Items" / "Charm").write_text("Name: Charm\nWeight: 1\n")
    (tmp_path / "A.json").write_text(json.dumps([BASIC_FANTASY | {"name": f"Stalker {n}"} for n in range(21)]))
    (tmp_path / "Z.json").write_text(json.dumps(BASIC_FANTASY))
    report = library.try_out(command("import {}", str(tmp_path))).data
    assert (len(report["creatures"]), report["tuned"]) == (22, False)


@pytest.mark.parametrize(
    ("name", "is_a_person"),
    [("Archmage", True), ("Elf, Dark", True), ("Black Knight", True), ("Ogre Mage", False), ("Soldier Crab", False)],
)
def test_an_old_school_person_is_a_mans_size_whatever_his_hit_dice(name, is_a_person):
    (creature,) = read(f"{name}: AC 7 [12], HD 10, Att 1 x blow (1d6)").creatures
    frame = frame_of(creature, formulas()["old"])
    assert ((frame.height, frame.weight) == (72, 160), frame.maximum.strength <= 150) == (is_a_person, is_a_person)
