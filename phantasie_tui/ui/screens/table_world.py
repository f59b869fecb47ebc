"""The questions behind the keys for travel and doors."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...commands.language.tokens import quote
from ...rules import travel
from ...rules.exits import Way, ways_here
from ...rules.individuals import body_of
from ...rules.obstacles import Spot, spots_here
from ...rules.places import Place
from ...rules.records import Area
from ...rules.refusal import Refusal
from ...text import reports
from ..dialogs.common import Entry, act, menu, pick_several, place_token
from ..widgets.picker import Option, Picker

if TYPE_CHECKING:
    from ..console import Console


def go(console: Console) -> None:
    campaign = console.campaign
    ways = sorted(ways_here(campaign), key=lambda way: way.exit.secret)
    notes = [way.to + reports.way_in_brief(way, short=False).removeprefix(way.direction) for way in ways]

    def pick_way(ending: str) -> None:
        options = [Option(way.direction, way, note) for way, note in zip(ways, notes, strict=True)]
        Picker(console, "Go", options, lambda way: console.do(f"go {quote(way.direction)} {ending}"), explain).open()

    def explain(way: Way) -> str:
        return reports.way_at_length(campaign, way)

    def anywhere() -> None:
        options = [Option(area.name, area) for area in campaign.areas.sorted()]
        Picker[Area](console, "Put the party in", options, lambda area: console.do(f"enter {quote(area.name)}")).open()

    party = [body_of(campaign, name) for name in travel.party(campaign)]
    entries: list[Entry] = [(w.direction, explain(w), partial(console.do, f"go {quote(w.direction)}")) for w in ways]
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
    for spot in sorted(spots_here(campaign, name), key=lambda spot: spot.secret(campaign)):
        closure, key = spot.closure(campaign), spot.lock(campaign)[0]
        carried = isinstance(spot.at, Place) and not spot.at.is_area
        remark = " (carried)" if carried else " (secret, not found)" if spot.secret(campaign) else ""
        for verb in verbs[closure][: 2 if key else 1]:
            run = partial(act, console, name, f"{verb} {spot_token(console, spot)}")
            help = f"It is {closure}." + (f" Its key is {key}." if key else "")
            entries.append((f"{verb.capitalize()} {spot.label(campaign)}{remark}", help, run))
    if not entries:
        raise Refusal("There is no door or container here")
    menu(console, f"Doors and containers: {name}", entries)


def spot_token(console: Console, spot: Spot) -> str:
    return quote(spot.at.direction) if isinstance(spot.at, Way) else place_token(console.campaign, spot.at)
