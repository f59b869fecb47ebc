"""What the console knows of the host: whether it runs, and who has come and gone."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...referee import Referee
from ...rules.model.refusal import Refusal, capitalized
from ...text import wording
from .background import Background

if TYPE_CHECKING:
    from ...players.net.hosting import Hosting


class HostWatch:
    def __init__(self, referee: Referee, background: Background, say: Callable[[str], None]) -> None:
        self._referee, self._background, self._say = referee, background, say
        self.host: Hosting | None = None
        self.connected: list[str] = []  # characters, and "a guest" for each
        self.open_page: Callable[[str], object] = lambda wanted: None  # set by the app; takes the word after `invite`
        self.under_way = ""  # such as "Starting the host"
        self.failure = ""  # of the last start or stop
        self._next: tuple[str, Callable[[], object]] | None = None

    def look(self) -> bool:
        """Say who has joined or dropped, or that the host has ended. Returns whether anything has changed."""
        from ...players.net.hosting import hosting  # which the first frame does without

        audience, before = self._referee.audience, (self.host, self.connected)
        connected = [name for name in audience.connected() if name != "a watcher"] if audience else []
        news = _news(self.connected, connected, self._still_invited()) if connected != self.connected else ""
        self.connected = connected
        if not self.under_way:
            was_hosting, self.host = self.host, hosting(self._referee.root)
            news = "The host has ended, so the players are cut off." if was_hosting and not self.host else news
        if news and before[0]:
            self._say(news)
        return before != (self.host, self.connected)

    def _still_invited(self) -> list[str]:
        """Return those who were connected, but for any name whose code has passed to another: its player stays."""
        from ...players.net import codes

        invited = codes.read(self._referee.root)
        return [name for name in self.connected if name in invited or name == "a guest"]

    def change(self, words: str, work: Callable[[], object]) -> None:
        """Start or stop the host beside the keys. What is asked for meanwhile follows."""
        from ...players.net.hosting import hosting

        if self.under_way:
            self._next = words, work
            return
        self.under_way, self.failure, loop = words, "", asyncio.get_running_loop()

        def wait() -> None:
            failure = ""
            try:
                work()
            except Refusal as refusal:
                failure = str(refusal)
            loop.call_soon_threadsafe(self._ended, hosting(self._referee.root), failure)

        self._background.start(wait)

    def _ended(self, host: Hosting | None, failure: str) -> None:
        self.host, self.under_way, self.failure = host, "", failure
        following, self._next = self._next, None
        if following:
            self.change(*following)
        elif failure:
            self._say(failure)


def _news(before: list[str], now: list[str], invited: list[str]) -> str:
    come = [name for name in dict.fromkeys(now) if name not in before]
    gone = [name for name in dict.fromkeys(invited) if name not in now]
    return " ".join(
        f"{capitalized(wording.series(names, 4))} {'has' if len(names) == 1 else 'have'} {verb}."
        for names, verb in ((come, "joined"), (gone, "dropped out"))
        if names
    )
