"""Correcting an old step. In the arena Ann and Bob face Orc and Gnoll, and a d20 of 2 hits while 20 misses."""

import os
import random
import shutil

import pytest

from phantasie_tui.commands.history.rerun import Rerun, as_single_commands
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.visibility.view import view_for
from tests.commands.test_any_commands import furnished, plausible
from tests.faults.market import ERRAND, open_market
from tests.support.arena import carried, life, table
from tests.support.game import Game

HIT = "rolls 2 8 20 20"  # 8 damage, to the armour if there is any, and no following up


def wounds(game, *names):
    return [game.campaign.individuals[name].wounds for name in names]


def test_a_voided_blow_is_gone_and_the_later_ones_stay(game):
    game.do(f"Bob: fight Gnoll {HIT}", f"Gnoll: fight Ann {HIT}", "damage Gnoll 3")
    assert wounds(game, "Gnoll", "Ann") == [11, 8]
    whole = life(game, "Gnoll") + 11
    text = game.do("void 3")
    assert wounds(game, "Gnoll", "Ann") == [3, 8]
    assert text.startswith("Correction: step 1 is taken out. It was: Bob hits Gnoll")
    assert f"Gnoll: life force {whole - 11} → {whole - 3}." in text
    assert len(game.steps()) == 4


def test_amended_dice_take_the_place_of_the_first_and_the_rest_show_what_they_did(game):
    game.do(f"Bob: fight Gnoll {HIT}", "damage Gnoll 3", "amend 2 rolls 2 5")
    assert wounds(game, "Gnoll") == [5 + 3]
    game.do("amend 3 rolls 20")
    assert wounds(game, "Gnoll") == [3]


def test_a_die_that_was_not_needed_is_rolled_now(game):
    game.do("Bob: fight Gnoll rolls 20", "note so far", "amend 2 rolls 2")
    assert wounds(game, "Gnoll") > [0]


def test_another_command_has_the_same_dice(game):
    game.do(f"Gnoll: fight Ann {HIT}", "note so far", "amend 2 to Gnoll: fight Bob")
    assert wounds(game, "Ann", "Bob") == [0, 8]


def test_a_dead_mans_blow_is_left_out_and_named(game):
    game.do("damage Gnoll 1", f"Gnoll: fight Ann {HIT}", f"Orc: fight Bob {HIT}")
    outcome = game.run("amend 3 to damage Gnoll 1000")
    assert wounds(game, "Ann", "Bob") == [0, 8]
    assert [(each["step"], each["command"]) for each in outcome.data["left_out"]] == [(2, '"Gnoll": fight "Ann"')]
    assert "Left out: step 2, Gnoll: fight Ann. Gnoll is dead and cannot act." in outcome.text
    assert any(line.startswith("Gnoll: dies") for line in outcome.text)


def test_a_name_that_is_gone_is_not_taken_for_a_longer_one(game):
    game.do("create individual Kat", "create individual Katrin", "add Kat to players")
    assert game.data("void 3")["left_out"][0]["reason"] == "Kat is not there"
    assert game.campaign.seat("Katrin") is None


def test_batter_up_calls_the_one_whom_it_called_before(game):
    game.do("next", "skip 1m", "next", "skip 1m", "next")
    assert game.campaign.table.here.up == "Orc"
    game.do("void 4")  # so Ann is still ready at 0
    assert (game.campaign.table.here.up, table(game, "clock"), game.campaign.seat("Ann").ready) == ("Orc", 2, 0)


def test_the_replay_stops_where_a_fight_no_longer_ends(game):
    game.do("damage Gnoll 1000", "damage Orc 1000", "finish", "pay Ann 50")
    outcome = game.run("void 4")
    assert outcome.data["dropped"] == [2, 1]
    assert "The fight no longer ends there, so 2 later steps are dropped:" in outcome.text
    ann = game.campaign.individuals["Ann"]
    assert (ann.experience, ann.money, wounds(game, "Gnoll", "Orc")) == (0, 0, [0, 1000])


