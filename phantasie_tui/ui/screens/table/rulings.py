"""The questions behind the referee's own keys: adding, rulings, and the split of experience."""

import re
from functools import partial

from ....commands.language.builder import CommandText, command
from ....fields.labels import label_of
from ....rules import experience, lists
from ....rules.individuals import Body
from ....rules.refusal import Refusal
from ....rules.table import Side
from ....rules.values import STATISTICS
from ...campaign_screen import CampaignScreen
from ...dialogs.common import MenuItem, ask, menu
from ...widgets.picker import Choice, MultiChoice, Option


def add(screen: CampaignScreen, side: Side) -> None:
    campaign = screen.campaign
    unseated = [who for who in campaign.individuals.sorted() if not campaign.seat(who.name) and not who.copy_of]
    people = [Option(who.name, who.name, "player" if who.player else who.species) for who in unseated]
    species = [Option(kind.name, kind.name, "species") for kind in campaign.species.sorted()]

    def typed(text: str) -> None:
        counted = re.fullmatch(r"(.+?) *[x ]([0-9]+)", text.strip())
        if not counted:
            screen.run(command("add {} to {}", text.strip(), CommandText(side)))
        else:
            screen.run(command("add {} x{} to {}", counted[1], CommandText(counted[2]), CommandText(side)))

    options = people + species if side == "players" else species + people
    help = 'Enter adds one. For several, type the name and a count, as in "goblin x4".'
    screen.pick(
        Choice(
            f"Add to the {side}",
            options,
            lambda n: screen.run(command("add {} to {}", n, CommandText(side))),
            help,
            typed,
        )
    )


def rulings(screen: CampaignScreen, body: Body) -> None:
    who = body.name

    def check() -> None:
        def modifier(statistic: str) -> None:
            ask(
                screen, "Modifier:", "Added to the statistic.", command("check {} {}", who, CommandText(statistic)), "0"
            )

        screen.pick(Choice("Check", [Option(label_of(s), s, str(body.real[s])) for s in STATISTICS], modifier))

    def side(time: str) -> CommandText:
        return command("side {} for {}", who, CommandText(time)) if time else command("side {}", who)

    hiding = "reveal" if body.individual.hidden else "hide"
    entries = [
        MenuItem("Check", "d100 against one statistic.", check),
        MenuItem(
            "Fall",
            "A point a foot, or none on an agility check.",
            partial(ask, screen, "Feet:", "The height of the fall.", command("fall {}", who)),
        ),
        MenuItem("Surprise", "A delay of one attack's length.", partial(screen.run, command("surprise {}", who))),
        MenuItem(
            hiding.capitalize(),
            "The hidden leave no trace in the players' view.",
            partial(screen.run, command("{} {}", CommandText(hiding), who)),
        ),
        MenuItem(
            "Change sides",
            "For good, or for a time.",
            partial(ask, screen, "For how long:", "Such as 1m. Blank is for good.", side),
        ),
        MenuItem(
            "Alias",
            "Another name, for the players' screens.",
            partial(ask, screen, "Known as:", "Such as: a hooded figure", command("alias {} as", who)),
        ),
        MenuItem("Flee", "Out of the fight, unless held or blocked.", partial(screen.run, command("flee {}", who))),
        MenuItem(
            "Surrender",
            "Defeated, and out of the list, but still here.",
            partial(screen.run, command("surrender {}", who)),
        ),
        MenuItem("Withdraw", "The fight ends for all, at no cost.", partial(screen.run, command("withdraw"))),
        MenuItem(
            "Award experience",
            "Below 0 takes it away.",
            partial(ask, screen, "Experience:", "A whole number.", command("award {}", who)),
        ),
        MenuItem(
            "Roll dice",
            "Any dice, in the log.",
            partial(ask, screen, "Roll:", "Such as 3d6+2.", command("roll"), "d20"),
        ),
    ]
    menu(screen, f"Rulings: {body.name}", entries)


def finish(screen: CampaignScreen) -> None:
    """The offered split. Either list can be changed, and Enter twice takes it as it stands."""
    campaign = screen.campaign
    bounties, survivors = experience.defeated(campaign), experience.survivors(campaign)
    if not bounties:
        raise Refusal("Nobody has been defeated since the last split, so there is no experience to pay")

    def among(defeated: list[str]) -> None:
        def pay(players: list[str]) -> None:
            screen.run(command("finish for {} to {}", defeated, players))

        total = sum(bounty.value for bounty in bounties if bounty.name in defeated)
        options = [Option(b.name, b.name) for b in lists.seated(campaign) if b.name not in defeated]
        screen.pick(
            MultiChoice(f"Split {total} among", options, pay, "Enter pays. Space changes who shares.", survivors)
        )

    options = [Option(bounty.name, bounty.name, str(bounty.value)) for bounty in bounties]
    help = "Enter takes these as the defeated. Space changes who counts."
    screen.pick(MultiChoice("Experience for", options, among, help, [bounty.name for bounty in bounties]))
