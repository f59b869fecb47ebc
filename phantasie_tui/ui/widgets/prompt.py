"""The row on which a question is answered."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region

from ...drawing.rows import Row, clip, hints, plain, width_of
from ..keys.actions import CursorMove
from ..keys.bindings import CANCEL
from ..session.session import Session
from .dialog import Dialog, Hints
from .line_input import LineInput
from .pane import Picture, place

_MOST_OFFERS = 30


class Question:
    """What a prompt asks. If `answered` refuses, the text stays to be mended.

    It is asked at the foot of the screen, unless `at` gives the place of a field.
    """

    draft_kind = "line"
    offers_text = True  # whether typing replaces the text that it starts with
    closes_first = False  # whether Enter closes the prompt whatever comes of the answer
    backspace_closes = False  # on an empty line

    def __init__(
        self,
        label: str,
        answered: Callable[[str], object],
        help: str,
        text: str = "",
        at: Callable[[], Region] | None = None,
    ) -> None:
        self.label, self.answered, self.text, self.at = label, answered, text, at
        self._help = help

    def help(self, text: str) -> str:
        return self._help

    def offers(self, text: str) -> list[str]:
        """Return what Tab could make of the text."""
        return []

    def complete(self, text: str, way: int) -> str:
        """Return the text after Tab, whose way is 1, or after Shift+Tab."""
        return text

    def arrow(self, text: str, how: CursorMove) -> str:
        """Return the text after Up or Down."""
        return text

    def edited(self, text: str) -> None:
        """Follow a change of the text."""

    def cancelled(self) -> None:
        """Take back what `edited` did."""


class Filter(Question):
    """Narrows a screen's list with each letter. The arrows still move in the list.

    `put_back` leaves the list and its cursor as they were before, after an Esc.
    """

    closes_first = True

    def __init__(
        self,
        changed: Callable[[str], None],
        moved: Callable[[CursorMove], None],
        done: Callable[[], object] = lambda: None,
        put_back: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__("/", lambda _: done(), "Type a few letters. Enter takes the one under the cursor.")
        self._changed, self._moved, self._put_back = changed, moved, put_back

    def arrow(self, text: str, how: CursorMove) -> str:
        self._moved(how)
        return text

    def edited(self, text: str) -> None:
        self._changed(text)

    def cancelled(self) -> None:
        self._changed("")
        self._put_back()


class Prompt(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(CANCEL, "cancel"),
        Binding("enter", "accept"),
        Binding("tab", "complete(1)"),
        Binding("shift+tab", "complete(-1)"),
        Binding("up", "arrow('up')"),
        Binding("down", "arrow('down')"),
        Binding("backspace", "backspace", priority=True),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.question = _NONE
        self._input = LineInput(lambda: self.question.edited(self.text))

    def compose(self) -> ComposeResult:
        yield self._input

    @property
    def is_open(self) -> bool:
        return self.question is not _NONE

    @property
    def field(self) -> LineInput:
        return self._input

    @property
    def text(self) -> str:
        return self._input.value

    def open(self, question: Question) -> None:
        self.question = question
        self._input.load(question.text, question.offers_text)

    def close(self) -> None:
        self.question = _NONE

    def save_typing_at_exit(self) -> Path | None:
        is_as_offered = self.question.offers_text and self.text == self.question.text
        return None if is_as_offered else self._keep(self.text, self.question.draft_kind)

    def action_cancel(self) -> None:
        self.question.cancelled()
        self.close()

    def action_accept(self) -> None:
        question = self.question
        if question.closes_first:
            self.close()
        question.answered(self.text)
        if self.question is question:  # the answer may have led to another question
            self.close()

    def action_complete(self, way: int) -> None:
        self._change_to(self.question.complete(self.text, way))

    def action_arrow(self, how: CursorMove) -> None:
        self._change_to(self.question.arrow(self.text, how))

    def _change_to(self, text: str) -> None:
        if text != self.text:
            self._input.load(text)

    def action_backspace(self) -> None:
        if self.question.backspace_closes and not self.text:
            self.close()
        else:
            self._input.type_key("backspace")

    def help(self) -> str:
        return self.question.help(self.text)

    def hints(self) -> Hints:
        return [("Enter", "Done"), ("Esc", "Cancel")]

    def _label(self, width: int) -> Row:
        if self.question.at:
            return ()
        label = clip(self.question.label, max(1, width * 2 // 3)).rstrip()
        return plain(label if label == ":" else f"{label} ", "key")

    def place_over(self, body: Region) -> None:
        foot = Region(0, body.bottom, body.width, self.app.size.height - body.bottom)
        region = self.question.at() if self.question.at else foot
        left = width_of(self._label(region.width))
        place(self, region)
        self._input.styles.offset, self._input.styles.width = (left, 0), max(1, region.width - left)

    def draw(self, width: int, height: int) -> Picture:
        if offers := self.question.offers(self.text):
            return Picture([self._label(width), (("Tab ", "key"), ("  ".join(offers[:_MOST_OFFERS]), "dim"))])
        return Picture([self._label(width), hints(self.hints(), width)])


_NONE = Question("", lambda _: None, "")
