"""The panes of the table screen, each drawn from the campaign alone."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...drawing.rows import Row, clip_name, plain, wrap
from ...rules import lists, targeting, travel
from ...rules.campaign import Campaign, remembered
from ...rules.exits import ways_here
from ...rules.individuals import Body
from ...rules.numbers import fighter_of, numbers_of
from ...rules.surroundings import is_dark
from ...rules.table import Side, Timer
from ...rules.turns import turn_order
from ...text import reports, sheets, wording

_BAR = 6


class Folded(NamedTuple):
    """The line that stands for the dead of a list."""

    dead: int


Entry = Body | Folded | Timer


def list_entries(campaign: Campaign, side: Side, unfolded: bool) -> Sequence[Entry]:
    bodies, living = lists.listed(campaign, side), lists.living(campaign, side)
    dead = bodies[len(living) :]
    return [*living, Folded(len(dead)), *dead * unfolded] if dead else living


@remembered
def timekeeper_entries(campaign: Campaign) -> list[tuple[int | None, Body | Timer]]:
    """What is to come, soonest first, each with the time until it."""
    clock = campaign.table.clock
    timers = [(None if t.ends is None else max(0, t.ends - clock), t) for t in campaign.table.timers]
    turns = [(ready - clock, body) for ready, body in turn_order(campaign)]
    return sorted([*timers, *turns], key=lambda entry: (entry[0] is None, entry[0]))


def _state(campaign: Campaign, body: Body) -> str:
    """What matters most about him just now, or else his weapon."""
    fighter = fighter_of(campaign, body.name)
    if not body.alive:
        return "dead"
    states = [
        *("asleep" if timer.ends_on_damage else "helpless" for timer in fighter.timers if timer.helpless),
        *(["hidden"] if body.individual.hidden else []),
        *(["parrying"] if fighter.parrying else []),
        *("charmed" for timer in fighter.timers if timer.home),
    ]
    shots = body.ammunition.count if body.ammunition else 0
    weapon = body.weapon.name + (f" ({shots})" if body.weapon.type[0] == "4" else "") if body.weapon else "unarmed"
    return ", ".join(dict.fromkeys(states)) or weapon


def list_row(campaign: Campaign, entry: Entry, first: bool, cursor: bool, width: int) -> Row:
    if not isinstance(entry, Body):
        return plain(f" {entry.dead} dead" if isinstance(entry, Folded) else "", "cursor" if cursor else "dim")
    return _body_row(entry, _state(campaign, entry), first, cursor, width)


@lru_cache(maxsize=512)
def _body_row(body: Body, state: str, first: bool, cursor: bool, width: int) -> Row:
    life, most = max(0, body.life_force), body.max_life_force
    filled = -(-life * _BAR // most)
    filled -= filled == _BAR and life < most
    name = clip_name(body.name, max(6, min(28, 12 + (width - 38) // 2)))
    health = "good" if life * 2 > most else "warning" if life * 4 > most else "bad"
    return (
        ("▸" if first and body.alive else " ", "key"),
        (name, "cursor" if cursor else "dim" if not body.alive else "strong" if first else ""),
        (f" {'█' * filled}{'░' * (_BAR - filled)}" if width >= 30 else "", health),
        (f" {life:>2}/{most:<2} ", ""),
        (state, "dim"),
    )


def numbers_of_top(campaign: Campaign, side: Side) -> str:
    body = lists.top(campaign, side)
    if body is None:
        return ""
    return sheets.numbers_in_brief(numbers_of(campaign, body.name, targeting.opponent_of(campaign, body.name)))


def timekeeper_row(campaign: Campaign, wait: int | None, entry: Body | Timer, cursor: bool) -> Row:
    when = "-" if wait is None else wording.time(wait if wait < 600 else wait - wait % 10, 1)
    if isinstance(entry, Body):
        up = entry.name == campaign.table.here.up
        when, text, look = f"+{when}" if wait else "now", entry.name, "strong" if up else ""
    elif entry.ends is None:
        text, look = f"{entry.name} ({len(entry.targets)})", "warning"
    else:
        endings = {"light": " burns out", "recharge": " ready", "event": "", "wander": "", "weather": ""}
        text, look = entry.name + endings.get(entry.kind, " ends"), "warning"
    return (f"{when:>6}  ", "dim"), (text, "cursor" if cursor else look)


def area_tag(campaign: Campaign) -> str:
    table = campaign.table
    states = ["dark" if is_dark(campaign, table.here) else "", campaign.area.weather_now]
    return ", ".join(filter(None, [*states, "party split" if table.elsewhere else ""]))


def exits_line(campaign: Campaign) -> str:
    ways = ways_here(campaign)
    return f"Exits: {', '.join(map(reports.way_in_brief, ways))}" if ways else ""


def area_rows(campaign: Campaign, width: int, height: int) -> list[Row]:
    """The description gets whatever room the facts leave."""
    area, waiting = campaign.area, travel.waiting(campaign)
    lying = reports.floor_in_brief(area, campaign.rules.money_name)
    facts = ([f"Here: {', '.join(waiting[:20])}"] if waiting else []) + ([f"On the floor: {lying}"] if lying else [])
    room = max(0, height - len(facts))
    described = wrap(" ".join(area.description[:2000].split()), width) if area.description else []
    if len(described) > room and area.short_description:
        described = wrap(" ".join(area.short_description[:2000].split()), width)
    if len(described) > room > 0:
        described[room - 1] += plain(" " + described[room][0][0])  # so that it ends in an ellipsis
    return described[:room] + [plain(fact, "dim") for fact in facts]


def sheet_rows(campaign: Campaign, body: Body) -> list[Row]:
    numbers = numbers_of(campaign, body.name, targeting.opponent_of(campaign, body.name))
    return [((f" {key.capitalize():<16}", "dim"), (sheets.as_sum(total), "")) for key, total in numbers.items()]
