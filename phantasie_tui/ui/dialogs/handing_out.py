"""The question behind the journal's key for handouts: who gets the entry, or gives it back."""

from functools import partial

from ...commands.language.builder import command
from ...rules.model.records import Entry
from ...rules.model.secret_text import public_text, secrets_in
from ...rules.world import handouts
from ...text import wording
from ...visibility.appearances import characters_in
from ..base.campaign_screen import CampaignScreen
from ..base.page_screen import Page
from ..widgets.picker import Choice, Details, MultiChoice, Option
from .common import MenuItem

_PREVIEW_ROWS = 9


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
    lines, secrets = wording.lines_of(public_text(handouts.text_of(entry))), len(secrets_in(entry.text))
    held_back = (
        f"{wording.number_of(secrets, 'passage')} between %% marks held back" if secrets else "nothing held back"
    )
    page = Page(entry.name, lines, f"As the players get it, with {held_back}.")
    entries.append(MenuItem("Read all that they get", "Nothing is handed out.", partial(screen.show_page, page)))
    rows = [Option(item.label, item) for item in entries]
    choice = Choice(f"Hand out {entry.name}", rows, lambda item: item.action(), lambda item: item.help)
    choice.details = Details(_PREVIEW_ROWS, lambda _: [f"They get this, with {held_back}:", *lines[:100]])
    screen.pick(choice)


def _state(entry: Entry, name: str) -> str:
    copy = handouts.copy_held_by(entry, name)
    return "" if copy is None else "has an older copy" if handouts.is_outdated(copy, entry) else "has it"
