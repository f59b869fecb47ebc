"""Slowing whoever guesses at join codes."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from . import limits


class Doorkeeper:
    """After a wrong code, no code from that address is looked at for a while, on whatever connection it comes.

    So a guesser gains nothing by hanging up early or by opening many connections.
    """

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
    ) -> None:
        self._clock, self._sleep = clock, sleep
        self._barred: dict[str, tuple[float, int]] = {}  # until when, and for how many wrong codes

    async def admit(self, address: str, check: Callable[[], str | None]) -> str | None:
        while (left := self._barred.get(address, (0, 0))[0] - self._clock()) > 0:
            await self._sleep(left)
        name = check()
        if name is None:
            now = self._clock()
            self._barred = {a: bar for a, bar in self._barred.items() if now < bar[0] + limits.SECONDS_TO_FORGIVE}
            wrong = self._barred.get(address, (0, 0))[1]
            penalty = limits.PENALTIES[min(wrong, len(limits.PENALTIES) - 1)]
            self._barred[address] = now + penalty, wrong + 1
            await self._sleep(penalty)
        return name
