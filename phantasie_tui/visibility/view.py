"""The one function that builds the players' view. Whatever it does not name stays in the referee's process."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ..fields.field import label_of
from ..rules.areas.surroundings import filling, is_dark, weather_in
from ..rules.bookkeeping.purse import wealth
from ..rules.bookkeeping.separate_maps import as_known_to
from ..rules.bookkeeping.turns import turn_order
from ..rules.figures.bodies import Body, body_of, max_spell_points, spell_points
from ..rules.figures.getting_about import is_aloft
from ..rules.figures.numbers import Fighter, four_numbers, weakness_of
from ..rules.figures.passage import limits_of
from ..rules.goods.food import is_hungry
from ..rules.magic.casting import cost_of
from ..rules.model.campaign import Campaign, remembered, remembered_with_the_library
from ..rules.model.exits import Way, ways_from
from ..rules.model.grid_picture import cell_named
from ..rules.model.quantities import plain_number
from ..rules.model.records import Item
from ..rules.model.roads import grid_under, road_of
from ..rules.model.secret_text import public_text
from ..rules.model.shelf import fold
from ..rules.model.table import Group, Seat, Side, Timer
from ..rules.model.values import STATISTICS, TRACKS
from ..storage.history.talk import Remark
from ..storage.log_entry import LogEntry
from ..text import sheets, wording
from .appearances import fight_in_sight, in_party, is_out_of_sight, known_items, public_name
from .beliefs import as_believed, with_the_invisible
from .known_world import chart_for, handouts_for, stall_for
from .own_sheet import abilities, carried, known_load
from .public_log import public_log
from .view_types import CARRIES, LONGEST_DESCRIPTION, Figure, Grid, Scene, Sheet, Tally, Thing, View, ViewLine, Whisper

_NEXT = 12  # names in the turn order
_FELT = ("spell", "modifier", "area", "light")  # the kinds of timer that a character knows he is under


def view_for(
    campaign: Campaign,
    steps: Sequence[LogEntry],
    character: str = "",
    talk: Iterable[Remark] = (),
    whispers: tuple[Whisper, ...] = (),
    connected: Sequence[str] = (),
) -> View:
    """What a character's player may see, or with no character what anyone may."""
    campaign = as_believed(campaign)
    me = fold(character) if in_party(campaign, character) else ""
    group = next((g for g in campaign.table.elsewhere if me in (fold(s.name) for s in g.seats)), campaign.table.here)
    campaign = as_known_to(campaign, group)
    in_sight = with_the_invisible(campaign, me)
    up, coming = _turns(in_sight, group, me)
    return View(
        clock=wording.minute(campaign.table.clock),  # seconds would show a hidden foe's turn
        scene=_scene(campaign, group),
        players=_figures(in_sight, group, "players", me, up),
        enemies=_figures(in_sight, group, "enemies", me, up),
        up=public_name(in_sight, up.individual) if up else "",
        next=tuple(public_name(in_sight, body.individual) for body in coming[:_NEXT]),
        log=public_log(in_sight, steps, me, talk),
        sheet=_sheet(campaign, body_of(campaign, me), group) if me else None,
        whispers=whispers if me else (),
        grid=_grid(campaign, group),
        handouts=handouts_for(campaign, me),
        chart=chart_for(campaign, group),
        stall=stall_for(campaign, group),
        connected=_connected(campaign, tuple(connected)),
    )


@remembered
def _connected(campaign: Campaign, connected: tuple[str, ...]) -> tuple[str, ...]:
    """Name the characters whose players are there. Anyone else is a guest, so that no disguise is given away."""
    ours = [name for name in connected if name and in_party(campaign, name)]
    names = sorted({public_name(campaign, campaign.individuals[name]) for name in ours})
    guests = len(connected) - len(ours)
    return (*names, "a guest" if guests == 1 else f"{guests} guests") if guests else tuple(names)


def _grid(campaign: Campaign, group: Group) -> Grid | None:
    if not grid_under(campaign, group):
        return None
    from . import in_sight  # a campaign with no grid never needs it

    return in_sight.grid_for(in_sight.as_for(campaign, group))


def _is_seen_by(campaign: Campaign, group: Group, body: Body, me: str) -> bool:
    return fold(body.name) == me or not (body.individual.hidden or is_out_of_sight(campaign, group, body.name))


