"""The questions behind the attacker's keys: casting, using an item and thieving."""

from collections.abc import Callable
from functools import partial

from ....commands.language.builder import CommandText, command
from ....commands.language.pointing import item_token
from ....fields.labels import label_of
from ....rules import lists, magic, thieves
from ....rules.campaign import Campaign
from ....rules.individuals import Body, spell_points
from ....rules.numbers import fighter_of
from ....rules.obstacles import spots_here
from ....rules.records import Spell
from ....rules.refusal import Refusal
from ....rules.roads import grid_here
from ....rules.spell_kinds import is_hostile
from ....rules.surroundings import burning_time
from ....rules.table import other
from ....text import wording
from ...campaign_screen import CampaignScreen
from ...dialogs.common import MenuItem, act, menu, pick_several, state_of
from ...widgets.picker import Choice, Option
from ...widgets.prompt import Question
from .world import spot_token

_NOTHING = CommandText()


def _aim(
    screen: CampaignScreen, name: str, first: str, action: CommandText, spell: Spell | None, ability: bool = False
) -> None:
    """Ask on whom, with the likeliest target under the cursor. On a grid, a spell that has a shape is aimed."""
    campaign = screen.campaign
    if spell and spell.shape and grid_here(campaign):
        from . import aiming

        aiming.spell(screen, name, action, spell, ability)
        return
    if spell and spell.opens is not None:
        locks = [spot for spot in spots_here(campaign, name) if spot.closure(campaign) == "locked"]
        if not locks:
            raise Refusal(f"There is no lock here for {spell.name} to open")
        aims = ((spot.label(campaign), command("{} on {}", action, spot_token(screen, spot))) for spot in locks)
        menu(
            screen,
            f"{spell.name} on",
            [MenuItem(label, _about(spell), partial(act, screen, name, aim)) for label, aim in aims],
        )
        return
    own = lists.seat_of(campaign, name).side
    sides = (other(own), own) if spell and is_hostile(spell) else (own, other(own))
    raising = bool(spell and spell.special == "revive")
    bodies = [body for side in sides for body in lists.listed(campaign, side) if body.alive != raising]
    bodies.sort(key=lambda body: body.name != first)
    title = f"{spell.name if spell else 'Use it'} on"

    def picked(who: CommandText) -> None:
        act(screen, name, command("{} on {}", action, who))

    note: Callable[[Body], str] = state_of
    if spell and grid_here(campaign):
        from . import previews

        note = partial(previews.as_target, campaign, name, spell, ability)
    pick_several(screen, title, bodies, picked, [*sides, "here"], note)


def _about(spell: Spell) -> str:
    return spell.referee_description or spell.description or spell.name


def cast(screen: CampaignScreen, body: Body, first: str) -> None:
    campaign, who = screen.campaign, body.individual
    entries: list[MenuItem] = []
    for spell in filter(None, map(campaign.spells.get, who.spells)):
        aim = partial(_aim, screen, who.name, first, command("cast {}", spell.name), spell)
        entries.append(MenuItem(spell.name, _about(spell), aim, f"level {spell.level}, costs {magic.cost_of(spell)}"))
    for ability in body.abilities:
        innate = campaign.spells.get(ability.spell)
        aim = partial(_aim, screen, who.name, first, command("cast {}", ability.name), innate, ability=True)
        note = "recharging" if magic.recharging(campaign, who.name, ability) else "innate"
        entries.append(MenuItem(ability.name, ability.description or (_about(innate) if innate else ""), aim, note))
    if not entries:
        raise Refusal(f"{who.name} knows no spell and has no innate ability: the People screen can add some")
    points = (
        f" ({spell_points(who, campaign.rules)} spell points)" if who.spells and campaign.rules.spell_points else ""
    )
    menu(screen, f"{who.name} casts{points}", entries)


