"""A step's events as lines of the referee's log."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..rules import events
from ..rules.model.house_rules import Rules
from ..storage.log_entry import Brief
from . import wording
from .briefs import brief_of
from .events import editing, fight, goods, grid, magic, people, players, random_tables, rulings, story, time, world

# These go on the line of the event before, so that one blow is one paragraph.
_RUN_ON = (
    events.ContentsSeen,
    events.Died,
    events.EmptyPockets,
    events.FightStarted,
    events.LastMissile,
    events.LifeLeft,
    events.LockPicked,
    events.Oblivious,
    events.OffGuard,
    events.SpellRolled,
    events.TrapDisarmed,
    events.Watched,
)
_WORKING = events.Faded | events.SpellChecked | events.LossResisted  # how a spell's damage came to be what it is
_SEAT_HINT = " The command seat brings them to the table."


class Told(NamedTuple):
    lines: list[str]
    hints: list[str]  # the ends of lines that tell a script what to type next
    asides: list[int]  # the places of the lines that are no results: a spell's flavour and working, a place's words
    briefs: list[Brief]


def tell(happened: Sequence[events.Event], rules: Rules) -> Told:
    told = Told([], [], [], [])
    on_line: dict[int, list[tuple[events.Event, str]]] = defaultdict(list)
    uses_an_item = any(isinstance(event, events.ItemUsed) for event in happened)
    latest = -1  # the last line that is no aside
    happened = _with_joinings_merged(happened)
    for place, event in enumerate(happened):
        if place and (ending := _ending(happened[place - 1], event)):
            told.lines[latest] = told.lines[latest].removesuffix(".") + ending
            on_line[latest].append((event, ending))
            continue
        text = sentence(event, rules)
        if hint := _hint(event):
            text += hint
            told.hints.append(hint)
        if isinstance(event, _RUN_ON) and latest >= 0:
            told.lines[latest] += f" {text}"
            if latest in told.asides:
                told.asides.remove(latest)
            on_line[latest].append((event, text))
            continue
        is_aside = isinstance(event, events.SpellDescribed) or (uses_an_item and isinstance(event, events.Reminded))
        is_aside = is_aside or (isinstance(event, _WORKING) and _ends_in_damage(happened, place, event.target))
        for n, line in enumerate(filter(None, wording.lines_of(text))):
            if is_aside or (n and isinstance(event, events.AbilityUsed)):
                told.asides.append(len(told.lines))
            else:
                latest = len(told.lines)
                on_line[latest].append((event, text))
            told.lines.append(line)
            if isinstance(event, events.Arrived):
                told.asides.append(latest)
    told.briefs.extend(brief for number, line in on_line.items() if (brief := brief_of(number, line)))
    return told


def _with_joinings_merged(happened: Sequence[events.Event]) -> list[events.Event]:
    """Return the events with all who join a side together told at once."""
    merged: list[events.Event] = []
    for event in happened:
        match merged[-1:], event:
            case [events.Joined() as before], events.Joined(targets, side) if side == before.side:
                merged[-1] = events.Joined([*before.targets, *targets], side)
            case _:
                merged.append(event)
    return merged


def _ending(before: events.Event, event: events.Event) -> str:
    """Return how an event ends the sentence before it, if both tell of one person's life force."""
    if not isinstance(before, events.Damaged | events.Healed) or not before.amount:
        return ""
    match event:
        case events.LifeLeft(before.who, life, maximum):
            return f" and has {life} of {maximum}."
        case events.Died(before.who):
            return " and dies."
        case _:
            return ""


def _ends_in_damage(happened: Sequence[events.Event], place: int, target: str) -> bool:
    later = (happened[n] for n in range(place, len(happened)))
    result = next((each for each in later if not (isinstance(each, _WORKING) and each.target == target)), None)
    return isinstance(result, events.Damaged) and result.who == target


def sentence(event: events.Event, rules: Rules) -> str:
    if isinstance(event, events.FightEvent):
        return fight.sentence(event)
    if isinstance(event, events.RulingEvent):
        return rulings.sentence(event)
    if isinstance(event, events.MagicEvent):
        return magic.sentence(event)
    if isinstance(event, events.TimeEvent):
        return time.sentence(event)
    if isinstance(event, events.GoodsEvent):
        return goods.sentence(event, rules)
    if isinstance(event, events.WorldEvent):
        return world.sentence(event, rules)
    if isinstance(event, events.PeopleEvent):
        return people.sentence(event, rules)
    if isinstance(event, events.GridEvent):
        return grid.sentence(event)
    if isinstance(event, events.RandomTableEvent):
        return random_tables.sentence(event, rules)
    if isinstance(event, events.PlayerEvent):
        return players.sentence(event)
    if isinstance(event, events.StoryEvent):
        return story.sentence(event)
    return editing.sentence(event)


def _hint(event: events.Event) -> str:
    match event:
        case events.FightOver(unpaid) if unpaid:
            return f" The command finish splits {unpaid} experience."
        case events.TableDrawn(waits=True):
            return " The command bring puts that in play."
        case events.WanderersCame():
            return _SEAT_HINT
        case events.Arrived() if event.waiting:
            return _SEAT_HINT
        case _:
            return ""
