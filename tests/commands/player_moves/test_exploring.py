"""What a player can do outside a fight, and whom he sees there."""

import pytest

from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.visibility.view import view_for
from tests.support.arena import carried, on_the_floor, write
from tests.support.playing import Player, allow, proposed

DOOR = {"direction": "east", "to": "Vault", "door": "shut"}
SECRET_DOOR = {"direction": "north", "to": "Vault", "door": "shut", "secret": True}


def in_yard(game, bob=(), **area):
    game.do("remove Orc, Gnoll")
    write(game, "areas", "Vault")
    write(game, "areas", "Yard", **{"exits": [DOOR]} | area)
    write(game, "individuals", "Bob", species="Human", player=True, **dict(bob))
    return Player(game, "Bob")


def view(game):
    return view_for(game.campaign, game.steps(), "Bob")


def played_with(bob, die, *intent):
    """Have Bob throw this for a move that the referee allows, and return the last line of his log."""
    bob.game.do("set individual Bob own_dice yes")
    bob.send(*intent)
    allow(bob.game)
    bob.throw(die)
    return view(bob.game).log[-1].text


def things(player, verb):
    return {option.thing: option.note for option in player.offered(verb)}


@pytest.mark.parametrize("is_up", [False, True])
def test_the_party_moves_only_with_the_referees_leave(game, is_up):
    bob = in_yard(game, exits=[DOOR, SECRET_DOOR])
    game.do("trust Bob", *["Ann: skip 1m", "next"] * is_up)
    assert things(bob, "go") == {"east": "shut"}
    assert bob.refused("go", "north") == bob.refused("go", "west")
    bob.send("go", "e")
    assert (game.campaign.area.name, len(proposed(game))) == ("Yard", 1)
    allow(game)
    assert (game.campaign.area.name, set(game.campaign.seats)) == ("Vault", {"ann", "bob"})


def test_on_the_road_he_goes_on_or_back(game):
    bob = in_yard(game, exits=[{"direction": "east", "to": "Vault", "time": "2h"}])
    game.do("go east for 1h")
    assert (list(things(bob, "go")), bob.offered("search")) == (["on", "back"], [])
    bob.send("go", "on")
    allow(game)
    assert game.campaign.area.name == "Vault"


def test_he_opens_a_door_and_a_chest(game):
    bob = in_yard(game, items=[{"name": "Chest", "lid": "shut", "shown": True, "contents": [{"name": "Fig"}]}])
    for thing in "east", "chest":
        bob.send("open", thing)
        allow(game)
    assert (view(game).scene.exits, view(game).log[-1].text) == (("east",), "Bob opens Chest. Inside: Fig.")


@pytest.mark.parametrize(("verb", "words"), [("open", "open the door east"), ("go", "go east")])
def test_he_learns_of_a_lock_only_when_the_referee_lets_him_try(game, verb, words):
    bob = in_yard(game, exits=[DOOR | {"door": "locked"}])
    game.do("trust Bob")
    bob.send(verb, "east")
    assert bob.told == []
    with pytest.raises(Refusal, match="Bob is told that it is locked"):
        allow(game)
    assert (bob.told, proposed(game)) == ([f"You try to {words}, but it is locked."], [])


@pytest.mark.parametrize(("exits", "die"), [([DOOR], 10), ([DOOR], 90), ([DOOR, SECRET_DOOR], 90)])
def test_a_vain_search_reads_the_same_whatever_there_was(game, exits, die):
    assert played_with(in_yard(game, exits=exits), die, "search") == "Bob tries to find trap. Nothing is found."


def test_a_search_that_finds_does_not_say_that_it_failed(game):
    played_with(in_yard(game, exits=[SECRET_DOOR]), 10, "search")
    assert [line.text for line in view(game).log[-2:]] == ["Bob tries to find trap.", "Bob finds a secret door north."]


@pytest.mark.parametrize(
    ("door", "die", "told"),
    [
        ("shut", 10, "It fails."),
        ("shut", 90, "It fails."),
        ("locked", 90, "It fails."),
        ("locked", 10, "The lock gives."),
    ],
)
def test_a_lock_that_holds_is_like_no_lock(game, door, die, told):
    bob = in_yard(game, exits=[DOOR | {"door": door}])
    assert played_with(bob, die, "pick-lock", "east") == f"Bob tries to pick lock. {told}"


