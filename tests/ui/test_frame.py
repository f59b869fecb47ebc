"""What stands round every screen: the tab bar, the clock, help, and the looks."""

import re
from itertools import combinations
from typing import get_args

import pytest
from rich.color import ColorSystem

from phantasie_tui.ui import screens
from phantasie_tui.ui.keys.actions import ACTIONS, ScreenName
from phantasie_tui.ui.keys.first_keys import first_keys
from tests.ui.seat import Seat

PEACE = ":damage enemies 999\n"


def tabs(seat):
    return re.findall(r"(\S) ([A-Z][a-z]+)", seat.lines[-1])


def test_the_bar_names_what_a_table_uses_and_trade_only_while_it_is_open(seat):
    assert [label for _, label in tabs(seat)] == ["Table", "People", "Places", "Map", "Story", "Log", "Library", "Help"]
    seat.press("8")
    assert ("8", "Trade") in tabs(seat)


def test_each_part_of_the_library_is_reached_by_the_key_that_the_bar_names(seat):
    seat.press("3")
    parts = tabs(seat)[1:-1]
    assert [label for _, label in parts] == ["Species", "Spells", "Items", "Store", "Tables", "Roles"]
    for key, label in parts:
        seat.press(key)
        assert seat.screen.name == label.lower()


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize(("keys", "clock"), [("", "09:14:00.0"), ("Br", "09:14:00.0"), (PEACE, "09:14")])
def test_the_clock_is_shown_once_and_with_tenths_only_in_a_fight(starter, size, keys, clock):
    shown = Seat(starter, size=size).type(keys).replace("Guardroom, Day 1", "")  # the log's recap is no clock
    assert re.findall(r"Day 1 (\S+)", shown) == [clock]


@pytest.mark.parametrize("name", get_args(ScreenName))
@pytest.mark.parametrize("in_a_fight", [False, True])
def test_help_opens_with_about_a_dozen_keys_that_work_on_that_screen(name, in_a_fight):
    ids = [id for group in first_keys(name, in_a_fight).groups.values() for id in group]
    assert 9 <= len(set(ids)) == len(ids) <= 14
    assert {ACTIONS[id].scope for id in ids} <= {"everywhere", *screens.class_of(name).scopes}


def test_help_fits_one_screen_everywhere(seat):
    for keys in *"234567890ML", "3&", "6pcave\n", "1", "1Br":
        shown = seat.type(keys + "?")
        assert "Anywhere" in shown and "more below" not in shown and "…" not in shown, keys
        seat.press("<escape>")


def test_help_follows_the_state_and_has_the_rest_one_key_further(seat):
    assert "Strike the defender" in seat.type("?")
    assert "The attacker strikes one blow" in seat.type("?")
    shown = seat.type(f"<escape>{PEACE}?")
    assert "Go through an exit" in shown and "Strike the defender" not in shown


def test_help_shows_a_rebound_key(starter):
    assert "F5  Strike the defender" in Seat(starter, {"keys": {"fight": "f5"}}).type("?")


@pytest.mark.parametrize("theme", ["dark", "light", "ansi-dark"])
def test_sides_secrets_links_and_read_aloud_text_differ_in_sixteen_colours(starter, theme):
    style_of = Seat(starter, {"theme": theme}).screen.style_of
    styles = [style_of(look) for look in ("friend", "foe", "danger", "secret", "link", "aloud")]
    seen = [(each.color.downgrade(ColorSystem.STANDARD).number, bool(each.bold)) for each in styles]
    assert all(one != other for one, other in combinations(seen, 2))


def test_a_new_theme_reaches_this_screen_the_table_and_one_that_was_put_away(starter):
    seat = Seat(starter)
    seat.type("43<ctrl+p>switch theme\nnord\n")
    for key in "", "1", "4":
        seat.type(key)
        grounds = {part.style.bgcolor.name for strip in seat.screen._compositor.render_strips() for part in strip}
        assert grounds == {"#2e3440"}
    seat.type("<ctrl+p>switch theme\ntextual-dark\n3")
    assert {part.style.bgcolor.name for strip in seat.screen._compositor.render_strips() for part in strip} == {
        "#121212"
    }
