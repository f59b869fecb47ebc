"""The questions behind the table's keys, each ending in a command."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING

from ...fields import wording
from ...fields.records import label_of
from ...referee import surveys
from ...referee.tokens import quote
from ...rules import experience, lists, magic, thieves, travel
from ...rules.exits import Way, ways_here
from ...rules.individuals import Body, spell_points
from ...rules.obstacles import Spot, spots_here
from ...rules.places import Place
from ...rules.records import Area, Spell
from ...rules.refusal import Refusal
from ...rules.table import SIDES, Side, Timer, other
from ...rules.values import STATISTICS
from ..dialogs import Entry, act, ask, item_token, menu, pick_several, place_token
from ..widgets.picker import MultiPicker, Option, Picker
from ..widgets.prompt import Prompt

if TYPE_CHECKING:
    from ..console import Console


def add(console: Console, side: Side) -> None:
    campaign = console.campaign
    unseated = [who for who in campaign.individuals.sorted() if not campaign.seat(who.name) and not who.copy_of]
    people = [Option(who.name, who.name, "player" if who.player else who.species) for who in unseated]
    species = [Option(kind.name, kind.name, "species") for kind in campaign.species.sorted()]

    def typed(text: str) -> None:
        counted = re.fullmatch(r"(.+?) *[x ]([0-9]+)", text.strip())
        if not counted:
            console.do(f"add {quote(text.strip())} to {side}")
        else:
            console.do(f"add {quote(counted[1])} x{counted[2]} to {side}")

    options = people + species if side == "players" else species + people
    help = 'Enter adds one. For several, type the name and a count, as in "goblin x4".'
    Picker(
        console, f"Add to the {side}", options, lambda n: console.do(f"add {quote(n)} to {side}"), help, typed
    ).open()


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
        raise Refusal(f"{who.name} knows no spell and has no innate ability: his editor can teach him")
    points = f" ({spell_points(who, campaign.rules)} spell points)" * bool(who.spells and campaign.rules.spell_points)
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
        if item.burns:
            entries.append(
                (label, f"Light it. It burns for {item.burns}.", partial(act, console, name, f"light {token}"))
            )
            notes.append("light")
    if not entries:
        raise Refusal(f"{name} has no magic item that holds a spell, and nothing to light")
    menu(console, f"{name} uses", entries, notes)


def _spot_token(console: Console, spot: Spot) -> str:
    return quote(spot.at.direction) if isinstance(spot.at, Way) else place_token(console.campaign, spot.at)


def thieves_menu(console: Console, name: str) -> None:
    campaign = console.campaign
    facing = lists.opponent_of(campaign, name)
    victim = f"{facing.name} may notice him." if facing else "It needs a defender."
    spots = list(spots_here(campaign, name))
    real = {
        "pick-lock": [(s.label(campaign), _spot_token(console, s)) for s in spots if s.closure(campaign) == "locked"],
        "disarm-trap": [(t.name, quote(t.name)) for s in spots for t in s.thing(campaign).traps if t.state == "found"],
        "find-trap": [("Search this area", "")],
    }

    def described(skill: str) -> None:
        help = "It comes off his chance. 0 is an ordinary task."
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
        help = f"{label_of(statistic)}, helped by his thieving level, against the difficulty."
        entries.append((_title(skill), help, partial(choose, _title(skill), skill, real.get(skill, []), otherwise)))
    menu(console, f"Thieves: {name}", entries)


def _title(skill: str) -> str:
    return skill.replace("-", " ").capitalize()


def rulings(console: Console, body: Body) -> None:
    who = quote(body.name)

    def check() -> None:
        def modifier(statistic: str) -> None:
            ask(console, "Modifier:", "Added to the statistic.", lambda n: f"check {who} {statistic} {n}", "0")

        Picker(console, "Check", [Option(label_of(s), s, str(body.real[s])) for s in STATISTICS], modifier).open()

    def side(time: str) -> str:
        return f"side {who}" + f" for {time}" * bool(time)

    hiding = "reveal" if body.individual.hidden else "hide"
    entries: list[Entry] = [
        ("Check", "d100 against one of his statistics.", check),
        (
            "Fall",
            "A point a foot, or none on an agility check.",
            partial(ask, console, "Feet:", "How far he falls.", f"fall {who} ".__add__),
        ),
        ("Surprise", "He loses one attack's length.", partial(console.do, f"surprise {who}")),
        (
            hiding.capitalize(),
            "The hidden leave no trace in the players' view.",
            partial(console.do, f"{hiding} {who}"),
        ),
        (
            "Change sides",
            "For good, or for a time.",
            partial(ask, console, "For how long:", "Such as 1m. Blank is for good.", side),
        ),
        (
            "Alias",
            "What the players' screens call him.",
            partial(ask, console, "Known as:", "Such as: a hooded figure", f"alias {who} as ".__add__),
        ),
        ("Flee", "He leaves the fight, and drops what he carries.", partial(console.do, f"flee {who}")),
        ("Withdraw", "The fight ends for all, at no cost.", partial(console.do, "withdraw")),
        (
            "Award experience",
            "Below 0 takes it away.",
            partial(ask, console, "Experience:", "A whole number.", f"award {who} ".__add__),
        ),
        (
            "Roll dice",
            "Any dice, in the log.",
            partial(ask, console, "Roll:", "Such as 3d6+2.", "roll ".__add__, "d20"),
        ),
    ]
    menu(console, f"Rulings: {body.name}", entries)


def modifier(console: Console, first: Body | None) -> None:
    bodies = sorted((b for b in lists.seated(console.campaign) if b.alive), key=lambda body: body is not first)
    if not bodies:
        raise Refusal("Nobody living is at the table to put a modifier on")

    def effects(name: str, who: str) -> None:
        help = "Such as: strike -5 man -2 damage 3 prot 5 helpless life -1 every 10s for 1m"
        ask(console, f"{name} does:", help, lambda text: f"modifier {quote(name)} on {who} {text}")

    def named(name: str) -> None:
        if not name.strip():
            raise Refusal("A modifier needs a name, such as Fog")
        pick_several(console, f"{name} on", bodies, partial(effects, name.strip()), SIDES)

    Prompt(console, "Modifier's name:", named, "Such as Fog or Poison. The same name on the same target renews.").open()


def event(console: Console) -> None:
    def named(name: str) -> None:
        def command(when: str) -> str:
            return f"event {quote(name.strip())} {'' if when.startswith(('every', 'in')) else 'in '}{when}"

        if not name.strip():
            raise Refusal("An event needs a name, such as Patrol")
        ask(console, f"{name} in:", 'Such as 10m. For a repeating event, type "every 10m".', command)

    Prompt(console, "Event's name:", named, "The clock will stop at its moment, so that you can react.").open()


def timer_token(timer: Timer) -> str:
    return quote(timer.name) + f" on {', '.join(map(quote, timer.targets))}" * bool(timer.targets)


def retime(console: Console, timer: Timer) -> None:
    left = "never" if timer.ends is None else wording.time(timer.ends - console.campaign.table.clock)
    ask(console, f"{timer.name} ends in:", "Such as 30s, or never.", f"retime {timer_token(timer)} to ".__add__, left)


def wait(console: Console) -> None:
    help = 'A time such as 10m, or "rest" for a night of 8 hours.'
    ask(console, "Wait:", help, lambda text: "rest" if text.lower() in ("r", "rest") else f"wait {text}", "10m")


def finish(console: Console) -> None:
    """The offered split. Either list can be changed, and Enter twice takes it as it stands."""
    campaign = console.campaign
    bounties, survivors = experience.defeated(campaign), experience.survivors(campaign)
    if not bounties:
        raise Refusal("Nobody has been defeated since the last split, so there is no experience to pay")

    def among(defeated: list[str]) -> None:
        def pay(players: list[str]) -> None:
            console.do(f"finish for {', '.join(map(quote, defeated))} to {', '.join(map(quote, players))}")

        total = sum(bounty.value for bounty in bounties if bounty.name in defeated)
        options = [Option(b.name, b.name) for b in lists.seated(campaign) if b.name not in defeated]
        MultiPicker(
            console, f"Split {total} among", options, pay, "Enter pays. Space changes who shares.", survivors
        ).open()

    options = [Option(bounty.name, bounty.name, str(bounty.value)) for bounty in bounties]
    help = "Enter takes these as the defeated. Space changes who counts."
    MultiPicker(console, "Experience for", options, among, help, [bounty.name for bounty in bounties]).open()


def go(console: Console) -> None:
    campaign = console.campaign
    ways = ways_here(campaign)

    def pick_way(ending: str) -> None:
        options = [Option(way.direction, way, way.to) for way in ways]
        Picker(console, "Go", options, lambda way: console.do(f"go {quote(way.direction)} {ending}"), explain).open()

    def explain(way: Way) -> str:
        return surveys.way_at_length(campaign, way)

    def anywhere() -> None:
        options = [Option(area.name, area) for area in campaign.areas.sorted()]
        Picker[Area](console, "Put the party in", options, lambda area: console.do(f"enter {quote(area.name)}")).open()

    party = [body for body in lists.seated(campaign) if body.name in travel.party(campaign)]
    entries: list[Entry] = [(w.direction, explain(w), partial(console.do, f"go {quote(w.direction)}")) for w in ways]
    notes = [way.to + surveys.way_in_brief(way, short=False).removeprefix(way.direction) for way in ways]
    more: list[Entry] = [
        ("Hurry", "Half the time, and a hidden trap springs half the time.", partial(pick_way, "hurried")),
        ("Flee", "Out of a fight, together. Traps nearly always spring.", partial(pick_way, "fleeing")),
        (
            "Part ways",
            "Only some go.",
            partial(pick_several, console, "Who goes", party, lambda who: pick_way(f"with {who}")),
        ),
    ]
    more = [*more * bool(ways), ("Anywhere", "Put the party in any area, in no time.", anywhere)]
    menu(console, "Go", entries + more, notes + [""] * len(more))


def doors(console: Console, name: str) -> None:
    campaign = console.campaign
    verbs = {"open": ("shut", "lock"), "shut": ("open", "lock"), "locked": ("open", "unlock"), "": ()}
    entries: list[Entry] = []
    for spot in spots_here(campaign, name):
        closure, key = spot.closure(campaign), spot.lock(campaign)[0]
        carried = " (carried)" * (isinstance(spot.at, Place) and not spot.at.is_area)
        for verb in verbs[closure][: 2 if key else 1]:
            run = partial(act, console, name, f"{verb} {_spot_token(console, spot)}")
            help = f"It is {closure}." + f" Its key is {key}." * bool(key)
            entries.append((f"{verb.capitalize()} {spot.label(campaign)}{carried}", help, run))
    if not entries:
        raise Refusal("There is no door or container here")
    menu(console, f"Doors and containers: {name}", entries)
