"""Starting the console: taking the campaign over, running the app, and seeing to the typing however it ends.

Straight after the first frame the commands are imported, so that the first key does not pay for them, and the garbage
collector is turned on. The editor and the map follow 0.3 s later, and `pages` at the first pause. Its Markdown parser
takes 1 MB more, so that waits for a pause away from the table.
"""

from __future__ import annotations

import asyncio
import contextlib
import gc
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...referee import Referee
from ...takeover import take_over
from ...text.wording import sanitize
from ..session import drafts
from ..terminal.ending import Ending
from ..terminal.unused import import_textual_without_its_palette
from .handover import Held, hold

if TYPE_CHECKING:
    from .console import PhantasieApp, Serving

_IMPORT_AHEAD_AFTER = 0.3  # seconds, so that keys typed during the start go first


def launch(
    referee: Referee, config: tuple[dict[str, Any], list[str]], serving: Serving, opened: Callable[[Path], None]
) -> int:
    """Run the console until it ends, with an app for each campaign that it turns to. Returns the exit status."""
    _tidy_environment()
    ending = Ending()
    usual_turn = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)  # or each of the takeover's many system calls would wait 5 ms for the import
    with ThreadPoolExecutor(1) as beside:  # the console before ends while Textual is imported
        taking = beside.submit(take_over, referee)
        import_textual_without_its_palette()
        from ..keys.config import Config
        from .console import PhantasieApp

        ousted = taking.result()
    sys.setswitchinterval(usual_turn)
    held: Held | None = hold(referee, ousted)
    theme = ""  # of the app before
    while held:
        with held.referee:
            settings = Config(config[0], [*held.faults, *config[1]])
            settings.theme = theme or settings.theme
            opened(held.referee.root)
            app = PhantasieApp(held.referee, settings, serving)
            if theme and not app.session.message:
                app.session.say(f"{app.session.campaign.settings.name} is open.")
            app.session.report_kept_typing(drafts.take_untold(held.referee.root))
            _run_to_its_end(app, ending)
        held, theme = app.next_campaign, app.theme
        if held:
            del app
            gc.unfreeze()  # the last campaign is garbage now, and must not be frozen again with the next
            gc.collect()
    return 0


def _run_to_its_end(app: PhantasieApp, ending: Ending) -> None:
    ending.save_typing_at_exit = app.save_typing_at_exit
    app.when_first_idle = partial(_get_ready_for_keys, app)
    asyncio.run(_run(app, ending))
    ending.loop = None  # the terminal is the shell's again
    with contextlib.suppress(Exception):
        if kept := app.save_typing_at_exit():
            print(sanitize(kept))
    ending.save_typing_at_exit, ending.is_suspended = lambda: "", lambda: False
    if app.crash:
        raise app.crash


def _get_ready_for_keys(app: PhantasieApp) -> None:
    """Do what the first frame need not wait for, and the first key should not."""
    from ...commands import catalogue, interpreter  # noqa: F401
    from .. import screens
    from .garbage import collect_in_lulls

    gc.collect()  # or what starting up has left behind would be kept for good
    gc.freeze()  # a large campaign is never garbage, and would make each full collection a visible pause
    gc.enable()
    collect_in_lulls(lambda: app.last_busy)
    asyncio.get_running_loop().call_later(_IMPORT_AHEAD_AFTER, screens.import_ahead)


def _tidy_environment() -> None:
    """Remove the variables that Textual would misread."""
    for name in "COLUMNS", "LINES":  # it prefers them to the terminal's real size, and they miss every resize
        os.environ.pop(name, None)
    if not os.environ.get("NO_COLOR"):  # empty means unset: https://no-color.org
        os.environ.pop("NO_COLOR", None)


async def _run(app: PhantasieApp, ending: Ending) -> None:
    from ..terminal.keyboard import is_suspended

    ending.is_suspended = lambda: is_suspended(app)
    ending.loop = asyncio.get_running_loop()
    await app.run_async(mouse=False)
