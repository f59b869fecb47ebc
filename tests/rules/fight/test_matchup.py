"""What `odds` says of a blow that cannot land, and of a sneak."""

import pytest

from tests.support.arena import write
from tests.support.grids import draw


def test_there_are_no_odds_against_one_who_is_aloft(game):
    write(game, "species", "Crow", flies=True)
    write(game, "individuals", "Orc", species="Crow")
    draw(game, "AO..", outdoors=True)
    outcome = game.run("Ann: odds Orc")
    assert (outcome.text, outcome.data["hit"], outcome.data["kill"]) == (["Orc is aloft, out of Ann's reach."], 0, 0)


def test_a_sneak_has_odds_until_the_victim_has_acted(game):
    # Strikeroll 20 less 14 hits 6 in 20. Gnoll misses it 3 times in 10, and then 20 less d14 hits 12.5 in 20.
    assert game.data("Bob: odds Gnoll")["sneak"]["hit"] == pytest.approx(0.7 * 6 / 20 + 0.3 * 12.5 / 20)
    game.do("Gnoll: fight Ann rolls 20")
    assert "sneak" not in game.data("Bob: odds Gnoll")
