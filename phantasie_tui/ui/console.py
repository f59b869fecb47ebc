"""The router. It owns the mode, and takes each key to its end before the next, so a burst does what typing does."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Protocol

from ..commands.language.tokens import quote
from ..drawing.rows import Row, block, fit, hints, over, plain, spread, width_of, wrap
from ..referee import Outcome, Referee
from ..rules.campaign import Campaign
from ..rules.records import Record
from ..rules.refusal import Refusal, RuleRefusal
from ..text import wording
from . import drafts, screens
from .actions import ACTIONS, SCREENS
from .config import Config
from .dialogs import common
from .screens.screen import Screen
from .terminal.outside import OutsideEdit
from .widgets.layer import Layer
from .widgets.pager import Pager

_MESSAGE_ROWS = 4
_PAGE_TITLES = {"simulate": "Forecast", "stats": "Tallies"}


class Terminal(Protocol):
    """What only the app can do."""

    def leave(self) -> None: ...
    def switch_theme(self) -> None: ...


class Console:
    def __init__(self, referee: Referee, config: Config, terminal: Terminal) -> None:
        self.referee, self.config, self.keymap, self.terminal = referee, config, config.keymap, terminal
        self.size = (80, 24)
        self.layers: list[Layer] = []
        self.typed_commands: list[str] = []
        self.heard: list[tuple[int, str]] = []  # from the players, each after the step of that number
        self.message: tuple[str, str] | None = None  # text and look; it takes the top line until the next key
        self.overrule: Callable[[], object] | None = None
        self.outside: OutsideEdit | None = None  # the app gives it the terminal once the key is done
        self._screens: dict[str, Screen] = {}
        self._broken = self._broken_files()
        self.screen = self.go_to("table")
        self.report([*referee.take_notices(), *config.faults, *(str(p) for p in referee.problems)])

    @property
    def campaign(self) -> Campaign:
        return self.referee.campaign

    def go_to(self, name: str) -> Screen:
        if name not in self._screens:
            self._screens[name] = screens.make(name, self)
        self.screen = self._screens[name]
        self.screen.shown()
        return self.screen

    def open_record(self, record: Record) -> None:
        self.go_to(screens.EDITORS[type(record)]).select(record.name)

    # Messages

    def say(self, text: str) -> None:
        self.message = text, "strong"

    def refuse(self, text: str) -> None:
        self.message = text, "refusal"

    def report(self, faults: list[str]) -> None:
        more = f" (and {len(faults) - 1} more: {self.keymap.first('palette')}, Check files)"
        if faults:
            self.refuse(faults[0] + more * (len(faults) > 1))

    def _broken_files(self) -> list[str]:
        return list(dict.fromkeys(problem.file for problem in self.referee.errors))

    def hear(self, line: str) -> None:
        recent = self.referee.recent
        self.heard = [*self.heard[-49:], (recent[-1].number if recent else 0, line)]
        self.say(line)

    @contextlib.contextmanager
    def refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._broken = self._broken_files()  # a refused step may have reloaded some
            can_overrule = isinstance(refusal, RuleRefusal) and self.overrule
            self.refuse(f"{refusal}. {self.keymap.first('anyway')} does it anyway." if can_overrule else str(refusal))
        self.report(self.referee.take_notices())

    # Commands

    def do(self, command: str, by: str | None = None, ask: bool = False) -> Outcome:
        """Run a command, as `by` if given, and show what came of it."""
        command = f"{quote(by)}: {command}" if by else command
        self.overrule = None
        try:
            outcome = self.referee.run(command, ask=ask)
        except RuleRefusal:
            self.layers.clear()
            self.overrule = lambda: self.do(f"{command} anyway")
            raise
        self.screen.stepped(outcome)
        if not common.show_arrival(self, outcome):
            self._show(command, outcome)
        return outcome

    def delete(self, what: str) -> None:
        """Deleting what is in use leaves names dangling, so that takes a typed `anyway` and never a single key."""
        try:
            self.do(f"delete {what}")
        finally:
            self.overrule = None

    def _show(self, command: str, outcome: Outcome) -> None:
        known = self.referee.command_in(command)
        if outcome.logged and self.screen.shows_log:
            return
        if known and known.nature == "look" and (len(outcome.text) > 1 or len(outcome.text[0]) > 2 * self.size[0]):
            Pager(self, _PAGE_TITLES.get(known.name, known.name.capitalize()), outcome.text).open()
        elif not (known and known.name == "reroll" and self.screen.shows_log):
            self.say(outcome.text[0] if known and known.nature == "history" else " ".join(outcome.text[:8]))

    def reload(self) -> None:
        """Take in files that were edited by hand."""
        with self.refusals():
            changed = self.referee.reload()
            self._broken = self._broken_files()
            if changed:
                self.say(f"Reloaded {changed[0]}" + (f" and {len(changed) - 1} more" if len(changed) > 1 else "") + ".")
            self.report([str(problem) for problem in self.referee.problems if problem.file in changed])

    def folder_replaced(self) -> None:
        """Show a folder that has come in the place of ours, with its own log."""
        self.message, self.heard, self.overrule = None, [], None
        self.reload()

    # Typing that is not yet in the campaign

    def back_from_editor(self, status: int) -> None:
        with self.refusals():
            edit, self.outside = self.outside, None
            if edit:
                edit.finish(status)

    def put_away(self) -> str:
        """Save what has been typed, since the process is about to end. Returns where the rest is kept, if any is."""
        layers, self.layers = self.layers, []
        if edit := self.outside:
            self.outside = None
            with contextlib.suppress(Refusal):
                edit.abandon()
            return drafts.where_kept([edit.file])
        kept = []
        for layer in layers:
            with contextlib.suppress(Refusal):
                kept.append(layer.put_away())
        return drafts.where_kept([file for file in kept if file])

    def tell_of(self, kept: list[Path]) -> None:
        """Say what typing the last console left. A half-typed command is put where Up recalls it."""
        told = drafts.where_kept(kept)
        for file in kept:
            if file.name.startswith("command-"):
                with contextlib.suppress(OSError):
                    self.typed_commands.insert(0, file.read_text("utf-8", "replace"))
        if self.typed_commands:
            told = f"Press {self.keymap.first('command')} and then Up for the line that you were typing. {told}"
        if told and self.message:
            self.refuse(f"{told}  {self.message[0]}")
        elif told:
            self.say(told)

    # Keys

    def key(self, key: str) -> None:
        if key.startswith("alt+") and not (self.layers and self.layers[-1].holds_prose):
            self.key("escape")  # Esc, and then a letter before the terminal could tell
            key = key.removeprefix("alt+")
        self.message = None
        with self.refusals():
            if key == "ctrl+q" and self.keymap.find(key, "everywhere") == "quit":
                self.flush()
                self.terminal.leave()
            elif self.layers:
                self.layers[-1].key(key)
            elif action := self.keymap.find(key, *self.screen.scopes, "everywhere"):
                self.act(action)
            elif len(key) == 1 or key == "ctrl+c":
                help, quit = self.keymap.first("help"), self.keymap.first("quit")
                self.say(f"{self.keymap.spelling(key)} does nothing here. {help} lists the keys, and {quit} quits.")

    def paste(self, text: str) -> None:
        self.message = None
        if self.layers:
            self.layers[-1].paste(text)
        else:
            self.say(f"Pasted text goes into a field or the {self.keymap.first('command')} line. It was left out.")

    def act(self, id: str) -> None:
        if id != "anyway":
            self.overrule = None
        if id.startswith("screen_"):
            self.go_to(id.removeprefix("screen_"))
        else:
            self.screen.act(id)

    def idle(self) -> Iterator[None]:
        if self.outside:  # the text is the editor's for now
            return
        with self.refusals():
            yield from self.layers[-1].idle() if self.layers else self.screen.idle()

    def flush(self) -> None:
        """Save the prose that is being typed. Refuses only if it cannot be kept anywhere."""
        for layer in self.layers:
            layer.flush()

    # Drawing

    def draw(self, width: int, height: int) -> list[Row]:
        self.size = width, height
        feet = 2 if height >= 10 else 1
        body = self.screen.draw(width, max(0, height - 1 - feet))
        if self._broken and body:  # whoever is in it is out of play, and that must not be forgotten
            notice = f" Mend {wording.series(self._broken, 2)}: see {self.keymap.first('palette')}, Check files "
            body = over(body, [fit(plain(notice, "refusal"), min(width - 1, len(notice)))], 1, len(body) - 1)
        for layer in self.layers:
            body = layer.draw(body, width)
        top = self.layers[-1] if self.layers else None
        foot = (top and top.foot(width)) or (self._action_bar(top, width), self._screen_bar())
        rows = [self._top_line(top, width), *body, *block(foot, width, feet)]
        if self.message or (top and len(top.help()) > width):
            text, look = self.message or (top.help() if top else "", "")
            message = wrap(text[:1000], width, look)[: max(1, min(_MESSAGE_ROWS if self.message else 2, height - 3))]
            rows[: len(message)] = block(message, width, len(message))
        return rows[:height]

    def _top_line(self, top: Layer | None, width: int) -> Row:
        help, corner = plain(top.help() if top else self.screen.help()), plain(self.screen.corner(), "dim")
        return spread(help, corner, width) if width_of(help + corner) < width else fit(help, width)

    def _action_bar(self, top: Layer | None, width: int) -> Row:
        if top:
            return hints(top.hints(), width)

        def pairs(ids: list[str | tuple[str, str]]) -> list[tuple[str, str]]:
            labelled = ((id, ACTIONS[id].label) if isinstance(id, str) else id for id in ids)
            return [(self.keymap.first(id), label) for id, label in labelled]

        right = hints(pairs(self.screen.main_action()), width)
        return spread(hints(pairs(self.screen.bar()), width - width_of(right) - 2), right, width)

    def _screen_bar(self) -> Row:
        row: Row = ()
        for name in SCREENS:
            look = "chosen" if name == self.screen.name else "dim"
            if self.size[0] < 80 and name != self.screen.name:
                row += plain(self.keymap.first(f"screen_{name}") + " ", "dim")
                continue
            row += ((self.keymap.first(f"screen_{name}") + " ", "dim"), (name.capitalize(), look), (" ", "dim"))
        return (*row, (" " + self.keymap.first("help"), "key"), (" Help" if self.size[0] >= 85 else "", "dim"))
