"""What every screen has in common, with the actions that mean the same on all of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...drawing.rows import Row
from ...referee import Outcome
from ...rules.campaign import Campaign
from ...rules.refusal import Refusal
from ..actions import ACTIONS
from ..dialogs import finding
from ..widgets.cursor import MOVES
from ..widgets.prompt import CommandLine

if TYPE_CHECKING:
    from ..console import Console

Bar = list[str | tuple[str, str]]  # action ids, each perhaps with a label for the occasion


class Screen:
    """The action `x` is the method `do_x`."""

    scopes: tuple[str, ...] = ()
    shows_log = False

    def __init__(self, console: Console, name: str) -> None:
        self.console, self.name = console, name

    @property
    def campaign(self) -> Campaign:
        return self.console.campaign

    def key_for(self, id: str) -> str:
        return self.console.keymap.first(id)

    def draw(self, width: int, height: int) -> list[Row]:
        return []

    def help(self) -> str:
        """The top line: it explains whatever has the cursor."""
        return ""

    def corner(self) -> str:
        """What stands at the right of the top line, if there is room."""
        return ""

    def bar(self) -> Bar:
        return []

    def main_action(self) -> Bar:
        """What stands at the right of the action bar."""
        return ["undo"]

    def shown(self) -> None:
        """The screen has just come up."""

    def select(self, name: str) -> None:
        """Put the cursor on a record."""

    def stepped(self, outcome: Outcome) -> None:
        """A command has just been run."""

    def idle(self) -> Iterator[None]:
        """Work for a pause in the keys, in small pieces."""
        yield from ()

    def move(self, how: str) -> None:
        """One of the cursor's MOVES."""

    def act(self, id: str) -> None:
        if id in MOVES:
            self.move(id)
        elif handler := getattr(self, f"do_{id}", None):
            handler()
        else:
            self.console.say(f"{ACTIONS[id].label} does nothing on this screen.")

    def do_back(self) -> None:
        self.console.go_to("table")

    def do_undo(self) -> None:
        self.console.do("undo")

    def do_redo(self) -> None:
        self.console.do("redo")

    def do_anyway(self) -> None:
        if not self.console.overrule:
            raise Refusal("No rule has just refused anything, so there is nothing to overrule")
        self.console.overrule()

    def do_command(self) -> None:
        CommandLine(self.console).open()

    def do_palette(self) -> None:
        finding.palette(self.console)

    def do_help(self) -> None:
        finding.help_page(self.console)

    def do_problems(self) -> None:
        finding.problems_page(self.console)

    def do_log(self) -> None:
        self.console.go_to("log")

    def do_map(self) -> None:
        self.console.go_to("map")

    def do_import(self) -> None:
        from ..dialogs.importing import ask_what_to_import

        ask_what_to_import(self.console)

    def do_theme(self) -> None:
        self.console.terminal.switch_theme()

    def do_quit(self) -> None:
        self.console.terminal.leave()
