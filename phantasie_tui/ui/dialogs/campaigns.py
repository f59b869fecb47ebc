"""Opening another campaign, or starting one, without leaving the console."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ... import home
from ...exchange.shipped_adventures import adventures
from ...new_campaign import create_with
from ...rules.model.refusal import Refusal
from ..base.campaign_screen import CampaignScreen
from .common import MenuItem, menu
from .completing import PathQuestion

_NEW: dict[home.Stocking, tuple[str, str]] = {
    "starter": ("New from the starter", "The library, with a party and an adventure that is ready to play."),
    "library": ("New with the library", "Species, spells, magic items and the store, but no people or places."),
    "empty": ("New and empty", "Nothing at all, for a world that you will import or write yourself."),
}


def _with_tilde(path: Path) -> str:
    own = Path(os.path.expanduser("~"))
    return str("~" / path.relative_to(own)) if path.is_relative_to(own) else str(path)


def _folder_in_brief(root: Path) -> str:
    folder = _with_tilde(root.parent)
    return folder if len(folder) <= 30 else f"…{folder[-29:]}"


def pick_campaign(screen: CampaignScreen, switch: Callable[[Path], None]) -> None:
    """`switch` refuses a campaign that cannot be opened, and the present one then goes on."""

    def go(text: str, create: Callable[[Path], None] | None) -> None:
        if not text.strip() or "\0" in text:
            raise Refusal("The folder is missing: type its path, or press Esc")
        root = Path(os.path.expanduser(text.strip()))
        if create:
            home.start_campaign(root, create)
        switch(root)

    def ask(label: str, help: str, create: Callable[[Path], None] | None = None) -> None:
        screen.ask(PathQuestion(label, lambda text: go(text, create), f"{help} Tab completes, and ~ is your home."))

    recent = [root for root in home.recent_campaigns() if root != screen.session.referee.root]
    entries = [
        MenuItem(root.name, f"Open {_with_tilde(root)}", partial(switch, root), _folder_in_brief(root))
        for root in recent
    ]
    opening = partial(ask, "Open the folder:", "One that holds a campaign.toml.")
    entries.append(MenuItem("Open a folder", "Any other campaign, by its path. This one is saved already.", opening))
    new = [(*words, partial(home.create_campaign, stocking=stocking)) for stocking, words in _NEW.items()]
    new[1:1] = [(f"New with {each.title}", each.summary, partial(create_with, adventure=each)) for each in adventures()]
    for label, help, create in new:
        asking = partial(ask, "The new folder:", "It gives the campaign its name.", create)
        entries.append(MenuItem(label, help, asking))
    menu(screen, "Campaigns", entries)
