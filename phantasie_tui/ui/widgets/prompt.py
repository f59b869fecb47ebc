"""A line to type on: a question, and the `:` line with its completion and history."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...drawing.rows import Row, clip, hints, plain, width_of
from .layer import CANCEL, Layer
from .textbox import TextBox

if TYPE_CHECKING:
    from ..console import Console


def _shared_start(words: list[str]) -> str:
    return os.path.commonprefix(words)  # noqa: RUF071 (letter by letter is what is meant)


class Prompt(Layer):
    """If `answered` refuses, the text stays to be mended. An `inline` one is drawn by its screen, at the field."""

    def __init__(
        self,
        console: Console,
        label: str,
        answered: Callable[[str], object],
        help: str,
        text: str = "",
        inline: bool = False,
    ) -> None:
        super().__init__(console)
        self.label, self.box = label, TextBox(text, selected=True)
        self._answered, self._help, self._inline = answered, help, inline
        self._offered = text

    def typed(self) -> str:
        return "" if self.box.text == self._offered else self.box.text

    def key(self, key: str) -> None:
        if key in CANCEL:
            self.close()
        elif key == "enter":
            self._answered(self.box.text)
            self.close()
        else:
            self.box.key(key)

    def paste(self, text: str) -> None:
        self.box.insert(text)

    def help(self) -> str:
        return self._help

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "Done"), ("Esc", "Cancel")]

    def typed_row(self, width: int) -> Row:
        label = plain(clip(self.label, max(1, width * 2 // 3)).rstrip() + (" " if self.label != ":" else ""), "key")
        return label + self.box.line(width - width_of(label))

    def offers_row(self, offers: list[str], width: int) -> Row:
        return plain("Tab ", "key") + plain("  ".join(offers[:30]), "dim") if offers else hints(self.hints(), width)

    def foot(self, width: int) -> tuple[Row, Row] | None:
        return None if self._inline else (self.typed_row(width), hints(self.hints(), width))


class PathPrompt(Prompt):
    """Tab completes the name of a file or a folder."""

    def _fitting(self) -> list[str]:
        """The names that begin with what has been typed."""
        folder, start = os.path.split(self.box.text)
        try:
            with os.scandir(os.path.expanduser(folder or ".")) as entries:
                found = [entry.name + ("/" if entry.is_dir() else "") for entry in entries]
        except (OSError, ValueError):
            return []
        return sorted(name for name in found if name.startswith(start) and (start or name[0] != "."))

    def key(self, key: str) -> None:
        if key != "tab":
            super().key(key)
        elif fitting := self._fitting():
            self.box = TextBox(os.path.join(os.path.dirname(self.box.text), _shared_start(fitting)))

    def foot(self, width: int) -> tuple[Row, Row]:
        return self.typed_row(width), self.offers_row(self._fitting(), width)


class Filter(Prompt):
    """Narrows a screen's list with each letter. The arrows still move in the list."""

    def __init__(
        self, console: Console, changed: Callable[[str], None], moved: Callable[[str], None], done: Callable[[], object]
    ) -> None:
        super().__init__(console, "/", lambda _: done(), "Type a few letters. Enter takes the one under the cursor.")
        self._changed, self._moved = changed, moved

    def key(self, key: str) -> None:
        before = self.box.text
        if key in ("up", "down"):
            self._moved(key)
        elif key in CANCEL:
            self._changed("")
        elif key == "enter":
            self.close()
        super().key(key)
        if self.box.text != before:
            self._changed(self.box.text)

    def paste(self, text: str) -> None:
        super().paste(text)
        self._changed(self.box.text)


class CommandLine(Prompt):
    draft_kind = "command"

    def __init__(self, console: Console, text: str = "") -> None:
        super().__init__(console, ":", lambda _: None, "")
        self.box = TextBox(text)
        self._back = 0
        self._draft = text
        self._cycle: tuple[str, list[str], int] | None = None  # the line before the word, its completions, and which

    def key(self, key: str) -> None:
        history, text = self.console.typed_commands, self.box.text
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
            return
        self._cycle = None
        if key == "enter":
            self.close()
            if text.strip():
                history[:] = [*(earlier for earlier in history if earlier != text), text]
                self.console.do(text)
        elif key in ("up", "down"):
            self._draft = self._draft if self._back else text
            self._back = max(0, min(len(history), self._back + (1 if key == "up" else -1)))
            self.box = TextBox(history[-self._back] if self._back else self._draft)
        elif key == "backspace" and not text:
            self.close()
        else:
            super().key(key)

    def _complete(self, way: int) -> None:
        """Fill in what all completions share, and after that offer each in turn."""
        text = self.box.text
        if self._cycle:
            head, offers, n = self._cycle
            n += way
        else:
            start, offers = self.console.referee.complete(text)
            head, n, shared = text[:start], min(way, 0), _shared_start(offers)
            if not offers:
                return
            if len(offers) == 1 or (len(shared) > len(text) - start and not shared.startswith('"')):
                self.box = TextBox(head + shared + (" " if len(offers) == 1 else ""))
                return
        self._cycle = head, offers, n % len(offers)
        self.box = TextBox(head + offers[n % len(offers)])

    def help(self) -> str:
        command = self.console.referee.command_in(self.box.text)
        if command is None:
            return "Type a command. Tab completes, Up recalls an earlier one, and help lists them."
        return command.usage if len(command.usage) > 45 else f"{command.usage}: {command.help}"

    def foot(self, width: int) -> tuple[Row, Row]:
        offers = self._cycle[1][self._cycle[2] :] if self._cycle else self.console.referee.complete(self.box.text)[1]
        return self.typed_row(width), self.offers_row(offers, width)
