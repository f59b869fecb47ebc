"""The questions that Tab helps with: the `:` line, and the name of a file."""

import os
from collections.abc import Callable
from itertools import takewhile

from ...commands.language.builder import CommandText
from ...commands.language.file_paths import plain_path
from ..keys.actions import CursorMove
from ..session.session import Session
from ..widgets.prompt import Question


def _shared_start(words: list[str]) -> str:
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*words, strict=False))
    return "".join(letters[0] for letters in alike)


class PathQuestion(Question):
    def __init__(self, label: str, answered: Callable[[str], object], help: str, text: str = "") -> None:
        super().__init__(label, lambda typed: answered(plain_path(typed)), help, text)

    def offers(self, text: str) -> list[str]:
        """Return the names of the files and folders that begin with what has been typed."""
        folder, start = os.path.split(text)
        try:
            with os.scandir(os.path.expanduser(folder or ".")) as entries:
                found = [entry.name + ("/" if entry.is_dir() else "") for entry in entries]
        except (OSError, ValueError):
            return []
        return sorted(name for name in found if name.startswith(start) and (start or name[0] != "."))

    def complete(self, text: str, way: int) -> str:
        fitting = self.offers(text)
        return os.path.join(os.path.dirname(text), _shared_start(fitting)) if fitting and way > 0 else text


class CommandLine(Question):
    draft_kind = "command"
    offers_text = False
    closes_first = backspace_closes = True

    def __init__(self, session: Session, run: Callable[[CommandText], object], text: str = "") -> None:
        super().__init__(":", self._enter, "", text)
        self._referee, self._history, self._run = session.referee, session.typed_commands, run
        self._back = 0  # how far up the history the line is from
        self._unsent = text
        self._cycle: tuple[str, list[str], int] | None = None  # the line before the word, its completions, and which

    def _enter(self, text: str) -> None:
        if text.strip():
            self._history[:] = [*(earlier for earlier in self._history if earlier != text), text]
            self._run(CommandText(text))

    def edited(self, text: str) -> None:
        self._cycle = None

    def arrow(self, text: str, how: CursorMove) -> str:
        self._cycle = None
        if not self._back:
            self._unsent = text
        self._back = max(0, min(len(self._history), self._back + (1 if how == "up" else -1)))
        return self._history[-self._back] if self._back else self._unsent

    def complete(self, text: str, way: int) -> str:
        """Fill in what all completions share, and after that offer each in turn."""
        if self._cycle:
            head, offers, n = self._cycle
            n += way
        else:
            start, offers = self._referee.complete(text)
            head, n, shared = text[:start], min(way, 0), _shared_start(offers)
            if not offers:
                return text
            if len(offers) == 1 or (len(shared) > len(text) - start and not shared.startswith('"')):
                return head + shared + (" " if len(offers) == 1 else "")
        self._cycle = head, offers, n % len(offers)
        return head + offers[n % len(offers)]

    def offers(self, text: str) -> list[str]:
        return self._cycle[1][self._cycle[2] :] if self._cycle else self._referee.complete(text)[1]

    def help(self, text: str) -> str:
        command = self._referee.command_in(text)
        if command is None:
            return "Type a command. Tab completes, Up recalls an earlier one, and help lists them."
        return command.usage if len(command.usage) > 45 else f"{command.usage}: {command.help}"
