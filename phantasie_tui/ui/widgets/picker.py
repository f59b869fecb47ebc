"""A list that filters as you type."""

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rich.cells import cell_len
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region

from ...drawing.rows import Row, clip, clip_name, fit, plain, spread, width_of, wrap
from ...fields.names import filtered
from ...rules.model.refusal import Refusal
from ..keys.actions import CursorMove
from ..keys.bindings import CANCEL
from ..keys.stray_typing import RestOfWord
from ..session.session import Session
from .cursor import Cursor
from .dialog import Dialog, Hints, centred
from .line_input import LineInput
from .pane import Picture, place

T = TypeVar("T")
_WIDTH = 64
_MOST_MARK_ROWS = 3
HOW_TO_FILTER = "Type a few letters to filter."


class Option(NamedTuple, Generic[T]):
    label: str
    value: T
    note: str = ""


class Details(NamedTuple, Generic[T]):
    """What stands under the list about the option that has the cursor, and how many rows it gets."""

    rows: int
    lines: Callable[[T], Sequence[str]]


class Choice(Generic[T]):
    """What a picker asks. `typed` takes text that fits no option, and `explain` gives the top line.

    With `stays`, the picker is still open after a pick.
    """

    details: Details[T] | None = None

    def __init__(
        self,
        title: str,
        options: Sequence[Option[T]],
        picked: Callable[[T], object],
        explain: Callable[[T], str] | str = "",
        typed: Callable[[str], object] | None = None,
        stays: bool = False,
    ) -> None:
        self.title, self.options, self.picked = title, options, picked
        self.explain, self.typed, self.stays = explain, typed, stays

    def help(self, current: int | None) -> str:
        if isinstance(self.explain, str):
            return self.explain or HOW_TO_FILTER
        return HOW_TO_FILTER if current is None else self.explain(self.options[current].value)

    def narrow(self, typed: str, by_name: list[int]) -> list[int]:
        """Return the places of the options to list, given those whose labels fit. It may add options at the end."""
        return by_name

    def cancelled(self) -> None:
        """Follow an Esc."""

    def mark(self, n: int) -> str:
        """Return what stands before an option."""
        return " "


class LetterChoice(Choice[T]):
    """A short menu in which an option's first letter chooses it, or as many letters as set it apart."""


class MultiChoice(Choice[T]):
    """Picks the marked options, or with none marked the one under the cursor.

    `objection` says what is amiss with those that Enter would take, if anything is.
    """

    objection: Callable[[list[T]], str] | None = None

    def __init__(
        self,
        title: str,
        options: Sequence[Option[T]],
        picked: Callable[[list[T]], object],
        explain: str = "",
        marked: Sequence[T] = (),
    ) -> None:
        super().__init__(title, options, lambda value: picked([value]), explain)
        self.all_picked = picked
        self.marked = [n for n, option in enumerate(options) if option.value in marked]

    def taken(self, current: int | None, is_named: bool) -> list[T]:
        """Return what Enter would pick. An option whose name has been typed joins those that are marked."""
        joins = current is not None and current not in self.marked and (is_named or not self.marked)
        return [self.options[n].value for n in (*self.marked, *[current] * joins) if n is not None]

    def help_with_marks(self, current: int | None, is_named: bool) -> str:
        if self.objection and (amiss := self.objection(self.taken(current, is_named))):
            return amiss
        if self.explain and not is_named:
            return self.help(current)
        taken = f"the {len(self.marked)} marked" if self.marked else "the one under the cursor"
        joining = " and this one" if self.marked and len(self.taken(current, is_named)) > len(self.marked) else ""
        return f"Enter takes {taken}{joining}. {'Tab' if is_named else 'Space'} marks several."

    def mark(self, n: int) -> str:
        return "[x] " if n in self.marked else "[ ] "


def _cut_short(rows: list[Row], most: int, width: int) -> list[Row]:
    return rows if len(rows) <= most else [*rows[: most - 1], fit(rows[most - 1], max(1, width - 1)) + plain("…")]


_NONE: Choice[Any] = Choice("", (), lambda _: None)


