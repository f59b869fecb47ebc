"""Making a player's character in one step."""

from ..fields import names
from ..fields.labels import label_of
from ..rules import characters
from ..rules.campaign import Campaign
from ..rules.records import Individual, Role, Species, Spell
from ..rules.refusal import Refusal, cited, some_of
from ..rules.shelf import fold
from ..rules.values import STATISTICS, Ratios
from ..storage import content
from ..text import sheets
from .editing import check_free
from .language.call import Call
from .language.registry import commands_for
from .language.shelves import shelf_of

command = commands_for("Growth")
_PARTS = ("as", "species", "ratios", "throw", "spells")


def callings_in(campaign: Campaign) -> list[Role]:
    return characters.callings(shelf_of(campaign, Role).sorted(), content.roles())


def spells_for(campaign: Campaign, calling: Role) -> list[Spell]:
    return characters.spells_to_learn(campaign, calling, shelf_of(campaign, Role))


def _calling(call: Call) -> Role:
    callings, word = callings_in(call.campaign), call.line.peek()
    try:
        role = call.record(Role)
    except Refusal:
        if not (word and callings) or names.by_prefix(word.text, call.shelf(Role).names()):
            raise
        choices = some_of([calling.name for calling in callings], 12)
        raise Refusal(f"No calling is called {cited(word.text)}: choose from {choices}") from None
    if found := next((calling for calling in callings if calling.name == role.name), None):
        return found
    others = some_of([calling.name for calling in callings], 12)
    cure = f"choose from {others}" if others else "give a role starting_levels"
    raise Refusal(f"{role.name} is a role for monsters, and no calling: {cure}")


def _ratios(call: Call) -> Ratios:
    ratios = []
    for n, statistic in enumerate(STATISTICS):
        if n:
            call.line.accept(",")
        ratios.append(call.line.whole(f"the ratio of {label_of(statistic).lower()}", 1))
    return Ratios(*ratios)


def _spells(call: Call) -> list[Spell]:
    spells: list[Spell] = []
    if not call.line.accept("none"):
        while not spells or call.line.accept(",", "and"):
            spells.append(call.record(Spell))
    return list(dict.fromkeys(spells))


@command("character NAME [as CALLING] [species SPECIES] [ratios SIX NUMBERS|throw N] [spells SPELL, ...|none]")
def character(call: Call) -> None:
    """Make and seat a character with his calling's levels, kit and spells. "throw 3" takes the third roll of ratios."""
    line, campaign = call.line, call.campaign
    name = check_free(call, Individual, line.new_name("the name", *_PARTS))
    calling, species, ratio, spells, throw = None, None, None, None, 1
    while part := line.accept(*_PARTS):
        if part == "as":
            calling = _calling(call)
        elif part == "species":
            species = call.record(Species)
        elif part == "ratios":
            ratio = _ratios(call)
        elif part == "throw":
            throw = line.whole("the throw", 1, characters.MOST_THROWS)
        else:
            spells = _spells(call)
    line.end()
    if spells is None:
        spells = spells_for(campaign, calling)[: calling.starting_spells] if calling else []
    powers = characters.monsters_powers(campaign, call.shelf(Role)) if spells else set()
    for spell in spells:
        call.step.require(fold(spell.name) not in powers, f"{spell.name} is a monster's power, which nobody teaches")
    species = species or next(iter(characters.peoples(campaign)), None)
    characters.make(call.step, name, species, ratio or characters.thrown_ratios(call.step, throw), calling, spells)
    call.data |= sheets.sheet_data(call.campaign, name)
