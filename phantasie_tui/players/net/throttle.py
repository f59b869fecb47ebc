"""Slowing whoever guesses at join codes."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from .. import limits


class _Bar(NamedTuple):
    until: float = 0
    wrong_codes: int = 0


class Throttle:
    """After a wrong code, no code from that address is looked at for a while, on whatever connection it comes.

    So a guesser gains nothing by hanging up early or by opening many connections.
    """

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
    ) -> None:
        self._clock, self._sleep = clock, sleep
        self._barred: dict[str, _Bar] = {}

    async def admit(self, address: str, check: Callable[[], str | None]) -> str | None:
        while (left := self._barred.get(address, _Bar()).until - self._clock()) > 0:
            await self._sleep(left)
        name = check()
        if name is None:
            now = self._clock()
            self._barred = {a: bar for a, bar in self._barred.items() if now < bar.until + limits.SECONDS_TO_FORGIVE}
            wrong = self._barred.get(address, _Bar()).wrong_codes
            penalty = limits.PENALTIES[min(wrong, len(limits.PENALTIES) - 1)]
            self._barred[address] = _Bar(now + penalty, wrong + 1)
            await self._sleep(penalty)
        return name
