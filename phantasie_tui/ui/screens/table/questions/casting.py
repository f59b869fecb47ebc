"""The questions behind the keys for casting a spell and using an item: which, and on whom."""

from collections.abc import Callable
from functools import partial

from .....commands.language.builder import CommandText, command, item_token
from .....rules.areas.doors_and_traps import spots_here
from .....rules.areas.surroundings import burning_time
from .....rules.bookkeeping import lists
from .....rules.bookkeeping.places import Place
from .....rules.figures.bodies import Body, spell_points
from .....rules.goods import food
from .....rules.magic import casting
from .....rules.model.records import Spell
from .....rules.model.refusal import Refusal
from .....rules.model.roads import grid_here
from .....rules.model.spell_kinds import heals, is_hostile
from .....rules.model.table import other
from .....rules.world.teleporting import known_places
from .....text import wording
from ....base.campaign_screen import CampaignScreen
from ....dialogs.common import MenuItem, act, menu, pick_several, state_of
from .world import spot_token


def _ask_which_lock(screen: CampaignScreen, name: str, action: CommandText, spell: Spell) -> None:
    campaign = screen.campaign
    locks = [spot for spot in spots_here(campaign, name) if spot.closure(campaign) == "locked"]
    if not locks:
        raise Refusal(f"There is no lock here for {spell.name} to open")
    aims = ((spot.label(campaign), command("{} on {}", action, spot_token(screen, spot))) for spot in locks)
    entries = [MenuItem(label, _about(spell), partial(act, screen, name, aim)) for label, aim in aims]
    menu(screen, f"{spell.name} on", entries)


def _ask_where(screen: CampaignScreen, name: str, action: CommandText, spell: Spell) -> None:
    campaign = screen.campaign
    if spell.moves == "cell" and grid_here(campaign):
        from . import aiming

        aiming.landing(screen, name, action, spell)
        return
    places = known_places(campaign) if spell.moves == "place" else []
    aims = [(area.name, command("{} to {}", action, area.name)) for area in places]
    if not aims or lists.home_side(campaign, name) == "enemies":
        aims.insert(0, ("Out of the fight", action))
    entries = [MenuItem(label, _about(spell), partial(act, screen, name, aim)) for label, aim in aims]
    menu(screen, f"{spell.name} to", entries)


def _aim(
    screen: CampaignScreen, name: str, likeliest: str, action: CommandText, spell: Spell | None, ability: bool = False
) -> None:
    """Ask on whom, with the likeliest target under the cursor. On a grid, a spell that has a shape is aimed."""
    campaign = screen.campaign
    if spell and spell.shape and grid_here(campaign):
        from . import aiming

        aiming.spell(screen, name, action, spell, ability)
        return
    if spell and spell.opens is not None:
        _ask_which_lock(screen, name, action, spell)
        return
    own = lists.seat_of(campaign, name).side
    sides = (other(own), own) if spell and is_hostile(spell) else (own, other(own))
    raising = bool(spell and spell.special == "revive")
    bodies = [body for side in sides for body in lists.listed(campaign, side) if body.alive != raising]
    if spell and heals(spell):
        bodies.sort(key=lambda body: (lists.seat_of(campaign, body.name).side != own, body.share_of_life))
    bodies.sort(key=lambda body: body.name != likeliest)
    title = f"{spell.name if spell else 'Use it'} on"

    def picked(who: CommandText) -> None:
        on_them = command("{} on {}", action, who)
        if spell and spell.moves:
            _ask_where(screen, name, on_them, spell)
        else:
            act(screen, name, on_them)

    note: Callable[[Body], str] = state_of
    if spell and grid_here(campaign):
        from .. import previews

        note = partial(previews.as_target, campaign, name, spell, ability)

    def too_many(chosen: list[CommandText]) -> str:
        caught = sum(command("{}", b.name) in chosen or lists.seat_of(campaign, b.name).side in chosen for b in bodies)
        if spell is None or caught <= spell.targets:
            return ""
        usual = f"{spell.targets} target" + "s" * (spell.targets > 1)
        return f"{spell.name} has only {usual}, and that is {caught}. Enter takes them all the same."

    pick_several(screen, title, bodies, picked, [*sides, "here"], note, too_many)


def _about(spell: Spell) -> str:
    return spell.referee_description or spell.description or spell.name


def cast(screen: CampaignScreen, body: Body, likeliest: str) -> None:
    campaign, who = screen.campaign, body.individual
    entries: list[MenuItem] = []
    for spell in filter(None, map(campaign.spells.get, who.spells)):
        aim = partial(_aim, screen, who.name, likeliest, command("cast {}", spell.name), spell)
        entries.append(MenuItem(spell.name, _about(spell), aim, f"level {spell.level}, costs {casting.cost_of(spell)}"))
    for ability in body.abilities:
        innate = campaign.spells.get(ability.spell)
        aim = partial(_aim, screen, who.name, likeliest, command("cast {}", ability.name), innate, ability=True)
        note = "recharging" if casting.recharging(campaign, who.name, ability) else "innate"
        entries.append(MenuItem(ability.name, ability.description or (_about(innate) if innate else ""), aim, note))
    if not entries:
        raise Refusal(f"{who.name} knows no spell and has no innate ability: the People screen can add some")
    points = (
        f" ({spell_points(who, campaign.rules)} spell points)" if who.spells and campaign.rules.spell_points else ""
    )
    menu(screen, f"{who.name} casts{points}", entries)


def use(screen: CampaignScreen, body: Body, likeliest: str) -> None:
    items, name = body.individual.inventory, body.name
    entries: list[MenuItem] = []
    for line, item in enumerate(items):
        token, label = item_token(items, line), wording.item_at_length(item)
        for spell in casting.spells_in(screen.campaign, item):
            first = likeliest or (name if heals(spell) else "")  # a potion is usually for whoever holds it
            aim = partial(_aim, screen, name, first, command("use {} {}", token, spell.name), spell)
            entries.append(MenuItem(label, _about(spell), aim, spell.name))
        if burns := burning_time(item, screen.campaign.rules):
            light = partial(act, screen, name, command("light {}", token))
            entries.append(MenuItem(label, f"Light it. It burns for {burns}.", light, "light"))
    for place, line, item in food.larder(screen.campaign, Place(name)):
        if not casting.spells_in(screen.campaign, item):
            verb = "eat" if food.fare_of(item) == "food" else "drink"
            consume = partial(act, screen, name, command(verb + " {}", item_token(place.items(screen.campaign), line)))
            about = f"It holds {item.spell}." if item.spell else item.description or f"{verb.capitalize()} a portion."
            entries.append(MenuItem(wording.item_at_length(item), about, consume, verb))
    if not entries:
        raise Refusal(f"{name} has no magic item that holds a spell, and nothing to light, eat or drink")
    menu(screen, f"{name} uses", entries)
