"""Making a person on the spot, from the random tables of names, trades, quirks and wants."""

from collections.abc import Iterable
from itertools import count

from .. import events
from ..bookkeeping import whereabouts
from ..figures.bodies import roll_ratios
from ..model import limits
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.records import Individual, RandomTable, Species
from ..model.refusal import capitalized
from ..model.shelf import fold
from ..model.table import Stranger
from ..model.values import Sex
from ..random_tables import drawing
from ..step import Step
from . import characters, seating
from .attitudes import attitude_of

_USUAL_SPECIES = "Human"
_TRIES = 12
_BYNAMES = ("the Younger", "the Elder", "the Tall", "the Quiet", "the Red", "the Lame")
_SEXES: dict[Sex, tuple[str, set[str]]] = {
    "female": ("Women's Names", {"mother", "widow"}),
    "male": ("Men's Names", set()),
}


def name_in(drawn: str) -> str:
    """Return the name itself, out of such as "Ketla Orm, bell-founder"."""
    name = " ".join(drawn.partition(",")[0].split()).removeprefix("the ")
    return capitalized(name)[: limits.NAME_LENGTH - 15].strip() or "Stranger"


def drawn_stranger(campaign: Campaign, name: str, species: Species | None) -> Stranger | None:
    """Return the person of the last draw who is meant: the one so named, or with nothing said the first."""
    waiting = campaign.table.strangers
    if name:
        return next((each for each in waiting if fold(name) in (fold(name_in(each.name)), fold(each.name))), None)
    return next((each for each in waiting if not species or fold(each.species) == fold(species.name)), None)


def make(step: Step, name: str, species: Species | None, shipped: Iterable[RandomTable]) -> str:
    """Make a person who lives here, and return his name. `shipped` stands in for any table that the campaign lacks."""
    campaign, own = step.campaign, step.campaign.shelf(RandomTable)
    tables = Step(campaign.put(*(table for table in shipped if table.name not in own)))
    tables.dice = step.dice
    drawn = drawn_stranger(campaign, name, species)
    step.change_table(strangers=tuple(each for each in campaign.table.strangers if each is not drawn))
    species = species or campaign.species.get(drawn.species if drawn else _USUAL_SPECIES)
    species = species or next(iter(characters.peoples(campaign)), None)
    called = drawn.name if drawn else name or _fresh_name(tables, species)
    name = name or _made_free(campaign, name_in(called))
    parts = {key: getattr(drawn, key, "") or _unused(tables, key) for key in drawing.PARTS_OF_A_PERSON}
    if species:
        who = seating.new_individual(step, name, species)
    else:
        who = Individual(name, ratio=roll_ratios(step.dice, step.rules))
    notes = capitalized(called) + "." if "," in called and called != name else ""
    who = replace(who, trade=parts["trade"], quirk=parts["quirk"], want=parts["want"])
    who = replace(who, notes=notes, sex=_sex_of(tables.campaign, name))
    step.put(replace(who, attitude="neutral") if attitude_of(campaign, who) == "hostile" else who)
    if campaign.area.name in campaign.areas:
        whereabouts.house(step, name, campaign.area.name)
    else:
        step.change_area(campaign.area, individuals=(name,))
    step.tell(events.StrangerMade(name, who.species, who.trade, who.quirk, who.want))
    return name


def _one_of(tables: Step, table: str) -> str:
    return " ".join(drawing.draw(tables, tables.campaign.shelf(RandomTable)[table]).results[0][1].split())


def _unused(tables: Step, part: str) -> str:
    """Draw a trade, a quirk or a want that is nobody else's, if a few throws can find one."""
    used = {getattr(who, part) for who in tables.campaign.individuals}
    for _ in range(_TRIES):
        if (text := _one_of(tables, drawing.PARTS_OF_A_PERSON[part])) not in used:
            break
    return text


def _is_taken(campaign: Campaign, name: str) -> bool:
    return any(name in shelf or shelf.broken_file_of(name) for shelf in campaign.unguarded().shelves.values())


def _fresh_name(tables: Step, species: Species | None) -> str:
    """Draw a name that is free, and if it can be had, one whose first word is nobody else's."""
    campaign, table = tables.campaign, f"{species.name if species else _USUAL_SPECIES}{drawing.NAMES}"
    table = table if table in campaign.shelf(RandomTable) else _USUAL_SPECIES + drawing.NAMES
    first_names = {fold(who.name.partition(" ")[0]) for who in campaign.individuals}
    best = ""
    for _ in range(_TRIES):
        called = _one_of(tables, table)
        if not _is_taken(campaign, name_in(called)):
            if fold(name_in(called).partition(" ")[0]) not in first_names:
                return called
            best = called
    return best or called


def _made_free(campaign: Campaign, name: str) -> str:
    for choice in (name, *(f"{name} {byname}" for byname in _BYNAMES)):
        if not _is_taken(campaign, choice):
            return choice
    return next(f"{name} {n}" for n in count(2) if not _is_taken(campaign, f"{name} {n}"))


def _sex_of(campaign: Campaign, name: str) -> Sex:
    words = set(fold(name).split())
    for sex, (table, titles) in _SEXES.items():
        names = campaign.shelf(RandomTable).get(table)
        if words & (titles | {fold(row.text) for row in (names.rows if names else ())}):
            return sex
    return ""
