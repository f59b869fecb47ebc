"""The party on one page."""

from typing import Any

from ..fields.field import label_of
from ..rules.bookkeeping import experience, lists
from ..rules.bookkeeping.purse import wealth
from ..rules.bookkeeping.whereabouts import areas_listing
from ..rules.figures.bodies import Body, body_of, max_spell_points, spell_points
from ..rules.goods.food import is_hungry, rations_of
from ..rules.model.campaign import Campaign
from ..rules.model.quantities import plain_number
from ..rules.model.shelf import fold
from ..rules.model.values import TRACKS, Track
from ..rules.people.carrying import bearer_of
from ..rules.world.supplies import Supplies, supplies_of
from . import wording
from .sheets import Heading


def members(campaign: Campaign) -> list[Body]:
    """Return the party: those of each group, then the absent, and then the characters who lie dead somewhere."""
    names = []
    for group in campaign.groups:
        ours = {seat.name for seat in group.seats if seat.side == "players"}
        for body in sorted(lists.members(campaign, group), key=lambda body: fold(body.name)):
            homes = [timer.home for timer in campaign.timers_on(body.name) if timer.home]
            if body.individual.player or (homes[0] == "players" if homes else body.name in ours):
                names.append(body.name)
        names += group.fled
    names += campaign.table.absent
    names += [
        who.name
        for who in campaign.individuals
        if who.player and not body_of(campaign, who).alive and areas_listing(campaign, who.name)
    ]
    return [body_of(campaign, name) for name in dict.fromkeys(names) if campaign.is_in_play(name)]


def _next_level(campaign: Campaign, body: Body) -> tuple[Track, int, int]:
    """Return his best track, its next level, and how much experience he lacks for that."""
    levels = body.individual.levels
    track = max(TRACKS, key=levels.of)
    level = levels.of(track) + 1
    return track, level, max(0, experience.level_price(level, campaign.rules) - body.individual.experience)


def _where(campaign: Campaign, name: str) -> str:
    groups = (group for group in campaign.groups if any(fold(seat.name) == fold(name) for seat in group.seats))
    places = [*map(campaign.area_of, groups), *areas_listing(campaign, name)]
    return places[0].name if places else ""


def _remarks(campaign: Campaign, body: Body) -> list[str]:
    who, name = body.individual, body.name
    if campaign.is_absent(name):
        return ["absent: safe, and unpaid"]
    if not body.alive:
        bearer = bearer_of(campaign, name)
        return [f"carried by {bearer}" if bearer else f"lies in {_where(campaign, name)}"]
    borne = [each.name for each in campaign.table.carried if fold(each.by) == fold(name)]
    remarks = [] if campaign.seat(name) else [f"in {place}" if (place := _where(campaign, name)) else "fled"]
    remarks += ["hungry"] if is_hungry(who, campaign.rules) else []
    remarks += [f"hired, {wording.money(who.wage, campaign.rules)} a day"] if who.hired else []
    remarks += [f"carries {wording.series(borne)}, {who.burden} lb"] if borne else []
    return remarks + [timer.name for timer in campaign.timers_on(name) if timer.kind != "recharge"]


def _cells(campaign: Campaign, body: Body) -> list[str]:
    who, rules = body.individual, campaign.rules
    track, level, short = _next_level(campaign, body)
    most = max_spell_points(who, rules)
    return [
        body.name,
        f"{body.life_force}/{body.max_life_force}" if body.alive else "dead",
        f"{spell_points(who, rules)}/{most}" if most else "",
        plain_number(wealth(who, rules)),
        str(rations_of(campaign, body.name)),
        str(who.experience),
        f"{f'{short} more' if short else 'ready'} for {label_of(track).lower()} {level}",
    ]


def _light(supplies: Supplies) -> str:
    if supplies.light is None:
        burning = "burning, with no end"
    else:
        burning = f"burning for {wording.time(supplies.light)}" if supplies.light else "none burning"
    return burning + (f", and {wording.time(supplies.spare_light)} unlit" if supplies.spare_light else ", none spare")


def page(campaign: Campaign) -> list[str]:
    party = members(campaign)
    if not party:
        return ["Nobody is in the party yet: character makes someone, and add seats him."]
    rows = [["", "Life", "Magic", "Purse", "Food", "Exp", "Next level"], *(_cells(campaign, body) for body in party)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def lined_up(row: list[str]) -> str:
        numbers = (cell.rjust(width) for cell, width in zip(row[1:-1], widths[1:-1], strict=True))
        return "  ".join([row[0].ljust(widths[0]), *numbers, row[-1]])

    lines: list[str] = [Heading(lined_up(rows[0]))]
    for body, row in zip(party, rows[1:], strict=True):
        lines.append(lined_up(row))
        if remarks := _remarks(campaign, body):
            lines.append(f"  {'; '.join(remarks)}")
    supplies = supplies_of(campaign)
    lasting = f"enough for {wording.number_of(supplies.days, 'day')}" if supplies.days else "too few for a day"
    return [
        *lines,
        "",
        Heading("Supplies here" if campaign.table.elsewhere else "Supplies"),
        f"Light    {_light(supplies)}",
        f"Rations  {supplies.rations}, {lasting}",
        f"Money    {wording.money(supplies.money, campaign.rules)}",
    ]


def page_data(campaign: Campaign) -> dict[str, Any]:
    def member(body: Body) -> dict[str, Any]:
        return {
            "name": body.name,
            "purse": wealth(body.individual, campaign.rules),
            "life_force": body.life_force,
            "max_life_force": body.max_life_force,
            "experience": body.individual.experience,
            "to_next_level": _next_level(campaign, body)[2],
            "hungry": is_hungry(body.individual, campaign.rules),
            "absent": campaign.is_absent(body.name),
        }

    supplies = supplies_of(campaign)
    light = None if supplies.light is None else supplies.light / 10
    return {"members": [member(body) for body in members(campaign)], "light": light, "rations": supplies.rations}