def _turns(campaign: Campaign, group: Group, me: str) -> tuple[Body | None, list[Body]]:
    """Who is up and who follows, with no times. Out of a fight there is no order, for an ambush reshuffles it."""
    if group is not campaign.table.here:
        return None, []
    order = [body for _, body in turn_order(campaign) if _is_seen_by(campaign, group, body, me)]
    up = order.pop(0) if order and fold(order[0].name) == fold(group.up) else None
    return up, order if fight_in_sight(campaign, group) else []


def _scene(campaign: Campaign, group: Group) -> Scene:
    area = campaign.area_of(group)
    weather = weather_in(area)
    air = ["It is dark."] if is_dark(campaign, group) else []
    if weather:
        air.append(public_text(weather.description) or f"{public_text(weather.name)}.")
    air += [f"{timer.name}." for timer in _felt(filling(campaign, group)) if not timer.secret]
    if road_of(campaign, group):  # where it leads is the referee's to tell
        return Scene(f"On the road from {public_text(area.name)}", "", " ".join(air), (), _people(campaign, group))
    ways = [way for way in ways_from(campaign.areas, area) if not way.exit.secret]
    exits = tuple(map(_way_out, ways))
    air += [f"Your {public_text(trap.name)} is set." for trap in area.traps if trap.ours and trap.state == "found"]
    description = (public_text(area.description) or public_text(area.short_description))[:LONGEST_DESCRIPTION]
    return Scene(public_text(area.name), description, " ".join(air), exits, _people(campaign, group))


def _people(campaign: Campaign, group: Group) -> tuple[str, ...]:
    if not campaign.area_of(group).individuals:
        return ()
    from .in_sight import as_for  # an empty area never needs these
    from .people_here import bystanders

    return tuple(each.shown for each in bystanders(as_for(campaign, group)))


def _way_out(way: Way) -> str:
    notes = (["shut"] if way.exit.closed else []) + limits_of(way.exit)
    return public_text(way.direction) + (f" ({public_text(', '.join(notes))})" if notes else "")


def _figures(campaign: Campaign, group: Group, side: Side, me: str, up: Body | None) -> tuple[Figure, ...]:
    """Return those of one list whom the player can see."""
    figures = []
    for key, figure, is_in_sight in _figures_for_all(campaign, campaign.groups.index(group), side):
        is_up = up is not None and fold(up.name) == key
        if is_in_sight or key == me:
            figures.append(replace(figure, up=is_up, you=key == me) if is_up or key == me else figure)
    return tuple(figures)


@remembered
def _figures_for_all(campaign: Campaign, group_number: int, side: Side) -> list[tuple[str, Figure, bool]]:
    """Return each one's folded name, how he looks and whether the party sees him. All the players share this.

    In order of arrival, since the referee's own order follows the aim of those who are hidden too.
    """
    group, listed = campaign.groups[group_number], []
    for seat in sorted(group.seats, key=lambda seat: (seat.arrival, seat.name)):
        if seat.side != side or not campaign.is_in_play(seat.name):
            continue
        body = body_of(campaign, seat.name)
        ours, is_in_sight = in_party(campaign, body.name), _is_seen_by(campaign, group, body, "")
        if not (ours or is_in_sight):
            continue
        figure = Figure(
            name=public_name(campaign, body.individual),
            wounds=wording.wound_word(body.life_force, body.max_life_force),
            life=(max(0, body.life_force), body.max_life_force) if ours else None,
            state=_state(body, seat, campaign.timers_on(body.name), ours, is_aloft(campaign, group, seat))
            if body.alive
            else "",
            at=cell_named(seat.at),
            facing=seat.facing,
        )
        listed.append((fold(body.name), figure, is_in_sight))
    return sorted(listed, key=lambda each: each[1].is_dead)


def _state(body: Body, seat: Seat, timers: Sequence[Timer], ours: bool, aloft: bool) -> str:
    states = ["aloft"] if aloft else []
    if any(timer.helpless for timer in timers):
        states.append("helpless")
    if seat.parrying:
        states.append("parrying")
    if not ours:
        return ", ".join(states)
    if body.individual.hidden:
        states.append("hidden")
    states += [timer.name for timer in _felt(timers) if timer.kind != "light"]  # a torch would crowd out the weapon
    return ", ".join(states) or (public_text(body.weapon.name) if body.weapon else "unarmed")