def use(screen: CampaignScreen, body: Body, first: str) -> None:
    items, name = body.individual.inventory, body.name
    entries: list[MenuItem] = []
    for line, item in enumerate(items):
        token, label = item_token(items, line), wording.item_at_length(item)
        for spell in magic.spells_in(screen.campaign, item):
            aim = partial(_aim, screen, name, first, command("use {} {}", token, spell.name), spell)
            entries.append(MenuItem(label, _about(spell), aim, spell.name))
        if burns := burning_time(item, screen.campaign.rules):
            light = partial(act, screen, name, command("light {}", token))
            entries.append(MenuItem(label, f"Light it. It burns for {burns}.", light, "light"))
    if not entries:
        raise Refusal(f"{name} has no magic item that holds a spell, and nothing to light")
    menu(screen, f"{name} uses", entries)


def _thieves_beside(campaign: Campaign, name: str) -> list[Body]:
    """Return those of his list who can act, the best thief first."""
    bodies = lists.living(campaign, lists.seat_of(campaign, name).side)
    return thieves.best_first([body for body in bodies if fighter_of(campaign, body.name).able])


def offer_thieving(screen: CampaignScreen, attacker: str) -> None:
    """In a fight it is the attacker's turn. Otherwise the party sends its best."""
    campaign = screen.campaign
    best = [] if lists.fight_is_on(campaign) else _thieves_beside(campaign, attacker)
    thieves_menu(screen, best[0].name if best else attacker)


def thieves_menu(screen: CampaignScreen, name: str) -> None:
    campaign = screen.campaign
    facing = lists.opponent_of(campaign, name)
    spots = list(spots_here(campaign, name))
    real = {
        "pick-lock": [(s.label(campaign), spot_token(screen, s)) for s in spots if s.closure(campaign) == "locked"],
        "disarm-trap": [
            (t.name, command("{}", t.name)) for s in spots for t in s.thing(campaign).traps if t.state == "found"
        ],
        "find-trap": [("Search this area", _NOTHING)],
    }

    def attempt(skill: str, on: CommandText = _NOTHING) -> None:
        act(screen, name, command("thief {} {}", CommandText(skill), on))

    def described(skill: str) -> None:
        help = "It comes off the chance. 0 is an ordinary task."
        screen.ask(Question("Difficulty:", lambda n: attempt(skill, CommandText(n.strip() or "0")), help, "0"))

    def choose(title: str, skill: str, things: list[tuple[str, CommandText]], otherwise: list[MenuItem]) -> None:
        tries = [MenuItem(label, title, partial(attempt, skill, token)) for label, token in things]
        if tries:
            menu(screen, title, tries + otherwise)
        else:
            otherwise[0].action()

    def pocket() -> None:
        items = facing.individual.inventory if facing else ()
        things = [
            (item.name, command("for {}", item_token(items, n))) for n, item in enumerate(items) if not item.equipped
        ]
        choose("Steal", "pick-pocket", [("The purse", _NOTHING), *things], [])

    entries: list[MenuItem] = []
    if facing:
        victim = f"{facing.name} may notice."
        entries.append(MenuItem("Pick pocket", victim, pocket))
        entries += [MenuItem(_title(skill), victim, partial(attempt, skill)) for skill in ("hide", "move-silently")]
    for skill, statistic in thieves.AGAINST_AN_OBJECT.items():
        otherwise = [MenuItem("Something you describe", "You give the difficulty.", partial(described, skill))]
        help = f"{label_of(statistic)}, helped by the thieving level, against the difficulty."
        entries.append(
            MenuItem(_title(skill), help, partial(choose, _title(skill), skill, real.get(skill, []), otherwise))
        )
    if others := [body for body in _thieves_beside(campaign, name) if body.name != name]:
        entries.append(
            MenuItem("Someone else", f"Another tries in place of {name}.", partial(_pick_thief, screen, others))
        )
    menu(screen, f"Thieves: {name}", entries)


def _pick_thief(screen: CampaignScreen, bodies: list[Body]) -> None:
    options = [Option(body.name, body.name, f"thieving level {body.individual.levels.thieving}") for body in bodies]
    screen.pick(Choice("Who", options, partial(thieves_menu, screen), lambda _: "The best come first."))


def _title(skill: str) -> str:
    return skill.replace("-", " ").capitalize()
