"""What the history keeps of a step, beside its changes to the files, and what players say between steps."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from ..rules.model.dice import Face


class Mention(Struct, frozen=True, array_like=True):
    """An individual in a line for the players: his real name, and what the players called him then."""

    name: str
    shown: str


class PublicLine(Struct, frozen=True, omit_defaults=True):
    parts: list[str | Mention]
    only_for: str = ""  # a whisper


class Brief(Struct, frozen=True, array_like=True):
    """The short form of one of a step's lines, which the console shows in its place."""

    line: int
    result: str  # "Odo −11, 30/41"
    cause: str  # "Goblin 2 hits"
    dice: str
    more: str  # sentences that shared the line
    is_grave: bool


class Replay(Struct, frozen=True, omit_defaults=True):
    """A command as it was resolved, and the faces of its dice: enough to play it again."""

    command: str
    faces: list[Face] = []
    drawn_from: int = 0  # the campaign's count of dice before it
    moves: list["Replay"] = []  # what tactics chose, in a `play` or an `auto`
    calls: str = ""  # who was up after a `next` or an `auto`
    move: int = 0  # its number among the moves of an `auto`, once that has been taken apart
    only_wrote: bool = False  # it is pages that changed only records, which a correction keeps by what they wrote
    talked_to: list[str] = []  # since the step before


class Played(Struct, frozen=True, array_like=True):
    """What a step of the history now stands for. With no commands to play, it is known by what it wrote."""

    number: int
    parts: list[Replay] | None
    public: list[PublicLine] | None = None  # what the players are told of it, if not what its own entry has
    names: dict[str, str] = {}  # of the records that it wrote in, where a correction has changed them


class Correction(Struct, frozen=True):
    """The steps from number `first` on, as a `void` or an `amend` of step `number` left them."""

    first: int
    steps: list[Played]
    number: int
    is_void: bool


class LogEntry(Struct, frozen=True, omit_defaults=True):
    """All that is kept of a step but its changes."""

    number: int
    label: str
    clock: int = 0
    lines: list[str] = []
    public: list[PublicLine] = []
    command: str = ""  # kept only if it threw dice, for `reroll`
    rerolls: int = 0  # how many steps before this one were throws of the same command
    typing_id: str = field(default="", name="sitting")  # merges the steps of one stretch of typing in an editor
    verb: str = ""
    kinds: list[str] = []  # of its events
    hints: list[str] = []  # the parts of its lines that tell a script what to type next
    replay: Replay | None = None
    correction: Correction | None = None
    beyond_correction: str = ""  # why no correction can reach past it, if none can
    asides: list[int] = []  # the places of the lines that give way to the rest where room is short
    by: str = ""  # who chose it, if not the referee: "Tam's player"
    briefs: list[Brief] = []

    @property
    def for_console(self) -> list[str]:
        return without_hints(self.lines, self.hints)


class Remark(Struct, frozen=True, omit_defaults=True):
    """A player's line or roll, or a mark: the referee has "read" this far, or later steps are "undone" for good."""

    kind: Literal["say", "message", "roll", "read", "undone", "notice", "talk"]
    after: Annotated[int, Meta(ge=0)]  # the number of the step that it follows
    clock: Annotated[int, Meta(ge=0, le=2**62)] = 0
    who: str = ""
    text: str = ""  # of a "talk", whom the referee named
    label: str = ""  # of a roll
    line: int | None = None  # of the history's tree. `Talk` fills it in
    notice: list[PublicLine] = []  # that the referee has taken steps back or restored them, for the players alone


def oldest_covered_by(entry: LogEntry) -> int:
    """Return the number of the oldest step that an entry stands in for."""
    return entry.correction.first if entry.correction else entry.number - entry.rerolls


def standing_steps(entries: Iterable[LogEntry]) -> list[Played]:
    """Return the steps that make up the present, once corrections and rerolls have had their way."""
    steps: list[Played] = []
    for entry in entries:
        while steps and steps[-1].number >= oldest_covered_by(entry):
            steps.pop()
        steps += entry.correction.steps if entry.correction else [Played(entry.number, _parts(entry))]
    return steps


def amended_steps(entries: Iterable[LogEntry]) -> set[int]:
    corrections = {entry.number: entry.correction for entry in entries if entry.correction}
    voided = {each.number for each in corrections.values() if each.is_void}
    return {each.number for last, each in corrections.items() if not each.is_void and last not in voided}


def _parts(entry: LogEntry) -> list[Replay] | None:
    """Merged typing keeps only its last command, and the names within a page cannot be spelt anew."""
    return [entry.replay] if entry.replay and not entry.typing_id and not entry.replay.only_wrote else None


def without_hints(lines: list[str], hints: list[str]) -> list[str]:
    """Return the lines as the console shows them, where the top line names a key in place of a command."""
    for hint in hints:
        lines = [line.removesuffix(hint) for line in lines]
    return lines
