from tests.ui.seat import Seat


def test_each_manoeuvre_is_two_keys_and_shows_its_odds(seat):
    need = seat.game.data("odds")["need"]
    strengths = [seat.body(name).real["strength"] for name in ("Aldric", "Goblin 1")]
    chance = need / 20 * round(100 * strengths[0] / sum(strengths))
    seat.type("X")
    assert f"Aldric holds Goblin 1 {chance:.0f}% of the time." in seat.top
    seat.type("t")
    assert seat.last_command == '"Aldric": trip'
    seat.type("Xy")
    assert seat.who("Goblin 1").surrendered


def test_m_offers_the_conditions_first_and_the_list_shows_them(seat):
    assert "prone" in seat.type("mpro\n\n30s\n")
    assert seat.last_command == 'condition "Prone" on "Goblin 1" for 30s'


def test_a_spell_that_opens_locks_is_aimed_at_one(seat):
    seat.game.do("create spell Knock", "set spell Knock opens 20", "set individual Mirelle spells Knock")
    seat.type(" c\n\n")
    assert seat.game.data("exits")["exits"][1]["door"] == "shut"


def test_your_own_binding_wins_over_a_usual_key_and_the_clash_is_told(starter):
    seat = Seat(starter, {"keys": {"fight": "X"}})
    assert '"X" is the key of both fight and manoeuvres' in seat.text
    seat.type("X")
    assert seat.last_command == '"Aldric": fight'
    assert "config.toml" not in Seat(starter, {"keys": {"fight": "X", "manoeuvres": []}}).text


def test_the_menu_snatches_from_a_foe_who_has_loose_goods(game):
    game.do("set individual Orc money 5")
    seat = Seat(game)
    assert "Rob (snatch)" in seat.type("X")
    seat.type("r")
    assert game.recent[-1].verb == "snatch"
