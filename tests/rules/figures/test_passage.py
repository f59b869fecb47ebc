from phantasie_tui.visibility.view import view_for
from tests.support.land import area, person, way


def hall(game, *more, **limits):
    area(game, "Hall", way("north", "Cave", **limits), *more)
    area(game, "Cave")
    game.do("enter Hall")
    person(game, "Ann", "players", player=True, height=48, inventory=[{"name": "Anvil", "weight": 30}])
    person(game, "Bob", "players", player=True, height=49, inventory=[{"name": "Rope"}])


def test_the_tall_are_named_and_the_short_get_through(empty):
    hall(empty, max_height=48)
    assert "Bob is 49 in tall, and the way north takes 48 at most" in empty.refused("go north")
    assert empty.data("go north with Ann")["area"] == "Cave"


def test_a_load_must_be_put_down_at_either_end_unless_the_referee_overrules(empty):
    hall(empty, max_load=29)
    assert "Ann has a load of 30 lb" in empty.refused("go north")
    empty.do("go north anyway")
    assert "the way south takes 29" in empty.refused("travel Hall")
    assert empty.do("Ann: drop Anvil") and empty.data("go south")["area"] == "Hall"


def test_one_item_serves_all_who_go(empty):
    hall(empty, needs="Rope")
    assert "needs Rope, and Ann has none" in empty.refused("go north with Ann")
    assert empty.data("go north")["area"] == "Cave"


def test_a_route_goes_round_a_way_that_bars_the_party(empty):
    area(empty, "Yard", way("north", "Cave", back="gate"))
    hall(empty, way("east", "Yard"), max_height=48)
    assert empty.data("route Cave")["areas"] == ["Yard", "Cave"]


def test_the_only_route_says_whom_it_bars(empty):
    hall(empty, max_height=48)
    assert "In Hall: Bob is 49 in tall" in empty.do("route Cave")


def test_nobody_flees_by_a_way_that_is_too_low(empty):
    hall(empty, max_height=48)
    person(empty, "Cob", "enemies")
    assert "no way out" in empty.refused("Bob: flee")
    empty.do("Ann: flee")
    assert empty.campaign.table.here.fled == ("Ann",)


def test_limits_are_on_the_page_and_in_the_players_view(empty):
    hall(empty, max_height=48, max_load=20, needs="Rope")
    assert "Cave, max height 48, max load 20, needs Rope" in empty.do("page area Hall")
    assert view_for(empty.campaign, [], "Ann").scene.exits == (
        "north (up to 48 in tall, load up to 20 lb, needs Rope)",
    )
