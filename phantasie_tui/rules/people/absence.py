"""Setting a character aside while his player is away, and bringing him back.

He has no seat and lives in no area, so nothing that befalls or pays a group reaches him. His spells run out as usual.
"""

from .. import events
from ..bookkeeping import timers
from ..bookkeeping.lists import living, unseat
from ..bookkeeping.whereabouts import move_out
from ..figures.bodies import body_of
from ..goods.belongings import in_the_party
from ..model.changes import replace
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..step import Step
from . import seating


def set_aside(step: Step, names: list[str]) -> None:
    for name in names:
        who = step.individual(name)
        if step.campaign.is_absent(name):
            raise Refusal(f"{name} is absent already: present ends that")
        if not (who.hired or in_the_party(step.campaign, who)):
            raise Refusal(f"{name} is not of the party: remove takes anyone off the table")
        if not body_of(step.campaign, name).alive:
            raise Refusal(f"{name} is dead, and stays where he fell unless carried: name someone living")
    step.tell(events.SetAside(names))
    for name in names:
        _hand_over_lights(step, name, names)
        timers.end_on(step, name, lambda timer: timer.home, quietly=True)
        unseat(step, name)
        move_out(step, name)
        step.change_group(fled=tuple(each for each in step.table.here.fled if fold(each) != fold(name)))
    step.change_table(absent=(*step.table.absent, *names))


def _hand_over_lights(step: Step, name: str, leaving: list[str]) -> None:
    """A player's absence must not leave his friends in the dark."""
    friends = [body.name for body in living(step.campaign, "players") if body.name not in leaving]
    for timer in step.campaign.timers_on(name) if friends and step.campaign.seat(name) else ():
        if timer.special == "light" and len(timer.targets) == 1:
            timers.swap(step, timer, replace(timer, targets=(friends[0],)))


def bring_back(step: Step, names: list[str]) -> None:
    for name in names:
        if not step.campaign.is_absent(name):
            raise Refusal(f"{name} is not absent: add seats anyone")
    seating.seat(step, names, "players")
