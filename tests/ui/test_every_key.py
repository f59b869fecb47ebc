"""Every action's key is pressed, on each screen that answers it in its own way. An action with no case fails.

The cases of a screen share one app. Each begins with the same campaign, and with the cursor where the last one left it.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, get_args

import pytest

from phantasie_tui.players.net.wire import Intent
from phantasie_tui.rules.model.records import Entry
from phantasie_tui.ui import screens
from phantasie_tui.ui.app.console import PhantasieApp
from phantasie_tui.ui.base.page_screen import PageScreen
from phantasie_tui.ui.keys.actions import ACTIONS, MOVES, ScreenName
from phantasie_tui.ui.keys.bindings import call_of
from tests.support.arena import life, on_the_floor, ready, timers, write
from tests.ui.seat import Seat


class Case(NamedTuple):
    action: str
    result: Callable[[Seat], object]  # false before the key, and true after it
    then: str = ""  # the answers to its questions
    first: str = ""  # keys that lead up to it
    given: str = ""  # commands that come before those, parted by semicolons


def shows(words):
    return lambda seat: words in seat.text


def on(screen):
    return lambda seat: seat.screen.name == screen


def ran(command):
    return lambda seat: seat.game.recent and seat.last_command.replace('"', "") == command


def has_life(name, points):
    return lambda seat: life(seat.game, name) == points


def carries(name, thing, count=1):
    return lambda seat: seat.carried(name).get(thing, 0) == count


def wields(name, weapon):
    return lambda seat: getattr(seat.body(name).weapon, "name", "") == weapon


def seated(name, side):
    return lambda seat: getattr(seat.game.campaign.seat(name), "side", None) == side


def party_in(area):
    return lambda seat: seat.game.campaign.area.name == area


def on_floor(thing, count):
    return lambda seat: on_the_floor(seat.game).get(thing, 0) == count


def stands(name, cell, facing=None):
    return lambda seat: (place := seat.game.campaign.seat(name)).at == cell and facing in (None, place.facing)


def at_entry(name):
    return lambda seat: getattr(seat.screen.entry, "name", "") == name


def at_record(name):
    return lambda seat: getattr(getattr(seat.screen, "record", None), "name", "") == name


def at_field(key):
    return lambda seat: (seat.screen.hop and seat.screen.hop.field.key) == key


def at_cell(x, y):
    return lambda seat: seat.screen.cursor == (x, y)


def at_area(name):
    return lambda seat: seat.top.startswith(f"{name}:")


def painted(*corner):
    """The rows of the Yard's grid begin like these."""
    return lambda seat: all(map(str.startswith, seat.game.campaign.areas["Yard"].grid.splitlines(), corner))


def wrote(file, words):
    return lambda seat: Path(file).exists() and words in Path(file).read_text()


def entries(seat):
    return {entry.name: entry for entry in seat.game.campaign.shelf(Entry)}


def names_a_missing_good(seat):
    write(seat.game, "species", "Troll", equipment=["Nonesuch"])


def proposes_to_flee(seat):
    async def arrive():
        seat.game.waiting_moves.receive("Ann", Intent("flee"))

    seat._await(arrive())
    seat.wait()


PEACE = "remove Orc, Gnoll"
FORGING = "\ngoblin\n\n\n\n\n"
HURT = "damage Orc 5"

EVERYWHERE = [
    Case("undo", has_life("Orc", 35), given=HURT),
    Case("redo", has_life("Orc", 30), given=HURT, first="z"),
    Case("anyway", carries("Bob", "Pike"), first=":Bob: buy Pike\n"),
    Case("command", has_life("Orc", 28), "damage Orc 7\n"),
    Case("palette", at_record("Venom"), "venom\n"),
    Case("help", shows("Strike the defender")),
    Case("import", lambda seat: "Imp" in seat.game.campaign.species, "species/imp.toml\n\n"),
    Case("problems", shows("Nonesuch"), first=names_a_missing_good),
    Case("theme", lambda seat: seat.app.theme == "nord", "nord\n"),
    Case("edit_page", lambda seat: seat.game.campaign.area.dark, "- dark<ctrl+s>", first="M"),
    Case("new_page", lambda seat: "Loft" in seat.game.campaign.areas, "place\nLoft\n<ctrl+s>"),
    Case("log", on("log")),
    Case("map", on("map")),
    Case("screen_table", on("table"), first="3"),
    Case("screen_people", on("people")),
    Case("screen_species", on("species")),
    Case("screen_spells", on("spells")),
    Case("screen_items", on("items")),
    Case("screen_areas", on("areas")),
    Case("screen_store", on("store")),
    Case("screen_trade", on("trade")),
    Case("screen_journal", on("journal")),
    Case("screen_tables", on("tables")),
    Case("screen_roles", on("roles")),
    Case("invite", shows("Who may come?")),
    Case("campaigns", shows("New from the starter")),
    Case("quit", lambda seat: seat.app.return_code == 0),
]

