"""A list that filters as you type."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from ...drawing.rows import Row, clip_name, plain, spread, width_of
from ...fields import names
from .cursor import ARROWS, Cursor
from .layer import CANCEL, Layer, centred
from .textbox import TextBox

if TYPE_CHECKING:
    from ..console import Console

T = TypeVar("T")
_WIDTH = 64


class Option(NamedTuple, Generic[T]):
    label: str
    value: T
    note: str = ""


def matching(typed: str, labels: Sequence[str]) -> list[int]:
    """The places of the labels that fit: the exact one, those that begin so, those with such a word, the rest."""
    key = names.typed_key(typed)
    if not key.strip():
        return list(range(len(labels)))
    inside, letters = key.strip(), typed.lower()
    ranks: tuple[list[int], ...] = [], [], [], [], []
    for n, text in enumerate(map(names.searchable, labels)):
        if text.startswith(key):
            whole = text[len(key) : len(key) + 1] in " "
            ranks[0 if whole else 1 if labels[n].lower().startswith(letters) else 2].append(n)
        elif inside in text:
            ranks[3 if key in text else 4].append(n)
    return [n for rank in ranks for n in rank]


class Picker(Layer, Generic[T]):
    """Picks one option. `typed` takes text that fits none, and `explain` writes the top line for the cursor's."""

    def __init__(
        self,
        console: Console,
        title: str,
        options: Sequence[Option[T]],
        picked: Callable[[T], object],
        explain: Callable[[T], str] | str = "",
        typed: Callable[[str], object] | None = None,
        stays: bool = False,
    ) -> None:
        super().__init__(console)
        self.title, self.options, self.cursor = title, options, Cursor()
        self._picked, self._explain, self._typed, self._stays = picked, explain, typed, stays
        self._labels = [option.label for option in options]
        self._filter = TextBox()
        self._shown = list(range(len(options)))

    @property
    def current(self) -> int | None:
        return self._shown[self.cursor.within(len(self._shown))] if self._shown else None

    def key(self, key: str) -> None:
        if key in CANCEL:
            self.close()
        elif key == "enter":
            self.accept()
        elif move := (ARROWS | {"tab": "down", "shift+tab": "up", "ctrl+n": "down", "ctrl+p": "up"}).get(key):
            self.cursor.move(move, len(self._shown))
        elif self._filter.key(key):
            self._refilter()

    def paste(self, text: str) -> None:
        self._filter.insert(text)
        self._refilter()

    def typed(self) -> str:
        return self._filter.text if self._typed else ""

    def _refilter(self) -> None:
        self._shown, self.cursor.at = matching(self._filter.text, self._labels), 0

    def clear_filter(self) -> None:
        current, self._filter = self.current, TextBox()
        self._refilter()
        self.cursor.at = current or 0

    def accept(self) -> None:
        if self.current is None and self._typed and self._filter.text.strip():
            self._typed(self._filter.text)  # a refusal leaves the text there to be mended
            self.close()
        elif self.current is None:
            self.console.refuse("Nothing fits that: change the letters, or press Esc")
        else:
            value = self.options[self.current].value
            self.clear_filter() if self._stays else self.close()
            self._picked(value)

    def help(self) -> str:
        if isinstance(self._explain, str) or self.current is None:
            return (
                self._explain if isinstance(self._explain, str) and self._explain else "Type a few letters to filter."
            )
        return self._explain(self.options[self.current].value)

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("Letters", "Filter"),
            ("↑↓", "Move"),
            ("Enter", "Choose"),
            ("Esc", "Done" if self._stays else "Cancel"),
        ]

    def mark(self, n: int) -> str:
        return " "

    def draw(self, under: list[Row], width: int) -> list[Row]:
        inner, height = min(width - 2, _WIDTH), max(1, min(len(self.options), len(under) - 5))
        rows = [(("/ ", "key"), *self._filter.line(inner - 2))]
        for place in self.cursor.window(len(self._shown), height):
            label, _, note = self.options[self._shown[place]]
            left, right = self.mark(self._shown[place]), plain(f" {note[: inner // 2]} " if note else "", "dim")
            left += clip_name(label, max(1, inner - len(left) - width_of(right)))
            rows.append(spread(plain(left, "cursor" if place == self.cursor.at else ""), right, inner))
        if not self._shown:
            rows.append(plain(" Enter takes it as typed." if self._typed else " Nothing fits.", "dim"))
        rows += [()] * (height + 1 - len(rows))
        return centred(under, width, rows, inner, self.title, self.cursor.tag(len(self._shown), height))


class MultiPicker(Picker[T]):
    """Picks the marked options, or with none marked the one under the cursor."""

    def __init__(
        self,
        console: Console,
        title: str,
        options: Sequence[Option[T]],
        picked: Callable[[list[T]], object],
        explain: str = "",
        marked: Sequence[T] = (),
    ) -> None:
        super().__init__(console, title, options, lambda value: picked([value]), explain)
        self._all_picked = picked
        self._marked = [n for n, option in enumerate(options) if option.value in marked]

    def key(self, key: str) -> None:
        if key not in ("space", "tab"):
            super().key(key)
        elif (current := self.current) is not None:
            self._marked.remove(current) if current in self._marked else self._marked.append(current)
            self.clear_filter()
            self.cursor.move("down", len(self.options))

    def accept(self) -> None:
        if self._marked and self._filter.text and self.current not in (None, *self._marked):
            self.key("space")
        if not self._marked:
            super().accept()
            return
        self.close()
        self._all_picked([self.options[n].value for n in self._marked])

    def help(self) -> str:
        if self._explain:
            return super().help()
        taken = f"the {len(self._marked)} marked" if self._marked else "the one under the cursor"
        return f"Enter takes {taken}. Space marks several."

    def mark(self, n: int) -> str:
        return "[x] " if n in self._marked else "[ ] "

    def hints(self) -> list[tuple[str, str]]:
        return [("Space", "Mark several"), *super().hints()]
