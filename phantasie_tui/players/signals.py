"""The signals that end `watch` and `host`."""

import asyncio
import signal
from collections.abc import Callable


def on_ending(end: Callable[[], None]) -> None:
    """Call `end` on each signal to stop, but for those that were ignored from the start, as under `nohup`."""
    for ending in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(ending) != signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(ending, end)
