"""Reports for the referee, as lines of text: the table, an area with its people, shop and roads, and the recap."""

from collections.abc import Sequence
from typing import Any

from ..rules.areas.surroundings import ROLLED, closed_by, filling, is_dark, weather_in
from ..rules.bookkeeping import experience, lists
from ..rules.bookkeeping.turns import turn_order
from ..rules.figures import inhabitants
from ..rules.figures.bodies import Body
from ..rules.figures.passage import limits_of
from ..rules.goods import trade
from ..rules.model import exits, roads
from ..rules.model.campaign import Campaign
from ..rules.model.exits import Way
from ..rules.model.grid_picture import cell_name
from ..rules.model.quantities import plain_number
from ..rules.model.records import Area, Entry, Individual
from ..rules.model.roads import Road
from ..rules.model.table import SIDES, Timer
from ..rules.model.unidentified import spelt_out
from ..rules.model.written_links import without_link_marks
from ..rules.people import attitudes
from ..rules.story.threads import deadlines
from . import wording
from .sheets import Heading, item_lines

NOTES = "Notes"  # the journal entry that quick notes go to


def standing(campaign: Campaign, entry: str) -> str:
    """Return in a few words how someone stands to the party."""
    who = attitudes.meant_by(campaign, entry)
    if who is None:
        return "no record"
    if not isinstance(who, Individual):
        return attitudes.attitude_of(campaign, who)
    word = "hired" if who.hired else "prisoner" if who.surrendered else attitudes.attitude_of(campaign, who)
    return f"{word}, {wording.money(who.wage, campaign.rules)} a day" if who.wage else word


def portrait(campaign: Campaign, entry: str) -> list[str]:
    """Return what it takes to play someone's part: what the players see of him, and the referee's notes."""
    who = attitudes.meant_by(campaign, entry)
    lines: list[str] = [Heading(f"{entry}: {standing(campaign, entry)}")]
    kind = campaign.species.get(who.species) if isinstance(who, Individual) else None
    description = (who.description if who else "") or (kind.description if kind else "")
    lines += wording.lines_of(description or "There is no description yet.")
    if isinstance(who, Individual):
        parts = {"Trade": who.trade, "Quirk": who.quirk, "Wants": who.want}
        notes = [wording.sanitize(f"{label}: {text}") for label, text in parts.items() if text]
        notes += wording.lines_of(who.notes) if who.notes else []
        lines += ["", Heading("Referee's notes"), *notes] if notes else []
    return lines


def shop_terms(campaign: Campaign) -> str:
    shop = trade.shop_here(campaign)
    if shop == trade.NO_SHOP:
        return ""
    asks, pays = (100 if percent is None else percent for percent in (shop.asks, shop.pays))
    stock = f"Sells {wording.series((name.rstrip('!') for name in shop.sells), 6)}. " if shop.sells else ""
    return f"{stock}Asks {asks}% of value, and pays {pays}%."


def on_the_road(road: Road) -> str:
    return f"On the road {'back ' * road.journey.back}to {road.to}, {wording.time(road.journey.left)} to go"


def way_in_brief(way: Way, short: bool = True) -> str:
    states = ["secret"] if way.exit.secret else []
    if way.exit.closed:
        states.append(way.exit.door)
    states += [] if short else limits_of(way.exit)
    direction = exits.SHORT.get(way.direction, way.direction) if short else way.direction
    return f"{direction} ({', '.join(states)})" if states else direction


def time_of_way(campaign: Campaign, way: Way) -> int:
    """Return how long a way takes the party, on whatever it rides."""
    speed = roads.speed_of(campaign, (body.name for body in lists.living(campaign, "players")), way)
    return exits.travel_time(campaign, way) * 100 // speed


def _whereabouts(campaign: Campaign) -> str:
    road = roads.road_here(campaign)
    return on_the_road(road) if road else campaign.area.name


def way_at_length(campaign: Campaign, way: Way) -> str:
    notes = [wording.time(time_of_way(campaign, way))]
    if way.exit.one_way:
        notes.append("one way")
    if weather := closed_by(campaign, way):
        notes.append(f"closed by {weather.name}")
    return f"{way_in_brief(way, short=False)} to {way.to}: {', '.join(notes)}"


def floor_in_brief(area: Area, money_name: str) -> str:
    money = [f"{plain_number(area.money)} {money_name}"] if area.money else []
    return ", ".join([*(wording.item_at_length(spelt_out(item, "unidentified")) for item in area.items[:40]), *money])


def arrival(area: Area, at_length: bool, ways: Sequence[Way], waiting: Sequence[str]) -> list[str]:
    text = area.description if at_length else area.short_description
    lines = wording.lines_of(f"{area.name}. {text}".strip())
    lines += [f"Referee: {line}" for line in wording.lines_of(area.notes) if line and at_length]
    lines += [f"Exits: {', '.join(way_in_brief(way, short=False) for way in ways)}."] if ways else []
    if waiting:
        lines.append(f"Here: {wording.series(waiting)}.")
    return list(filter(None, lines))


