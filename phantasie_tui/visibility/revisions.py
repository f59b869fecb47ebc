"""Telling the players that the referee has taken back or changed a step. Only those who could notice are told."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Literal, NamedTuple

from ..rules.model.campaign import Campaign
from ..rules.model.changes import replace
from ..rules.model.shelf import fold
from ..storage.log_entry import LogEntry, Mention, PublicLine, oldest_covered_by
from .appearances import characters_in
from .choices import possible_moves
from .public_lines import ABSENT
from .public_log import lines_of
from .view import view_for
from .viewpoint import viewpoint_of

Revision = Literal["undo", "redo", "branch"]
NOTICES: dict[Revision, str] = {
    "undo": "The referee has taken back what last happened.",
    "redo": "The referee has restored what was taken back.",
    "branch": "The referee has gone back to another course of events.",
}
CORRECTED = "The referee has corrected an earlier step."
GUESTS = ""  # in place of a character's name
_MOVES_COMPARED = 300  # of each kind, as in a menu


class Telling(NamedTuple):
    """A campaign, and the last of the steps that led to it."""

    campaign: Campaign
    steps: Sequence[LogEntry]


class Revised(NamedTuple):
    """What an undo, a redo or a turn to a branch did."""

    how: Revision
    steps: list[LogEntry]
    gone: Sequence[LogEntry]  # from the log
    come: Sequence[LogEntry]
    notice: list[PublicLine]  # for the players who saw something that has changed


def what_is_revised(
    how: Revision, moved: list[LogEntry], old: Telling, new: Telling, watching: Collection[str]
) -> Revised:
    """Work out what going over the `moved` steps means to the players. They may be more than a telling holds."""
    if how == "undo" and len(moved) > len(old.steps):
        old = old._replace(steps=moved[::-1])
    if how == "redo" and len(moved) > len(new.steps):
        new = new._replace(steps=moved)
    return Revised(how, moved, *differing(old.steps, new.steps), notice_of(NOTICES[how], old, new, watching))


def notice_of(text: str, old: Telling, new: Telling, watching: Collection[str] | None = None) -> list[PublicLine]:
    """Return the notice, for each whose log or view differs. Views are slow to build, so `watching` can say whose."""
    characters, (gone, come) = characters_in(new.campaign), differing(old.steps, new.steps)
    first = min(map(oldest_covered_by, gone + come), default=0)
    old, new = (Telling(each.campaign, [step for step in each.steps if step.number >= first]) for each in (old, new))
    viewers = {name if name in characters else GUESTS for name in watching or ()}
    if _differ_only_in_dice(old.campaign, new.campaign):
        watching, viewers = (), set()

    named = _named_in([*old.steps, *new.steps])

    @cache
    def log_differs(reader: str) -> bool:
        return lines_of(*old, reader) != lines_of(*new, reader)

    def notices(name: str) -> bool:
        if log_differs(fold(name) if fold(name) in named else GUESTS):  # whoever no line names reads what guests do
            return True
        return (watching is None or name in viewers) and _shown(old.campaign, name) != _shown(new.campaign, name)

    told = [name for name in (GUESTS, *characters) if notices(name)]
    if GUESTS not in told:
        return [PublicLine([text], name) for name in told]
    if untold := [Mention(name, "") for name in characters if name not in told]:
        return [PublicLine([*untold], ABSENT), PublicLine([text]), PublicLine([], ABSENT)]
    return [PublicLine([text])]


def _differ_only_in_dice(old: Campaign, new: Campaign) -> bool:
    is_same_table = replace(old.table, dice=new.table.dice) == new.table
    return is_same_table and (old.settings, old.shelves, old.chronicle) == (new.settings, new.shelves, new.chronicle)


def differing(old: Sequence[LogEntry], new: Sequence[LogEntry]) -> tuple[list[LogEntry], list[LogEntry]]:
    """Return the steps that only the one has, and only the other. Either may begin further back."""
    start = max((steps[0].number for steps in (old, new) if steps), default=0)
    was, now = ({step.number: step for step in steps if step.number >= start} for steps in (old, new))
    gone = [step for number, step in was.items() if now.get(number) != step]
    return gone, [step for number, step in now.items() if was.get(number) != step]


def _named_in(steps: Sequence[LogEntry]) -> set[str]:
    """Return the folded names of all whom the steps' public lines are about or for."""
    played_again = [each for step in steps if step.correction for each in step.correction.steps]
    lines = [line for step in steps for line in step.public]
    lines += [line for each in played_again for line in each.public or ()]
    mentioned = {fold(part.name) for line in lines for part in line.parts if isinstance(part, Mention)}
    return mentioned | {fold(line.only_for) for line in lines}


def _shown(campaign: Campaign, name: str) -> object:
    me = viewpoint_of(campaign, name) if name else None
    return view_for(campaign, (), name), me and [possible.option for possible in possible_moves(me, _MOVES_COMPARED)]
