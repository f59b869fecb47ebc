"""Keeping Python's full search for garbage, which takes a tenth of a second late in an evening, away from the keys."""

import asyncio
import gc
import time
from collections.abc import Callable

LULL = 10  # seconds with no key and no step
_USUAL = gc.get_threshold()
_AT_THE_LATEST = 1000  # lesser searches, after which a full one comes unasked


def collect_in_lulls(last_busy: Callable[[], float]) -> None:
    """Put each full search off until a lull. `last_busy` gives a `time.monotonic`."""
    gc.set_threshold(*_USUAL[:2], _AT_THE_LATEST)

    def look() -> None:
        if time.monotonic() - last_busy() >= LULL and gc.get_count()[2] > _USUAL[2]:
            gc.collect()
        asyncio.get_running_loop().call_later(LULL, look)

    look()
