"""A player's line, slash commands and menu, given views that are made by hand."""

import random

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from phantasie_tui.drawing.glyphs import to_ascii
from phantasie_tui.players.flow.slash import COMMANDS
from phantasie_tui.players.net.wire import FROM_VIEWER, Face, HasRead, Intent, Message, Roll, Say, encode
from phantasie_tui.players.terminal.keys import KeyReader
from phantasie_tui.players.terminal.layout import screen
from phantasie_tui.visibility.offers import Asked, Choice, Option, Play
from phantasie_tui.visibility.view_types import Figure, Grid, Scene, Sheet, View, Whisper
from tests.players.keyboard import DOWN, ESC, LEFT, RIGHT, UP, Keyboard
from tests.players.picture import as_lines

WOLVES = "Wolf 1", "Wolf 2", "Wolf 3"
FIGHT = Option("fight", targets=1, among=WOLVES)
OPTIONS = (
    FIGHT,
    Option("cast", "Sleep", targets=2, among=WOLVES),
    Option("cast", "Lay on Hands", targets=1, among=("Ann", "Bob")),
    Option("cast", "Fireball", cell=True),
    Option("use", "Wand", "Spark", targets=1, among=WOLVES),
    Option("parry"),
    Option("walk", targets=1, among=WOLVES, cell=True),
    Option("trip", targets=1, among=WOLVES),
    Option("give", "Arrow", targets=1, among=("Bob",), count=12),
    Option("give", "10 ft Pole", targets=1, among=("Bob",)),
    Option("take", "Gem", targets=1, among=("Chest",), count=3),
)
VIEW = View(
    scene=Scene("Den", exits=("north",)),
    players=(Figure("Ann", "unhurt", (9, 9), up=True, you=True, at=(1, 1)), Figure("Bob", "unhurt", (9, 9), at=(1, 2))),
    enemies=tuple(Figure(name, "unhurt", at=(4, y)) for y, name in enumerate(WOLVES, 1)),
    up="Ann",
    sheet=Sheet("Ann", "", (), money="5 silver"),
    grid=Grid(("######", "#....#", "#. ..#", "#....#")),
    play=Play(up=True, fighting=True, options=OPTIONS),
)


@pytest.fixture
def ann():
    return Keyboard(VIEW)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("/fight wolf 2", Intent("fight", targets=("wolf 2",))),
        ("/CAST sleep on wolf1, wolf 3", Intent("cast", "sleep", ("wolf1", "wolf 3"))),
        ("/cast Lay on Hands on Bob", Intent("cast", "Lay on Hands", ("Bob",))),
        ("/cast fire at e2", Intent("cast", "fire", cell=(4, 1))),
        ("/cast fire at Wolf 1", Intent("cast", "fire", ("Wolf 1",))),
        ("/use wand for spark on wolf 1", Intent("use", "wand", ("wolf 1",), spell="spark")),
        ("/par", Intent("parry")),
        ("/walk to c2", Intent("walk", cell=(2, 1))),
        ("/walk to Bob", Intent("walk", targets=("Bob",))),
        ("/cast sleep on Ann, Bob to Old Inn", Intent("cast", "sleep", ("Ann", "Bob"), place="Old Inn")),
        ("/cast sleep to c3", Intent("cast", "sleep", cell=(2, 2), place="c3")),
        ("/grapple wolf 1", Intent("grapple", targets=("wolf 1",))),
        ("/give 3 arrows to Bob", Intent("give", "arrows", ("Bob",), count=3)),
        ("/give arrow x3 to Bob", Intent("give", "arrow", ("Bob",), count=3)),
        ("/give 10 ft pole to Bob", Intent("give", "10 ft pole", ("Bob",))),
        ("/give 4 silver to Bob", Intent("give", "money", ("Bob",), count=4)),
        ("/take gem from chest", Intent("take", "gem", ("chest",))),
        ("/buy torch x2", Intent("buy", "torch", count=2)),
        ("/cancel", Intent("cancel")),
        ("/say On me!", Say("On me!")),
        ("/roll 3d6 for the rope", Roll("3d6 for the rope")),
        (f"ac{LEFT}b\x1b[Hxy{LEFT * 9}\x1b[3~{RIGHT}-\x1b[F!{RIGHT}", Message("y-abc!")),
        ("\r\r", Intent("fight", targets=("Wolf 1",))),
        (f"/fight\r{DOWN * 9}{UP}", Intent("fight", targets=("Wolf 2",))),
        ("\rtrip\r3", Intent("trip", targets=("Wolf 3",))),
        (f"\r{DOWN}\r\r {DOWN} {DOWN} ", Intent("cast", "Sleep", ("Wolf 1", "Wolf 2"))),
        (f"\r\r{ESC}parry", Intent("parry")),
        (f"\rfireb\r{LEFT}{DOWN}", Intent("cast", "Fireball", cell=(3, 2))),
        ("/cast fireball\r\t", Intent("cast", "Fireball", cell=(4, 2))),
        ("\rwalk\r\rd4", Intent("walk", cell=(3, 3))),
        ("\rarrow\r\r13\r\x7f", Intent("give", "Arrow", ("Bob",), count=1)),
        ("/take\r\r", Intent("take", "Gem", ("Chest",), count=3)),
        ("\rsay\rHo", Say("Ho")),
        ("\x1b[200~\n\n\n\nHo\x1b[201~", Message("Ho")),
    ],
)
def test_what_he_types_or_picks_is_sent_as_one_typed_message(ann, keys, message):
    ann.press(keys + "\r")
    assert (ann.sent, ann.state.menu, ann.state.line.text) == ([message], [], "")


