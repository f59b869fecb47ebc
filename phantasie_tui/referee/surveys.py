"""The table, an area, the tallies and the log, each set out for the referee as lines of text."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec

from ..fields import wording
from ..rules import exits, experience, lists, travel
from ..rules.campaign import Campaign, fold
from ..rules.exits import Way
from ..rules.obstacles import spots_here
from ..rules.quantities import plain
from ..rules.records import Area, Entry
from ..rules.surroundings import closed_by, is_dark, weather_in
from ..rules.table import SIDES, Counts, Tally
from ..rules.tallies import this_fight
from ..rules.turns import turn_order
from ..storage.history import Telling
from .sheets import Heading, item_lines

NOTES = "Notes"  # the journal entry that quick notes go to
SEAT_HINT = " The command seat brings them to the table."
_TALLY_HEADS = ["Swing", "Hit", "Faced", "Dodge", "Dealt", "Taken", "Armour", "Kill", "Friend", "Died"]


def way_in_brief(way: Way, short: bool = True) -> str:
    states = ["secret"] * way.exit.secret + [way.exit.door] * (way.exit.door in ("shut", "locked"))
    direction = exits.SHORT.get(way.direction, way.direction) if short else way.direction
    return f"{direction} ({', '.join(states)})" if states else direction


def way_at_length(campaign: Campaign, way: Way) -> str:
    weather = closed_by(campaign, way)
    notes = [wording.time(exits.travel_time(campaign, way)), "one way" * way.exit.one_way]
    notes.append(f"closed by {weather.name}" if weather else "")
    return f"{way_in_brief(way, short=False)} to {way.to}: {', '.join(filter(None, notes))}"


def floor_in_brief(area: Area, money_name: str = "money") -> str:
    money = [f"{plain(area.money)} {money_name}"] if area.money else []
    return ", ".join([*map(wording.item_at_length, area.items[:40]), *money])


def arrival(area: Area, at_length: bool, dark: bool, ways: list[Way], waiting: list[str]) -> list[str]:
    text = area.description if at_length else area.short_description
    lines = wording.lines_of(f"{area.name}. {text}".strip())
    lines += [f"Referee: {line}" for line in wording.lines_of(area.notes) if line and at_length]
    lines += [f"Exits: {', '.join(way_in_brief(way, short=False) for way in ways)}."] if ways else []
    if waiting:
        lines.append(f"Here: {wording.series(waiting)}.{SEAT_HINT}")
    return list(filter(None, lines))


def area_survey(campaign: Campaign) -> list[str]:
    area, weather = campaign.area, weather_in(campaign.area)
    traps = [
        f"  {trap.name} ({spot.label(campaign)}): {trap.state}"
        for spot in spots_here(campaign)
        for trap in spot.thing(campaign).traps
    ]
    lines: list[str] = [Heading(area.name), *filter(None, wording.lines_of(area.description))]
    lines += ["It is dark."] if is_dark(campaign, campaign.table.here) else []
    lines += [f"{weather.name}. {weather.description}".strip()] if weather else []
    sections = {
        "Exits": [f"  {way_at_length(campaign, way)}" for way in exits.ways_here(campaign)],
        "Not at the table": [f"  {entry}" for entry in travel.waiting(campaign)],
        "Lying dead": [f"  {name}" for name in travel.fallen(campaign)],
        "On the floor": item_lines(area.items)
        + [f"  {plain(area.money)} {campaign.rules.money_name}"] * bool(area.money),
        "Referee's notes": [f"  {line}" for line in wording.lines_of(area.notes) if line],
        "Traps": traps,
    }
    for title, rows in sections.items():
        lines += ["", Heading(title), *rows] if rows else []
    return lines


def table_survey(campaign: Campaign) -> list[str]:
    table = campaign.table
    lines: list[str] = [f"{wording.clock(table.clock)}, {campaign.area.name}"]
    for side in SIDES:
        lines.append(Heading(f"{side.capitalize()} ({'attacker' if side == table.here.swords else 'defender'} first)"))
        for body in lists.listed(campaign, side):
            state = "dead" if not body.alive else body.weapon.name if body.weapon else "unarmed"
            lines.append(
                f"  {body.name} {body.life_force}/{body.max_life_force} {state}" + ", hidden" * body.individual.hidden
            )
    lines.append(Heading("Timekeeper"))
    lines += [f"  +{wording.time(ready - table.clock)} {body.name}" for ready, body in turn_order(campaign)]
    lines += [f"  {wording.timer_at_length(timer, table.clock)}" for timer in table.timers]
    return lines + _elsewhere(campaign)


def _elsewhere(campaign: Campaign) -> list[str]:
    groups = campaign.table.elsewhere
    return [f"In {campaign.area_of(g).name}: {wording.series(seat.name for seat in g.seats)}." for g in groups]


def table_data(campaign: Campaign) -> dict[str, Any]:
    table = campaign.table
    attacker, defender = lists.attacker(campaign), lists.defender(campaign)
    return {
        "clock": table.clock / 10,
        "attacker": attacker and attacker.name,
        "defender": defender and defender.name,
        **{side: [body.name for body in lists.listed(campaign, side)] for side in SIDES},
        "timers": [
            {"name": t.name, "kind": t.kind, "targets": list(t.targets), "ends": t.ends and t.ends / 10}
            for t in table.timers
        ],
        "area": campaign.area.name,
        "order": [{"name": body.name, "ready": ready / 10} for ready, body in turn_order(campaign)],
        "elsewhere": [
            {"area": campaign.area_of(group).name, "names": [seat.name for seat in group.seats]}
            for group in table.elsewhere
        ],
    }


def recap(campaign: Campaign) -> list[str]:
    table = campaign.table
    party = [
        b
        for group in campaign.groups
        for b in lists.members(campaign, group)
        if b.individual.player or b in lists.listed(campaign, "players")
    ]
    hurt = [
        f"{b.name} {f'{b.life_force}/{b.max_life_force}' if b.alive else 'dead'}" for b in party if b.individual.wounds
    ]
    running = [t for t in table.timers if t.kind not in ("wander", "weather")]
    timers = [t.name + ("" if t.ends is None else f" {wording.time(t.ends - table.clock, 1)}") for t in running]
    unpaid = sum(bounty.value for bounty in experience.defeated(campaign))
    notes = campaign.shelf(Entry).get(NOTES)
    where = f"{campaign.area.name}, {wording.clock(table.clock, exact=False)}{', in a fight' * table.here.fighting}."
    state = [
        f"Wounds: {wording.series(hurt, 6)}." if hurt else "Nobody is hurt." * bool(party),
        f"Running: {wording.series(timers, 5)}." if timers else "",
        f"Unpaid: {unpaid} experience." if unpaid else "",
    ]
    last_notes = [line for line in wording.lines_of(notes.text[-2000:]) if line.strip()][-2:] if notes else []
    return [" ".join(filter(None, [where, *_elsewhere(campaign), *state])), *last_notes]


def _tallies_of(campaign: Campaign, name: str | None) -> list[Tally]:
    found = [tally for tally in campaign.table.tallies if name is None or fold(tally.name) == fold(name)]
    return sorted(found, key=lambda tally: not campaign.seat(tally.name)) or ([Tally(name)] if name else [])


def tallies(campaign: Campaign, name: str | None = None) -> list[str]:
    """The name comes last, where a long or wide one puts no column out of line."""
    chosen = _tallies_of(campaign, name)
    tables = {
        "This fight": [(t.name, counts) for t in chosen if (counts := this_fight(t, campaign.table)) != Counts()],
        "The campaign": [(t.name, t.campaign) for t in chosen],
    }
    lines: list[str] = []
    for title, rows in tables.items():
        lines += [Heading(f"{' '.join(_TALLY_HEADS)}  {title}")] if rows else []
        for who, counts in rows:
            cells = zip(msgspec.structs.astuple(counts), _TALLY_HEADS, strict=True)
            lines.append(" ".join(f"{n:>{len(head)}}" for n, head in cells) + f"  {who}")
        lines += [""] if rows else []
    return (
        [*lines, "Armour is the damage that it stopped. Friend is the friends that he killed."]
        if lines
        else ["No blow has been struck yet."]
    )


def tallies_data(campaign: Campaign, name: str | None = None) -> dict[str, Any]:
    chosen, as_dict = _tallies_of(campaign, name), msgspec.structs.asdict
    return {
        "fight": {tally.name: as_dict(this_fight(tally, campaign.table)) for tally in chosen},
        "campaign": {tally.name: as_dict(tally.campaign) for tally in chosen},
    }


def log_as_markdown(title: str, steps: Sequence[Telling]) -> list[str]:
    def as_text(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>#|~&!]", r"\\\g<0>", wording.harmless(text))

    lines, day = [f"# {as_text(title)}"], None
    for step in steps:
        today, _, time = wording.clock(step.clock).rpartition(" ")
        lines += ["", f"## {today}", ""] if today != day else []
        lines += [f"- {time} {as_text(line)}" for line in step.lines]
        day = today
    return lines
