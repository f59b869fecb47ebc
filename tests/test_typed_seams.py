"""Slips that only a type checker can catch before a player does. mypy must find every one."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

SLIPS = [
    'step.tell("paried")',
    'step.tell(events.Paried("Ann", 14, 21))',
    'step.tell(events.Parried("Ann", 14))',
    'step.change_seat("Ann", parying=True)',
    'step.change("Ann", wounds="3")',
    "replace(who, levls=who.levels)",
    "isinstance(event, events.Sprang)",
    'print(event.kind == "sprang")',
    'check(step, "Ann", "agilty")',
    'print(spell.special == "hid")',
    'print(timer.special == "hid")',
    'print(timer.kind == "rechrage")',
    'count(step, "Ann", swngs=1)',
    'who.levels.of("magick")',
]
HEAD = """from phantasie_tui.rules import events
from phantasie_tui.rules.model.changes import replace
from phantasie_tui.rules.bookkeeping.checks import check
from phantasie_tui.rules.model.records import Individual, Spell
from phantasie_tui.rules.step import Step
from phantasie_tui.rules.model.table import Timer
from phantasie_tui.rules.bookkeeping.tallies import count
def slips(step: Step, event: events.Event, who: Individual, spell: Spell, timer: Timer) -> None:
"""


@pytest.mark.slow
def test_mypy_catches_each_slip(tmp_path):
    (tmp_path / "slips.py").write_text(HEAD + "".join(f"    {slip}\n" for slip in SLIPS))
    mypy = [sys.executable, "-m", "mypy", "--strict", tmp_path / "slips.py"]
    report = subprocess.run(mypy, cwd=Path(__file__).parents[1], capture_output=True, text=True).stdout
    caught = {int(line) - HEAD.count("\n") - 1 for line in re.findall(r"slips.py:(\d+): error", report)}
    assert caught == set(range(len(SLIPS))), report