def _felt(timers: Sequence[Timer]) -> list[Timer]:
    return [replace(timer, name=public_text(timer.name)) for timer in timers if timer.kind in _FELT]


@remembered_with_the_library
def _last_sheets(campaign: Campaign) -> dict[str, tuple[object, Sheet]]:
    """Each character's last sheet, with whatever else went into it. A step changes few of them."""
    return {}


def _sheet(campaign: Campaign, body: Body, group: Group) -> Sheet:
    timers, last = campaign.timers_on(body.name), _last_sheets(campaign)
    parrying = any(seat.parrying and fold(seat.name) == fold(body.name) for seat in group.seats)
    made_from = body.individual, timers, parrying
    if body.name not in last or last[body.name][0] != made_from:
        last[body.name] = made_from, _new_sheet(campaign, body, timers, parrying)
    return last[body.name][1]


def _new_sheet(campaign: Campaign, body: Body, timers: tuple[Timer, ...], parrying: bool) -> Sheet:
    who, rules = body.individual, campaign.rules
    numbers = four_numbers(Fighter(body, timers, parrying, weakness_of(body, rules)), None, rules)
    life, load = f"{max(0, body.life_force)} of {body.max_life_force}", known_load(body, campaign)
    purse, vitals = wording.purse(who.money, who.inventory, rules), [("Life force", life)]
    if who.levels.magic and rules.spell_points:
        vitals.append(("spell points", f"{spell_points(who, rules)} of {max_spell_points(who, rules)}"))
    if is_hungry(who, rules):
        vitals.append(("hungry", ""))
    combat = [(key, str(total.value)) for key, total in numbers.items()]
    statistics = [(label_of(key), str(body.real[key])) for key in STATISTICS]
    tallies = {
        "": [*vitals, ("Money", purse), ("Experience", str(who.experience)), ("Load", load)],
        "Combat": combat,
        "Statistics": statistics,
        "Levels": [(label_of(track), str(who.levels.of(track))) for track in TRACKS if who.levels.of(track)],
    }
    sections = {
        public_text(body.species.name) if who.species else "Character": [
            *(", ".join(" ".join(row).strip() for row in rows).capitalize() for rows in (vitals, combat, statistics)),
            f"Levels: {sheets.levels_in_words(who.levels)}",
            f"{purse}, {who.experience} experience, load {load}",
        ],
        "Under": [": ".join(filter(None, [timer.name, wording.changes(timer.numbers)])) for timer in _felt(timers)],
        CARRIES: list(_inventory_lines(who.inventory, rules.money_name)),
        "Spells": [_spell_line(campaign, name) for name in who.spells],
        "Abilities": [": ".join(filter(None, each)) for each in abilities(body)],
    }
    lines: list[ViewLine] = []
    for title, rows in sections.items():
        lines += [ViewLine(title, "heading"), *map(ViewLine, rows)] if rows else []
    items = tuple(
        Thing(entry.name, entry.facts, entry.prose[:LONGEST_DESCRIPTION], entry.depth)
        for entry in carried(who.inventory, campaign)
    )
    return Sheet(
        public_text(who.name),
        sheets.numbers_in_brief(numbers),
        tuple(lines),
        items,
        wording.money(wealth(who, rules), rules),
        tuple(Tally(title, tuple(rows)) for title, rows in tallies.items() if rows),
    )


def _inventory_lines(items: Sequence[Item], money_name: str) -> Iterator[str]:
    for depth, item in known_items(items):
        yield "  " * depth + wording.item_at_length(item)
        if item.lid == "open" and item.money:
            yield f"{'  ' * depth}  {plain_number(item.money)} {money_name}"


def _spell_line(campaign: Campaign, name: str) -> str:
    spell = campaign.spells.get(name)
    if spell is None:
        return public_text(name)
    cost = f", cost {cost_of(spell)}" if campaign.rules.spell_points else ""
    return f"{public_text(spell.name)} (level {spell.level}{cost}). {public_text(spell.description)}".strip()