def test_goods_follow(game):
    game.do('give "Battle Axe" to Bob', "Bob: drop axe")
    assert "Ann: gains Battle Axe." in game.do("void 2")
    assert (carried(game, "Ann"), game.campaign.area.items) == ({"Battle Axe": 1}, ())


def test_one_blow_of_an_auto(game):
    game.do("skip 1m", "Bob: skip 2.5s", "auto rolls 2 8 20 20 2 7 20 20", "note so far")
    assert wounds(game, "Ann") == [15]
    game.do("void 2 move 1")
    assert (wounds(game, "Ann"), game.campaign.table.here.up) == ([7], "Bob")
    game.do("amend 3 move 2 rolls 2 4")
    assert wounds(game, "Ann") == [4]
    assert game.refused("void 4 move 1") == "That step has no move 1: it has 2"


def test_corrections_build_on_each_other_and_can_be_voided(game):
    game.do("damage Ann 1", "damage Ann 2", "damage Ann 4", "void 2", "damage Ann 8")
    game.do("amend 5 to damage Ann 16")
    assert wounds(game, "Ann") == [16 + 4 + 8]
    assert game.refused("void 5").startswith("That step no longer stands")
    game.do("damage Bob 1", "void 2")
    assert wounds(game, "Ann", "Bob") == [1 + 4 + 8, 1]


def test_a_reroll_stands_for_the_throws_before_it(game):
    game.do("damage Bob 1", "damage Ann 1d6 rolls 2", "reroll rolls 5", "void 3")
    assert wounds(game, "Ann", "Bob") == [5, 0]


def test_typing_in_an_editor_and_an_import_are_kept(game, tmp_path):
    (tmp_path / "tools.csv").write_text("name,price\nAwl,2\n")
    game.do("damage Ann 5", f'import "{tmp_path / "tools.csv"}"')
    for field in "notes", "description":
        game.run(f"set individual Ann {field} Brave", typing_id="one")
    game.do("void 3")
    ann = game.campaign.individuals["Ann"]
    assert (ann.wounds, ann.notes, ann.description) == (0, "Brave", "Brave")
    assert "Awl" in game.do("show store tools")


def test_a_step_from_before_a_hand_edit_of_its_file_is_refused_with_how_far_he_can_go(game):
    game.do("note first", f"Bob: fight Ann {HIT}")
    game.write("individuals/ann.toml", f"# mine\n{game.read('individuals/ann.toml')}")
    game.do("damage Orc 1", "damage Orc 2")
    refusal = game.refused("void 4")
    assert "edited by hand" in refusal
    assert refusal.endswith("You can go back 2 steps")


def test_a_blow_that_would_now_be_weaker_is_kept_unless_the_correction_changes_the_same_wounds(game):
    game.do("damage Ann 1", "damage Orc 3", f"Bob: fight Ann {HIT}")
    game.write("species/human.toml", game.read("species/human.toml").replace("damage = 8", "damage = 2"))
    assert "conflicts with step 3" in game.refused("void 3")
    game.do("void 2")
    assert wounds(game, "Ann", "Orc") == [1 + 8, 0]


def test_a_step_of_an_earlier_release_is_refused(tmp_path, request):
    shutil.unpack_archive(request.path.parents[2] / "campaigns" / "release-d478401" / "played.zip", tmp_path / "old")
    with Game(tmp_path / "old") as game:
        game.do("note one", "note two")
        assert game.refused("void 3").endswith("was stored by an earlier release. You can go back 2 steps")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("void 3", "There are only 2 steps"),
        ("void 501", "500"),
        ("amend 1 rolls 3", "throws no dice"),
        ("amend 2 rolls 21", "21 cannot fall on the d20"),
        ("amend 2 to undo", "undo cannot stand in"),
        ("amend 2 to fight Nobody", "Nobody"),
        ("amend 2", '"rolls" or "to" is missing'),
    ],
)
def test_refusals_name_the_cause(game, line, cause):
    game.do("fight", "note so far")
    assert cause in game.refused(line)


