"""Opening another campaign, or starting one, without leaving the console."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ... import home, workers
from ...adventures.shipped import adventures
from ...new_campaign import create_with
from ...rules.model.progress import Progress, unwatched
from ...rules.model.refusal import Refusal
from ..base.campaign_screen import CampaignScreen
from ..widgets.prompt import Question
from .common import MenuItem, menu
from .completing import PathQuestion

_NEW: dict[home.Stocking, tuple[str, str]] = {
    "starter": ("New from the starter", "The library, with a party and an adventure that is ready to play."),
    "library": ("New with the library", "Species, spells, magic items and the store, but no people or places."),
    "empty": ("New and empty", "Nothing at all, for a world that you will import or write yourself."),
}
_NEW_FOLDER = "The new folder:", "It gives the campaign its name."


def _with_tilde(path: Path) -> str:
    own = Path(os.path.expanduser("~"))
    return str("~" / path.relative_to(own)) if path.is_relative_to(own) else str(path)


def _folder_in_brief(root: Path) -> str:
    folder = _with_tilde(root.parent)
    return folder if len(folder) <= 30 else f"…{folder[-29:]}"


def _create(_: Progress, root: Path, create: Callable[[Path], None]) -> None:
    home.start_campaign(root, create)


def _make(
    screen: CampaignScreen,
    root: Path,
    create: Callable[[Path], None],
    switch: Callable[[Path], None],
    if_refused: Callable[[], None],
) -> None:
    """Make a campaign in a worker. A prompt takes the keys meanwhile, so none is played in the one that is left."""
    app, session = screen.app, screen.session
    task = workers.Task(_create, root.absolute(), create)

    def too_soon(_: str) -> None:
        raise Refusal(f"{root.name} is still being made")

    waiting = Question(f"Making {root.name}…", too_soon, "It opens in a moment. Esc stays in this one.")

    def wait() -> None:
        try:
            task.result(unwatched)
        except Refusal as refusal:
            app.call_later(ended, refusal)
        else:
            app.call_later(ended, None)

    def ended(refusal: Refusal | None) -> None:
        if is_awaited := screen.prompt.is_open and screen.prompt.question is waiting:
            screen.prompt.close()
        with session.refusals():
            if refusal:
                if is_awaited:
                    if_refused()
                raise refusal
            if is_awaited:
                switch(root)
            else:
                session.say(f"{root.name} is made: {screen.key_for('campaigns')} opens its folder.")

    screen.ask(waiting)
    session.background.start(wait)  # it is never stopped, which would leave half a campaign


def pick_campaign(screen: CampaignScreen, switch: Callable[[Path], None]) -> None:
    """`switch` refuses a campaign that cannot be opened, and the present one then goes on."""

    def go(text: str, create: Callable[[Path], None] | None) -> None:
        if not text.strip() or "\0" in text:
            raise Refusal("The folder is missing: type its path, or press Esc")
        root = Path(os.path.expanduser(text.strip()))
        if create:
            _make(screen, root, create, switch, if_refused=partial(ask, *_NEW_FOLDER, create, text))
        else:
            switch(root)

    def ask(label: str, help: str, create: Callable[[Path], None] | None = None, text: str = "") -> None:
        help = f"{help} Tab completes, and ~ is your home."
        screen.ask(PathQuestion(label, lambda typed: go(typed, create), help, text))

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
        entries.append(MenuItem(label, help, partial(ask, *_NEW_FOLDER, create)))
    menu(screen, "Campaigns", entries)