def test_he_hides_from_whoever_is_there_or_is_noticed(game):
    bob = in_yard(game, individuals=["Orc"])
    bob.send("hide")
    assert proposed(game) == ['"Bob": thief hide "Orc"']
    game.do("Bob: thief hide Orc rolls 1")
    assert view(game).log[-1].text == "Bob tries to hide, and is noticed."
    game.do("hide Orc")
    bob.send("hide")
    allow(game)
    assert (game.campaign.individuals["Bob"].hidden, bob.offered("hide")) == (True, [])


def test_he_sees_who_is_here_by_the_names_that_he_knows(game):
    write(game, "species", "Wolf", attitude="hostile")
    write(game, "individuals", "Duke", species="Human", alias="a beggar")
    write(game, "individuals", "Spy", species="Human", hidden=True)
    write(game, "individuals", "Guard 7", species="Human")
    bob = in_yard(game, individuals=["Spy", "Duke", "Wolf x2", "Guard 7", "Human x3"])
    assert view(game).scene.people == tuple(things(bob, "talk")) == ("Guard", "Human x3", "a beggar")
    assert bob.refused("talk", "Spy") == bob.refused("talk", "Duke") == bob.refused("talk", "Zed")
    bob.send("talk", "a beg")
    assert (allow(game).data["name"], bob.told) == ("Duke", ["You talk to a beggar: go ahead."])
    game.do("set area Yard dark yes")
    assert view(game).scene.people == ()


def test_he_sets_a_trap_and_takes_it_up(game):
    snare = {"name": "Snare", "traps": [{"name": "Snare", "state": "disarmed"}]}
    bob = in_yard(game, {"inventory": [snare, {"name": "Idol", "traps": [{"name": "Asp"}]}]}, traps=[{"name": "Net"}])
    assert (list(things(bob, "set-trap")), things(bob, "take-trap")) == (["Snare"], {})
    assert played_with(bob, 10, "set-trap") == "Bob sets Snare."
    bob.send("take-trap")
    allow(game)
    assert (carried(game, "Bob"), [trap.name for trap in game.campaign.area.traps]) == (
        {"Idol": 1, "Snare": 1},
        ["Net"],
    )


def test_he_snatches_in_a_fight_and_does_not_explore(game):
    ann = Player(game, "Ann")
    game.do("next")
    assert ann.refused("search") == "You cannot search during a fight"
    ann.send("snatch", "", "orc")
    assert proposed(game) == ['"Ann": snatch "Orc"']


def test_trusted_he_drops_and_sells_and_is_quoted_only_the_stores_worth(game):
    pack = [{"name": "Dart", "count": 5, "value": 2}, {"name": "Pike", "value": 900}, {"name": "Idol", "value": 70}]
    bob = in_yard(game, {"inventory": pack, "money": 10}, shop={"sells": ["Dart"], "pays": 50})
    game.do("trust Bob")
    assert things(bob, "sell") == {
        "Dart": "about 1 silver each",
        "Pike": "about 15 silver",
        "Idol": "for what is offered",
    }
    bob.send("sell", "dart", count=2)
    bob.send("drop", "dart")
    bob.send("drop", "money", count=3)
    bob.send("sell", "idol")
    assert (game.campaign.individuals["Bob"].money, on_the_floor(game)) == (10 + 2 - 3, {"Dart": 1})
    assert proposed(game) == ['"Bob": sell 1 "Idol"']


def test_he_sells_nothing_where_there_is_no_shop(game):
    assert in_yard(game, {"inventory": [{"name": "Dart"}]}).offered("sell") == []


def test_he_trains_and_learns_what_he_can_pay_for_and_has_heard_of(game):
    write(game, "spells", "Unmaking")
    write(game, "individuals", "Ann", species="Human", player=True, spells=["Zap", "Fireball"])
    bob = in_yard(game, {"levels": {"magic": 1}, "money": 5000, "experience": game.campaign.rules.level_cost})
    game.do("trust Bob")
    assert ("Zap" in things(bob, "learn"), {"Unmaking", "Fireball"} & set(things(bob, "learn"))) == (True, set())
    assert bob.refused("train", "magic").startswith("Level 2 of magic costs")
    bob.send("train", "thieving")
    bob.send("learn", "zap")
    allow(game)
    who = game.campaign.individuals["Bob"]
    assert (who.levels.thieving, who.experience, who.spells, bob.offered("train")) == (1, 0, ("Zap",), [])


def test_previously_is_the_last_evening_by_the_names_of_today(game):
    game.do("Ann: fight Orc", "damage Orc 999", "damage Gnoll 999", "adjourn")
    assert "Orc" in game.waiting_moves.previously()
    game.do("alias Orc as a brute")
    told = game.waiting_moves.previously()
    assert ("Orc" in told, told) == (False, game.data("previously")["text"])
