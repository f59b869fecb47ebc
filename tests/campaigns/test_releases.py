"""Both promises, held against what each release played, stored and printed.

A release's folder has a campaign as it made it (start.zip), the commands of a first evening with their JSON, the
campaign and its history after them (played.zip), its log, and a second evening. None of it ever changes.
"""

import hashlib
import json
import zipfile
from pathlib import Path

import pytest

from phantasie_tui.cli import main
from phantasie_tui.rules.bookkeeping.lists import living
from tests.support import fights
from tests.support.game import Game

FINGERPRINTS = {
    "release-d478401": "b4c9a22ac36e7327",
    "release-7f37b6a": "283609d310c70229",
    "format-3": "170c667f996392d6",
}
# Lines whose frozen figures were wrong. Each forecast among them is held against real play instead.
_NO_FLIGHT = "the forecast left out flight, and these goblins flee at a quarter of their life force"
_COINS_NOT_SHARED = "an earlier `share` left out the coins in their purses"
CORRECTED = {
    ("release-d478401", "first-evening"): {4: _NO_FLIGHT, 110: _NO_FLIGHT, 131: _COINS_NOT_SHARED},
    ("release-d478401", "second-evening"): {2: _NO_FLIGHT, 38: _NO_FLIGHT},
    ("release-7f37b6a", "first-evening"): {62: _COINS_NOT_SHARED},
}
# Lines where `play` or `auto` has a better move than that release chose, and the move that it made, typed out.
# That keeps the dice in step, so every later line is still held to its frozen figures.
_SLEEP = "Mirelle would cast Sleep"
_BLESS = "Brother Odo would cast Bless"
_TEAMWORK = "goblins have the trait teamwork, and would strike at a friend's target"
_MACE = "he would pick up the mace that the fleeing goblin dropped"
OUTPLAYED = {
    ("release-d478401", "first-evening"): {
        8: (_SLEEP, 'cast "Frost Lance" on Goblin 1'),
        12: (_TEAMWORK, "fight Odo"),
        16: (_TEAMWORK, "fight Tam"),
        26: (_TEAMWORK, "fight Aldric", "next", "fight Odo", "next"),
        30: (_SLEEP, 'cast "Frost Lance" on Goblin 2'),
        32: (_TEAMWORK, "fight Tam"),
        38: (_TEAMWORK, "fight Aldric"),
        44: (_MACE, "fight Tam"),
        46: (_SLEEP, 'cast "Frost Lance" on Goblin 4'),
        48: (_MACE, "fight Goblin 4"),
        90: (_BLESS, "fight Nettle"),
        119: (_TEAMWORK, "fight Tam"),
        121: (_BLESS, "fight Pit Guard 3"),
        123: (_TEAMWORK, "fight Odo"),
    },
    ("release-d478401", "second-evening"): {
        4: (_TEAMWORK, "fight Brynna"),
        6: (_TEAMWORK, "fight Aldric"),
        10: (_SLEEP, 'cast "Frost Lance" on Snagtooth'),
        14: (_TEAMWORK, "fight Tam"),
        16: (_TEAMWORK, "fight Odo"),
        18: (_BLESS, "fight Pit Guard 3"),
        44: (_TEAMWORK, "fight Odo"),
    },
}


@pytest.fixture(params=FINGERPRINTS)
def release(request):
    return Path(__file__).parent / request.param


def unpacked(archive, tmp_path):
    with zipfile.ZipFile(archive) as packed:
        packed.extractall(tmp_path / archive.stem)
    return tmp_path / archive.stem


def lines_of(file):
    return [json.loads(line) for line in file.read_text().splitlines()]


def script_of(release, script):
    """Each line's number, its frozen JSON, and the commands that make the move that the release made."""
    outplayed = OUTPLAYED.get((release.name, script), {})
    lines = enumerate(lines_of(release / f"{script}.jsonl"), 1)
    return [(n, line, outplayed[n][1:] if n in outplayed else (line["command"],)) for n, line in lines]


def assert_still_holds(then, now, at):
    """A later release may add keys, and may change no value."""
    if isinstance(then, dict):
        for key, part in then.items():
            assert_still_holds(part, now[key], f"{at} > {key}")
    elif isinstance(then, list):
        assert len(now) == len(then), at
        for n, part in enumerate(then):
            assert_still_holds(part, now[n], f"{at} > {n}")
    else:
        assert now == then, at


def do(root, commands, capsys):
    assert main(["do", str(root), "--json", *commands]) == 0, capsys.readouterr().out[-300:]
    return [json.loads(line)["data"] for line in capsys.readouterr().out.splitlines()]


def test_what_was_frozen_has_not_been_changed(release):
    data = b"".join(file.read_bytes() for file in sorted(release.iterdir()))
    assert hashlib.sha256(data).hexdigest()[:16] == FINGERPRINTS[release.name]


def test_the_played_campaign_opens_whole(release, tmp_path, capsys):
    assert main(["check", str(unpacked(release / "played.zip", tmp_path))]) == 0
    assert capsys.readouterr().out.startswith("No problems")


