"""Threads, their deadlines, and moments. The starter's clock stands at Day 1 09:14."""

import pytest

HOUR, DAY = 3600, 86400
START = 9 * HOUR + 14 * 60


@pytest.fixture
def game(starter):
    starter.do("remove enemies")
    return starter


def thread(game, name="Debt"):
    return next(each for each in game.data("threads")["threads"] if each["name"] == name)


def clock(game):
    return game.campaign.table.clock / 10


def experience(game):
    return [game.campaign.individuals[name].experience for name in ("Aldric", "Tam")]


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("day 3 23:59", 3 * DAY - 60),
        ("Day 3, 23:59", 3 * DAY - 60),
        ("until day 3", 2 * DAY),
        ("at 23:59", DAY - 60),
        ("9:14", DAY + START),
        ("dawn", DAY + 6 * HOUR),
        ("until dusk", 20 * HOUR),
        ("at noon", 12 * HOUR),
        ("midnight", DAY),
        ("day 2 at dusk", DAY + 20 * HOUR),
        ("day 1 midnight", DAY),
        ("in 1h 30m", START + 5400),
        ("4.5s", START + 4.5),
    ],
)
def test_threads_events_and_waits_read_a_moment_alike(game, words, seconds):
    game.do(f"thread Debt due {words} worth 5", f"event Raid at the ford {words}")
    assert thread(game) == {"name": "Debt", "state": "open", "due": seconds, "worth": 5}
    assert [t.ends / 10 for t in game.campaign.table.timers if t.name == "Raid at the ford"] == [seconds]
    game.do("undo", "undo", f"wait {words}")
    assert clock(game) == seconds


@pytest.mark.parametrize("start", ["thread Debt due", "event Raid at", "wait until"])
@pytest.mark.parametrize(
    ("words", "reason"),
    [("day 1 08:00", "in the past"), ("day 1", "in the past"), ("24:00", "00:00 to 23:59"), ("day 0", "from 1")],
)
def test_a_moment_that_cannot_come_is_refused(game, start, words, reason):
    assert reason in game.refused(f"{start} {words}")


@pytest.mark.parametrize("passing", ["wait 2h", "rest", "go south for 2h anyway"])
def test_the_clock_stops_once_for_a_deadline(game, passing):
    game.do("thread Debt due 1m")
    assert "A thread falls due: Debt (Day 1 09:15)." in game.do(passing)
    assert clock(game) == START + 60
    assert "falls due" not in game.do("wait 1h")
    assert "Debt: overdue" in game.do("threads")
    game.do("undo", "undo")
    assert "falls due" in game.do("wait 1h")


def test_a_fight_stops_for_a_deadline_and_then_goes_on(starter):
    starter.do("thread Debt due 0.1s")
    assert "falls due" in starter.do("next")
    assert not starter.campaign.table.here.up
    assert "falls due" not in starter.do("next")
    assert starter.campaign.table.here.up


@pytest.mark.parametrize(("due", "stops_at"), [("day 1 11:00", 11 * HOUR), ("1h", START + HOUR), ("day 1", START)])
def test_the_clock_follows_a_hand_edit(game, due, stops_at):
    game.do("thread Debt due 10m")
    game.write("journal/debt.toml", f'name = "Debt"\nstate = "open"\ndue = "{due}"\n')
    assert "falls due" in game.do("wait 3h")
    assert clock(game) == stops_at
    assert "falls due" not in game.do("wait 3h")


def test_an_entry_becomes_a_thread_and_keeps_the_terms_that_are_not_given(game):
    game.do("create journal Debt", "set journal Debt text Owed.", "thread debt due 1h worth 9", "thread Debt worth 7")
    assert thread(game) == {"name": "Debt", "state": "open", "due": START + HOUR, "worth": 7}
    game.do("thread Debt due never")
    assert (thread(game)["due"], thread(game)["worth"]) == (None, 7)
    assert "Owed." in game.do("page journal Debt")


def test_open_threads_are_listed_soonest_first_and_a_closed_one_stops_nothing(game):
    game.do("thread Late due 2h", "thread Soon due 1h", "thread Lost due 1m", "resolve lost failed")
    listed = game.do("threads")
    assert listed.index("Soon") < listed.index("Late") and "Lost" not in listed
    assert thread(game, "Lost")["state"] == "failed"
    assert "falls due" not in game.do("wait 10m")


def test_success_is_paid_once_and_failure_never(game):
    before = experience(game)
    game.do("thread Wenna worth 402", "resolve Wenna failed")
    assert experience(game) == before
    game.do("thread Wenna", "resolve Wenna")
    assert "done already" in game.refused("resolve Wenna")
    game.do("thread Wenna", "resolve Wenna", r'write "# Wenna\n- state: open"', "resolve Wenna")
    assert experience(game) == [each + 100 for each in before]
    assert not game.campaign.individuals["Wenna"].paid_for


def test_a_correction_follows_a_thread_through_a_rename(game):
    game.do("thread Debt worth 400")
    opened, before = game.head, experience(game)
    game.do("rename journal Debt to Loan", "resolve Loan", f"amend {opened} to thread Debt worth 40")
    assert experience(game) == [each + 10 for each in before]


def test_a_page_gives_the_terms_and_refuses_the_past(game):
    game.do(r'write "# Debt\nOwed.\n\n- Due: 3d\n- Worth: 50"', "wait 1h")
    assert thread(game) == {"name": "Debt", "state": "open", "due": START + 3 * DAY, "worth": 50}
    assert "- state: open\n- due: day 4 09:14\n- worth: 50" in game.do("page journal Debt")
    assert "in the past" in game.refused(r'write "# Debt\n- due: day 1 08:00"')
    assert "in the past" in game.refused("set journal Debt due day 1 08:00")


def test_an_adventures_length_counts_from_its_import(game, tmp_path):
    file = tmp_path / "loan.md"
    file.write_text("---\nphantasie: adventure\n---\n# Debt\nOwed.\n\n- State: open\n- Due: 3d\n\n## Bank\n> Cold.\n")
    game.do("wait 1h", f'import "{file}"', "wait 1h")
    assert thread(game)["due"] == START + HOUR + 3 * DAY


@pytest.mark.parametrize("target", ["out.md", "out", "out toml"])
def test_a_thread_is_exported_and_imported(game, empty, tmp_path, target):
    game.do("thread Debt due day 2 12:00 worth 50", "thread Lost", "resolve Lost failed")
    threads = ", ".join(f'journal "{each["name"]}"' for each in game.data("threads")["threads"])
    game.do(f"export {tmp_path / target} only {threads}")
    empty.do(f"import {tmp_path / target.split()[0]}")
    assert empty.data("threads") == game.data("threads")


def test_a_fight_that_plays_itself_stops_for_a_deadline(starter):
    starter.do("thread Debt due 0.1s")
    assert "falls due" in starter.do("auto")
    assert clock(starter) == START + 0.1
