"""Taking steps back, and taking them again."""

from ...rules import limits
from ...storage.history import Telling
from ..call import Call
from ..tokens import actor_and_tokens
from .registry import COMMANDS, commands_for

command = commands_for("History", "history")


def _travel(call: Call, sign: int, verb: str) -> None:
    steps = call.line.whole("the number of steps", 1, limits.WHOLE_NUMBER) if call.line.more() else 1
    call.line.end()
    tellings = call.referee.travel(sign * steps)
    many = f" {steps} steps, as far as" if steps > 1 else ""
    call.text.append(f"{verb}{many} {_title(tellings[-1])}")
    call.data["commands"] = [telling.label for telling in tellings]


def _title(telling: Telling) -> str:
    known = actor_and_tokens(telling.label, COMMANDS)[1]
    verb = known[0].keyword if known else telling.label
    return f"{verb}: {telling.lines[0]}" if telling.lines else telling.label


@command("undo [N]")
def undo(call: Call) -> None:
    """Take back the last step, or N of them, with the dice and the clock."""
    _travel(call, -1, "Took back")


@command("redo [N]")
def redo(call: Call) -> None:
    """Do again what undo took back."""
    _travel(call, 1, "Redid")


@command("reroll")
def reroll(call: Call) -> None:
    """The last step again, with fresh dice. Undo brings the first result back."""
    call.line.end()
    outcome = call.referee.reroll(call.step.dice.left_over)
    call.step.dice.left_over = []
    call.text += outcome.text
    call.data |= outcome.data
