"""Following links by keys."""

from tests.ui.seat import Seat


def reading(game, text):
    game.do("create journal Letter", f"set journal Letter text {text}")
    seat = Seat(game)
    seat.press(":about Letter\n")
    return seat


def test_tab_picks_a_link_enter_follows_it_and_going_back_finds_it_picked(starter):
    seat = reading(starter, "Ask Tam about [[Mirelle|the witch]].")
    assert "Ask Tam about the witch." in seat.text and "Tab Links" in seat.text
    seat.press("\t\t\n")
    assert seat.screen.page.subject == ("individual", "Mirelle")
    seat.press("<backspace>")
    assert seat.top.startswith("Enter opens Mirelle.")
    seat.press("<shift+tab>\n")
    assert seat.screen.page.subject == ("individual", "Tam")
    seat.press("<escape><escape>")
    assert not seat.screen.is_modal


def test_a_page_without_links_does_not_offer_them(starter):
    assert "Links" not in reading(starter, "Only rain.").text


def test_tab_brings_a_far_link_into_sight(starter):
    assert "Tam." in reading(starter, "Rain falls. " * 300 + "Ask Tam.").type("\t")


def test_a_link_to_nothing_offers_to_make_its_record(starter):
    seat = reading(starter, "Beware [[Lord Vane]].")
    seat.press("\t\nplace\n")
    assert seat.screen.record is starter.campaign.areas["Lord Vane"]


def test_the_newest_mention_is_on_the_first_screen_and_the_numbers_one_key_on(starter):
    starter.do("set individual Tam description " + "He is very tall. " * 200, "note Tam snores", "note Tam owes a goat")
    seat = Seat(starter)
    assert "Tam owes a goat" in seat.type(":about tam\n")
    seat.press("\n")
    assert seat.screen.record.name == "Tam"


def test_a_journal_entry_is_read_with_its_links(starter):
    starter.do("thread Debt due 1m", "set journal Debt text Owed to [[Mirelle|the witch]].")
    seat = Seat(starter)
    assert "Owed to the witch." in seat.type("9")
    seat.press("\t\t\n")
    assert seat.screen.page.subject == ("individual", "Mirelle")


def in_a_scene(game, notes):
    game.do("damage enemies 999", "finish", "create area Cell", f"set area Cell notes {notes}", "enter Cell")
    return Seat(game)


def test_right_picks_a_link_in_the_scene_and_enter_follows_it(starter):
    seat = in_a_scene(starter, "The Cell holds Tam and [[Mirelle|the witch]].")
    assert "Right picks a link" in seat.text
    seat.press("<right><right>")
    assert seat.top.startswith("Enter opens Mirelle.")
    seat.press("<right>\n")
    assert seat.screen.page.subject == ("individual", "Tam")
    seat.press("<escape><escape>\n")
    assert seat.screen.page.subject is None and "The Cell holds Tam" in seat.text


def test_a_picked_link_is_let_go_when_the_cursor_or_the_party_moves(starter):
    seat = in_a_scene(starter, "Ask Tam.")
    for keys in "<left><right>", ":enter withy\n<escape>:enter Cell\n<escape>":
        seat.press("<right>")
        assert seat.top.startswith("Enter opens Tam.")
        seat.press(keys + "\n")
        assert seat.screen.page.subject is None
        seat.press("<escape>")


def test_the_scene_offers_only_links_that_are_in_sight(starter):
    seat = in_a_scene(starter, "Rain falls. " * 300 + "Ask Tam.")
    assert "picks a link" not in seat.type("<right>") and "opens Tam" not in seat.top
