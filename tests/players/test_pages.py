"""What a player can see besides the table: his items, the map, a shop, his handouts and who is there."""

from phantasie_tui.players.flow.pages import HANDOUTS, ITEMS, MAP, SHOP
from phantasie_tui.players.net import wire
from phantasie_tui.visibility.view_types import View
from tests.players.harness import view
from tests.players.keyboard import RIGHT, Keyboard
from tests.players.picture import as_lines, state_of
from tests.support.arena import write


def page(game, name, size=(80, 24), who="Ann"):
    return "\n".join(as_lines(state_of(game, who, page=name), size))


def test_a_page_with_nothing_in_it_does_not_show(starter):
    assert state_of(starter).pages == ["Table", "Area"]
    starter.do("say Hello")
    assert state_of(starter, "Tam").pages == ["Table", "Sheet", "Items", "Log", "Area"]


def test_his_items_have_their_figures_and_descriptions_but_not_their_magic(game):
    write(game, "magic-items", "XQcurse", referee_description="XQ", enchantment={"strikeroll": -1})
    blade = {"name": "Old Blade", "type": "1", "points": 30, "weight": 3, "value": 8642, "description": "Notched."}
    write(game, "individuals", "Ann", player=True, inventory=[blade | {"magic_item": "XQcurse"}])
    shown = page(game, ITEMS)
    assert "Old Blade  one-handed, damage 30, 3 lb" in shown
    assert "Notched." in shown
    assert not any(secret in wire.encode(view(game, "Ann")) for secret in (b"XQ", b"8642"))


def test_the_map_has_the_areas_visited_and_is_the_same_whatever_lies_beyond(game):
    east, down = {"direction": "east", "to": "Hall"}, {"direction": "down", "to": "Crypt"}
    north = {"direction": "north", "to": "XQtower"}
    for name, visited in ("Hall", True), ("Crypt", True), ("XQtower", False):
        write(game, "areas", name, visited=visited)
    write(game, "areas", "Yard", exits=[east, down, north])
    shown, chart = page(game, MAP), view(game).chart
    assert all(part in shown for part in ("[@Yard", "*]──[Hall", "* Yard: down to Crypt"))
    assert shown.split("\n")[1].strip("│ ") == "?"
    write(game, "areas", "XQtower", exits=[{"direction": "west", "to": "Crypt", "secret": True}])
    write(game, "areas", "Yard", exits=[{"direction": "south", "to": "Crypt", "secret": True}, east, down, north])
    assert view(game).chart == chart
    assert b"XQ" not in wire.encode(view(game, "Ann"))


def test_a_wide_map_starts_at_the_party_and_moves_sideways(game):
    names = ["Yard", *(f"Room {n}" for n in range(1, 10))]
    for name, beyond in zip(names, [*names[1:], ""], strict=True):
        write(game, "areas", name, visited=True, exits=[{"direction": "east", "to": beyond}] if beyond else [])
    ann = Keyboard(view(game, "Ann"), (45, 20))
    ann.state.show(MAP)
    assert "@Yard" in ann.press()
    assert "Room 9" not in ann.press()
    assert "Room 9" in ann.press(RIGHT * 20)


def test_a_shop_shows_what_it_asks_and_follows_a_change(game):
    write(game, "store", "Tools", items=[{"name": "Saw", "value": 10, "weight": 2}])
    for asks, price in (150, "15 silver"), (200, "20 silver"):
        write(game, "areas", "Yard", shop={"sells": ["Tools"], "asks": asks})
        assert page(game, SHOP, (45, 20)).split("\n")[1].strip("│ ").split() == ["Saw", "2", "lb", *price.split()]


def test_a_handout_is_announced_and_keeps_its_page(game):
    write(game, "journal", "Letter", text="Come at dusk.")
    ann = Keyboard(view(game, "Ann"))
    game.do("handout Letter")
    ann.state.take(view(game, "Ann"))
    assert "Handouts page: Letter" in ann.press()
    assert "Handouts*" in ann.press("x")
    assert "Come at dusk." in page(game, HANDOUTS)


def test_a_phone_has_the_room_its_exits_and_both_sides_even_in_a_crowd(starter):
    starter.do("add Rat x30 to enemies", "say Run!")
    shown = page(starter, "Table", (45, 20), "Tam")
    parts = "Goblin Guardroom", "Smoke hangs", "Exits: north, east (shut), south", "Aldric", "Goblin 1", "Run!"
    assert [part for part in parts if part not in shown] == []


def test_he_sees_who_comes_and_goes(evening):
    tam, aldric, _monitor = evening.peer("Tam"), evening.peer("Aldric"), evening.peer()
    evening.until(lambda: tam.messages(View)[-1].connected == ("Aldric", "Tam"))
    assert "Connected: Aldric, Tam" in Keyboard(tam.messages(View)[-1], (45, 20)).press("/who\r")
    aldric.socket.close()
    evening.until(lambda: tam.messages(View)[-1].connected == ("Tam",))


def test_out_of_a_fight_every_page_shows_what_came_of_his_move(starter):
    starter.do("remove goblins", "Tam: give dagger to Aldric")
    assert "From Tam to Aldric: Dagger." in page(starter, ITEMS, who="Tam").split("\n")[-3]
