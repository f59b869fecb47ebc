"""Whom one player is shown and offered, when a foe is invisible or aloft."""

from phantasie_tui.visibility.choices import possible_moves
from phantasie_tui.visibility.view import view_for
from phantasie_tui.visibility.viewpoint import viewpoint_of
from tests.players.harness import log
from tests.support.arena import write
from tests.support.grids import draw


def test_only_he_who_sees_invisible_is_shown_the_invisible_and_never_an_ambush(game):
    write(game, "individuals", "Bob", species="Human", player=True, traits=["sees invisible"])
    game.do("Orc: cast Veil on Orc anyway", "hide Gnoll")
    shown = {who: [each.name for each in view_for(game.campaign, [], who).enemies] for who in ("Bob", "Ann", "")}
    assert shown == {"Bob": ["Orc"], "Ann": [], "": []}
    assert [viewpoint_of(game.campaign, who).foes for who in ("Bob", "Ann")] == [("Orc",), ()]


def test_a_player_is_offered_no_blow_at_one_who_is_aloft(game):
    write(game, "species", "Crow", flies=True)
    write(game, "individuals", "Orc", species="Crow")
    draw(game, "AO", "G.", outdoors=True, facing={"Ann": "se"})

    def blow():
        return next(move for move in possible_moves(viewpoint_of(game.campaign, "Ann")) if move.option.verb == "fight")

    assert blow().option.among == ("Gnoll",)
    game.do("remove Gnoll")
    assert "aloft" in blow().lack


def test_only_he_who_sees_invisible_reads_what_the_invisible_do(game):
    write(game, "individuals", "Bob", species="Human", player=True, traits=["sees invisible"])
    game.do("Orc: parry", "Orc: cast Veil on Orc anyway", "hide Gnoll", "Gnoll: parry", "Orc: cast Heal on Orc anyway")
    game.do("Ann: parry")
    assert log(game, "Ann") == log(game) == ["Ann parries."]
    seen = log(game, "Bob")
    assert (seen[0], seen[-1]) == ("Orc parries.", "Ann parries.")
    assert sum(line.startswith("Orc casts") for line in seen) == 2 and "Gnoll" not in "".join(seen)
    game.do("end Veil")
    assert not any("casts" in line for line in log(game, "Ann"))