TABLE_CURSOR = [
    Case("down", at_entry("Gnoll")),
    Case("up", at_entry("Orc")),
    Case("page_down", at_entry("Gnoll")),
    Case("page_up", at_entry("Orc")),
    Case("last", at_entry("Gnoll")),
    Case("first", at_entry("Orc")),
    Case("left", at_entry("Ann")),
    Case("right", at_entry("Orc")),
    Case("next_pane", at_entry("Orc"), first="h"),
    Case("choose", ran("defender Gnoll"), first="j"),
    Case("filter", ran("defender Gnoll"), "gn\n"),
    Case("back", lambda seat: on("table")(seat) and "does nothing" not in seat.text, first="%"),
]

FIGHTING = [
    Case("next", lambda seat: seat.game.campaign.table.here.up == "Ann"),
    Case("fight", ran("Ann: fight")),
    Case("sneak", ran("Ann: sneak")),
    Case("reroll", ran("reroll"), first="f"),
    Case("parry", lambda seat: seat.game.campaign.seat("Ann").parrying),
    Case("skip", lambda seat: ready(seat.game, "Ann") == 5),
    Case("cast", lambda seat: timers(seat.game) == [("Bless", ["Bob"])], "bless\nbob\n", given="attacker Bob"),
    Case("use", has_life("Ann", 25), "\n\n", given="damage Ann 20;set individual Ann inventory.new Potion"),
    Case("thieves", ran("Ann: thief hide"), "hide\n"),
    Case("manoeuvres", ran("Ann: trip"), "t"),
    Case("swap", ran("attacker Orc")),
    Case("play", ran("Orc: play"), first=" ", given="Ann: skip;Bob: skip"),
    Case("auto", lambda seat: ready(seat.game, "Gnoll") > 3, given="Ann: skip;Bob: skip"),
    Case("equip", wields("Ann", "Pike"), "pike\n", given="set individual Ann inventory.new Pike"),
    Case("tallies", shows("Swing Hit"), first="f"),
    Case("forecast", shows("fights")),
    Case("finish", lambda seat: seat.who("Bob").experience == 50, "\n\n",
         given="set individual Orc basic_value 100;damage Orc 99"),
    Case("turn_down", shows("Fight: Ann"), "No way out\n", first=proposes_to_flee, given="next"),
    Case("autopilot", lambda seat: seat.session.moves and seat.session.moves.autopilot_is_on),
]  # fmt: skip

# The cursor is put on Gnoll, who is neither the attacker nor the defender.
RULING = [
    Case("damage", has_life("Gnoll", 30), "5\n", first="lj"),
    Case("heal", has_life("Gnoll", 29), "3\n", given="damage Gnoll 9"),
    Case("rulings", lambda seat: seat.who("Gnoll").hidden, "hide\n"),
    Case("modifier", lambda seat: timers(seat.game) == [("Prone", ["Gnoll"])], "prone\n\n\n", first="<end>"),
    Case("sheet", lambda seat: isinstance(seat.screen, PageScreen) and "Gnoll" in "".join(seat.lines[1:4])),
    Case("remove", seated("Gnoll", None)),
    Case("add", seated("Goblin 2", "enemies"), "goblin x2\n"),
    Case("event", lambda seat: timers(seat.game) == [("Bell", [])], "Bell\n10m\n"),
    Case("forge", lambda seat: len(seat.game.campaign.table.here.seats) == 5, FORGING),
    Case("note", lambda seat: "Notes" in entries(seat) and "Rain" in entries(seat)["Notes"].text, "Rain\n"),
    Case("say", shows("Hush"), "Hush\n"),
    Case("draw", shows("A crow calls"), "\n"),
]