@pytest.mark.parametrize(
    ("where", "keys", "to"),
    [({"to_cell": True}, f"{DOWN}{DOWN}", {"cell": (1, 3)}), ({"places": ("Inn", "Mill")}, DOWN, {"place": "Mill"})],
)
def test_a_spell_that_moves_asks_whom_and_then_where(where, keys, to):
    hop = Option("cast", "Hop", targets=1, among=("Ann", "Bob"), **where)
    ann = Keyboard(replace(VIEW, play=Play(up=True, options=(hop,))))
    ann.press(f"/cast hop\r\r{keys}\r")
    assert ann.sent == [Intent("cast", "Hop", ("Ann",), **to)]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("/undo", "/help lists them"),
        ("/s x", "/s could be /skip"),
        ("/say", "/say TEXT"),
        ("/buy 0 torch", "from 1 to"),
        ("/throw", "No die is asked"),
        ("\rzzz", "Nothing fits"),
        (f"/walk\r\r{RIGHT}{DOWN}", "not seen c3"),
        ("/walk\r\rz99", "no cell that you know"),
    ],
)
def test_a_slip_sends_nothing_and_says_why(ann, keys, words):
    assert words in ann.press(keys + "\r")
    assert ann.sent == []
    assert ann.state.menu or ann.state.line.text == keys


def test_a_view_that_changes_under_the_menu_never_moves_his_choice(ann):
    ann.press(f"\r\r{DOWN}")
    ann.play(options=(Option("parry"), replace(FIGHT, among=("Bear", "Wolf 3", "Wolf 1"))))
    assert "Wolf 2 is no longer on offer" in ann.press("\r")
    ann.press(f"{DOWN}\r")
    ann.press("\r")
    ann.play(options=OPTIONS, choice=Choice("fight Wolf 3"))
    ann.press("\r")
    assert ann.sent == [Intent("fight", targets=("Wolf 3",)), Intent("parry")]


def test_a_cursor_does_not_outlive_its_grid(ann):
    ann.press("/cast fireball\r")
    ann.state.take(replace(VIEW, scene=Scene("Cellar")))
    assert "no longer on that grid" in ann.press("\r")
    assert ann.sent == []


def test_enter_puts_a_whisper_away_first_but_not_one_that_came_under_the_menu(ann):
    ann.press("\r")
    ann.state.take(replace(VIEW, whispers=(Whisper("1", "Psst"),)))
    assert "Psst" not in ann.press()
    assert "Psst" in ann.press("parry\r")
    assert "Your moves" not in ann.press("\r")
    assert "Your moves" in ann.press("\r")
    assert ann.sent == [Intent("parry"), HasRead(("1",))]


def test_a_choice_stands_in_sight_and_the_menu_takes_it_back(ann):
    ann.play(up=False, choice=Choice("fight Wolf 1", ahead=True))
    assert "On your turn: fight Wolf 1  /cancel" in ann.press()
    ann.press(f"\r\r{DOWN}\r\r{UP}\r")
    assert ann.sent == [Intent("fight", targets=("Wolf 2",)), Intent("cancel")]


def test_each_face_answers_the_die_that_he_saw(ann):
    ann.play(asked=Asked(7, 1, 20, "to hit"))
    assert "Throw d20  to hit" in ann.press()
    assert "1 to 20" in ann.press("21\r")
    assert "Wait for the next" in ann.press("\x7f\r5\r")
    ann.play(asked=Asked(8, 1, 6, "damage"))
    assert "Is 5 your d6" in ann.press("\r")
    ann.press("\r")
    ann.play(asked=Asked(9, 1, 6, "damage"))
    ann.press("\r/throw\r")
    assert ann.sent == [Face(7, 2), Face(8, 5), Face(9)]


def test_the_bell_is_due_once_a_turn(ann):
    rung = []
    for up in True, True, False, False, True, True:
        ann.play(up=up)
        rung.append(ann.state.bell)
        ann.state.bell = False
    assert rung == [True, False, False, False, True, False]


