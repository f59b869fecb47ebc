"""Who has been let in: links, cookies, and a `Visitor` for each browser.

A link leads to /play/SEAT/, and its cookie is for that path alone. A seat belongs to one join code, so one browser can
hold several characters and campaigns, and an open page never acts as another character than the one it shows.
"""

import secrets
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .. import limits
from ..net import codes, links
from .guards import TurnedAway
from .visitor import Visitor

_SEAT_LETTERS = 12


@dataclass
class WebSession:
    code: str
    visitor: Visitor
    pages: int = 0  # that are open and take events
    leaves_at: float = 0  # if no page is open by then
    has_ended: bool = False


def _same(ours: str, given: str) -> bool:
    return secrets.compare_digest(ours.encode(), given.encode(errors="replace"))


class Sessions:
    def __init__(self, root: Path, report: Callable[[str], None]) -> None:
        self._root, self._report = root, report
        self._key = links.key_of(root)
        self._holders: dict[str, str] = {}  # by code
        self.by_cookie: dict[str, WebSession] = {}
        self.traffic: dict[str, limits.RateLimit] = defaultdict(
            lambda: limits.RateLimit(limits.BYTES_AT_ONCE, limits.BYTES_A_SECOND)
        )

    def refresh(self) -> None:
        """End the sessions of old codes, and let go of browsers that have left. A link reconnects after a rename."""
        self._key = links.key_of(self._root)
        self._holders = codes.holders(self._root)
        for cookie, session in list(self.by_cookie.items()):
            name = self._holders.get(session.code)
            if name is None or not self._fits(session.code, cookie):
                self.end(cookie)
                continue
            session.visitor.character = name
            if not session.pages and session.leaves_at < time.monotonic():
                self._leave(session)

    def end(self, cookie: str) -> None:
        session = self.by_cookie.pop(cookie)
        session.has_ended = True
        self._leave(session)
        session.visitor.changed()

    def _leave(self, session: WebSession) -> None:
        if session.visitor.is_following:
            session.visitor.stop()
            self._report(f"{session.visitor.character or 'A guest'} has left.")

    # Secrets

    def code_of_link(self, secret: str) -> str | None:
        return next((code for code in self._holders if _same(links.secret(self._key, "link", code), secret)), None)

    def code_of_cookie(self, seat: str, cookie: str) -> str | None:
        return next((code for code in self._holders if _same(self.seat(code), seat) and self._fits(code, cookie)), None)

    def seat(self, code: str) -> str:
        return links.secret(self._key, "seat", code)[:_SEAT_LETTERS]

    def new_cookie(self, code: str) -> str:
        """Return a name for the browser and our signature on it, so that the host need remember nothing."""
        return self._cookie(code, secrets.token_hex(8))

    def _cookie(self, code: str, browser: str) -> str:
        return f"{browser}.{links.secret(self._key, f'cookie {browser}', code)}"

    def _fits(self, code: str, cookie: str) -> bool:
        return cookie.isascii() and _same(self._cookie(code, cookie.partition(".")[0]), cookie)

    # Visitors

    def admit(self, code: str, cookie: str, address: str) -> WebSession:
        """Return the browser's session, following the console. One with no script counts as here for a minute."""
        if cookie not in self.by_cookie:
            self._make_room(
                [each for each, old in self.by_cookie.items() if old.code == code], limits.JOINED_WITH_ONE_CODE
            )
            self._make_room(list(self.by_cookie), limits.JOINED)
            self.by_cookie[cookie] = WebSession(code, Visitor(self._root, self._holders[code]))
        session = self.by_cookie[cookie]
        session.leaves_at = time.monotonic() + limits.SECONDS_TO_JOIN
        if not session.visitor.is_following:
            session.visitor.follow()
            self._report(f"{session.visitor.character or 'A guest'} has joined from {address}, in a browser.")
        return session

    def _make_room(self, cookies: list[str], most: int) -> None:
        if len(cookies) >= most:
            idle = [cookie for cookie in cookies if not self.by_cookie[cookie].pages]
            if not idle:
                raise _full()
            self.end(min(idle, key=lambda cookie: self.by_cookie[cookie].leaves_at))

    def require_room_for_page(self, code: str) -> None:
        everyone = self.by_cookie.values()
        his = sum(session.pages for session in everyone if session.code == code)
        if his >= limits.JOINED_WITH_ONE_CODE or sum(session.pages for session in everyone) >= limits.JOINED:
            raise _full()


def _full() -> TurnedAway:
    text = f"The limit is {limits.JOINED} open pages, and {limits.JOINED_WITH_ONE_CODE} with one link. Close one first."
    return TurnedAway(503, "The table is full", text)
