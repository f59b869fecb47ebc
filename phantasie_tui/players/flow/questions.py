"""The questions that a player's menu asks: one of a list, a cell, a number.

The game goes on under them. So a row never moves or changes its meaning: one that is no longer offered stays where it
is and is refused, and a new one is added at the end.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ...fields.names import filtered
from ...rules.model.grid_picture import Cell, cell_name
from ...rules.model.refusal import Refusal
from ...terminal.edit_buffer import EditBuffer
from ...visibility.view_types import View
from .. import limits
from ..net.wire import Intent, NewCharacter


def id_of(meaning: object) -> str:
    """Return a short name for a question or a row, which depends on nothing but what it means."""
    return hashlib.blake2s(ascii(meaning).encode(), digest_size=8).hexdigest()


class Entry(NamedTuple):
    key: Hashable
    label: str
    note: str = ""
    only_if_filtered: bool = False

    @property
    def id(self) -> str:
        return id_of(self.key)


@dataclass(kw_only=True)
class _Typing:
    id: str = ""  # stands for the answers that led to this question
    move: Hashable = None  # the key of the option that is being aimed, if one is
    line: EditBuffer = field(default_factory=lambda: EditBuffer(most=limits.LINE))

    @property
    def typed(self) -> str:
        return self.line.text


@dataclass
class Listing(_Typing):
    title: str
    offered: Callable[[View], Sequence[Entry]]
    chosen: Callable[[View, list[Hashable]], Answer]
    most: int = 1
    at: int = 0
    top: int = 0  # the first row in sight
    entries: dict[Hashable, Entry] = field(default_factory=dict)
    gone: set[Hashable] = field(default_factory=set)
    marked: list[Hashable] = field(default_factory=list)
    ranked: int = 0  # how many entries there were when the filter was typed. Later ones stand after those

    def follow(self, view: View) -> None:
        now = {entry.key: entry for entry in self.offered(view)}
        self.gone = self.entries.keys() - now.keys()
        for key in self.entries.keys() & now.keys():
            now[key] = self.entries[key]._replace(note=now[key].note)
        self.entries.update(now)

    @property
    def shown(self) -> list[Entry]:
        if not self.typed.strip():
            return [entry for entry in self.entries.values() if not entry.only_if_filtered]
        entries = list(self.entries.values())
        fitting = filtered(self.typed, [entry.label for entry in entries])
        return [entries[n] for n in sorted(fitting, key=lambda n: max(n, self.ranked - 1))]

    def key_of(self, entry: str) -> Hashable:
        for each in self.entries.values():
            if each.id == entry:
                return each.key
        raise Refusal("That is no longer on offer: choose again.")

    def mark(self, key: Hashable, on: bool) -> None:
        if not on:
            self.marked = [each for each in self.marked if each != key]
        elif key not in self.marked:
            if len(self.marked) >= self.most:
                raise Refusal(f"It takes at most {self.most}: unmark one first.")
            self.marked.append(key)

    def answer(self, view: View, keys: list[Hashable]) -> Answer:
        if not keys:
            raise Refusal("Mark at least one.")
        if lost := next((self.entries[each] for each in keys if each in self.gone), None):
            self.marked = [each for each in self.marked if each not in self.gone]
            raise Refusal(f"{lost.label} is no longer on offer: choose again.")
        return self.chosen(view, list(keys))


@dataclass
class Aim(_Typing):
    """What the player types is the name of a cell, which the cursor jumps to."""

    title: str
    area: str
    cell: Cell
    chosen: Callable[[View, Cell], Answer]
    is_guessed: bool = False  # he only tapped the grid, so a tap elsewhere may mean another move

    def check_grid(self, view: View) -> None:
        if not view.grid or view.scene.name != self.area:
            raise Refusal("You are no longer on that grid: go back.")

    def point_at(self, view: View, cell: Cell) -> None:
        self.check_grid(view)
        if not knows(view, cell):
            raise Refusal(f"You have not seen {cell_name(cell)}: choose a cell that you know.")
        self.cell = cell

    def answer(self, view: View, cell: Cell) -> Answer:
        self.point_at(view, cell)
        return self.chosen(view, cell)


def knows(view: View, cell: Cell) -> bool:
    return bool(view.grid and view.grid.symbol_at(cell)) or any(figure.at == cell for figure in view.figures)


@dataclass
class Amount(_Typing):
    title: str
    most: int
    usual: int  # for Enter alone
    chosen: Callable[[View, int], Answer]

    def answer(self, view: View, digits: str) -> Answer:
        digits = digits.strip() or str(self.usual)
        if not (digits.isdecimal() and len(digits) <= limits.LINE and 1 <= int(digits) <= self.most):
            raise Refusal(f"Give a number from 1 to {self.most:,}.")
        return self.chosen(view, int(digits))


Stage = Listing | Aim | Amount
Answer = (
    Stage | Intent | NewCharacter | Literal["say", "roll", "note", "help"]
)  # the next question, the move, or a slash command
