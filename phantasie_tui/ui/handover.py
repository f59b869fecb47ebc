"""Getting hold of a campaign for a console: at the start, and when the referee turns to another."""

import os
from pathlib import Path
from typing import NamedTuple

from ..referee import Busy, Referee
from ..rules.refusal import Refusal
from ..storage import files, layout
from ..takeover import Ousted, take_over
from .terminal.ending import end_for


class Held(NamedTuple):
    """A campaign whose locks this process has, and what its console must say on opening."""

    referee: Referee
    faults: list[str]
    editor_files: list[Path]


def hold(referee: Referee, ousted: list[Ousted]) -> Held:
    """Finish a takeover."""
    for console in ousted:
        end_for(console.terminal)
    faults = []
    try:
        referee.claim()
    except Busy:
        raise
    except Refusal as refusal:  # a read-only folder can still be looked at, and each step tries again
        faults.append(str(refusal))
    return Held(referee, faults, [file for console in ousted for file in console.editor_files])


def hold_another(present: Referee, root: Path) -> Held:
    """Take the next campaign before the present one is given up, so that a refusal costs nothing."""
    if not os.path.lexists(root / layout.SETTINGS):
        raise Refusal(f"{root} is not a campaign, since it has no {layout.SETTINGS}: name another folder")
    files.check_format(root)
    root = root.resolve()
    if root == present.root or (present.root.exists() and root.samefile(present.root)):
        raise Refusal(f"{root.name} is the campaign that is open: name another")
    referee = Referee(root)
    try:
        try:
            referee.store.folder.require_whole(layout.SETTINGS, layout.TABLE)
        except Refusal as refusal:
            raise Refusal(f"{root.name} is not opened. {refusal}") from None
        return hold(referee, take_over(referee))
    except BaseException:
        referee.close()
        raise