EXPLORING = [
    Case("look", shows("It is deep")),
    Case("reveal_floor", lambda seat: all(item.shown for item in seat.game.campaign.area.items)),
    Case("goods", on_floor("Battle Axe", 1), "drop\naxe\n"),
    Case("doors", lambda seat: seat.game.campaign.area.exits[1].door == "open", "\n"),
    Case("seat", seated("Hermit", "enemies")),
    Case("stranger", lambda seat: any(who.want for who in seat.game.campaign.individuals)),
    Case("party", lambda seat: seat.game.campaign.table.absent == ("Bob",), "abob\n"),
    Case("people_here", seated("Hermit", "players"), "join\n"),
    Case("wait", lambda seat: seat.game.campaign.table.clock == 1200, "2m\n", given=PEACE),
    Case("go", party_in("Tower"), "n\n", given=PEACE),
    Case("switch", ran("switch"), given=f"{PEACE};go n with Bob"),
    Case("grid", lambda seat: on("grid")(seat) and seat.game.campaign.area.grid, "r"),
]

GRID = [
    Case("next_pane", at_cell(15, 4), first="/g5\n"),
    Case("filter", at_cell(9, 9), "j10\n"),
    Case("up", at_cell(9, 8)),
    Case("down", at_cell(9, 9)),
    Case("left", at_cell(8, 9)),
    Case("right", at_cell(9, 9)),
    Case("page_up", at_cell(9, 1)),
    Case("page_down", at_cell(9, 9)),
    Case("first", at_cell(1, 9)),
    Case("last", at_cell(9, 9)),
    Case("back", at_cell(6, 4)),
    Case("choose", stands("Ann", "d5"), first="/d5\n"),
    Case("walk", stands("Ann", "c3", "n"), "/c3\n\n"),
    Case("walk_facing", stands("Ann", "c3", "e"), "/c3\n\n"),
    Case("walk_away", ran("Ann: walk away")),
    Case("face", stands("Ann", "c5", "s"), "/c9\n\n"),
    Case("put", stands("Bob", "k9"), "/k9\n\n", first="/b5\n"),
    Case("take_up", lambda seat: not seat.game.campaign.area.grid),
    Case("grid", on("table")),
]

PAINTER = [
    Case("first", at_cell(0, 0), first="<pageup><pageup>l"),
    Case("last", at_cell(19, 0)),
    Case("left", at_cell(18, 0)),
    Case("page_down", at_cell(18, 8)),
    Case("up", at_cell(18, 7)),
    Case("page_up", at_cell(18, 0)),
    Case("down", at_cell(0, 1), first="<home>"),
    Case("right", at_cell(1, 1)),
    Case("brush", painted("###", "#~."), "rough\n "),
    Case("paint", painted("###", "#~.")),
    Case("choose", painted("###", "#~.")),
    Case("paint_line", painted("#####", "#~...", "#.~..", "#..~."), "lljj hhkk"),
    Case("paint_box", painted("#####", "#~~~.", "#~.~.", "#~~~."), "lljj hhkk"),
    Case("paint_filled", painted("#####", "#~~~.", "#~~~.", "#~~~."), "lljj hhkk"),
    Case("put_here", lambda seat: seat.game.campaign.area.items[0].at == "b2", "dart\n"),
    Case("lift", lambda seat: not seat.game.campaign.area.items[0].at, first="pdart\n"),
    Case("next_pane", lambda seat: seat.screen.brush == "~", first="bfloor\n"),
    Case("filter", painted("###", "#/.")),  # its key is a mirror's symbol
    Case("lay_grid", lambda seat: len(seat.game.campaign.area.grid.split()) == 9, "room 9x9\n!"),
    Case("back", at_record("Yard")),
]

EDITOR = [
    Case("last", at_record("Zap")),
    Case("up", at_record("Venom")),
    Case("page_up", at_record("Bless")),
    Case("down", at_record("Charm")),
    Case("first", at_record("Bless")),
    Case("page_down", at_record("Zap")),
    Case("filter", at_record("Fly"), "fly\n"),
    Case("copy", lambda seat: seat.game.campaign.spells.get("Soar") and at_record("Soar")(seat), "Soar\n"),
    Case("rename", lambda seat: "Soar" in seat.who("Bob").spells, "Soar\n", first="/fly\n<escape>"),
    Case("new", lambda seat: "Knock" in seat.game.campaign.spells, "Knock\n<escape>"),
    Case("delete", lambda seat: "Knock" not in seat.game.campaign.spells, first="nKnock\n<escape>"),
    Case("right", lambda seat: seat.screen.hop, first="<home>"),
    Case("left", at_field(None)),
    Case("next_pane", lambda seat: seat.screen.hop),
    Case("edit_text", lambda seat: "Boon" in seat.game.campaign.spells, "Boon\n", first="<home>"),
    Case("back", at_field(None), first="<home>l"),
    Case("choose", lambda seat: seat.screen.hop),
    Case("roles", on("roles")),
]

