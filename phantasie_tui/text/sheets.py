"""An individual or a record set out in full, as lines of text and as data."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import msgspec

from ..rules.bookkeeping import experience
from ..rules.bookkeeping.purse import wealth
from ..rules.fight.matchup import numbers_of
from ..rules.figures.bodies import Body, body_of, max_spell_points, outlook, size_class, spell_points
from ..rules.figures.numbers import Total, fighter_of, resistances
from ..rules.goods.food import is_hungry
from ..rules.model.campaign import Campaign
from ..rules.model.grid_picture import rows_of
from ..rules.model.quantities import plain_number, rounded
from ..rules.model.records import Item, Record
from ..rules.model.unidentified import spelt_out, usual_identity
from ..rules.model.values import STATISTICS, TRACKS, Levels
from ..storage.files.plain_data import as_data
from . import wording


class Heading(str):
    """A line that a screen may set off from the rest."""


class Aloud(str):
    """A line to read out to the players."""


class Alarm(str):
    """A line that tells of a danger."""


def _numbers(campaign: Campaign, name: str, against: str | None = None) -> Mapping[str, Total]:
    return numbers_of(campaign, name, body_of(campaign, against) if against else None)


def as_sum(total: Total) -> str:
    terms = " ".join(f"{'-' if term.amount < 0 else '+'} {abs(term.amount)} {term.label}" for term in total.terms)
    return f"{total.value:>3} = {terms.removeprefix('+ ')}" if terms else f"{total.value:>3}"


def numbers_in_brief(numbers: Mapping[str, Total]) -> str:
    return "Strike {}  Man {}  Dam {}  Prot {}".format(*(total.value for total in numbers.values()))


def levels_in_words(levels: Levels) -> str:
    from ..fields.field import label_of

    return ", ".join(f"{label_of(t).lower()} {levels.of(t)}" for t in TRACKS if levels.of(t)) or "none"


def pounds(body: Body) -> str:
    return f"{plain_number(Decimal(rounded(body.load * 100)) / 100)} lb"


def _stature(body: Body, campaign: Campaign) -> str:
    who, species, rules = body.individual, body.species, campaign.rules
    weight = who.weight or species.weight
    parts = [
        species.name if who.species in campaign.species or not who.species else f"{who.species} (no such species)",
        (who.sex or species.sex).replace("none", ""),
        f"{body.height // 12} ft {body.height % 12} in",
        f"{plain_number(weight)} lb ({size_class(weight, rules)})" if weight else "",
        outlook(body.alignment, rules),
        "" if who.monster_level is None else f"monster level {who.monster_level}",
    ]
    return ", ".join(filter(None, parts))


def _vitals(body: Body, campaign: Campaign) -> str:
    who, rules = body.individual, campaign.rules
    text = f"Life force {body.life_force} of {body.max_life_force}"
    if not body.alive:
        text += " (dead)"
    if who.levels.magic and rules.spell_points:
        text += f", spell points {spell_points(who, rules)} of {max_spell_points(who, rules)}"
    return f"{text}, hungry" if body.alive and is_hungry(who, rules) else text


def item_lines(items: tuple[Item, ...], money_name: str, indent: str = "  ") -> list[str]:
    lines = []
    for item in items:
        points = f", {item.points} points, type {item.type}" if item.type else ""
        lines.append(f"{indent}{wording.item_at_length(item)}: {plain_number(item.weight * item.count)} lb{points}")
        lines += [f"{indent}  {plain_number(item.money)} {money_name}"] if item.money else []
        lines += item_lines(item.contents, money_name, indent + "  ")
    return lines


def sheet(campaign: Campaign, name: str, against: str | None = None) -> list[str]:
    from ..fields.field import label_of

    body, rules = body_of(campaign, name), campaign.rules
    who = body.individual
    bonuses = "".join(f" {percent:+}% {why}" for why, percent in experience.value_bonuses(body, rules).items())
    real = [f"{label_of(s):<13}{body.real[s]:>4} ({who.ratio.of(s)}%)".ljust(24) for s in STATISTICS]
    lines: list[str] = [
        Heading(f"{who.name}: {_stature(body, campaign)}"),
        _vitals(body, campaign),
        "",
        *([f"Against {against}:"] if against else []),
        *(f"{key.capitalize():<16}{as_sum(total)}" for key, total in _numbers(campaign, name, against).items()),
        "",
        " ".join(real[:3]).rstrip(),
        " ".join(real[3:]).rstrip(),
        f"Load {pounds(body)} takes agility from {body.unloaded_agility} to {body.real['agility']}. "
        f"An attack takes {wording.time(fighter_of(campaign, name).hastened(body.attack_time(rules)))}.",
        f"Levels: {levels_in_words(who.levels)}",
        f"{wording.purse(who.money, who.inventory, rules)}, {who.experience} experience. "
        f"Worth {experience.value(body, rules)}"
        + (f" ({experience.basic_value(body, rules)}{bonuses})." if bonuses else "."),
    ]
    for title, rows in _sections(campaign, body).items():
        if rows:
            lines += [Heading(title), *rows]
    return lines


def _sections(campaign: Campaign, body: Body) -> dict[str, list[str]]:
    who, clock = body.individual, campaign.table.clock
    timers, resists = campaign.timers_on(who.name), resistances(fighter_of(campaign, who.name))
    return {
        "Under": [f"  {wording.timer_at_length(timer, clock, with_targets=False)}" for timer in timers],
        "Resists": [f"  {wording.percentages(resists)}"] if resists else [],
        "Spells": [f"  {', '.join(who.spells)}"] if who.spells else [],
        "Abilities": [f"  {a.name} ({a.kind}){f': {a.description}' if a.description else ''}" for a in body.abilities],
        "Carries": item_lines(
            tuple(spelt_out(item, usual_identity(campaign, who.name)) for item in who.inventory),
            campaign.rules.money_name,
        ),
        "Looks": [f"  {line}" for line in wording.lines_of(who.description or body.species.description) if line],
        "Notes": [f"  {line}" for line in wording.lines_of(who.notes) if line],
    }


def sheet_data(campaign: Campaign, name: str, against: str | None = None) -> dict[str, Any]:
    body, numbers = body_of(campaign, name), _numbers(campaign, name, against)
    who = body.individual
    return {
        "name": who.name,
        "species": who.species,
        "real": dict(body.real),
        "ratio": as_data(who.ratio),
        "levels": msgspec.structs.asdict(who.levels),
        "load": body.load,
        **{key: total.value for key, total in numbers.items()},
        "terms": {key: [term._asdict() for term in total.terms] for key, total in numbers.items()},
        "life_force": body.life_force,
        "max_life_force": body.max_life_force,
        "spell_points": spell_points(who, campaign.rules),
        "value": experience.value(body, campaign.rules),
        "resists": resistances(fighter_of(campaign, name)),
        "money": who.money,
        "purse": wealth(who, campaign.rules),
        "experience": who.experience,
        "spells": list(who.spells),
        "inventory": [as_data(msgspec.structs.asdict(item)) for item in who.inventory],
    }


def forged_summary(campaign: Campaign, name: str) -> str:
    body = body_of(campaign, name)
    numbers = ", ".join(f"{key} {total.value}" for key, total in _numbers(campaign, name).items())
    return f"Game levels: {levels_in_words(body.individual.levels)}. Life force {body.max_life_force}, {numbers}."


def forged_in_full(campaign: Campaign, name: str) -> list[str]:
    from ..fields.field import label_of

    body = body_of(campaign, name)
    who, worth = body.individual, experience.value(body, campaign.rules)
    return [
        f"{name}: monster level {who.monster_level}, game levels {levels_in_words(who.levels)}",
        f"{numbers_in_brief(_numbers(campaign, name))}  Life {body.max_life_force}  Worth {worth}",
        "Ratios: " + ", ".join(f"{label_of(s).lower()} {who.ratio.of(s)}" for s in STATISTICS),
        *([f"Carries: {', '.join(map(wording.item, who.inventory))}"] if who.inventory else []),
        *([f"Spells: {', '.join(who.spells)}"] if who.spells else []),
    ]


def record_sheet(campaign: Campaign, record: Record) -> list[str]:
    from ..fields.field import RealStatistic
    from ..fields.grids import PictureForm
    from ..fields.records import FIELDS

    lines: list[str] = [Heading(record.name)]
    for field in FIELDS[type(record)][1:]:
        value = field.get(record, campaign)
        if isinstance(field, RealStatistic):
            lines[-1] += f" (real {value})"
        elif field.many and value:
            lines += [f"{field.label}:", *(f"  {field.form.write(line)}" for line in value)]
        elif isinstance(field.form, PictureForm) and value:
            lines += [f"{field.label}:", *(f"  {row}" for row in rows_of(value))]
        elif value and not (field.on_grid and value == field.get(type(record)(record.name), None)):
            lines += wording.lines_of(f"{field.label}: {field.form.write(value)}".rstrip())
    return lines
