"""The box in which a page is written: its text, with marks beside the lines, above the labels that it takes."""

import contextlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.widget import Widget

from ...drawing.rows import Row, plain, width_of, wrap
from ...fields.field import LineForm
from ...fields.worded import Worded
from ...pages.completing import Owner, Spot, labels_at, spot_at
from ...pages.labels import HEADING_WORDS, KIND_WORD
from ...rules.model.refusal import Refusal
from ...text.wording import number_of
from ..keys.bindings import CANCEL
from ..session.session import Session
from .dialog import Dialog, Hints, TextField
from .open_page import OpenPage
from .pane import Picture, place

_THE_FORM = "## Place   ### Person in it   ## Name (spell)   > Read aloud   - label: value"
_KINDS = f"Other prose is your notes. A heading may give a kind: {', '.join(f'({w})' for w in HEADING_WORDS)}."
_GUTTER = 2
_LEAST_FOR_A_MARK = 12  # columns after the text. In fewer, only the top line has its words
_LEGEND_ROWS = 4


class PageWriter(Dialog, TextField, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save"),
        Binding(CANCEL, "leave"),
        Binding("ctrl+o", "hand_off"),
        Binding("ctrl+n", "next_mark"),
    ]
    is_for_prose = True

    def __init__(self, session: Session, save: Callable[["PageWriter"], None]) -> None:
        super().__init__(session)
        self._save = save
        self._page: OpenPage | None = None
        self._give_up = False

    @property
    def is_open(self) -> bool:
        return self._page is not None

    @property
    def field(self) -> Widget:
        return self

    @property
    def page(self) -> OpenPage:
        assert self._page is not None
        return self._page

    def open(self, page: OpenPage) -> None:
        self._page, self._give_up = page, False

    def close(self) -> None:
        self._page = None

    # Keys

    def type_key(self, key: str) -> None:
        self._give_up = False
        self.page.type_key(key)

    def paste(self, text: str) -> None:
        self._give_up, self.page.offered = False, None
        self.page.box.insert(text)

    def action_save(self) -> None:
        self._give_up, self.page.offered = False, None
        self._save(self)

    def action_hand_off(self) -> None:
        self._give_up, self.page.offered = False, None
        self.page.hand_off()

    def action_next_mark(self) -> None:
        self._give_up, self.page.offered = False, None
        self.page.go_to_next_mark()

    def action_leave(self) -> None:
        page = self.page
        try:
            page.keep()
        except Refusal as refusal:
            if not self._give_up:
                self._give_up = True
                raise Refusal(f"Esc again throws the text away, and Ctrl+S saves it. {refusal}") from None
        else:
            if page.is_touched:
                key = self.session.keymap.first("edit_page" if page.opened else "new_page")
                self.session.say(f"{page.subject.name} is not saved. Your typing is kept, and {key} offers it back.")
        self.close()

    def pause(self) -> None:
        try:
            self.page.keep()
        finally:
            self.page.check()

    def flush(self) -> None:
        self.page.keep()

    def save_typing_at_exit(self) -> Path | None:
        with contextlib.suppress(Refusal):
            self.page.keep()
        return self.page.draft.file

    # Drawing

    def help(self) -> str:
        mark = self.page.marks.get(self.page.line)
        return mark.message if mark else _THE_FORM

    def hints(self) -> Hints:
        last = ("Ctrl+N", "Next mark") if self.page.marks else ("Ctrl+Z", "Undo")
        return [("Ctrl+S", "Save"), ("Tab", "Complete"), ("Esc", "Later"), ("Ctrl+O", "$EDITOR"), last]

    def place_over(self, body: Region) -> None:
        place(self, body)

    def draw(self, width: int, height: int) -> Picture:
        page = self.page
        room = min(_LEGEND_ROWS, height // 4)
        lines = height - room - bool(room)
        rows = self._text_rows(width, lines)
        if room:
            title, legend = self._legend(max(1, width - 2), room)
            rows += [()] * (lines - len(rows))
            rows += [plain(f"─ {title} ".ljust(width, "─"), "dim"), *(plain(" ") + row for row in legend)]
        problems = sum(not mark.is_remark for mark in page.marks.values())
        tag = number_of(problems, "problem") if problems else "not saved" if page.is_touched else ""
        return Picture(rows, page.subject.title, tag, active=True)

    def _text_rows(self, width: int, height: int) -> list[Row]:
        box, marks = self.page.box, self.page.marks
        rows = box.rows(width - _GUTTER, height)
        line, drawn = box.text.count("\n", 0, box.in_sight[0][0]), list[Row]()
        for row, (start, end) in zip(rows, box.in_sight, strict=True):
            ends_a_line = box.text[end - 1 : end] in ("\n", "")
            if box.text.startswith("#", start) and box.text[start - 1 : start] in ("\n", ""):
                row = tuple((text, look or "strong") for text, look in row)
            gutter = plain(" " * _GUTTER)
            if mark := marks.get(line):
                sign, look = ("· ", "warning") if mark.is_remark else ("! ", "bad")
                gutter, used = plain(sign, look), width_of(row)
                if ends_a_line and width - _GUTTER - used >= _LEAST_FOR_A_MARK:
                    row += plain(f"  {sign}{mark.message}", look)
            drawn.append(gutter + row)
            line += ends_a_line
        return drawn

    def _legend(self, width: int, height: int) -> tuple[str, list[Row]]:
        """Return a title, and what Tab goes through or else what may be typed here."""
        page = self.page
        if page.offered:
            (_, words), chosen = page.offered
            return f"Tab takes the next of {len(words):,}", _words_round(words, chosen, width, height)
        spot = spot_at(page.box.text, page.box.at)
        title, text = _about_a_label(spot) or _about_the_labels(spot.owner)
        rows = wrap(text, width)
        return title + ("; Tab has more" if rows[height:] and not spot.label else ""), rows[:height]


def _about_a_label(spot: Spot) -> tuple[str, str] | None:
    if spot.label is None:
        return None
    form = spot.label.field.form if spot.label.field else None
    if not isinstance(form, Worded):
        return spot.label.word, spot.label.help
    parts = ", ".join(field.label.lower() for field in form.parts if not field.on_grid)
    return spot.label.word, f"Such as {form.example}. After the name, in any order: {parts}."


@lru_cache
def _about_the_labels(owner: Owner | None) -> tuple[str, str]:
    if owner is None or not (labels := labels_at(owner)):
        return "Begin a place with ## and its name", _KINDS
    whose = "under this line" if isinstance(owner, LineForm) else f"of a {KIND_WORD[owner]}"
    return f"Labels {whose}", ", ".join(labels)


def _words_round(words: list[str], chosen: int, width: int, height: int) -> list[Row]:
    """Return the rows of words that the chosen one is among."""
    rows: list[Row] = [()]
    for n, word in enumerate(words):
        cell = (word.strip(), "cursor" if n == chosen else ""), ("  ", "")
        if rows[-1] and width_of(rows[-1] + cell[:1]) > width:
            if len(rows) == height and n > chosen:
                break
            rows = [()] if len(rows) == height else [*rows, ()]
        rows[-1] += cell
    return rows
