"""The full search for garbage waits for a lull in the keys."""

import asyncio
import gc
import time
import weakref

import pytest

from phantasie_tui.ui.app.garbage import LULL, collect_in_lulls


class Knot:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize(("quiet_for", "is_collected"), [(0, False), (2 * LULL, True)])
def test_old_garbage_goes_in_a_lull_and_not_among_keys(quiet_for, is_collected):
    async def look():
        collect_in_lulls(lambda: time.monotonic() - quiet_for)

    gc.freeze()  # or all that earlier tests have left would be searched
    usual, knot = gc.get_threshold(), Knot()
    gc.set_threshold(0)
    for _ in range(20):  # more than the lesser searches after which a full one is due
        gc.collect(1)
    watched = weakref.ref(knot)
    del knot
    try:
        asyncio.run(look())
    finally:
        gc.set_threshold(*usual)
    assert (watched() is None) == is_collected
