"""The prices of levels and of spells."""

import pytest


@pytest.mark.parametrize(("edition", "price"), [(3, 100 * 4 * 3), (2, 100 * 4 * 4), (1, 100 * 4 * 4)])
def test_the_fourth_level_costs_less_in_edition_3(starter, edition, price):
    starter.do(f"rule edition {edition}", "award Aldric 2000", "Aldric: train 1")
    assert starter.campaign.individuals["Aldric"].experience == 2000 - price


def test_a_spell_costs_the_square_of_its_level_in_hundreds(starter):
    starter.do("create spell Hum", "set spell Hum level 2", "pay Mirelle 400", "Mirelle: learn Hum")
    mage = starter.campaign.individuals["Mirelle"]
    assert (mage.spells[-1], mage.money) == ("Hum", 45)
    starter.do("undo")
    assert "Hum" not in starter.campaign.individuals["Mirelle"].spells


def test_a_spell_can_be_given(starter):
    starter.do("Mirelle: learn Heal free")
    mage = starter.campaign.individuals["Mirelle"]
    assert (mage.spells[-1], mage.money) == ("Heal", 45)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("Mirelle: learn Sleep", "knows Sleep already"),
        ("Mirelle: learn Heal", "That costs 400 silver"),
        ("Mirelle: learn Fireball free", "needs magic level 3, and Mirelle has 2"),
        ("Aldric: learn Light free", "needs magic level 1, and Aldric has 0"),
    ],
)
def test_a_spell_that_cannot_be_learned_is_refused_with_the_reason(starter, command, reason):
    assert reason in starter.refused(command)