PEOPLE = [
    Case("train", lambda seat: seat.who("Bob").levels.magic == 3, "magic\n", first="j", given="award Bob 9999"),
    Case("roll_ratios", ran("roll-ratios Bob")),
    Case("shop", carries("Bob", "Pike"), "pike\n\n", given="pay Bob 30"),
    Case("wear", wields("Bob", "Pike"), "pike\n", given="set individual Bob inventory.new Pike"),
    Case("add_line", carries("Bob", "Pike"), "inv\npike\n<escape>"),
    Case("show_sheet", lambda seat: isinstance(seat.screen, PageScreen) and "Bob" in "".join(seat.lines[1:4])),
    Case("seat_him", seated("Bob", "players"), given="remove Bob"),
    Case("forge_record", lambda seat: "Goblin" in (who.species for who in seat.game.campaign.individuals), FORGING),
    Case("new", lambda seat: "Cy" in seat.game.campaign.individuals, "Cy\nhuman\nsome\n"),
]

STORE = [
    Case("shopper", shows("Bob: purse"), "bob\n"),
    Case("buy", carries("Bob", "Pike"), "pike\n\n", given="pay Bob 30"),
    Case("sell", carries("Bob", "Pike", 0), "\n\n", given="set individual Bob inventory.new Pike"),
]

AREAS = [
    Case("reset", on_floor("Dart", 3), first="<end>", given=f"{PEACE};Ann: take all Dart"),
    Case("choose", at_field("name"), first="/yard\n"),
    Case("painter", lambda seat: on("painter")(seat) and seat.screen.area.name == "Pond", first="/pond\n"),
    Case("new_person", lambda seat: seat.game.campaign.areas["Pond"].individuals == ("Maud",), "Maud\n\n", "/pond\n"),
    Case("enter", party_in("Tower"), first="/tower\n", given=PEACE),
]

JOURNAL = [
    Case("down", at_record("Map")),
    Case("last", at_record("Song")),
    Case("up", at_record("Map")),
    Case("page_up", at_record("Letter")),
    Case("page_down", at_record("Song")),
    Case("first", at_record("Letter")),
    Case("choose", lambda seat: entries(seat)["Letter"].text == "Dear Ann", " Ann<escape>"),
    Case("right", lambda seat: entries(seat)["Letter"].text == "Dear Bob", " Bob<escape>"),
    Case("next_pane", lambda seat: "Letter: in the journal" in seat.text),
    Case("edit_text", lambda seat: entries(seat)["Letter"].text.endswith("(edited outside)")),
    Case("hand_out", lambda seat: entries(seat)["Letter"].handed, "\n"),
    Case("export_log", wrote("journal.md", "Orc"), "journal.md\n", given=HURT),
    Case("left", shows("Left does nothing")),
    Case("delete", lambda seat: "Letter" not in entries(seat)),
    Case("thread", ran("thread Debt due day 9 worth 8"), "Debt\nday 9\n8\n"),
    Case("resolve", ran("resolve Debt failed"), "fail\n", "<home>", "thread Debt"),
    Case("previously", shows("Read this aloud"), given="wait 1h;damage Orc 500;adjourn"),
    Case("adjourn", at_record("Evening 1"), given="thread Loan"),
    Case("back", on("table")),
    Case("add_line", shows("Add line does nothing")),
]

# The Yard's floor, in the right pane, has 20 silver, 3 darts, a shut chest and an anvil. The key a takes a whole line.
TRADE = [
    Case("right", lambda seat: seat.who("Ann").money == 20, "a"),
    Case("down", carries("Ann", "Dart", 3), "a"),
    Case("last", carries("Ann", "Anvil"), "a"),
    Case("up", carries("Ann", "Chest"), "a", first="<end>"),
    Case("first", lambda seat: seat.who("Ann").money == 20, "a"),
    Case("page_down", carries("Ann", "Anvil"), "a"),
    Case("page_up", lambda seat: seat.who("Ann").money == 20, "a"),
    Case("filter", carries("Ann", "Dart", 3), "dart\na"),
    Case("choose", carries("Ann", "Dart", 1)),
    Case("move_some", carries("Ann", "Dart", 2), "2\n"),
    Case("move_all", carries("Ann", "Dart", 3)),
    Case("open", shows("Esc Out"), first="j"),
    Case("back", lambda seat: "Esc Out" not in seat.text and on("trade")(seat), first="/chest\no"),
    Case("left", on_floor("Battle Axe", 1), "<end>a"),
    Case("next_pane", carries("Ann", "Anvil"), "<end>a"),
    Case("place", carries("Ann", "Jazeraint"), "orc\nja"),
    Case("move_everything", lambda seat: seat.carried("Orc").keys() == {"Jazeraint", "Battle Axe"}, first="h"),
]

