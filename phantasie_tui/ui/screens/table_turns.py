"""The questions behind the attacker's keys: casting, using an item and thieving."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...commands.language.tokens import quote
from ...fields.records import label_of
from ...rules import lists, magic, targeting, thieves
from ...rules.individuals import Body, spell_points
from ...rules.obstacles import spots_here
from ...rules.records import Spell
from ...rules.refusal import Refusal
from ...rules.surroundings import burning_time
from ...rules.table import other
from ...text import wording
from ..dialogs.common import Entry, act, item_token, menu, pick_several
from ..widgets.prompt import Prompt
from .table_world import spot_token

if TYPE_CHECKING:
    from ..console import Console


def _aim(console: Console, name: str, command: str, spell: Spell | None) -> None:
    """Ask on whom, with the likeliest target under the cursor."""
    campaign = console.campaign
    own = lists.seat_of(campaign, name).side
    sides = (other(own), own) if spell and magic.is_hostile(spell) else (own, other(own))
    raising = bool(spell and spell.special == "revive")
    bodies = [body for side in sides for body in lists.listed(campaign, side) if body.alive != raising]
    title = f"{spell.name if spell else 'Use it'} on"
    pick_several(console, title, bodies, lambda who: act(console, name, f"{command} on {who}"), [*sides, "here"])


def _about(spell: Spell) -> str:
    return spell.referee_description or spell.description or spell.name


def cast(console: Console, body: Body) -> None:
    campaign, who = console.campaign, body.individual
    entries: list[Entry] = []
    notes = []
    for spell in filter(None, map(campaign.spells.get, who.spells)):
        entries.append(
            (spell.name, _about(spell), partial(_aim, console, who.name, f"cast {quote(spell.name)}", spell))
        )
        notes.append(f"level {spell.level}, costs {magic.cost_of(spell)}")
    for ability in body.abilities:
        innate = campaign.spells.get(ability.spell)
        aim = partial(_aim, console, who.name, f"cast {quote(ability.name)}", innate)
        entries.append((ability.name, ability.description or (_about(innate) if innate else ""), aim))
        notes.append("recharging" if magic.recharging(campaign, who.name, ability) else "innate")
    if not entries:
        raise Refusal(f"{who.name} knows no spell and has no innate ability: the People screen can add some")
    points = (
        f" ({spell_points(who, campaign.rules)} spell points)" if who.spells and campaign.rules.spell_points else ""
    )
    menu(console, f"{who.name} casts{points}", entries, notes)


def use(console: Console, body: Body) -> None:
    items, name = body.individual.inventory, body.name
    entries: list[Entry] = []
    notes = []
    for line, item in enumerate(items):
        token, label = item_token(items, line), wording.item_at_length(item)
        for spell in magic.spells_in(console.campaign, item):
            entries.append(
                (label, _about(spell), partial(_aim, console, name, f"use {token} {quote(spell.name)}", spell))
            )
            notes.append(spell.name)
        if burns := burning_time(item, console.campaign.rules):
            entries.append((label, f"Light it. It burns for {burns}.", partial(act, console, name, f"light {token}")))
            notes.append("light")
    if not entries:
        raise Refusal(f"{name} has no magic item that holds a spell, and nothing to light")
    menu(console, f"{name} uses", entries, notes)


def thieves_menu(console: Console, name: str) -> None:
    campaign = console.campaign
    facing = targeting.opponent_of(campaign, name)
    victim = f"{facing.name} may notice." if facing else "It needs a defender."
    spots = list(spots_here(campaign, name))
    real = {
        "pick-lock": [(s.label(campaign), spot_token(console, s)) for s in spots if s.closure(campaign) == "locked"],
        "disarm-trap": [(t.name, quote(t.name)) for s in spots for t in s.thing(campaign).traps if t.state == "found"],
        "find-trap": [("Search this area", "")],
    }

    def described(skill: str) -> None:
        help = "It comes off the chance. 0 is an ordinary task."
        Prompt(
            console, "Difficulty:", lambda n: act(console, name, f"thief {skill} {n.strip() or 0}"), help, "0"
        ).open()

    def choose(title: str, skill: str, things: list[tuple[str, str]], otherwise: list[Entry]) -> None:
        tries: list[Entry] = [
            (label, title, partial(act, console, name, f"thief {skill} {token}")) for label, token in things
        ]
        menu(console, title, tries + otherwise) if tries else otherwise[0][2]()

    def pocket() -> None:
        items = facing.individual.inventory if facing else ()
        things = [(item.name, f"for {item_token(items, n)}") for n, item in enumerate(items) if not item.equipped]
        choose("Steal", "pick-pocket", [("The purse", ""), *things], [])

    entries: list[Entry] = [("Pick pocket", victim, pocket)]
    entries += [
        (_title(skill), victim, partial(act, console, name, f"thief {skill}")) for skill in ("hide", "move-silently")
    ]
    for skill, statistic in thieves.AGAINST_AN_OBJECT.items():
        otherwise: list[Entry] = [("Something you describe", "You give the difficulty.", partial(described, skill))]
        help = f"{label_of(statistic)}, helped by the thieving level, against the difficulty."
        entries.append((_title(skill), help, partial(choose, _title(skill), skill, real.get(skill, []), otherwise)))
    menu(console, f"Thieves: {name}", entries)


def _title(skill: str) -> str:
    return skill.replace("-", " ").capitalize()
