"""Starting and ending what stands on the timekeeper: modifiers, spells, events, changes of side and conditions.

The house rules give the numbers of each stock condition, such as Prone or Held.
"""

from collections.abc import Callable, Iterable, Sequence

from .. import events
from ..figures.getting_about import PRONE as PRONE
from ..figures.numbers import fighter_of
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.house_rules import Rules
from ..model.shelf import fold
from ..model.table import Side, Timer, other
from ..model.values import Numbers
from ..step import Step
from .lists import home_side, seat_of, send_to_bottom

CHANGED_SIDES = "Changed sides"
HELD, UNCONSCIOUS = "Held", "Unconscious"


def start(step: Step, timer: Timer, length: int | None) -> None:
    """Start a timer. Different names add up. The same name on the same target renews, unless only one is secret."""
    kept = []
    for running in step.table.timers:
        if not _same(running, timer):
            kept.append(running)
            continue
        if left := None if running.fills else _without(running, timer.targets):
            kept.append(left)
        if left != running and running.kind not in ("recharge", "side"):
            renewed = [name for name in running.targets if name not in (left.targets if left else ())]
            time_left = None if running.ends is None else running.ends - step.table.clock
            step.tell(events.TimerReplaced(running.name, renewed, time_left))
    clock = step.table.clock
    timer = replace(timer, ends=None if length is None else clock + length, started=clock if timer.life else 0)
    step.change_table(timers=(*kept, timer))


def _without(timer: Timer, names: Iterable[str]) -> Timer | None:
    """What is left of a timer when these are free of it."""
    freed = {fold(name) for name in names}
    left = tuple(target for target in timer.targets if fold(target) not in freed)
    if timer.fills:
        return replace(timer, targets=left, spared=(*timer.spared, *(n for n in timer.targets if n not in left)))
    return replace(timer, targets=left) if left else None


def _same(one: Timer, another: Timer) -> bool:
    effects = ("modifier", "spell")  # a modifier named after a spell renews it, unless the spell has more to undo
    alike = one.kind == another.kind or (one.kind in effects and another.kind in effects and not one.special)
    in_one_place = fold(one.area) == fold(another.area) and one.cells == another.cells
    return alike and in_one_place and one.secret == another.secret and fold(one.name) == fold(another.name)


def swap(step: Step, timer: Timer, changed: Timer | None) -> None:
    timers = (changed if running == timer else running for running in step.table.timers)
    step.change_table(timers=tuple(running for running in timers if running))


def end(step: Step, timer: Timer, on: Iterable[str] | None = None, quietly: bool = False) -> None:
    """End a timer, for some of its targets or wholly, and take back what it did to them."""
    chosen = {fold(name) for name in (timer.targets if on is None else on)}
    freed = [target for target in timer.targets if fold(target) in chosen]
    swap(step, timer, None if on is None else _without(timer, freed))
    if not quietly:
        step.tell(events.TimerEnded(timer.name, freed, timer.kind))
        if timer.parting:
            step.tell(events.Reminded(timer.name, timer.parting))
    for name in freed:
        if timer.home:
            send_to_bottom(step, name, timer.home)
            step.tell(events.CameBack(name, timer.home))
        veiled = any(running.special == "hide" for running in step.campaign.timers_on(name))
        if timer.special == "hide" and not veiled and name in step.campaign.individuals:
            step.change(name, hidden=False)


def end_on(step: Step, name: str, which: Callable[[Timer], object], quietly: bool = False) -> None:
    for timer in step.campaign.timers_on(name):
        if which(timer):
            end(step, timer, [name], quietly)


def reveal(step: Step, name: str) -> None:
    if step.individual(name).hidden:
        end_on(step, name, lambda timer: timer.special == "hide", quietly=True)
        step.change(name, hidden=False)
        step.tell(events.Revealed(name))


def change_side(step: Step, name: str, length: int | None = None) -> None:
    """Move an individual to the other list.

    He keeps his wounds, timers and ready time. With a length, he comes back when it has passed.
    """
    home = home_side(step.campaign, name)
    side = other(seat_of(step.campaign, name).side)
    put_in_list(step, name, side)
    if length is not None and side != home:
        start(step, Timer(CHANGED_SIDES, "side", (name,), home=home), length)
    step.tell(events.ChangedSide(name, side, length if side != home else None))


def put_in_list(step: Step, name: str, side: Side) -> None:
    forget_home(step, name)
    send_to_bottom(step, name, side)


def forget_home(step: Step, name: str) -> None:
    """Forget whatever would have sent an individual to another list later."""
    for timer in step.campaign.timers_on(name):
        if timer.home:
            swap(step, timer, _without(timer, [name]))


def timer_for(rules: Rules, name: str) -> Timer:
    stock = rules.conditions[name]
    numbers = Numbers(stock.strikeroll, stock.maneuverability, stock.damage, stock.protection)
    return Timer(
        name,
        "modifier",
        numbers=numbers,
        helpless=stock.helpless,
        held=stock.held,
        speed=stock.speed,
        unharmed=stock.unharmed,
        deaf=stock.deaf,
        dumb=stock.dumb,
    )


def put_under(step: Step, name: str, who: Sequence[str], length: int | None = None, holder: str = "") -> None:
    timer = replace(timer_for(step.rules, name), targets=tuple(who), holder=holder)
    start(step, timer, length)
    step.tell(events.TimerStarted(name, who, timer, length))


def require_not_held(step: Step, name: str) -> None:
    for timer in step.campaign.timers_on(name):
        step.require(not timer.held, f"{name} is held ({timer.name}), and must escape first")


def hindrance(campaign: Campaign, name: str) -> Timer | None:
    """Return what `escape` would free an individual of: a hold, or else lying prone."""
    if not (running := campaign.timers_on(name)):
        return None
    return min(filter(hinders, running), key=lambda timer: not (timer.held or timer.holder), default=None)


def hinders(timer: Timer) -> bool:
    return bool(timer.held or timer.holder) or fold(timer.name) == fold(PRONE)


def loosen_grips(step: Step) -> None:
    """End each hold whose holder has fallen, or is no longer with the one whom he held."""
    for timer in step.table.timers:
        if timer.holder and not _still_holds(step.campaign, timer):
            end(step, timer)


def _still_holds(campaign: Campaign, timer: Timer) -> bool:
    together = ({fold(seat.name) for seat in group.seats} for group in campaign.groups)
    near = any({fold(timer.holder), *map(fold, timer.targets)} <= names for names in together)
    return near and timer.holder in campaign.individuals and fighter_of(campaign, timer.holder).able
