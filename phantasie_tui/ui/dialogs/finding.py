"""The themes, and the list of problems."""

from ..base.campaign_screen import CampaignScreen
from ..base.page_screen import Page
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
    lines = [*screen.session.config.faults, *map(str, screen.session.referee.check())]
    screen.show_page(
        Page("Problems", lines or ["There are none."], "Mend a file in any editor. It is picked up at once.")
    )