MAP = [
    Case("up", at_area("Tower")),
    Case("down", at_area("Yard")),
    Case("right", at_area("Cellar")),
    Case("left", at_area("Yard")),
    Case("page_down", at_area("Pond")),
    Case("page_up", at_area("Tower")),
    Case("first", at_area("Yard")),
    Case("filter", at_area("Pond"), "pond\n"),
    Case("last", at_area("Yard")),
    Case("next_pane", shows("Next pane does nothing")),
    Case("dig", lambda seat: seat.screen.area.name == "Well" and "(Well " in seat.text, "west: Well\n"),
    Case("playtest", shows("runs from Yard"), given=PEACE),
    Case("edit_area", at_record("Tower"), first="k"),
    Case("stock", shows("Stock with creatures")),
    Case("jump", lambda seat: party_in("Pond")(seat) and not seat.game.campaign.table.clock, first="j", given=PEACE),
    Case("choose", lambda seat: party_in("Pond")(seat) and seat.game.campaign.table.clock, first="j", given=PEACE),
    Case("back", on("table")),
]

# Three steps have been made: Orc has lost 5, Gnoll 1d6 and Bob 2.
LOG = [
    Case("up", shows("step 2 of 3")),
    Case("down", shows("step 3 of 3")),
    Case("first", shows("step 1 of 3")),
    Case("last", shows("step 3 of 3")),
    Case("page_up", shows("step 1 of 3")),
    Case("page_down", shows("step 3 of 3")),
    Case("right", shows("Right does nothing")),
    Case("filter", lambda seat: "Gnoll" in seat.text and "Bob" not in seat.text, "gnoll"),
    Case("choose", lambda seat: "step 1 of 3" in seat.text and "Bob" in seat.text, first="/orc\n"),
    Case("export", wrote("log.md", "Gnoll"), "log.md\n"),
    Case("void", lambda seat: (life(seat.game, "Orc"), life(seat.game, "Bob")) == (35, 33), "\n", first="1L/orc\n\n"),
    Case("only_play", lambda seat: "Log, without preparation" in seat.text),
    Case("amend_dice", has_life("Gnoll", 34), "1\n\n", first="1L/gnoll\n\n"),
    Case("amend", has_life("Orc", 26), "<ctrl+u>damage Orc 9\n\n", first="1L/orc\n\n"),
    Case("back", on("table")),
    Case("go_back", lambda seat: (life(seat.game, "Orc"), life(seat.game, "Bob")) == (30, 35), first="<home>"),
]

# The Yard's description has 60 numbered lines.
PAGE = [
    Case("down", lambda seat: "Line 01" not in seat.text, "jjj"),
    Case("up", shows("Line 01"), "kkk"),
    Case("page_down", lambda seat: "Line 30" in seat.text and "Line 60" not in seat.text),
    Case("page_up", shows("Line 01")),
    Case("last", shows("Line 60")),
    Case("first", shows("Line 01")),
]


def lay_a_grid(game):
    """Ann is up at c5, with Bob behind her. Orc is at g5 and Gnoll at p5."""
    write(
        game, "areas", "Yard", items=[{"name": "Dart"}], grid="\n".join(["#" * 20, *[f"#{'.' * 18}#"] * 10, "#" * 20])
    )
    game.do("place Ann at s2", "place Bob at s3", "place Orc at s4", "place Gnoll at s5")
    game.do("place Ann at c5", "place Bob at b5", "place Orc at g5", "place Gnoll at p5", "Ann: face e", "next")


def make_three_steps(game):
    game.do(HURT, "damage Gnoll 1d6", "damage Bob 2")


def describe_at_length(game):
    write(game, "areas", "Yard", description="\n".join(f"Line {n:02}" for n in range(1, 61)))


class Tour(NamedTuple):
    screen: ScreenName | None  # None is a page
    way_in: str
    cases: list[Case]
    prepare: Callable = lambda game: None


