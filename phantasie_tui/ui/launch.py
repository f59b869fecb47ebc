"""Starting the console: taking the campaign over, running the app, and seeing to the typing however it ends."""

from __future__ import annotations

import asyncio
import contextlib
import gc
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from ..referee import Busy, Referee
from ..rules.refusal import Refusal
from ..takeover import take_over
from ..text.wording import sanitize
from . import drafts
from .terminal.ending import Ending, end_for

if TYPE_CHECKING:
    from .app import PhantasieApp, Serving


def launch(
    referee: Referee, config: tuple[dict[str, Any], list[str]], serving: Serving, opened: Callable[[], None]
) -> int:
    """Run the console until it ends, and return the exit status."""
    _tidy_environment()
    ending = Ending()
    usual_turn = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)  # or each of the takeover's many system calls would wait 5 ms for the import
    with ThreadPoolExecutor(1) as beside:  # an older console ends while Textual is imported
        taking = beside.submit(take_over, referee)
        from .app import PhantasieApp
        from .config import Config

        ousted = taking.result()
    sys.setswitchinterval(usual_turn)
    for console in ousted:
        end_for(console.terminal)
    settings = Config(*config)
    try:
        referee.claim()
    except Busy:
        raise
    except Refusal as refusal:  # a read-only folder can still be looked at, and each step tries again
        settings.faults.insert(0, str(refusal))
    opened()
    app = PhantasieApp(referee, settings, serving)
    app.session.tell_of([*drafts.take_untold(referee.root), *(file for each in ousted for file in each.editor_files)])
    ending.put_away = app.put_away
    app.when_first_idle = _get_ready_for_keys
    asyncio.run(_run(app, ending))
    with contextlib.suppress(Exception):
        if kept := app.put_away():
            print(sanitize(kept))
    if app.crash:
        raise app.crash
    return 0


def _get_ready_for_keys() -> None:
    """Do what the first frame need not wait for, and the first key should not."""
    from ..commands import interpreter  # noqa: F401

    gc.freeze()  # a large campaign is never garbage, and would make each full collection a visible pause
    gc.enable()


def _tidy_environment() -> None:
    """Remove the variables that Textual would misread."""
    for name in "COLUMNS", "LINES":  # it prefers them to the terminal's real size, and they miss every resize
        os.environ.pop(name, None)
    if not os.environ.get("NO_COLOR"):  # empty means unset: https://no-color.org
        os.environ.pop("NO_COLOR", None)


async def _run(app: PhantasieApp, ending: Ending) -> None:
    from .terminal.keyboard import is_suspended

    ending.is_suspended = lambda: is_suspended(app)
    ending.loop = asyncio.get_running_loop()
    await app.run_async(mouse=False)
