"""Finding one's way without the manual: help, the palette, and the list of problems."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ...commands.catalogue import COMMANDS
from ...rules.campaign import KIND_OF
from ...text.sheets import Heading
from ..actions import ACTIONS, SCOPES, Action
from ..screens import EDITORS
from ..widgets.cursor import MOVES
from ..widgets.pager import Pager
from ..widgets.picker import Option, Picker
from ..widgets.prompt import CommandLine
from ..widgets.textbox import EDITING_KEYS

if TYPE_CHECKING:
    from ..console import Console

Choice = tuple[str, Callable[[], object]]  # its help, and what choosing it does
_HOME_OF_SCOPE = {"editor": "people"}


def help_page(console: Console) -> None:
    keymap, lines = console.keymap, list[str]()
    for scope in *console.screen.scopes, "everywhere":
        lines.append(Heading(SCOPES[scope]))
        actions = (action for action in ACTIONS.values() if action.scope == scope)
        lines += [f"{keymap.every(action.id) or 'Palette':<11}{action.help}" for action in actions]
        lines.append("")
    lines.append(Heading("While typing"))
    lines += [line for keys, help in EDITING_KEYS.items() for line in (keys, f"    {help}")]
    lines += ["", Heading(f"Commands, typed after {keymap.first('command')}"), *console.referee.command_help()]
    Pager(console, "Help", lines, f"{keymap.first('palette')} finds any action, command or record by its name.").open()


def _act_anywhere(console: Console, action: Action) -> None:
    if action.scope not in (*console.screen.scopes, "everywhere"):
        console.go_to(_HOME_OF_SCOPE.get(action.scope, action.scope))
    console.act(action.id)


def palette(console: Console) -> None:
    here = (*console.screen.scopes, "everywhere", "table")
    options: list[Option[Choice]] = [
        Option(action.label, (action.help, partial(_act_anywhere, console, action)), console.keymap.every(action.id))
        for scope in dict.fromkeys(here)
        for action in ACTIONS.values()
        if action.scope == scope and action.id not in (*MOVES, "left", "right", "choose", "back", "palette")
    ]
    for kind in EDITORS:
        note = KIND_OF[kind]
        options += (
            Option(record.name, (f"Open this {note} in its editor.", partial(console.open_record, record)), note)
            for record in console.campaign.shelf(kind).sorted()
        )
    for name, command in COMMANDS.items():
        options.append(Option(name, (command.help, CommandLine(console, f"{name} ").open), "command"))
    Picker(console, "Palette", options, lambda choice: choice[1](), lambda choice: choice[0]).open()


def problems_page(console: Console) -> None:
    lines = [*console.config.faults, *map(str, console.referee.check())]
    Pager(
        console, "Problems", lines or ["There are none."], "Mend a file in any editor. It is picked up at once."
    ).open()
