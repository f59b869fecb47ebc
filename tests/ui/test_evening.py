import re

from phantasie_tui.ui.session import forecasts
from tests.support.land import table


def test_enter_attacks_nobody_in_the_village_and_one_key_talks_hires_and_dismisses(peace):
    assert "H deals with Hester Pardoe" in peace.type("E\n\n:enter withy\n")
    peace.press("\n")
    assert table(peace.game)["enemies"] == []
    assert "Pays 600 silver for the bell" in peace.type("Hhes\n\n")
    peace.press("<escape>Hcol\nhire\n\n")
    col = peace.who("Col Tapley")
    assert (col.hired, col.wage, col.share, "Col Tapley" in table(peace.game)["players"]) == (True, 6, 50, True)
    peace.press("Hcol\ndis\n")
    assert not peace.who("Col Tapley").hired
    peace.press("Hgran\nrob\n\n")
    assert peace.last_command == '"Tam": thief pick-pocket "Granny Ould"'
    assert "Potion of Healing" in peace.type("Hhes\ntrade\n")
    peace.press("<escape>Hhes\natt\n")
    assert table(peace.game)["enemies"] == ["Hester Pardoe"]


def test_enter_seats_the_wolves_and_not_their_prisoner(peace):
    peace.press(":enter pony\n\n")
    now = table(peace.game)
    assert (now["enemies"], "Wenna" in now["players"]) == (["Wolf 1", "Wolf 2"], False)


def test_the_shops_goods_come_first_at_its_prices_and_marked_lines_are_sold_together(peace):
    peace.game.do("enter withy", "attacker Aldric")
    peace.reload()
    assert "not stocked" not in peace.type("obuy\n")
    assert "4.8 silver" in peace.type("day")
    lines = len(peace.who("Aldric").inventory)
    peace.press("<escape>osell\n  \n")
    assert len(peace.who("Aldric").inventory) == lines - 2


def test_the_screen_says_that_the_party_is_on_the_road_and_g_goes_on_or_back(peace):
    peace.game.do("enter withy", "set area moor exits.south.time 2d", "set area moor wanderers")
    peace.reload()
    assert "On the road to Gorse Moor" in peace.type("gtravel\n\n\n")
    assert table(peace.game)["clock"] == 20 * 3600
    peace.press("gcamp\ngturn\n")
    assert (table(peace.game)["area"], table(peace.game)["journey"]) == ("Withy Bridge", None)


def test_forging_at_peace_starts_no_fight_until_the_monster_is_seated(peace):
    peace.press("N\nhuman\n\n\n")
    assert not peace.game.campaign.table.here.fighting
    peace.press("S")
    assert peace.game.campaign.table.here.fighting and "Human Warrior" in table(peace.game)["enemies"]


def test_the_last_fights_forecast_is_not_shown_for_the_next(seat, monkeypatch):
    monkeypatch.setattr(forecasts, "MOST_FIGHTS", 5)
    assert "players win" in seat.pause()
    assert "players win" in seat.type(" ")  # the same fight, so it stands until the next figure
    assert "players win" not in seat.type(":add red dragon to enemies\n")
    seat.press("z")
    assert "players win" in seat.pause()
    assert "players win" not in seat.type(":damage enemies 999\n:add red dragon to enemies\n")


def test_a_healing_spell_is_offered_to_the_worst_hurt_friend_first(seat):
    seat.press(":damage Aldric 10\n:damage Tam 20\n:damage goblin1 22\n:attacker Odo\n")
    seat.press("cheal\n\n")
    assert seat.last_command == '"Brother Odo": cast "Heal" on "Tam"'


def test_the_arrivals_page_begins_with_the_last_leg_of_a_long_way(peace):
    peace.game.do("set area moor wanderers", "enter moor", "enter withy")
    peace.reload()
    page = peace.type(":travel winch\n")
    assert "A great wooden drum" in page and "Open moor between" not in page
    assert "Open moor between" in peace.type("<end>")


def test_the_top_line_of_the_arrivals_page_names_a_sprung_trap(peace):
    peace.press(":go north hurried rolls 1\n")
    assert re.match(r"\w+( Odo)? springs Rotten Boards! Enter seats Nettle\.", peace.top)


def test_a_fight_that_the_party_ran_from_is_not_called_won(seat):
    seat.press(":damage goblin1 999\n:flee players\n")
    assert seat.top.startswith("The fight is over. E splits")


def test_the_timekeeper_does_not_count_down_a_dead_monsters_power(peace):
    peace.game.do("add Giant Leech to enemies", "leech: cast blood drain on Tam")
    peace.reload()
    assert "Blood Drain ready" in peace.text
    assert "Blood Drain ready" not in peace.type(":damage enemies 999\n")


def test_the_top_line_says_how_to_go_on_when_he_is_hemmed_in(seat):
    seat.game.do("grid open", "next", "place Mirelle at a1", "paint rock b1 to b2", "paint rock a2")
    seat.reload()
    assert seat.top.startswith("s skips the turn. Goblin")
    seat.press("s")
    assert seat.last_command.endswith("skip")
