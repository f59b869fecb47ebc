"""Slowing whoever guesses at join codes."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from .. import limits


class _Penalty(NamedTuple):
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
        self._penalties: dict[str, _Penalty] = {}

    async def admit(self, address: str, check: Callable[[], str | None]) -> str | None:
        """Wait out the address's penalty, and return whom `check` lets in. None earns a new penalty."""
        while (left := self._penalties.get(address, _Penalty()).until - self._clock()) > 0:
            await self._sleep(left)
        name = check()
        if name is None:
            now = self._clock()
            self._penalties = {
                a: old for a, old in self._penalties.items() if now < old.until + limits.SECONDS_TO_FORGIVE
            }
            wrong = self._penalties.get(address, _Penalty()).wrong_codes
            seconds = limits.PENALTIES[min(wrong, len(limits.PENALTIES) - 1)]
            self._penalties[address] = _Penalty(now + seconds, wrong + 1)
            await self._sleep(seconds)
        return name
