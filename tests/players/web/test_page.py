"""What the page shows and what its forms do, with no browser and no socket."""

from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

from phantasie_tui.players.flow.player import Player
from phantasie_tui.players.net import wire
from phantasie_tui.players.web import page
from phantasie_tui.players.web.visitor import Visitor
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.visibility.offers import Asked, Choice
from phantasie_tui.visibility.view_types import Handout, Whisper
from tests.players.harness import view
from tests.players.web.marked_up import MARKUP, marked_up

VILLAGE = "damage enemies 999", "finish", "go south", "enter Withy"


class Document(HTMLParser):
    """The elements, the text, and what each button would post, by its words."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.text, self.buttons = [], "", []
        self._hidden, self._in_button = {}, False
        self.feed(str(html))

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.elements.append((tag, attributes))
        field = {attributes["name"]: attributes.get("value")} if "name" in attributes else {}
        if tag == "form":
            self._hidden = {}
        elif attributes.get("type") == "hidden":
            self._hidden |= field
        elif tag == "button":
            self.buttons.append([attributes.get("aria-label", ""), self._hidden | field])
            self._in_button = True

    def handle_endtag(self, tag):
        self._in_button &= tag != "button"

    def handle_data(self, data):
        self.text += data
        if self._in_button:
            self.buttons[-1][0] += data

    def form(self, words):
        return next(form for label, form in self.buttons if label.startswith(words))


class Hand:
    def __init__(self, game, name="Mirelle"):
        self.visitor, self.sent = Visitor(game.root, name), []
        self.player = self.visitor.player
        self.player.send = self.sent.append
        moves = game.waiting_moves
        his_own = {"play": moves.play_for(name), "notes": moves.notes_of(name)} if name else {}
        self.player.receive(replace(view(game, name), **his_own))

    def play(self, **changes):
        self.player.receive(replace(self.player.view, play=replace(self.player.play, **changes)))

    def part(self, name):
        return Document(page.render(self.visitor)[name])

    def tap(self, *labels, part="moves"):
        for words in labels:
            page.act(self.visitor, self.part(part).form(words))

    def signal(self, name):
        return self.part("signals").elements[0][1][f"data-{name}"]


@pytest.fixture
def up(starter):
    starter.do("next")
    return Hand(starter)


def test_taps_lead_through_the_menu_to_a_move(up):
    up.tap("Cast", "Back", "Fight", "Goblin 2")
    assert up.sent == [wire.Intent("fight", targets=("Goblin 2",))]
    assert "Your moves" in up.part("moves").text


def test_several_targets_are_marked_and_unmarked(up):
    up.play(options=tuple(replace(each, targets=3) for each in up.player.play.options if each.thing == "Sleep"))
    up.tap("Cast", "Sleep", "Goblin 1", "Goblin 2", "Goblin 3", "Goblin 2", "Choose these")
    assert up.sent == [wire.Intent("cast", "Sleep", ("Goblin 1", "Goblin 3"))]


def test_a_tap_on_a_question_that_has_gone_is_refused(up):
    up.tap("Fight")
    stale = up.part("moves").form("Goblin 2")
    up.tap("Back", "Cast", "Sleep")
    with pytest.raises(Refusal, match="has gone"):
        page.act(up.visitor, stale)
    assert not up.sent


def test_after_going_back_his_moves_are_those_of_the_newest_view(up):
    up.tap("Fight", "Back")
    up.play(options=tuple(each for each in up.player.play.options if each.verb == "parry"))
    assert [label for label, _ in up.part("moves").buttons] == ["Parry"]


def test_it_says_when_he_is_up_when_his_move_waits_and_when_the_console_is_closed(up):
    assert "Your turn" in up.part("status").text and "Your turn" in up.signal("title")
    up.play(choice=Choice("parry"))
    assert "With the referee: parry" in up.part("moves").text and "Your turn" not in up.signal("title")
    up.tap("Take back")
    assert up.sent == [wire.Intent("cancel")]
    up.player.live = False
    assert "console is closed" in up.part("status").text and not up.signal("up")
    assert not up.part("moves").buttons
    assert "Quarterstaff" in up.part("sheet").text


def test_a_die_is_a_keypad_of_its_faces_and_a_large_one_is_typed(up):
    up.play(asked=Asked(7, 1, 4, "damage"))
    assert [label for label, _ in up.part("moves").buttons] == ["1", "2", "3", "4", "Let the console throw"]
    up.tap("3")
    up.play(asked=Asked(8, 1, 100, "to hide"))
    page.act(up.visitor, up.part("moves").form("Send") | {"text": " 64"})
    up.play(asked=Asked(9, 1, 6, "damage"))
    up.tap("Let the console")
    assert up.sent == [wire.Face(7, 3), wire.Face(8, 64), wire.Face(9, None)]


@pytest.mark.parametrize(("to", "kind"), [("all", wire.Say), ("referee", wire.Message), ("", wire.Message)])
def test_a_line_goes_to_those_whom_the_form_names(up, to, kind):
    page.act(up.visitor, {"do": "say", "to": to, "text": "hi", "ticket": "t1"})
    assert (up.sent, up.signal("taken")) == ([kind("hi")], "t1")


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"do": "say", "text": "x" * 201},
        {"do": "face", "question": "one", "text": "²"},
        {"do": "pick", "cell": "nowhere"},
        {"do": "pick", "buy": "The moon"},
        {"do": "choose", "question": "moves", "entry": "nothing"},
    ],
)
def test_a_bad_form_is_refused_and_his_line_is_not_rubbed_out(up, form):
    with pytest.raises(Refusal):
        page.act(up.visitor, form | {"ticket": "t1"})
    assert (up.sent, up.signal("taken")) == ([], "")


def test_a_slash_command_turns_to_its_tab_each_time(up):
    for turns in "1", "2":
        page.act(up.visitor, {"do": "say", "text": "/items"})
        assert (up.signal("place"), up.signal("turns")) == ("items", turns)


def test_a_whisper_stays_until_he_puts_it_away(up):
    up.player.receive(replace(up.player.view, whispers=(Whisper("w1", "A key."),)))
    assert "A key." in up.part("whispers").text
    up.tap("Got it", part="whispers")
    assert (up.sent, up.part("whispers").elements) == ([wire.HasRead(("w1",))], [])


def test_a_price_in_the_shop_buys_its_ware(starter):
    starter.do(*VILLAGE)
    hand = Hand(starter)
    ware = next(each.thing for each in hand.player.play.options if each.verb == "buy" and each.count > 2)
    hand.tap(f"Buy {ware}", part="shop")
    hand.tap("2")
    assert hand.sent == [wire.Intent("buy", ware, count=2)]


def test_a_note_is_added_and_struck_out(starter):
    hand = Hand(starter)
    page.act(hand.visitor, {"do": "note", "text": "Ask the smith to mend it"})
    starter.waiting_moves.receive("Mirelle", *hand.sent)
    hand = Hand(starter)
    hand.tap("Strike out: Ask the smith to mend it", part="notes")
    starter.waiting_moves.receive("Mirelle", *hand.sent)
    assert "smith" not in Hand(starter).part("notes").text


def test_long_handouts_are_sent_when_he_asks_for_them(starter):
    hand = Hand(starter)
    long = [Handout(f"h{n}", f"Chapter {n}", f"Tale{n} " * 3000) for n in range(8)]
    hand.player.receive(replace(hand.player.view, handouts=(Handout("note", "A Note", "Come at dusk"), *long)))
    assert len(page.document(hand.visitor).encode()) < 30_000
    assert "Come at dusk" in hand.part("handouts").text
    hand.tap("Read it", part="handouts")
    assert [n for n in range(8) if f"Tale{n}" in hand.part("handouts").text] == [7]


def test_the_status_bar_stays_between_turns_so_that_the_grid_does_not_jump(starter):
    assert not starter.campaign.table.here.up
    assert "Next: Mirelle" in Hand(starter).part("status").text


def test_a_tab_shows_once_there_is_something_in_it(starter):
    assert Hand(starter, "").signal("tabs") == "play talk"
    assert Hand(starter).signal("tabs") == "play sheet talk"
    starter.do(*VILLAGE, 'handout "Rumours at the Inn"')
    assert Hand(starter).signal("tabs") == "play sheet map handouts talk"


def test_his_line_starts_with_the_readers_that_a_terminal_has(starter):
    elements = Document(page.document(Hand(starter).visitor)).elements
    assert [each["value"] for _, each in elements if "checked" in each] == ["referee"]
    assert Player().readers == "the referee"


def test_a_guest_has_nothing_to_type_in(starter):
    document = Document(page.document(Hand(starter, "").visitor))
    assert "Goblin Guardroom" in document.text
    assert all(each["type"] == "hidden" for tag, each in document.elements if tag == "input")


@pytest.mark.parametrize("commands", [("grid room", "next"), (*VILLAGE, 'handout "Rumours at the Inn"')])
def test_the_page_is_small_whole_and_runs_nothing_inline(starter, commands):
    starter.do(*commands)
    hand = Hand(starter)
    html = page.document(hand.visitor)
    assert len(html.encode()) + sum(file.stat().st_size for file in page.STATIC.iterdir()) < 100_000
    ids = [each["id"] for _, each in Document(html).elements if "id" in each]
    assert len(ids) == len(set(ids))
    assert {each["data-part"] for _, each in Document(html).elements if "data-part" in each} == set(
        page.render(hand.visitor)
    )

    hand.player.receive(marked_up(hand.player.view))
    document = Document(page.document(hand.visitor))
    assert f"Mirelle{MARKUP}" in document.text
    for tag, attributes in document.elements:
        assert tag not in ("img", "style") and not any(name.startswith(("on", "style")) for name in attributes)
        if tag in ("script", "link"):
            assert (page.STATIC.parent / (attributes.get("src") or attributes["href"])).is_file()


def test_one_tap_on_an_exit_or_a_person_of_the_scene_proposes_the_move(starter):
    starter.do(*VILLAGE, 'set area "Gorse Moor" exits.south.door shut')
    hand = Hand(starter)
    hand.tap("Go north (shut)", "Talk to Hester Pardoe", part="scene")
    assert hand.sent == [wire.Intent("go", "north"), wire.Intent("talk", "Hester Pardoe")]
    guest = Hand(starter, "").part("scene")
    assert "Hester Pardoe" in guest.text and not guest.buttons
