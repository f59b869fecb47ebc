"""A species' worth in each calling."""

import pytest

from phantasie_tui.commands.people.characters import first_spells
from phantasie_tui.forecast.beginners import worths
from phantasie_tui.rules.model.changes import replace


def worths_of(game, species):
    return worths(game.campaign, first_spells(game.campaign), species)


def test_a_human_is_worth_one_in_every_calling(library):
    callings = "Archer", "Brute", "Mage", "Priest", "Thief", "Warrior"
    assert worths_of(library, library.campaign.species["Human"]) == pytest.approx(dict.fromkeys(callings, 1))


def test_weak_arms_cost_a_warrior_more_than_a_mage(library):
    human = library.campaign.species["Human"]
    worth = worths_of(library, replace(human, maximum=replace(human.maximum, strength=40)))
    assert worth["Warrior"] < 0.7 < worth["Mage"] <= 1


def test_an_empty_campaign_has_figures_too(empty, library):
    assert worths_of(empty, library.campaign.species["Centaur"])["Warrior"] > 1
