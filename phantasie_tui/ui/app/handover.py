"""Getting hold of a campaign for a console: at the start, and when the referee turns to another.

The new campaign's locks are taken before the old one's are let go, and a new app is run for it.
"""

from pathlib import Path
from typing import NamedTuple

from ...referee import Busy, Referee
from ...rules.model.refusal import Refusal
from ...takeover import read_another, take_over
from ..terminal.ending import announce_takeover_on


class Held(NamedTuple):
    """A campaign whose locks this process has, and what its console must say on opening."""

    referee: Referee
    faults: list[str]


def hold(referee: Referee, ousted: list[str]) -> Held:
    """Finish a takeover."""
    for terminal in ousted:
        announce_takeover_on(terminal)
    faults = []
    try:
        referee.claim()
    except Busy:
        raise
    except Refusal as refusal:  # a read-only folder can still be looked at, and each step tries again
        faults.append(str(refusal))
    return Held(referee, faults)


def hold_another(present: Referee, root: Path) -> Held:
    """Take the next campaign before the present one is given up, so that a refusal costs nothing."""
    referee = read_another(present, root)
    try:
        return hold(referee, take_over(referee))
    except BaseException:
        referee.close()
        raise