@pytest.mark.parametrize(
    ("keys", "targets"),
    [("wolf 3\r", ("Wolf 3",)), ("wolf 3\twolf 1\r", ("Wolf 3", "Wolf 1")), (f" {DOWN} \r", ("Wolf 1", "Wolf 2"))],
)
def test_a_space_marks_a_target_unless_it_is_part_of_a_name(ann, keys, targets):
    ann.press("/cast sleep\r" + keys)
    assert ann.sent == [Intent("cast", "Sleep", targets)]


def test_a_player_can_put_back_what_he_cut_and_undo_typing(ann):
    ann.press("one two\x17\x01\x19 x\x1a")
    assert ann.state.line.text == "two one "


def test_a_filter_puts_the_best_fit_first_and_a_newcomer_last(ann):
    def offer(*among):
        ann.play(options=(Option("fight", targets=1, among=among),))

    offer("Sorcerer", "Dire Orc", "Wolf")
    ann.press("/fight\rorc")
    offer("Orc", "Sorcerer", "Dire Orc", "Wolf")
    assert [entry.label for entry in ann.state.menu[-1].shown] == ["Dire Orc", "Sorcerer", "Orc"]


def test_a_mark_that_the_filter_hides_is_named(ann):
    assert "Marked: Wolf 1" in ann.press("/cast sleep\r wolf 3")


@pytest.mark.parametrize(
    ("keys", "text"),
    [("\x1bb!", "one !two"), ("\x1b[H\x1b[102;3u!", "one! two"), ("\x1b\x7f!", "one !"), ("\x1b[1;3D\x15", "two")],
)
def test_the_line_is_edited_by_words_and_alt_types_nothing(ann, keys, text):
    for read in "one two", "\x1bq", keys, "\r":
        ann.press(read)
    assert ann.sent == [Message(text)]


def test_esc_is_a_key_by_itself_and_a_slow_arrow_still_types_nothing():
    reader = KeyReader("utf-8")
    assert [reader.feed(b"\x1b"), reader.give_escape(), reader.feed(b"a")] == [[], ["escape"], ["a"]]
    assert [reader.feed(b"\x1b"), reader.give_escape(), reader.feed(b"f")] == [[], ["escape"], ["f"]]
    assert [reader.feed(b"\x1b"), reader.give_escape(), reader.feed(b"[A")] == [[], ["escape"], ["up"]]
    assert [reader.feed(b"\x1b\x1b"), reader.give_escape(), reader.give_escape()] == [["escape"], ["escape"], []]


@pytest.mark.parametrize("keys", ["\r", "\t\t\r", "/cast sleep\r ", "/walk\r\r", "/take\r\r", "/help\r", "/nonsense\r"])
@pytest.mark.parametrize("grid", [VIEW.grid, None], ids=["grid", "plain"])
def test_every_question_fills_a_terminal_of_any_size_exactly(keys, grid):
    ann = Keyboard(replace(VIEW, grid=grid))
    ann.play(choice=Choice("fight 龍" * 30))
    ann.press(keys)
    for size in (1, 1), (2, 3), (9, 50), (20, 6), (45, 20), (56, 16), (80, 24), (116, 16), (250, 100), (200, 2):
        lines = as_lines(ann.state, size)
        assert [cell_len(line) for line in lines] == [size[0]] * size[1], size
        assert to_ascii("".join(lines)).count("?") <= "".join(lines).count("?") + 2 * "".join(lines).count("龍")
        if size[0] > 2:
            assert lines[screen(ann.state, *size)[1][1]].startswith(("> ", "Ref> ", "To the referee> "))


def test_random_keys_amid_changing_views_send_only_what_the_wire_takes():
    dice = random.Random(17)
    keys = ["\r"] * 6 + [
        UP,
        DOWN,
        LEFT,
        RIGHT,
        ESC,
        "\t",
        " ",
        "\x15",
        "\x7f",
        "\x10",
        "٣",
        "7",
        "e2",
        "w",
        ", ",
        " on ",
    ]
    keys += [f"/{command} " for command in COMMANDS]
    ann = Keyboard(VIEW, (45, 20))
    for _ in range(600):
        if dice.random() < 0.1:
            ann.state.take(
                replace(VIEW, grid=dice.choice([VIEW.grid, None]), enemies=VIEW.enemies[: dice.randrange(4)])
            )
            ann.play(options=tuple(dice.sample(OPTIONS, 7)), asked=dice.choice([None] * 5 + [Asked(1, 1, 20, "")]))
        ann.press(dice.choice(keys))
    assert [FROM_VIEWER.decode(encode(message)) for message in ann.sent] == ann.sent
    assert {type(message) for message in ann.sent} >= {Intent, Message}