TOURS = {
    "everywhere": Tour("table", "1", EVERYWHERE),
    "table-cursor": Tour("table", "1", TABLE_CURSOR),
    "fighting": Tour("table", "1", FIGHTING),
    "ruling": Tour("table", "1", RULING),
    "exploring": Tour("table", "1", EXPLORING),
    "grid": Tour("grid", "1B", GRID, lay_a_grid),
    "painter": Tour("painter", "6<end>p", PAINTER, lay_a_grid),
    "editor": Tour("spells", "4", EDITOR),
    "people": Tour("people", "2", PEOPLE),
    "store": Tour("store", "7", STORE),
    "areas": Tour("areas", "6", AREAS),
    "tables": Tour("tables", "0", [Case("try_table", ran("draw Omens"))]),
    "journal": Tour("journal", "9", JOURNAL),
    "trade": Tour("trade", "8", TRADE),
    "map": Tour("map", "M", MAP),
    "log": Tour("log", "L", LOG, make_three_steps),
    "page": Tour(None, "v", PAGE, describe_at_length),
}


@pytest.fixture
def world(game, tmp_path, monkeypatch):
    """The arena, with somewhere to go, someone to meet and something to read."""
    for name in "Tower", "Cellar", "Pond":
        write(game, "areas", name)
    exits = [{"direction": "n", "to": "Tower"}, {"direction": "e", "to": "Cellar", "door": "shut"}]
    exits.append({"direction": "s", "to": "Pond"})
    items = [{"name": "Dart", "count": 3}, {"name": "Chest", "lid": "shut"}, {"name": "Anvil"}]
    write(game, "individuals", "Hermit", species="Human")
    write(
        game,
        "areas",
        "Yard",
        notes="Mind the well\n\nIt is deep",
        individuals=["Hermit"],
        exits=exits,
        items=items,
        money=20,
    )
    write(game, "tables", "Omens", rows=[{"text": "A crow calls"}])
    for name in "Letter", "Map", "Song":
        write(game, "journal", name, text="Dear")
    monkeypatch.chdir(tmp_path)
    Path("species").mkdir()
    Path("species/imp.toml").write_text('name = "Imp"\n')
    return game


def steps_made(game):
    return game.recent[-1].number if game.recent else 0


def key_for(seat, action):
    """Return the typing that runs an action, having seen that its other keys do the same."""
    keys = ACTIONS[action].keys
    assert len({(active := seat.screen.binding_for(key)) and active.binding.id for key in keys}) <= 1, action
    if not keys:
        return f"<ctrl+p>{ACTIONS[action].label}\n"
    return keys[0] if len(keys[0]) == 1 else f"<{keys[0]}>"


@pytest.mark.parametrize("tour", TOURS.values(), ids=TOURS)
def test_each_key_does_what_it_is_for(world, tour):
    tour.prepare(world)
    seat, start = Seat(world), steps_made(world)
    seat.press(tour.way_in)
    for case in tour.cases:
        if tour.screen and seat.screen.is_asking:
            seat.press("<escape>")
        if (made := steps_made(world) - start) > 0:
            world.do(f"undo {made}")
        if case.given:
            world.do(*case.given.split(";"))
        if tour.screen and seat.screen.name != tour.screen:
            seat.press(tour.way_in)
        if callable(case.first):
            case.first(seat)
        elif case.first:
            seat.press(case.first)
        assert not case.result(seat), f"{case.action} has nothing left to do:\n{seat.text}"
        for typing in (key_for(seat, case.action) + case.then).splitlines(keepends=True):  # a preview is waited for
            seat.press(typing)
        assert case.result(seat), f"{case.action}:\n{seat.text}"


def answerer(screen, action):
    """Return the class whose method answers an action on a screen, with the action."""
    method = "action_" + call_of(action).partition("(")[0]
    return next((base for base in screen.__mro__ if method in vars(base)), PhantasieApp).__name__, action


def test_every_action_has_a_case_wherever_it_is_answered_differently():
    wanted = {answerer(PageScreen, move) for move in MOVES}
    for screen in map(screens.class_of, get_args(ScreenName)):
        scopes = ("everywhere", *screen.scopes)
        wanted |= {answerer(screen, action.id) for action in ACTIONS.values() if action.scope in scopes}
    pressed = {
        answerer(screens.class_of(tour.screen) if tour.screen else PageScreen, case.action)
        for tour in TOURS.values()
        for case in tour.cases
    }
    assert sorted(wanted - pressed) == []
