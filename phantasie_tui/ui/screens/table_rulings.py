"""The questions behind the referee's own keys: adding, rulings, and the split of experience."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING

from ...commands.language.tokens import quote
from ...fields.records import label_of
from ...rules import experience, lists
from ...rules.individuals import Body
from ...rules.refusal import Refusal
from ...rules.table import Side
from ...rules.values import STATISTICS
from ..dialogs.common import Entry, ask, menu
from ..widgets.picker import MultiPicker, Option, Picker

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


def rulings(console: Console, body: Body) -> None:
    who = quote(body.name)

    def check() -> None:
        def modifier(statistic: str) -> None:
            ask(console, "Modifier:", "Added to the statistic.", lambda n: f"check {who} {statistic} {n}", "0")

        Picker(console, "Check", [Option(label_of(s), s, str(body.real[s])) for s in STATISTICS], modifier).open()

    def side(time: str) -> str:
        return f"side {who}" + (f" for {time}" if time else "")

    hiding = "reveal" if body.individual.hidden else "hide"
    entries: list[Entry] = [
        ("Check", "d100 against one statistic.", check),
        (
            "Fall",
            "A point a foot, or none on an agility check.",
            partial(ask, console, "Feet:", "The height of the fall.", f"fall {who}"),
        ),
        ("Surprise", "A delay of one attack's length.", partial(console.do, f"surprise {who}")),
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
            "Another name, for the players' screens.",
            partial(ask, console, "Known as:", "Such as: a hooded figure", f"alias {who} as"),
        ),
        ("Flee", "Out of the fight, dropping everything.", partial(console.do, f"flee {who}")),
        ("Withdraw", "The fight ends for all, at no cost.", partial(console.do, "withdraw")),
        (
            "Award experience",
            "Below 0 takes it away.",
            partial(ask, console, "Experience:", "A whole number.", f"award {who}"),
        ),
        (
            "Roll dice",
            "Any dice, in the log.",
            partial(ask, console, "Roll:", "Such as 3d6+2.", "roll", "d20"),
        ),
    ]
    menu(console, f"Rulings: {body.name}", entries)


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
