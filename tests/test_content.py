from typing import get_args

import pytest

from phantasie_tui.rules.bookkeeping.equipment import names_on_offer, on_offer
from phantasie_tui.rules.model.records import Category, Entry
from phantasie_tui.rules.model.values import TypeCode
from phantasie_tui.storage.audit import audit
from tests.support.game import Game


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    with Game.in_memory(tmp_path_factory.mktemp("content") / "starter", "starter") as game:
        yield game


def names(records):
    return {record.name for record in records}


def goods(game):
    return [good for page in game.campaign.shelf(Category) for good in page.items]


def test_all_content_loads_and_no_name_dangles(game, library):
    assert audit(game.store.folder) == audit(library.store.folder) == []


def test_there_are_40_species_with_the_books(game):
    assert len(game.campaign.species) >= 40
    assert {"Human", "Elf", "Giant", "Cat", "Dog", "Red Dragon", "Rat"} <= names(game.campaign.species)


def test_the_species_compare_as_the_book_says(game):
    human, elf, giant, cat, dog = (game.campaign.species[name] for name in ("Human", "Elf", "Giant", "Cat", "Dog"))
    assert {human.maximum.of(key) for key in human.maximum.__struct_fields__} == {100}
    assert (giant.height, elf.height) == (18 * 12, 6 * 12)
    assert giant.maximum.strength > 100 > giant.maximum.intelligence
    assert cat.maximum.agility > dog.maximum.agility
    assert cat.maximum.strength < dog.maximum.strength
    assert {ability.kind for ability in game.campaign.species["Red Dragon"].abilities} == {"offensive"}
    assert game.campaign.species["Red Dragon"].flies


def test_there_are_50_spells_across_levels_1_to_10(game):
    spells = game.campaign.spells
    assert len(spells) >= 50
    assert {spell.level for spell in spells} >= set(range(1, 11))
    assert {"Fireball", "Lightning Bolt", "Heal", "Reincarnation", "Light", "Darkness"} <= names(spells)
    assert {"Blindness", "Sleep", "Invisibility"} <= {name for spell in spells for name in spell.ends}


def test_there_are_25_magic_items_with_the_books_three(game):
    items = game.campaign.magic_items
    assert len(items) >= 25
    three = (items[name] for name in ("Wand of Fireballs", "Sword of Wounding", "Sword of Fireballs"))
    assert [(item.spells, item.enchantment.damage > 0) for item in three] == [
        (("Fireball",), False),
        ((), True),
        (("Fireball",), True),
    ]


def test_there_are_150_goods_of_all_thirteen_type_codes(game):
    assert len(names(goods(game))) == len(goods(game)) >= 150
    assert len({good.type for good in goods(game)} - {""}) == 13 == len(get_args(TypeCode)) - 1
    pages = names(game.campaign.shelf(Category))
    assert "Jewelry and Gems" in pages
    assert any(page.endswith("!") for page in pages)


@pytest.mark.parametrize(
    ("code", "weapons"),
    [
        ("1", "Long Sword, Flail, Dagger"),
        ("2", "Battle Axe, Large Club"),
        ("3", "Rock, Dart, Knife"),
        ("4A", "Long Bow, Short Bow"),
        ("4B", "Sling, Blowgun"),
        ("4Q", "Arbalest, Crossbow"),
        ("5", "Trident, Pole Axe"),
        ("UC", "Cestus, Bagh Nahk"),
    ],
)
def test_every_weapon_that_the_book_names_has_its_type(game, code, weapons):
    assert {on_offer(game.campaign, name).type for name in weapons.split(", ")} == {code}


def test_battle_axe_and_jazeraint_have_the_books_figures(game):
    both = (on_offer(game.campaign, name) for name in ("Battle Axe", "Jazeraint"))
    assert [(good.value, good.weight, good.points, good.type) for good in both] == [
        (100, 5, 65, "2"),
        (2750, 45, 30, "M"),
    ]


def test_there_is_a_party_of_four_and_an_adventure(game):
    assert sum(who.player for who in game.campaign.individuals) == 4
    assert len(game.campaign.areas) >= 8
    assert len(game.campaign.shelf(Entry)) >= 3


def test_no_description_is_missing_or_used_twice(game):
    campaign = game.campaign
    texts = [record.description for shelf in (campaign.species, campaign.spells, campaign.areas) for record in shelf]
    texts += [item.description for item in campaign.magic_items]
    assert all(texts)
    assert len(set(texts)) == len(texts)


def test_everything_in_the_library_can_be_played(game):
    campaign = game.campaign
    for species in campaign.species:
        call = game.try_out(f'add "{species.name}" x1 to enemies')
        assert len(call.campaign.individuals[call.data["names"][0]].inventory) >= len(species.equipment)
    for spell in campaign.spells:
        target = "Tam" if spell.opens is None else "east"
        target += ' to "Winch House"' if spell.moves == "place" else ""
        assert game.try_out(f'Mirelle: cast "{spell.name}" on {target} anyway').campaign != campaign
    for name in names_on_offer(campaign):
        assert name in names(game.try_out(f'Tam: buy "{name}" for 0').campaign.individuals["Tam"].inventory)


def test_four_goblins_come_armed(library):
    for name in library.data("add Goblin x4 to enemies")["names"]:
        assert any(item.equipped and item.type == "1" for item in library.campaign.individuals[name].inventory)
