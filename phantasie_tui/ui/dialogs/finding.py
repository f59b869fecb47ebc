"""The themes, and the list of problems."""

from ... import workers
from ...referee import problems_in
from ...rules.model.progress import unwatched
from ...rules.model.refusal import Refusal
from ..base.campaign_screen import CampaignScreen
from ..base.page_screen import Page, PageScreen
from ..widgets.picker import Choice, Option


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
    """Show the page at once, and fill it in when a worker has gone through the records."""
    app, session = screen.app, screen.session
    page = Page("Problems", ["Checking the files…"], "Mend a file in any editor. It is picked up at once.")
    task = workers.Task(problems_in, session.referee.store.folder.detached())

    def wait() -> None:
        try:
            found = task.result(unwatched)
        except Refusal as refusal:
            found = [str(refusal)]
        app.call_later(show, found)

    def show(found: list[str]) -> None:
        if isinstance(app.screen, PageScreen) and app.screen.page is page:
            app.screen.rewrite([*session.config.faults, *found] or ["There are none."])

    screen.show_page(page)
    session.background.start(wait, task.stop)
