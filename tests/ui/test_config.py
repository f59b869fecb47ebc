import pytest
from textual.theme import BUILTIN_THEMES

from phantasie_tui.ui.keys.actions import ACTIONS
from phantasie_tui.ui.keys.config import Config
from tests.ui.seat import Seat


def test_the_usual_keys_do_not_clash_and_survive_ssh():
    assert Config().faults == []
    assert Config({"keys": {id: list(action.keys) for id, action in ACTIONS.items()}}).faults == []


def test_a_rebound_key_works_and_shows(starter):
    seat = Seat(starter, {"keys": {"parry": ["B", "F2"]}})
    assert "B Parry" in seat.text
    seat.type("p")
    assert not starter.recent
    seat.type("<f2>")
    assert seat.last_command == '"Aldric": parry'


def test_an_unknown_id_is_reported_with_the_nearest(starter):
    assert '"figth" is no action; the nearest is fight' in Seat(starter, {"keys": {"figth": "B"}}).top


def test_a_clash_is_reported_and_the_users_key_wins():
    config = Config({"keys": {"fight": "p"}})
    assert "both fight and parry" in config.faults[0]
    assert config.keymap.find("p", "table") == "fight"


def test_whatever_else_is_wrong_is_reported_and_left_out():
    config = Config({"theme": "plaid", "colour": 1, "keys": {"fight": "alt+f", "skip": 3}})
    assert len(config.faults) == 4
    assert config.keymap.find("f", "table") == "fight"
    assert len(Config({"keys": "vi"}).faults) == 1


def test_a_theme_in_capitals_and_a_key_with_a_combining_accent_are_read():
    config = Config({"theme": "Light", "keys": {"skip": "u\N{COMBINING DIAERESIS}"}})
    assert config.faults == []
    assert config.theme == "textual-light"
    assert config.keymap.find("\N{LATIN SMALL LETTER U WITH DIAERESIS}", "table") == "skip"


def test_two_keys_can_be_swapped_and_a_palette_action_given_one(starter):
    seat = Seat(starter, {"keys": {"parry": "f", "fight": "p", "problems": ",", "skip": "ctrl+z", "down": "J"}})
    seat.type("fp<ctrl+z>")
    assert [step.verb for step in starter.recent] == ["parry", "fight", "skip"]
    assert "Problems" in seat.type(",")
    assert "Help in" not in seat.type("<escape>?j")


@pytest.mark.slow
@pytest.mark.parametrize("theme", BUILTIN_THEMES)
def test_every_theme_of_textuals_can_be_set(starter, theme):
    seat = Seat(starter, {"theme": theme})
    assert (seat.session.config.faults, seat.app.theme) == ([], theme)
    assert "Batter Up!" in seat.text


def test_the_theme_action_offers_them_all_and_reaches_a_screen_that_was_open_before(seat):
    seat.type("21<ctrl+p>switch theme\n")
    assert {option.value for option in seat.screen.picker.choice.options} == set(BUILTIN_THEMES)
    seat.type("nord\n2")
    assert seat.screen.style_of("plain").bgcolor.name == BUILTIN_THEMES["nord"].background.lower()
