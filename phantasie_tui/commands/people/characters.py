"""Making a player's character, and his experience and levels."""

from ...fields import names
from ...fields.field import label_of
from ...rules.bookkeeping import experience, lists
from ...rules.figures.bodies import TRACK_OF_TYPE
from ...rules.model import limits
from ...rules.model.campaign import Campaign
from ...rules.model.records import Individual, Role, Species, Spell
from ...rules.model.refusal import Refusal, cited, some_of
from ...rules.model.shelf import fold
from ...rules.model.values import STATISTICS, TRACKS, Ratios
from ...rules.people import characters
from ...storage import content
from ...text import sheets
from ..editing.records import check_free
from ..language.call import Call
from ..language.registry import commands_for
from ..language.shelves import shelf_of

_PARTS = ("as", "species", "ratios", "throw", "spells")
command = commands_for("Growth")


def callings_in(campaign: Campaign) -> list[Role]:
    return characters.callings(shelf_of(campaign, Role).sorted(), content.roles())


def spells_for(campaign: Campaign, calling: Role) -> list[Spell]:
    return characters.spells_to_learn(campaign, calling, shelf_of(campaign, Role))


def first_spells(campaign: Campaign) -> dict[Role, list[Spell]]:
    """Return each calling, with the spells that a character gets who does not choose."""
    return {calling: _usual_spells(campaign, calling) for calling in callings_in(campaign)}


def _usual_spells(campaign: Campaign, calling: Role) -> list[Spell]:
    return spells_for(campaign, calling)[: calling.starting_spells] if calling.starting_spells else []


def spells_on_offer(campaign: Campaign, who: Individual) -> list[Spell]:
    """Return the spells that he could learn, the highest first."""
    powers = characters.monsters_powers(campaign, shelf_of(campaign, Role))
    unknown = (spell for spell in campaign.spells.sorted() if not characters.knows(who, spell))
    return sorted((s for s in unknown if not characters.why_not_learn(who, s, powers)), key=lambda s: -s.level)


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
        spells = _usual_spells(campaign, calling) if calling else []
    powers = characters.monsters_powers(campaign, call.shelf(Role)) if spells else set()
    for spell in spells:
        call.step.require(fold(spell.name) not in powers, f"{spell.name} is a monster's power, which nobody teaches")
    species = species or next(iter(characters.peoples(campaign)), None)
    characters.make(call.step, name, species, ratio or characters.thrown_ratios(call.step, throw), calling, spells)
    call.data |= sheets.sheet_data(call.campaign, name)


# Experience and levels


@command("finish [for WHO] [to WHO]")
def finish(call: Call) -> None:
    """Split the value of the defeated among the surviving players. "for" and "to" change either list."""
    campaign = call.campaign
    bounties = experience.defeated(campaign)
    if call.line.accept("for"):
        offered = {bounty.name: bounty for bounty in bounties}
        chosen = call.who(dead=None, besides=list(offered))
        bounties = [offered.get(name) or experience.bounty_on(campaign, name) for name in chosen]
    named = call.who(dead=None) if call.line.accept("to") else None
    call.line.end()
    if not named:
        lists.require_nobody_missing(campaign, "players")
    among = named or experience.survivors(campaign)
    for bounty in bounties:
        who = campaign.individuals.get(bounty.name)
        call.step.require(not (who and who.paid_for), f"{bounty.name} has been paid for already")
    share = experience.split(call.step, bounties, among) if bounties else 0
    if not bounties:
        call.text.append("Nobody has been defeated since the last split, so there is no experience to pay.")
    call.data |= {"defeated": [bounty.name for bounty in bounties], "players": among, "share": share}


@command("award WHO N")
def award(call: Call) -> None:
    """Give each of them experience. Below 0 takes it away."""
    who, amount = call.who(), call.line.whole("the experience", -limits.COUNT, limits.COUNT)
    call.line.end()
    for name in who:
        experience.award(call.step, {name: amount})


@command("train TRACK [free]")
def train(call: Call) -> None:
    """Buy the next level of a track with experience, or be given it."""
    word = call.line.name_token("track", TRACKS).text
    by_type = TRACK_OF_TYPE.get("4A" if word == "4" else word.upper())
    track = by_type or TRACKS[TRACKS.index(names.choose(word, "track", TRACKS))]
    free = bool(call.line.accept("free"))
    call.line.end()
    experience.train(call.step, call.actor, track, free)


@command("learn SPELL [free]")
def learn(call: Call) -> None:
    """Buy a spell of his magic level or below with money, or be given it."""
    spell = call.record(Spell)
    free = bool(call.line.accept("free"))
    call.line.end()
    characters.learn(call.step, call.actor, spell, call.shelf(Role), free)