def area_survey(campaign: Campaign) -> list[str]:
    from ..rules.areas.doors_and_traps import spots_here

    area, weather = campaign.area, weather_in(campaign.area)
    traps = [
        f"  {trap.name} ({spot.label(campaign)}): {trap.state}" + (", set by the party" if trap.ours else "")
        for spot in spots_here(campaign)
        for trap in spot.thing(campaign).traps
    ]
    lines: list[str] = [Heading(area.name), *filter(None, wording.lines_of(area.description))]
    lines += [f"{on_the_road(road)}."] if (road := roads.road_here(campaign)) else []
    lines += ["It is dark."] if is_dark(campaign, campaign.table.here) else []
    lines += [f"{weather.name}. {weather.description}".strip()] if weather else []
    lines += [wording.timer_at_length(t, campaign.table.clock) for t in filling(campaign, campaign.table.here)]
    money = [f"  {wording.money(area.money, campaign.rules)}"] if area.money else []
    sections = {
        "Referee's notes": [f"  {line}" for line in wording.lines_of(area.notes) if line],
        "Shop": [f"  {terms}"] if (terms := shop_terms(campaign)) else [],
        "Traps": traps,
        "Exits": [f"  {way_at_length(campaign, way)}" for way in exits.ways_here(campaign)],
        "Not at the table": [f"  {entry} ({standing(campaign, entry)})" for entry in inhabitants.waiting(campaign)],
        "Lying dead": [f"  {name}" for name in inhabitants.fallen(campaign)],
        "On the floor": item_lines(
            tuple(spelt_out(item, "unidentified") for item in area.items), campaign.rules.money_name
        )
        + money,
    }
    for title, rows in sections.items():
        if rows:
            lines += ["", Heading(title), *rows]
    return lines


def _standing(body: Body) -> str:
    weapon = body.weapon.name if body.weapon else "unarmed"
    text = f"{body.name} {body.life_force}/{body.max_life_force} {weapon if body.alive else 'dead'}"
    return f"{text}, hidden" if body.individual.hidden else text


def table_survey(campaign: Campaign) -> list[str]:
    table = campaign.table
    lines: list[str] = [f"{wording.clock(table.clock)}, {_whereabouts(campaign)}"]
    for side in SIDES:
        lines.append(Heading(f"{side.capitalize()} ({'attacker' if side == table.here.swords else 'defender'} first)"))
        lines += [f"  {_standing(body)}" for body in lists.listed(campaign, side)]
    lines.append(Heading("Timekeeper"))
    lines += [f"  +{wording.time(ready - table.clock)} {body.name}" for ready, body in turn_order(campaign)]
    lines += [f"  {wording.timer_at_length(timer, table.clock)}" for timer in (*table.timers, *deadlines(campaign))]
    return lines + _elsewhere(campaign)


def _elsewhere(campaign: Campaign) -> list[str]:
    groups = campaign.table.elsewhere
    return [f"In {campaign.area_of(g).name}: {wording.series(seat.name for seat in g.seats)}." for g in groups]


def table_data(campaign: Campaign) -> dict[str, Any]:
    from ..rules.grid.board import board_of

    table, board = campaign.table, board_of(campaign)
    attacker, defender, road = lists.attacker(campaign), lists.defender(campaign), roads.road_here(campaign)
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
        "journey": road and {"to": road.to, "left": road.journey.left / 10},
        "order": [{"name": body.name, "ready": ready / 10} for ready, body in turn_order(campaign)],
        "elsewhere": [
            {"area": campaign.area_of(group).name, "names": [seat.name for seat in group.seats]}
            for group in table.elsewhere
        ],
        "positions": {name: cell_name(cell) for name, cell in board.at.items()} if board else {},
        "facing": dict(board.facing) if board else {},
    }


def recap(campaign: Campaign) -> list[str]:
    table = campaign.table
    where = f"{_whereabouts(campaign)}, {wording.minute(table.clock)}"
    sentences = [f"{where}, in a fight." if table.here.fighting else f"{where}.", *_elsewhere(campaign)]
    party = _party(campaign)
    if hurt := [_wounds(body) for body in party if body.individual.wounds]:
        sentences.append(f"Wounds: {wording.series(hurt, 6)}.")
    elif party:
        sentences.append("No player is hurt.")
    if running := [_time_left(timer, table.clock) for timer in table.timers if timer.kind not in ROLLED]:
        sentences.append(f"Running: {wording.series(running, 5)}.")
    if unpaid := experience.unpaid(campaign):
        sentences.append(f"Unpaid: {unpaid} experience.")
    return [" ".join(sentences), *map(without_link_marks, _last_notes(campaign))]


def _party(campaign: Campaign) -> list[Body]:
    """The players' characters wherever they are, and whoever stands with them here."""
    allies = lists.listed(campaign, "players")
    everyone = [body for group in campaign.groups for body in lists.members(campaign, group)]
    return [body for body in everyone if body.individual.player or body in allies]


def _wounds(body: Body) -> str:
    return f"{body.name} {body.life_force}/{body.max_life_force}" if body.alive else f"{body.name} dead"


def _time_left(timer: Timer, now: int) -> str:
    return timer.name if timer.ends is None else f"{timer.name} {wording.short_time(timer.ends - now)}"


def _last_notes(campaign: Campaign) -> list[str]:
    notes = campaign.shelf(Entry).get(NOTES)
    return [line for line in wording.lines_of(notes.text[-2000:]) if line.strip()][-2:] if notes else []
