from phantasie_tui.ui.actions import ACTIONS
from phantasie_tui.ui.config import Config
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