class Picker(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(CANCEL, "cancel"),
        Binding("enter", "accept"),
        Binding("up,shift+tab,ctrl+p", "move('up')"),
        Binding("down,ctrl+n", "move('down')"),
        Binding("pageup", "move('page_up')"),
        Binding("pagedown", "move('page_down')"),
        Binding("tab", "mark_or_move"),
        Binding("space", "mark_or_type"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.choice = _NONE
        self._input = LineInput(self._typed)
        self._cursor = Cursor()
        self._labels: list[str] = []
        self._fitting: list[int] = []
        self._scrolls = False

    def compose(self) -> ComposeResult:
        yield self._input

    @property
    def is_open(self) -> bool:
        return self.choice is not _NONE

    @property
    def field(self) -> LineInput:
        return self._input

    def open(self, choice: Choice[Any]) -> None:
        self.choice, self._cursor, self._labels = choice, Cursor(), [option.label for option in choice.options]
        self._input.load("")
        self._refilter()

    def close(self) -> None:
        self.choice = _NONE

    def save_typing_at_exit(self) -> Path | None:
        return self._keep(self._input.value) if self.choice.typed else None

    @property
    def _current(self) -> int | None:
        return self._fitting[self._cursor.within(len(self._fitting))] if self._fitting else None

    def _refilter(self) -> None:
        typed = self._input.value
        self._fitting, self._cursor.at = self.choice.narrow(typed, filtered(typed, self._labels)), 0

    def narrow_again(self) -> None:
        """Take in options that have come since the last letter. The cursor stays."""
        at = self._cursor.at
        self._refilter()
        self._cursor.at = at

    def _typed(self) -> None:
        self._refilter()
        choice, letters = self.choice, self._input.value.lower()
        if isinstance(choice, LetterChoice) and letters:
            fitting = [option for option in choice.options if option.label.lower().startswith(letters)]
            if len(fitting) == 1:
                self.close()
                self.session.stray = RestOfWord(fitting[0].label.lower()[len(letters) :])
                choice.picked(fitting[0].value)

    def _clear_filter(self) -> None:
        current = self._current
        self._input.load("")
        self._refilter()
        self._cursor.at = current or 0

    def action_cancel(self) -> None:
        choice = self.choice
        self.close()
        choice.cancelled()

    def action_move(self, how: CursorMove) -> None:
        self._cursor.move(how, len(self._fitting))

    def action_mark_or_type(self) -> None:
        if self._input.value or not isinstance(self.choice, MultiChoice):
            raise SkipAction  # the space is part of a name
        self._mark(self.choice)

    def _mark(self, choice: MultiChoice[Any]) -> None:
        if (current := self._current) is None:
            return
        if current in choice.marked:
            choice.marked.remove(current)
        else:
            choice.marked.append(current)
        self._clear_filter()
        self.action_move("down")

    def action_mark_or_move(self) -> None:
        if isinstance(self.choice, MultiChoice):
            self._mark(self.choice)
        else:
            self.action_move("down")

    async def action_accept(self) -> None:
        choice, current, text = self.choice, self._current, self._input.value
        if isinstance(choice, MultiChoice) and choice.marked and current is not None:
            self.close()
            choice.all_picked(choice.taken(current, bool(text)))
        elif current is not None:
            if choice.stays:
                self._clear_filter()
            else:
                self.close()
            if inspect.isawaitable(work := choice.picked(choice.options[current].value)):
                await work
        elif choice.typed and text.strip():
            choice.typed(text)  # a refusal leaves the text there to be mended
            if self.choice is choice:
                self.close()
        else:
            raise Refusal("Nothing fits that: change the letters, or press Esc")

    def help(self) -> str:
        if isinstance(self.choice, MultiChoice):
            return self.choice.help_with_marks(self._current, bool(self._input.value))
        return self.choice.help(self._current)

    def hints(self) -> Hints:
        marks_with = "Tab" if self._input.value else "Space"
        marking = [(marks_with, "Mark several")] if isinstance(self.choice, MultiChoice) else []
        letters = ("First letter", "Choose") if isinstance(self.choice, LetterChoice) else ("Letters", "Filter")
        leaving = "Done" if self.choice.stays else "Cancel"
        return [*marking, letters, ("↑↓", "Move"), ("Enter", "Choose"), ("Esc", leaving)]

    @property
    def _detail_rows(self) -> int:
        return self.choice.details.rows + 1 if self.choice.details else 0

    def _mark_rows(self, width: int) -> list[Row]:
        """Return the rows that name what is marked, while the filter or the list's length may hide a mark."""
        choice = self.choice
        if not (isinstance(choice, MultiChoice) and choice.marked and (self._input.value or self._scrolls)):
            return []
        room = max(1, width - 2)
        labels = ", ".join(self._labels[n] for n in choice.marked[: _MOST_MARK_ROWS * room])
        rows = wrap(f"{len(choice.marked):,} marked: {labels}", room, "strong")
        return [plain(" ") + row for row in _cut_short(rows, _MOST_MARK_ROWS, room)]

    def place_over(self, body: Region) -> None:
        self._scrolls = len(self.choice.options) > body.height - 5 - self._detail_rows
        below = self._detail_rows + len(self._mark_rows(min(body.width - 2, _WIDTH)))
        listed = max(1, min(len(self.choice.options), body.height - 5 - below))
        region = centred(body, _WIDTH + 2, listed + 3 + below)
        place(self, region)
        self._input.styles.offset, self._input.styles.width = (2, 0), max(1, region.width - 4)

    def _option_row(self, line: int, width: int) -> Row:
        label, _, note = self.choice.options[self._fitting[line]]
        left = self.choice.mark(self._fitting[line])
        room = max(min(width // 2, cell_len(note[:width])), width - cell_len(left) - cell_len(label[:width]) - 3)
        right = plain(f" {clip(note[:width], room)} " if note else "", "dim")
        left += clip_name(label, max(1, width - len(left) - width_of(right)))
        return spread(plain(left, "cursor" if line == self._cursor.at else ""), right, width)

    def _draw_details(self, details: Details[Any], width: int) -> list[Row]:
        current = self._current
        lines = () if current is None else details.lines(self.choice.options[current].value)
        rows = [row for line in lines if line for row in wrap(line[: details.rows * width], max(1, width - 2))]
        rows = _cut_short(rows, details.rows, width - 2)
        return [plain("─" * width, "frame"), *(plain(" ") + row for row in rows)]

    def draw(self, width: int, height: int) -> Picture:
        marks = self._mark_rows(width)
        length, listed = len(self._fitting), max(1, height - 1 - self._detail_rows - len(marks))
        rows = [self._option_row(line, width) for line in self._cursor.window(length, listed)]
        if not rows:
            rows = [plain(" Enter takes it as typed." if self.choice.typed else " Nothing fits.", "dim")]
        if marks:
            rows += [()] * (listed - len(rows)) + marks
        if self.choice.details:
            rows += [()] * (listed - len(rows)) + self._draw_details(self.choice.details, width)
        return Picture([plain("/ ", "key"), *rows], self.choice.title, self._cursor.tag(length, listed), active=True)