def test_its_log_reads_as_it_did(release, tmp_path, capsys):
    [log] = do(unpacked(release / "played.zip", tmp_path), ["log all"], capsys)
    assert_still_holds(lines_of(release / "log.jsonl"), log["steps"], "log")


def test_its_undo_goes_back_to_the_start_and_redo_comes_back(release, tmp_path):
    steps = len(lines_of(release / "log.jsonl"))
    with Game(unpacked(release / "played.zip", tmp_path)) as game:
        played = game.files()
        game.do("fight", "withdraw", "note Since the upgrade", "undo 3", f"undo {steps}")
        assert game.files() == Game(unpacked(release / "start.zip", tmp_path)).files()
        game.do(f"redo {steps}")
        assert game.files() == played


@pytest.mark.parametrize(("campaign", "script"), [("start", "first-evening"), ("played", "second-evening")])
def test_its_script_gives_the_same_figures(release, campaign, script, tmp_path, capsys, few_fights):
    # Every frozen forecast is among the corrected lines, whose keys a few fights give as well as many.
    then = script_of(release, script)
    root = unpacked(release / f"{campaign}.zip", tmp_path)
    now = iter(do(root, [command for *_, commands in then for command in commands], capsys))
    for n, line, commands in then:
        *_, data = (next(now) for _ in commands)
        if n in CORRECTED.get((release.name, script), ()):
            assert line["data"].keys() <= data.keys()
        else:
            assert_still_holds(line["data"], data, f"line {n}, {line['command']}")


@pytest.mark.parametrize(("campaign", "script"), [("start", "first-evening"), ("played", "second-evening")])
def test_each_outplayed_line_still_runs_and_makes_another_move(campaign, script, tmp_path):
    release = Path(__file__).parent / "release-d478401"
    with Game(unpacked(release / f"{campaign}.zip", tmp_path)) as game:
        for n, line, commands in script_of(release, script):
            if n in OUTPLAYED[release.name, script]:
                assert line["data"].keys() <= game.data(line["command"]).keys()
                chosen = game.files()
                game.do("undo", *commands)
                assert game.files() != chosen, f"line {n} needs no excuse"
            elif not line["command"].startswith(("simulate", "balance")):
                game.do(*commands)


@pytest.mark.parametrize(("campaign", "script"), [("start", "first-evening"), ("played", "second-evening")])
@pytest.mark.slow
def test_its_corrected_forecasts_agree_with_real_play(release, campaign, script, tmp_path):
    corrected = CORRECTED.get((release.name, script), {})
    with Game(unpacked(release / f"{campaign}.zip", tmp_path)) as game:
        for n, line, commands in script_of(release, script)[: max(corrected, default=0)]:
            *_, data = map(game.data, commands)
            if n in corrected and "count" in data:
                game.do("remove enemies", f"add {line['command'].split()[1]} x{data['count']} to enemies")
                wins = sum(bool(living(fights.played(game, game.campaign, seed), "players")) for seed in range(30))
                assert wins / 30 == pytest.approx(data["players_win"], abs=0.25)  # three standard errors
                game.do("undo 2")
            elif n in corrected and "players_win" in data:
                fights.assert_agreement(game, data, 50)


@pytest.fixture
def with_the_dead(tmp_path):
    """Bob dies. Then: pay Ann 1, go north (and his body walks along), pay 2, draw Strangers, pay 4, pay 8."""
    with Game(unpacked(Path(__file__).parent / "release-7f37b6a-dead-and-strangers.zip", tmp_path)) as game:
        yield game


def seated(game):
    return [seat.name for seat in game.campaign.table.here.seats]


def test_a_step_that_is_played_otherwise_today_is_kept_by_what_it_wrote_through_two_corrections(with_the_dead):
    played, place, seats = with_the_dead.files(), with_the_dead.campaign.area.name, seated(with_the_dead)
    with_the_dead.do("amend 6 to pay Ann 3", "void 5")
    assert with_the_dead.campaign.individuals["Ann"].money == 3 + 4 + 8
    assert (with_the_dead.campaign.area.name, seated(with_the_dead)) == (place, seats)
    assert "Bob" in seats
    with_the_dead.do("undo 2")
    assert with_the_dead.files() == played


def test_a_step_that_is_played_otherwise_today_can_itself_be_voided(with_the_dead):
    with_the_dead.do("void 5")
    assert (with_the_dead.campaign.area.name, with_the_dead.campaign.individuals["Ann"].money) == ("Village", 15)


def test_a_draw_from_strangers_and_the_steps_around_it_can_be_corrected_and_all_can_be_undone(with_the_dead):
    assert "Noll, a thatcher" in with_the_dead.do("amend 3 rolls 1")
    with_the_dead.do("undo", "void 3", "undo", "void 4")
    assert with_the_dead.campaign.individuals["Ann"].money == 1 + 4 + 8
    with_the_dead.do("undo 6")
    assert (with_the_dead.campaign.area.name, with_the_dead.campaign.individuals["Ann"].money) == ("Village", 1)
