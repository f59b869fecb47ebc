"""The steps that both faces share, taken as a finger takes them."""

import pytest
from msgspec.structs import replace

from phantasie_tui.players.flow.player import NOTICE_SECONDS, Player
from phantasie_tui.players.flow.slash import COMMANDS
from phantasie_tui.players.net.wire import Face, Intent, Message, Say
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.visibility.offers import Asked, Option, Play, Verb
from phantasie_tui.visibility.view_types import Scene, Sheet, View
from tests.players.keyboard import Keyboard

RATS = "Rat 1", "Rat 2", "Rat 3"
OPTIONS = (
    Option("fight", targets=1, among=RATS),
    Option("cast", "Sleep", targets=2, among=RATS),
    Option("buy", "Torch", count=9),
    Option("buy", "Rope", count=9),
    Option("go", "north"),
    Option("talk", "Old Tom"),
    Option("pick-lock", "Chest"),
    Option("note", typed=True),
)
VIEW = View(
    scene=Scene("Den", people=("Old Tom",)),
    sheet=Sheet("Ann", "", (), money="9 silver"),
    play=Play(options=OPTIONS),
    notes=("Owe Tom 3",),
    previously="The mill burned.",
)


class Finger(Player):
    def __init__(self):
        self.sent = []
        super().__init__(VIEW, live=True, only_watches=False, send=self.sent.append)

    def button(self, label):
        return self.question.id, next(entry.id for entry in self.question.shown if entry.label == label)

    def tap(self, *labels):
        for label in labels:
            self.choose(*self.button(label))

    def offer(self, *options, **play):
        self.take(replace(VIEW, play=Play(options=options, **play)))


@pytest.fixture
def ann():
    return Finger()


def test_a_tap_acts_on_the_row_that_he_saw_though_the_rows_have_moved(ann):
    seen = ann.button("Fight")
    ann.offer(Option("flee"), *OPTIONS)
    ann.choose(*seen)
    ann.tap("Rat 2")
    assert ann.sent == [Intent("fight", targets=("Rat 2",))]


def test_a_tap_on_a_row_that_has_gone_is_refused(ann):
    ann.tap("Fight")
    seen = ann.button("Rat 1")
    ann.offer(Option("fight", targets=1, among=RATS[1:]))
    with pytest.raises(Refusal, match="Rat 1 is no longer on offer"):
        ann.choose(*seen)
    assert ann.sent == []


def test_an_answer_to_one_question_is_never_taken_for_another(ann):
    ann.tap("Buy...", "Torch")
    torches = ann.question.id
    ann.back(torches)
    ann.back(torches)
    ann.tap("Rope")
    with pytest.raises(Refusal, match="has gone"):
        ann.choose_amount(torches, "5")
    ropes = ann.question.id
    ann.choose_amount(ropes, "2")
    with pytest.raises(Refusal, match="has gone"):
        ann.choose_amount(ropes, "2")
    assert ann.sent == [Intent("buy", "Rope", count=2)]


def test_he_marks_no_more_than_the_spell_takes(ann):
    ann.tap("Cast...", "Sleep")
    for rat in "Rat 3", "Rat 3", "Rat 1":
        ann.mark(*ann.button(rat), True)
    with pytest.raises(Refusal, match="at most 2"):
        ann.mark(*ann.button("Rat 2"), True)
    ann.choose_marked(ann.question.id)
    assert ann.sent == [Intent("cast", "Sleep", ("Rat 3", "Rat 1"))]


def test_a_face_answers_only_the_die_that_he_saw_and_only_once(ann):
    ann.offer(asked=Asked(2, 1, 6, "damage"))
    with pytest.raises(Refusal, match="has been given"):
        ann.give_face(1, 4)
    ann.give_face(2, 4)
    with pytest.raises(Refusal, match="has been given"):
        ann.give_face(2, 4)
    assert ann.sent == [Face(2, 4)]


def test_a_line_goes_to_those_whom_he_saw_named(ann):
    ann.to_all = True
    ann.send_line("I pocket it", to_all=False)
    assert ann.sent == [Message("I pocket it")]


def test_a_notice_expires(ann):
    ann.clock = lambda: 0
    ann.notice = "Too fast"
    assert (ann.notice, ann.notice_seconds_left) == ("Too fast", NOTICE_SECONDS)
    ann.clock = lambda: NOTICE_SECONDS
    assert (ann.notice, ann.notice_seconds_left) == ("", 0)


def verbs_of(kind):
    return [verb for each in kind.__args__ for verb in ([each] if isinstance(each, str) else verbs_of(each))]


def test_every_move_has_a_slash_command():
    assert set(verbs_of(Verb)) <= COMMANDS.keys()


@pytest.mark.parametrize(
    ("keys", "intent"),
    [
        ("/go to north", Intent("go", "north")),
        ("/go\r", Intent("go", "north")),
        ("/talk to old tom", Intent("talk", "old tom")),
        ("/pick chest", Intent("pick-lock", "chest")),
        ("/search", Intent("search")),
        ("/drop 3 silver", Intent("drop", "money", count=3)),
        ("/sell arrow x2", Intent("sell", "arrow", count=2)),
        ("/note 3 keys, to the left", Intent("note", "3 keys, to the left")),
        ("\rwrite\rAsk Tom", Intent("note", "Ask Tom")),
        ("\rpick a lock\r", Intent("pick-lock", "Chest")),
    ],
)
def test_a_move_outside_a_fight_is_typed_or_picked(keys, intent):
    ann = Keyboard(VIEW)
    ann.press(keys + "\r")
    assert ann.sent == [intent]


def test_the_terminal_names_the_readers_and_one_key_changes_them():
    ann = Keyboard(VIEW)
    assert "To the referee> hi" in ann.press("hi")
    assert "To everyone> hi" in ann.press("\x14")
    ann.press("\r\x14psst\r")
    assert ann.sent == [Say("hi"), Message("psst")]


@pytest.mark.parametrize(
    ("line", "shows"),
    [("/notes", "Owe Tom 3"), ("/prev", "The mill burned."), ("/area", "Here: Old Tom"), ("/map", "nothing in it")],
)
def test_a_page_is_named_after_a_slash(line, shows):
    assert shows in Keyboard(VIEW).press(line + "\r")


def test_asking_for_an_empty_page_leaves_the_line_clear_for_the_next():
    assert "Owe Tom 3" in Keyboard(VIEW).press("/map\r/notes\r")
