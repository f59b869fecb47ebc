"""The question behind the journal's key for handouts: who gets the entry, or gives it back."""

from functools import partial

from ...commands.language.builder import command
from ...rules import handouts
from ...rules.records import Entry
from ...visibility.appearances import characters_in
from ..campaign_screen import CampaignScreen
from ..widgets.picker import MultiChoice, Option
from .common import MenuItem, menu


def hand_out(screen: CampaignScreen, entry: Entry) -> None:
    party = characters_in(screen.campaign)
    holders = [name for name in party if handouts.copy_held_by(entry, name)]

    def pick(title: str, names: list[str], template: str) -> None:
        options = [Option(name, command("{}", name), _state(entry, name)) for name in names]
        screen.pick(MultiChoice(title, options, lambda who: screen.run(command(template, entry.name, who))))

    to_all, from_all = (partial(screen.run, command(verb + " {}", entry.name)) for verb in ("handout", "unhand"))
    entries = [MenuItem("To everyone", "They keep it as it now stands, whatever you add.", to_all)]
    if party:
        entries.append(
            MenuItem("To some", "Nobody else hears of it.", partial(pick, "Hand it to", party, "handout {} to {}"))
        )
    if entry.handed:
        entries.append(MenuItem("Take back from everyone", "It goes from their screens.", from_all))
    if holders:
        from_some = partial(pick, "Take it from", holders, "unhand {} from {}")
        entries.append(MenuItem("Take back from some", "The others keep it.", from_some))
    menu(screen, f"Hand out {entry.name}", entries)


def _state(entry: Entry, name: str) -> str:
    copy = handouts.copy_held_by(entry, name)
    return "" if copy is None else "has it" if copy.text == entry.text else "has an older copy"
