"""One browser that has been let in: who he is, his part in the game, and his link to the console."""

import asyncio
import contextlib
from pathlib import Path
from typing import Any

from ..flow.link import ConsoleLink
from ..flow.player import Player
from ..net import rendezvous, wire


class Visitor:
    def __init__(self, root: Path, character: str) -> None:
        self.character = character  # "" for a guest
        self.player = Player(only_watches=not character)
        self.state: Any = None  # what the page keeps between two requests
        self.change = asyncio.Event()  # set and replaced whenever his page may be out of date
        self._root = root
        self._following: asyncio.Task[None] | None = None
        self._notice_ending: asyncio.TimerHandle | None = None

    def changed(self) -> None:
        """Have his page rendered again. Only the parts that differ are sent."""
        self.change.set()
        self.change = asyncio.Event()
        if self._notice_ending:
            self._notice_ending.cancel()
        if seconds := self.player.notice_seconds_left:
            self._notice_ending = asyncio.get_running_loop().call_later(seconds, self.changed)

    def tell(self, notice: str) -> None:
        self.player.notice = notice
        self.changed()

    async def next_change(self, seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.change.wait()

    async def first_view(self, seconds: float) -> None:
        """If a console runs, wait for its view, but no longer than this."""
        await asyncio.sleep(0)  # if none does, this is when a new link takes up what was kept for him
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self.player.live and rendezvous.socket_path(self._root).exists():
                    await self.change.wait()

    @property
    def is_following(self) -> bool:
        return self._following is not None

    def follow(self) -> None:
        link = ConsoleLink(self._root, wire.Hello(self.character, over_ssh=True), self.player, self.changed)
        self._following = asyncio.create_task(link.follow())

    def stop(self) -> None:
        if self._following:
            self._following.cancel()
        self._following, self.player.live = None, False
