"""The table when nobody is fighting, and an arrival."""

import pytest

from tests.support.game import Game
from tests.ui.seat import Seat


@pytest.fixture
def village(starter):
    starter.do("damage enemies 999", "finish", "enter withy")
    return Seat(starter)


def row_with(seat, words):
    return next(line for line in seat.lines[1:] if words in line)


def test_a_scene_has_the_place_its_people_and_its_exits_and_nothing_of_a_fight(village):
    assert "▎Eleven cottages and an inn" in village.text and "┆Referee's notes" in village.text
    assert "friendly" in row_with(village, "Hester Pardoe ")[:28] and "45/45" in row_with(village, "▸Aldric")
    assert "north Gorse Moor" in village.text and "Aldric acts" in village.text
    for unused in "ATTACKER", "DEFENDER", "Long Sword", "Timekeeper", "Enemies":
        assert unused not in village.text


def test_events_and_threads_come_soonest_first(village):
    village.press(':event Supper in 3h\n:thread "Pay Col" due 1h\n<escape>')
    left = "\n".join(line[:28] for line in village.lines[1:])
    assert left.index("Coming") < left.index("Pay Col") < left.index("Supper")


def test_a_thread_is_listed_once_and_stays_when_it_is_overdue(village):
    village.press(':thread "Pay Col" due 1h\n<escape>')
    assert sum("Pay Col" in line[:28] for line in village.lines[1:]) == 1
    village.press(":wait 2h\n<escape>")
    assert [line[:27].split()[-1] for line in village.lines[1:] if "│ Pay Col" in line[:28]] == ["due"]


def test_the_party_has_its_supplies_and_a_person_his_want(village):
    money = sum(member["purse"] for member in village.game.data("party")["members"])
    village.game.do('set individual hester want "a new bell"')
    village.reload()
    assert f"│ {money:g} silver" in village.text and "wants a new bell" in village.text
    assert "no light" not in village.text
    village.game.do("set area withy dark yes")
    village.reload()
    assert "no light" in village.text


def test_enter_talks_to_a_person_and_goes_through_an_exit(village):
    assert village.type("j").startswith("Enter talks to Hester Pardoe")
    village.press("\n")
    assert village.screen.is_modal and "Pays 600 silver for the bell" in village.text
    assert village.type("<escape>\t").startswith("Enter goes north to Gorse Moor")
    village.press("\n")
    assert any(step.verb == "go" for step in village.game.recent)


def test_enter_on_one_of_the_party_makes_him_the_one_who_acts(village):
    assert "Tam acts" in village.type("/tam\n") and "▸Tam" in village.text
    assert "Mirelle acts" in village.type("hjj\n")


def test_a_stray_enter_after_an_arrival_moves_nobody(village):
    village.press("/north\n<escape>")
    steps = len(village.game.recent)
    village.press("\n<escape>")
    assert [step.verb for step in village.game.recent[steps:] if step.verb == "go"] == []


def test_blades_bring_the_fight_screen_and_undo_brings_the_scene_back(village):
    assert "DEFENDER" in village.type("agoblin\n") and "Timekeeper" in village.text
    assert "Damage to Goblin" in village.type("d")
    assert "DEFENDER" not in village.type("<escape>z") and "Eleven cottages" in village.text
    assert village.lines == village.lines_afresh


def test_an_arrival_that_fits_opens_no_page_and_enter_seats_the_hostile(starter):
    starter.do("damage enemies 999", "finish")
    seat = Seat(starter, size=(120, 40))
    text = seat.type(":go north hurried rolls 1\n")
    assert not seat.screen.is_modal and text.count("A great wooden drum") == 1
    assert "springs Rotten Boards" in seat.top and "hostile" in row_with(seat, "│ Nettle  ")
    assert "Nettle" in seat.type("\n") and "DEFENDER" in seat.text


def test_an_arrivals_page_leads_with_what_needs_a_decision(peace):
    page = peace.type(":go north hurried rolls 1\n").partition("\n")[2]
    parts = ["Nettle (hostile)", "springs Rotten Boards", "Read aloud", "A great wooden drum", "Referee's notes"]
    assert sorted(parts, key=page.index) == parts


def test_the_rows_that_the_lists_do_not_need_go_to_the_log_and_a_death_moves_nothing(seat):
    assert "Timekeeper" in seat.lines[1 + 4 + 2]
    seat.game.do("add goblin x2 to enemies")
    seat.reload()
    assert "Timekeeper" in seat.lines[1 + 6 + 2]
    seat.press(":damage goblin1 999\n:damage goblin2 999\n")
    assert "Timekeeper" in seat.lines[1 + 6 + 2]


def test_an_empty_campaign_says_what_to_do_first(tmp_path):
    with Game.new(tmp_path / "new", "library") as game:
        seat = Seat(game)
        assert "To begin" in seat.text and "Write an adventure" in seat.text and "Party" not in seat.text
        assert "Add to the players" in seat.type("a")


def test_the_opening_fight_leads_to_the_introduction_until_it_is_begun(starter):
    seat = Seat(starter)
    assert "To begin, read out A Bell for Withy" in seat.text
    seat.press("<space>")
    assert "To begin" not in Seat(starter).text


def test_every_place_of_the_starter_is_shown_whole_on_arrival(starter):
    starter.do("damage enemies 999", "finish", "light torch")
    seat = Seat(starter)
    cut = []
    for area in starter.campaign.areas:
        seat.press(f":enter {area.name}\n<escape>")
        cut += [area.name] * ("Referee's notes" not in seat.text or "shows the rest" in seat.text)
    assert cut == []


def test_one_whose_record_has_gone_is_still_listed_by_his_name(village):
    village.game.write("individuals/col-tapley.toml", 'name = "Bert Vane"')
    village.reload()
    assert "Col Tapley" in row_with(village, "no record")[:28]
