"""One player's part in the game, whatever he holds in his hand: what he has been sent, and what he can do about it.

A face draws a `Player` and calls its methods. Each may raise a Refusal, whose words the face puts in `notice`; what
he typed or chose then stays. A tap names the question and the row that he saw, by their `id`, so it acts on those or
is refused, however the game has gone on since.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ...rules.model.grid_picture import Cell
from ...rules.model.refusal import Refusal
from ...rules.model.secret_text import public_text
from ...visibility.offers import Asked, Play
from ...visibility.view_types import View, Whisper
from .. import limits
from ..net import wire
from . import menu, newcomer, slash
from .pages import HANDOUTS, HELP, TABLE, pages_of
from .questions import Aim, Amount, Answer, Listing, Stage, id_of

WAITING = "Waiting for the referee's console."
NOT_THERE = "Not sent: the referee's console is not there. Try again when it is back."
NOTICE_SECONDS = 20.0
_STALE = "That question has gone: choose again."
_Kind = TypeVar("_Kind", Listing, Aim, Amount)


def _nowhere(message: wire.FromViewer) -> None:
    raise Refusal(NOT_THERE)


def die_of(asked: Asked) -> str:
    return f"d{asked.high}"


def connected(view: View) -> str:
    return f"Connected: {', '.join(view.connected)}" if view.connected else ""


@dataclass
class Player:
    view: View | None = None
    live: bool = False  # whether the console is there
    only_watches: bool = True
    send: Callable[[wire.FromViewer], None] = _nowhere  # raises a Refusal if the message cannot go
    page: str = TABLE
    menu: list[Stage] = field(default_factory=list)  # the question in hand is the last
    to_all: bool = False  # whether the whole table reads his plain lines, or the referee alone
    read: set[str] = field(default_factory=set)  # the ids of whispers, until the console stops sending them
    new_handout: bool = False  # until he turns to its page
    bell: bool = False  # from when he is up until the face has rung it
    begun_line: str = ""  # such as "/say ", when a row of the menu wants words. The face takes it into its line
    has_left: bool = False
    clock: Callable[[], float] = time.monotonic
    _notice: str = ""
    _notice_ends: float = 0.0
    _die_given: int | None = None

    # What he sees

    @property
    def play(self) -> Play:
        return (self.view and self.view.play) or Play()

    @property
    def _view(self) -> View:
        return self.view or View()

    @property
    def is_newcomer(self) -> bool:
        """Whether he has yet to make his character. A plain line is then its name."""
        return self._view.beginnings is not None

    @property
    def pages(self) -> list[str]:
        return pages_of(self._view) + [HELP] * (self.page == HELP)

    @property
    def unread(self) -> list[Whisper]:
        return [whisper for whisper in self._view.whispers if whisper.id not in self.read]

    @property
    def readers(self) -> str:
        """Who will read a plain line."""
        return "everyone" if self.to_all else "the referee"

    @property
    def question(self) -> Stage:
        """The question in hand, or with no menu open the list of his moves."""
        return self.menu[-1] if self.menu else menu.first_list(self._view)

    @property
    def notice(self) -> str:
        return self._notice if self.clock() < self._notice_ends else ""

    @notice.setter
    def notice(self, text: str) -> None:
        self._notice, self._notice_ends = text, self.clock() + NOTICE_SECONDS

    @property
    def notice_seconds_left(self) -> float:
        """How long until the face must draw again, to take the notice away. 0 if there is none."""
        return max(0.0, self._notice_ends - self.clock()) if self._notice else 0.0

    # What the console sends

    def receive(self, message: View | wire.Notice) -> None:
        if isinstance(message, wire.Notice):
            self.notice, self._die_given = message.text, None
            return
        self.read &= {whisper.id for whisper in message.whispers}
        if not self.live:  # he may have read some while the console was away
            self._die_given = None
            if self.read:
                self.send(wire.HasRead(tuple(self.read)))
        self.take(message)
        self.live = True

    def take(self, view: View) -> None:
        """Go on to a newer view, and draw the player's eye to what is new in it."""
        before, was_up = self.view, self.play.up
        self.view = view
        if before and before.beginnings and not view.beginnings:
            self.menu = []
        self.bell = self.play.up and (self.bell or not was_up)
        if before and (new := [each for each in view.handouts if each not in before.handouts]):
            self.new_handout = self.page != HANDOUTS
            self.notice = f"A handout, on the Handouts page: {new[-1].title}"
        for stage in self.menu:
            if isinstance(stage, Listing):
                stage.follow(view)

    def rename(self, name: str) -> None:
        self.notice = f"{self.notice} You are called {public_text(name)} from now on.".strip()

    def lose_move(self, words: str) -> None:
        """He may have been away when it was played, so the words allow for that."""
        self.notice = f"The console has restarted. Unless the log shows it, your move ({words}) was dropped."

    # Reading

    def show(self, page: str) -> None:
        self.page = page
        self.new_handout &= page != HANDOUTS

    def put_away(self, *whispers: str) -> None:
        """Mark whispers as read, by their ids."""
        if known := tuple(whisper.id for whisper in self._view.whispers if whisper.id in whispers):
            self.read.update(known)
            self.send(wire.HasRead(known))

    # The line and the dice

    def send_line(self, text: str, to_all: bool) -> None:
        """Send a plain line to those whom he saw named beside it, or do what a slash command says."""
        text = text.strip()
        if len(text) > limits.LINE:
            raise Refusal(f"Not sent: the limit is {limits.LINE} characters.")
        if not text:
            raise Refusal("Not sent: the line is empty.")
        if self.is_newcomer and not text.startswith("/"):
            self._begin(newcomer.ask_species(self._view, text), text)
            return
        command, rest = slash.split(text) if text.startswith("/") else ("say" if to_all else "", text)
        if command == "quit":
            self.has_left = True
        elif command in slash.PAGES and slash.PAGES[command] not in (*self.pages, HELP):
            self.notice = "That page has nothing in it yet."
        elif command in slash.PAGES:
            self.show(slash.PAGES[command])
        elif command == "who":
            self.notice = connected(self._view) or "Nobody is connected."
        elif command == "throw":
            self.give_face(self._asked().number, None)
        elif command == "cancel":
            self.cancel()
        elif command in slash.MOVES:
            intent = slash.intent(command, rest, self._view)
            self._begin(menu.question_left_by(intent, self._view) or intent, repr(intent))
        elif not rest:
            raise Refusal(f"Say more, as in {slash.COMMANDS[command].form}")
        else:
            self._tell({"": wire.Message, "say": wire.Say, "roll": wire.Roll}[command](rest))

    def give_face(self, number: int, shown: int | None) -> None:
        """Say what the die of that `Asked.number` shows. None leaves it and the rest of the move's to the console."""
        asked = self._asked()
        if number != asked.number or number == self._die_given:
            raise Refusal("That die has been given. Wait for the next.")
        if shown is not None and not asked.low <= shown <= asked.high:
            raise Refusal(f"That die shows {asked.low} to {asked.high}.")
        self._tell(wire.Face(number, shown))
        self._die_given = number

    def _asked(self) -> Asked:
        if self.play.asked is None:
            raise Refusal("No die is asked of you. /roll 3d6 rolls in the open.")
        return self.play.asked

    def _tell(self, message: wire.FromViewer) -> None:
        if self.only_watches:
            raise Refusal("Not sent: a guest only watches.")
        self.send(message)

    # The menu

    def open_menu(self, verb: str = "") -> None:
        """Open the list of his moves, or of one verb's things, such as "buy"."""
        if not self.live:
            raise Refusal("You have no moves until the referee's console is back.")
        if self.is_newcomer:
            raise Refusal(f"{newcomer.ASKS_NAME} first.")
        self.menu = [menu.list_under(verb, self._view) if verb else menu.first_list(self._view)]

    def choose(self, question: str, entry: str) -> None:
        """Choose this row alone, whatever is marked."""
        listing = self._still_asked(question, Listing)
        self.answer(listing, [listing.key_of(entry)])

    def mark(self, question: str, entry: str, on: bool) -> None:
        listing = self._still_asked(question, Listing)
        listing.mark(listing.key_of(entry), on)

    def choose_marked(self, question: str) -> None:
        listing = self._still_asked(question, Listing)
        self.answer(listing, list(listing.marked))

    def point_at(self, question: str, cell: Cell) -> None:
        """Put the cursor on a cell, to see what would come of it."""
        self._still_asked(question, Aim).point_at(self._view, cell)

    def choose_cell(self, question: str, cell: Cell) -> None:
        self.answer(self._still_asked(question, Aim), cell)

    def tap(self, cell: Cell) -> None:
        """Take a tap on the grid. The first shows what would come of it, and a second on the same cell chooses it."""
        stage, view = self.menu[-1] if self.menu else None, self._view
        if isinstance(stage, Aim) and stage.cell == cell:
            self.answer(stage, cell)
        elif isinstance(stage, Aim) and not stage.is_guessed:
            stage.point_at(view, cell)
        elif isinstance(stage, Listing) and stage.most > 1 and (name := menu.listed_at(stage, view, cell)):
            stage.mark(name, name not in stage.marked)
        else:
            aim = menu.aim_by_tap(stage, view, cell)
            self._go_on(aim, [] if aim.is_guessed else self.menu, repr((aim.move, cell)))

    def choose_amount(self, question: str, digits: str) -> None:
        self.answer(self._still_asked(question, Amount), digits)

    def back(self, question: str) -> None:
        """Leave this question for the one before it. A second tap on the same button does nothing."""
        if self.menu and self.menu[-1].id == question:
            self.menu.pop()

    def cancel(self) -> None:
        """Take back the move that he chose."""
        self._begin(wire.Intent("cancel"), "")

    def answer(self, stage: Stage, given: Any) -> None:
        """Answer the question in hand with its keys, its cell or its digits, and go on to what follows."""
        if self.play.asked:
            self.menu = []
            raise Refusal("Too late: your move is being played, and a die is asked of you.")
        answer = stage.answer(self._view, given)
        self._go_on(answer, self.menu, repr((stage.id, given)))

    def _still_asked(self, question: str, kind: type[_Kind]) -> _Kind:
        stage = self.question
        if stage.id != question or not isinstance(stage, kind):
            raise Refusal(_STALE)
        return stage

    def _begin(self, answer: Answer, way_there: str) -> None:
        self._go_on(answer, [], way_there)

    def _go_on(self, answer: Answer, earlier: list[Stage], way_there: str) -> None:
        if isinstance(answer, Listing | Aim | Amount):
            answer.id = id_of(way_there)
            self.menu = [*earlier, answer]
            return
        if isinstance(answer, wire.Intent | wire.NewCharacter):
            self._tell(answer)
        elif answer == "help":
            self.show(HELP)
        else:
            self.begun_line = f"/{answer} "
        self.menu = []
