"""Starting the console, and ending it however it ends."""

import asyncio
import contextlib
import gc
import os
import signal
import sys
import termios
from collections.abc import Callable
from typing import Any

from ..referee.referee import Busy, Referee
from ..rules.refusal import Refusal
from .app import PhantasieApp, Serving
from .config import Config

_GRACE = 0.6  # seconds. Ending within a step is safe too, since a step is saved wholly or not at all.
_RESTORE = b"\x1b[<u\x1b[?2004l\x1b[?1004l\x1b[?7h\x1b[?1049l\x1b[?25h"


def launch(
    referee: Referee, config: tuple[dict[str, Any], list[str]], serving: Serving, opened: Callable[[], None]
) -> int:
    settings = Config(*config)
    try:
        referee.claim()
    except Busy:
        raise
    except Refusal as refusal:  # a read-only folder can still be looked at, and each step tries again
        settings.faults.insert(0, str(refusal))
    opened()
    app = PhantasieApp(referee, settings, serving)
    gc.freeze()  # a large campaign is never garbage, and would make each full collection a visible pause
    gc.enable()
    asyncio.run(_run(app))
    if app.crash:
        with contextlib.suppress(Exception):
            app.desk.flush()
        raise app.crash
    return 0


async def _run(app: PhantasieApp) -> None:
    modes = termios.tcgetattr(sys.stdin)

    loop = asyncio.get_running_loop()

    def hang_up(status: int) -> None:
        """Textual cannot be trusted to stop without its terminal."""
        with contextlib.suppress(Exception):
            app.desk.flush()
        with contextlib.suppress(OSError, termios.error):
            termios.tcsetattr(0, termios.TCSANOW, modes)
            os.write(os.open(os.ttyname(1), os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY), _RESTORE)
        os._exit(status)

    def signalled(number: int, _: object) -> None:
        """End between two steps, or shortly all the same: a stalled terminal can hold the loop for ever."""
        if not signal.getitimer(signal.ITIMER_REAL)[0]:
            loop.call_soon_threadsafe(hang_up, 128 + number)
            signal.signal(signal.SIGALRM, lambda *_: hang_up(128 + number))
            signal.setitimer(signal.ITIMER_REAL, _GRACE)

    for number in signal.SIGHUP, signal.SIGTERM:
        signal.signal(number, signalled)
    await app.run_async(mouse=False)
