"""The question behind the key that adds to a list: an individual, or copies of a species."""

import re

from .....commands.language.builder import CommandText, command
from .....rules.model.table import Side
from ....base.campaign_screen import CampaignScreen
from ....widgets.picker import Choice, Option


def add(screen: CampaignScreen, side: Side) -> None:
    campaign = screen.campaign
    unseated = [who for who in campaign.individuals.sorted() if not campaign.seat(who.name) and not who.copy_of]
    people = [Option(who.name, who.name, "player" if who.player else who.species) for who in unseated]
    species = [Option(kind.name, kind.name, "species") for kind in campaign.species.sorted()]

    def add_one(name: str) -> None:
        screen.run(command("add {} to {}", name, CommandText(side)))

    def typed(text: str) -> None:
        if counted := re.fullmatch(r"(.+?) *[x ]([0-9]+)", text.strip()):
            screen.run(command("add {} x{} to {}", counted[1], CommandText(counted[2]), CommandText(side)))
        else:
            add_one(text.strip())

    options = people + species if side == "players" else species + people
    help = 'Enter adds one. For several, type the name and a count, as in "goblin x4".'
    screen.pick(Choice(f"Add to the {side}", options, add_one, help, typed))