def test_the_players_hear_nothing_of_a_secret_step_corrected(game):
    game.do("hide Gnoll", "damage Gnoll 3", "damage Ann 2")
    before = view_for(game.campaign, game.steps(), "Ann").log
    game.do("amend 2 to damage Gnoll 1000")
    after = view_for(game.campaign, game.steps(), "Ann").log
    assert after == before


NOT_PLAYED_AGAIN = ("undo", "redo", "reroll", "void", "amend", "adventure")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("PHANTASIE_SEEDS", 3))))
def test_any_correction_keeps_its_promises(empty, seed, tmp_path, monkeypatch, few_fights):
    monkeypatch.chdir(tmp_path)
    game, chance, typed = furnished(empty), random.Random(seed), []
    while len(typed) < 20:
        try:
            line, before = chance.choice([plausible(chance, game), "next", "fight", "auto", "play"]), game.files()
            if line.split()[0] not in NOT_PLAYED_AGAIN and game.run(line).logged:
                typed.append(line)
                after = game.files()
                game.do("void 1")
                assert game.files() == before, line
                game.do("undo")
                assert game.files() == after, line
        except Refusal:
            continue
    files = game.files()
    for back, line in enumerate(reversed(typed), 1):
        if back % 3 == seed % 3:
            assert not game.run(f"amend {back} to {line}").logged, line
            game.do(f"void {back}", "undo")
            assert game.files() == files


@pytest.mark.slow
@pytest.mark.slow
def test_each_step_of_the_errand_can_be_voided_and_is_played_the_same_behind_a_correction(tmp_path):
    with open_market(tmp_path / "market", ERRAND) as game:
        game.do("set individual Cy notes Old")
        steps = 0
        for line in ERRAND:
            before = game.files()
            if line.split()[0] not in NOT_PLAYED_AGAIN and game.run(line).logged:
                after, steps = game.files(), steps + 1
                game.do("void 1")
                assert game.files() == before, line
                game.do("undo")
        game.do(f"amend {steps + 1} to set individual Cy notes New")
        assert game.campaign.individuals["Cy"].notes == "New"
        assert [path for path, data in game.files().items() if data != after[path]] == ["individuals/cy.toml"]


@pytest.mark.parametrize("seed", range(int(os.environ.get("PHANTASIE_SEEDS", 2))))
def test_no_run_of_corrections_puts_a_step_beyond_correction(empty, seed, tmp_path, monkeypatch, few_fights):
    monkeypatch.chdir(tmp_path)
    game, chance, corrected = furnished(empty), random.Random(seed), 0
    game.do(*["roll d6"] * 12)  # so that nothing reaches the furnishing
    for _ in range(150):
        which = f"{chance.randint(1, 12)}{chance.choice(['', '', ' move 1'])}"
        correction = chance.choice([f"void {which}", f"amend {which} rolls 2", f"amend {which} to fight"])
        try:
            outcome = game.run(chance.choice([plausible(chance, game), "next", "auto", "play", correction]))
            corrected += outcome.logged and outcome.verb in ("void", "amend")
        except Refusal as refusal:
            assert "beyond correction" not in str(refusal)
    assert corrected
    with Game(game.root, use_cache=False) as reopened:
        assert reopened.campaign == game.campaign


@pytest.mark.parametrize("setting", ["note no grid", "grid cave"])
def test_an_auto_taken_apart_does_what_it_did(starter, setting):
    starter.do("add Troll to enemies", "add Lich to enemies", setting)
    for _ in range(25):
        before = starter.campaign
        try:
            starter.do("play" if starter.campaign.table.here.up else "auto")
        except Refusal:
            break
        rerun = Rerun(starter, before, {}.get, 0)
        for part in as_single_commands(starter.steps(1)[0].replay):
            rerun.play_part(1, part)
        assert rerun.left_out == []
        assert rerun.campaign.individuals == starter.campaign.individuals
        assert set(rerun.campaign.table.here.seats) == set(starter.campaign.table.here.seats)
