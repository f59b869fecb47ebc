"""Taking steps back, and taking them again."""

from collections.abc import Callable

from ..rules import limits
from ..storage.log_entry import LogEntry
from .language.call import Call
from .language.registry import commands_for

command = commands_for("History", "history")


def _step_through(call: Call, through: Callable[[int], list[LogEntry]], verb: str) -> None:
    steps = call.line.whole("the number of steps", 1, limits.WHOLE_NUMBER) if call.line.more() else 1
    call.line.end()
    entries = through(steps)
    many = f" {steps} steps, as far as" if steps > 1 else ""
    call.text.append(f"{verb}{many} {_title(entries[-1])}")
    call.data["commands"] = [entry.label for entry in entries]


def _title(entry: LogEntry) -> str:
    verb = "reroll" if entry.rerolls else entry.verb
    return f"{verb}: {entry.lines[0]}" if entry.lines else entry.label


@command("undo [N]")
def undo(call: Call) -> None:
    """Take back the last step, or N of them, with the dice and the clock."""
    _step_through(call, call.referee.undo, "Took back")


@command("redo [N]")
def redo(call: Call) -> None:
    """Do again what undo took back."""
    _step_through(call, call.referee.redo, "Redid")


@command("reroll")
def reroll(call: Call) -> None:
    """The last step again, with fresh dice. Undo brings the first result back."""
    call.line.end()
    outcome = call.referee.reroll(call.step.dice.left_over)
    call.step.dice.left_over = []
    call.text += outcome.text
    call.data |= outcome.data
