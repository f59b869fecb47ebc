"""The sheet that a player takes home. It keeps from him all that his own view does, and leaves out passing effects."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from ..fields.field import label_of
from ..rules.bookkeeping.experience import level_price
from ..rules.figures.bodies import TRACK_OF_TYPE, Body, body_of, max_spell_points, spell_points, weight_of
from ..rules.figures.numbers import Fighter, four_numbers
from ..rules.magic.casting import casting_seconds, cost_of
from ..rules.model.campaign import Campaign
from ..rules.model.changes import replace
from ..rules.model.quantities import plain_number
from ..rules.model.records import ZERO, Item, Spell
from ..rules.model.secret_text import public_text
from ..rules.model.shelf import fold
from ..rules.model.values import COMBAT_NUMBERS, STATISTICS, TRACKS
from ..rules.people.characters import monsters_powers
from ..text import sheets, wording
from ..text.paper import Entry, Paper, Section, Table
from .appearances import known_items
from .beliefs import as_believed


def own_sheet(campaign: Campaign, name: str) -> Paper:
    campaign = as_believed(campaign)
    body, rules = body_of(campaign, name), campaign.rules
    who = body.individual
    stature = [public_text(who.species), (who.sex or body.species.sex).replace("none", "")]
    stature.append(f"{body.height // 12} ft {body.height % 12} in")
    vitals = [("Life force", f"{max(0, body.life_force)} of {body.max_life_force}")]
    if who.levels.magic and rules.spell_points:
        vitals.append(("Spell points", f"{spell_points(who, rules)} of {max_spell_points(who, rules)}"))
    vitals += [
        ("Experience", str(who.experience)),
        ("Money", wording.purse(who.money, who.inventory, rules)),
        ("Load", known_load(body, campaign)),
        ("An attack takes", wording.time(body.attack_time(rules))),
    ]
    sections = [
        Section("Abilities", [Entry(name, "", description) for name, description in abilities(body)]),
        Section("Spells", [_spell(campaign, spell) for spell in who.spells]),
        Section("Carries", list(carried(who.inventory, campaign))),
    ]
    return Paper(
        public_text(who.name),
        ", ".join(filter(None, stature)),
        public_text(who.description),
        vitals,
        [_combat(body, campaign), _statistics(body), _levels(body, campaign)],
        [section for section in sections if section.entries],
        f"{public_text(campaign.settings.name)}, {wording.minute(campaign.table.clock)}",
    )


def abilities(body: Body) -> list[tuple[str, str]]:
    return [(public_text(ability.name), public_text(ability.description)) for ability in body.abilities]


def known_load(body: Body, campaign: Campaign) -> str:
    """A hidden item weighs on a character, but the figure would tell him that it is there."""

    def hidden_among(items: Sequence[Item]) -> Decimal:
        weights = (
            weight_of([item], ZERO, campaign.rules) if item.hidden else item.count * hidden_among(item.contents)
            for item in items
        )
        return sum(weights, ZERO)

    hidden = hidden_among(body.individual.inventory)
    return sheets.pounds(replace(body, load=max(ZERO, body.load - hidden)) if hidden else body)


def _combat(body: Body, campaign: Campaign) -> Table:
    """A character feels what his things do for him, but is not told which of them is enchanted."""
    real = four_numbers(Fighter(body), None, campaign.rules)
    mundane = four_numbers(Fighter(replace(body, enchanted=(), memo={})), None, campaign.rules)
    rows = []
    for key, total in mundane.items():
        total = total._replace(terms=tuple(term._replace(label=public_text(term.label)) for term in total.terms))
        value, _, terms = sheets.as_sum(total.becomes(real[key].value, "other")).strip().partition(" = ")
        rows.append((key.capitalize(), value, terms))
    return Table(("Combat", "Total", "Sum"), rows)


def _statistics(body: Body) -> Table:
    rows = [(label_of(key), str(body.real[key]), f"{body.individual.ratio.of(key)}%") for key in STATISTICS]
    if body.real["agility"] != body.unloaded_agility:
        rows.insert(STATISTICS.index("agility") + 1, ("Agility, unladen", str(body.unloaded_agility), ""))
    return Table(("Statistic", "Real", "Ratio"), rows)


def _levels(body: Body, campaign: Campaign) -> Table:
    levels = body.individual.levels
    rows = [(label_of(t), str(levels.of(t)), str(level_price(levels.of(t) + 1, campaign.rules))) for t in TRACKS]
    return Table(("Track", "Level", "Next costs"), rows)


def _spell(campaign: Campaign, name: str) -> Entry:
    spell = campaign.spells.get(name)
    if spell is None:
        return Entry(public_text(name))
    return Entry(public_text(spell.name), spell_facts(campaign, spell), public_text(spell.description))


def spell_facts(campaign: Campaign, spell: Spell) -> str:
    facts = [
        f"level {spell.level}",
        f"cost {cost_of(spell)}" if campaign.rules.spell_points else "",
        f"{plain_number(casting_seconds(spell, campaign))}s to cast",
        f"lasts {spell.duration}" if spell.duration else "",
        *_effects(spell),
        _ends(campaign, spell),
    ]
    return ", ".join(filter(None, facts))


def _effects(spell: Spell) -> Iterator[str]:
    for key in "life_force", *COMBAT_NUMBERS:
        if amount := getattr(spell.effect, key):
            yield f"{key.replace('_', ' ')} {_signed(amount)}"
    if spell.life:
        yield f"life force {_signed(spell.life)}" + (f" every {spell.every}" if spell.every else "")
    states = {"helpless": spell.helpless, "held": spell.held, "unharmed by blows": spell.unharmed, "flies": spell.flies}
    yield from (state for state, holds in states.items() if holds)
    yield "deafens" if spell.deaf else ""
    yield "strikes dumb" if spell.dumb else ""
    yield f"moves to a {spell.moves}" if spell.moves else ""
    yield f"works by {spell.sense}" if spell.sense else ""
    yield "until hurt" if spell.ends_on_damage else ""
    yield f"speed {spell.speed}%" if spell.speed != 100 else ""
    yield f"resists {wording.percentages(spell.resists)}" if spell.resists else ""
    yield spell.special
    yield "identifies what is carried" if spell.identifies else ""
    yield "frees of cursed items" if spell.lifts_curses else ""
    yield f"opens locks to difficulty {spell.opens}" if spell.opens is not None else ""
    yield f"{spell.targets} targets" if spell.targets > 1 else ""
    if spell.range is not None:
        yield f"range {spell.range} ft" if spell.range else "within reach"
    if spell.shape:
        yield f"{spell.shape} of {spell.size} {'cells' if spell.shape == 'ooze' else 'ft'}"
    if spell.check:
        modifier = f" at {spell.check_modifier:+}" if spell.check_modifier else ""
        yield f"{label_of(spell.check).lower()} check{modifier} {spell.on_pass}"


def _ends(campaign: Campaign, spell: Spell) -> str:
    """The names of monsters' powers are secret from the player."""
    powers = monsters_powers(campaign, ()) if spell.ends else set()
    known = [public_text(name) for name in spell.ends if fold(name) not in powers]
    return f"ends {wording.series(known, len(known))}" if known else ""


def _signed(amount: int | str) -> str:
    return str(amount) if str(amount).startswith(("-", "+")) else f"+{amount}"


def carried(items: Sequence[Item], campaign: Campaign) -> Iterator[Entry]:
    for depth, item in known_items(items):
        yield Entry(wording.item_at_length(item), figures_of(item, campaign), item.description, depth)


def figures_of(item: Item, campaign: Campaign) -> str:
    """An item's value is left out, since it would tell an enchanted ring from a plain one."""
    facts = [
        _use_of(item),
        f"burns {item.burns}" if item.burns else "",
        f"{plain_number(item.weight * item.count)} lb" if item.weight else "",
        f"holds {wording.money(item.money, campaign.rules)}" if item.money and item.lid == "open" else "",
    ]
    return ", ".join(filter(None, facts))


def _use_of(item: Item) -> str:
    if item.identity == "unidentified" and not item.points:
        return ""
    if item.type in TRACK_OF_TYPE:
        return f"{label_of(TRACK_OF_TYPE[item.type]).lower()}, damage {item.points}"
    if item.type:
        return f"{'protection' if item.type in ('M', 'S') else 'damage'} {item.points}"
    return ""
