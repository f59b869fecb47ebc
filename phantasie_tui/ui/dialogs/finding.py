"""Finding one's way without the manual: the palette, the themes, and the list of problems."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from ...commands.catalogue import COMMANDS
from ...rules.model.campaign import KIND_OF
from ...text.rulebook import pages
from ...text.rulebook.topics import Topic, topics
from ..base.campaign_screen import EDITORS, CampaignScreen
from ..base.page_screen import Page
from ..keys.actions import ACTIONS, MOVES, ActionId
from ..widgets.picker import Choice, Option
from .completing import CommandLine

Found = tuple[str, Callable[[], object]]  # its help, and what choosing it does


def _rule_options(screen: CampaignScreen) -> Iterator[Option[Found]]:
    """Yield each topic under its title, and under each other word that would not find the title."""
    rules = screen.campaign.rules

    def read(topic: Topic) -> None:
        screen.show_page(Page("Help", pages.as_lines(topic, rules), searched=screen.all_help))

    for topic in topics():
        found: Found = "Read the rule, with this campaign's numbers.", partial(read, topic)
        yield Option(topic.title, found, "rule")
        others = (word for word in topic.words(rules) if word.lower() not in topic.title.lower())
        yield from (Option(f"{word.capitalize()}: {topic.title}", found, "rule") for word in others)


def palette(screen: CampaignScreen, act: Callable[[ActionId], Awaitable[None]]) -> None:
    def begin(name: str) -> None:
        screen.ask(CommandLine(screen.session, screen.run_any, f"{name} "))

    here = (*screen.scopes_in_use, "everywhere", "table")
    options: list[Option[Found]] = [
        Option(action.label, (action.help, partial(act, action.id)), screen.session.keymap.every(action.id))
        for scope in dict.fromkeys(here)
        for action in ACTIONS.values()
        if action.scope == scope and action.id not in (*MOVES, "left", "right", "choose", "back", "palette")
    ]
    for kind in EDITORS:
        note = KIND_OF[kind]
        options += (
            Option(record.name, (f"Open this {note} in its editor.", partial(screen.open_record, record)), note)
            for record in screen.campaign.shelf(kind).sorted()
        )
    for name, known in COMMANDS.items():
        options.append(Option(name, (known.help, partial(begin, name)), "command"))
    options += _rule_options(screen)
    screen.pick(Choice("Palette", options, lambda choice: choice[1](), lambda choice: choice[0]))


def pick_theme(screen: CampaignScreen) -> None:
    """Offer every theme. The opposite of the present one comes first, so that Enter swaps dark and light."""
    app = screen.app
    opposite = "textual-light" if app.current_theme.dark else "textual-dark"
    themes = sorted(app.available_themes.values(), key=lambda theme: (theme.name != opposite, theme.name))
    options = [Option(theme.name, theme.name, "dark" if theme.dark else "light") for theme in themes]

    def picked(name: str) -> None:
        app.theme = name

    screen.pick(Choice("Theme", options, picked, lambda name: f'In config.toml, theme = "{name}" makes it last.'))


def problems_page(screen: CampaignScreen) -> None:
    lines = [*screen.session.config.faults, *map(str, screen.session.referee.check())]
    screen.show_page(
        Page("Problems", lines or ["There are none."], "Mend a file in any editor. It is picked up at once.")
    )
