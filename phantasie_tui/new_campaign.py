"""Making a campaign that is ready to play one of the shipped adventures."""

from pathlib import Path

from msgspec.structs import replace

from .adventures.shipped import ShippedAdventure
from .commands.language.builder import command
from .referee import Referee
from .rules.model.records import Individual
from .storage import content
from .storage.files import reading, writing

_SETTING_OUT = "08:00"


def create_with(root: Path, adventure: ShippedAdventure, seed: int | None = None) -> None:
    """Stand the starter's characters at the entrance, in the morning, at the levels that it is written for."""
    party, files = [], {}
    for file in sorted((content.CONTENT / "starter" / "individuals").glob("*.toml")):
        who = reading.load(file.read_bytes(), Individual)[0]
        if who.player:
            party.append(who := replace(who, levels=replace(who.levels, **adventure.party.get(who.name, {}))))
            files[f"individuals/{file.name}"] = writing.dump(who)
    content.create(root, "library", seed, files)
    with Referee(root) as referee:
        referee.run(f"wait until {_SETTING_OUT}")
        entrance = referee.run(command("adventure {}", adventure.name)).data["entrances"][0]
        for who in party:
            referee.run(command("add {} to players", who.name))
        referee.run(command("enter {}", entrance))
