"""What the screens share: the referee, the keys, the message on the top line, and the work that is under way."""

import contextlib
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from ...commands.language.builder import CommandText
from ...referee import LogEntry, Referee
from ...rules.model.campaign import Campaign
from ...rules.model.grid_picture import Cell
from ...rules.model.refusal import Refusal, RuleRefusal
from ..keys.config import Config
from ..keys.stray_typing import StrayTyping
from . import drafts
from .background import Background, Job
from .hosting import HostWatch
from .indexing import Indexing
from .outside_editor import OutsideEdit
from .playtesting import Playtesting


class Preview(NamedTuple):
    """What Enter would do: the top line, and the cells to light."""

    line: str
    lit: Collection[Cell] = ()


class Aim(NamedTuple):
    """Something that waits for a cell of the grid: a walk, a turn, a placing or a spell."""

    title: str
    name: str  # of whoever does it
    preview: Callable[[Campaign, Cell], Preview]
    command: Callable[[Campaign, Cell], CommandText]
    at_friends: bool = False  # whom Tab goes through
    start: Cell | None = None  # of the cursor, if not on the actor's target
    from_table: bool = False  # its key was pressed at the table, so the console goes back there afterwards


class PlayersMoves(Protocol):
    """What `app/player_moves.py` does for the screens, once a player has joined or the autopilot has been wanted."""

    @property
    def autopilot_is_on(self) -> bool: ...
    def before_key(self, key: str, pressed_at: float) -> None: ...
    def schedule_next_step(self) -> None: ...
    def waiting_line(self, is_asking: bool) -> str: ...
    def autopilot_line(self) -> str: ...
    def play(self) -> bool: ...
    def turn_down(self) -> bool: ...
    def ask_about_newcomer(self, otherwise: Callable[[], object]) -> bool: ...


class Session:
    def __init__(self, referee: Referee, config: Config, background: Background) -> None:
        self.referee, self.config, self.keymap, self.background = referee, config, config.keymap, background
        self.typed_commands: list[str] = []
        self.message: tuple[str, str] | None = None  # text and look; it takes the top line until the next key
        self.overrule: Callable[[], object] | None = None  # does anyway what a rule has just refused
        self.outside: OutsideEdit | None = None  # the app gives it the terminal once the key is done
        self.opening: tuple[list[LogEntry], list[str]] | None = None  # the log at the first frame, and the recap
        self.stray: StrayTyping | None = None
        self.commands_tried = 0  # by keys. A refusal that follows none has stopped a question from opening
        self.job: Job | None = None
        self.indexing = Indexing(referee, background, self.refuse)
        referee.index_elsewhere = self.indexing.start
        self.playtesting = Playtesting(referee, background, self.refuse)
        referee.playtest_elsewhere = self.playtesting.start
        self.hosting = HostWatch(referee, background, self.say)
        self.aim: Aim | None = None  # what waits for a cell of the grid
        self.moves: PlayersMoves | None = None
        self.broken_files = self._find_broken_files()
        self.report([*referee.take_notices(), *config.faults, *(str(p) for p in referee.problems)])

    @property
    def campaign(self) -> Campaign:
        return self.referee.campaign

    # Messages

    def say(self, text: str) -> None:
        self.message = text, "strong"

    def refuse(self, text: str) -> None:
        self.message = text, "refusal"

    def report(self, faults: list[str]) -> None:
        if len(faults) > 1:
            self.refuse(f"{faults[0]} (and {len(faults) - 1} more: {self.keymap.first('palette')}, Check files)")
        elif faults:
            self.refuse(faults[0])

    def _find_broken_files(self) -> list[str]:
        return list(dict.fromkeys(problem.file for problem in self.referee.errors))

    @contextlib.contextmanager
    def refusals(self) -> Iterator[None]:
        """Put a refusal, and any notice from the storage, on the top line."""
        try:
            yield
        except Refusal as refusal:
            self.broken_files = self._find_broken_files()  # a refused step may have reloaded some
            can_overrule = isinstance(refusal, RuleRefusal) and self.overrule
            self.refuse(f"{refusal}. {self.keymap.first('anyway')} does it anyway." if can_overrule else str(refusal))
        self.report(self.referee.take_notices())

    # Files

    def reload(self) -> None:
        """Take in files that were edited by hand."""
        with self.refusals():
            changed = self.referee.reload()
            self.broken_files = self._find_broken_files()
            if changed:
                self.say(f"Reloaded {changed[0]}" + (f" and {len(changed) - 1} more" if len(changed) > 1 else "") + ".")
            self.report([str(problem) for problem in self.referee.problems if problem.file in changed])

    def folder_replaced(self) -> None:
        """Show a folder that has come in the place of ours, with its own log."""
        self.message, self.overrule = None, None
        self.reload()

    def report_kept_typing(self, kept: list[Path]) -> None:
        """Say what typing the last console left. A half-typed command is put where Up recalls it."""
        told = drafts.where_kept(kept)
        for file in kept:
            if file.name.startswith("command-"):
                with contextlib.suppress(OSError):
                    self.typed_commands.insert(0, file.read_text("utf-8", "replace"))
        if self.typed_commands:
            told = f"Press {self.keymap.first('command')} and then Up for the line that you were typing. {told}"
        if any(file.name.startswith("page-") for file in kept):
            told = f"{self.keymap.first('new_page')} offers back the page that you were writing. {told}"
        if told and self.message:
            self.refuse(f"{told}  {self.message[0]}")
        elif told:
            self.say(told)
