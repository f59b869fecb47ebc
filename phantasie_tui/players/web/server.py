"""The web server. Like the SSH server it never opens the campaign: each browser is one more viewer of the console."""

import asyncio
import contextlib
import logging
import socket
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn
from urllib.parse import parse_qsl, urlsplit

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from ...rules.model.refusal import Refusal
from .. import limits
from ..net.ssh_server import Throttle
from . import guards, page
from .guards import TurnedAway
from .sessions import Sessions, WebSession

COOKIE = "phantasie"
_COOKIE_LIFE = 400 * 24 * 3600  # seconds, and the most that a browser allows
_BEAT = 15  # seconds between heartbeats
_STALLED = 60  # seconds for which a page may take nothing before it is dropped
_GRACE = 3  # seconds for a page that is reloaded to come back, before its player has left
_FIRST_VIEW_WAIT = 2
_ANSWER_WAIT = 0.25  # for the console to answer a plain form, whose page takes no events
_LAST_WORD_WAIT = 2
_LEAST_REQUEST = 200  # bytes that a request counts as, so that empty ones have a rate too
_MOST_FIELDS = 4 * limits.TARGETS

# A malformed request gets its 400 from aiohttp, and need not fill the referee's terminal with a traceback.
_log = logging.getLogger(__name__)
_log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))


class WebServer:
    def __init__(self, root: Path, report: Callable[[str], None], url: str = "") -> None:
        """`url` is the public address of a proxy or a tunnel, if there is one."""
        self.sessions, self._report = Sessions(root, report), report
        self._public = urlsplit(url)
        self._names = guards.own_names(self._public.hostname or "")
        self._connections, self._throttle = guards.Connections(), Throttle()
        self._guessing: Counter[str] = Counter()  # wrong secrets that wait for their answer, by address
        self._is_closing = False
        app = web.Application(middlewares=[self._guard], client_max_size=limits.BYTES_AT_ONCE)
        app.on_response_prepare.append(_add_headers)
        app.router.add_get("/", self._front)
        app.router.add_get("/join/{secret}", self._join)
        app.router.add_get("/play/{seat}/", self._page)
        app.router.add_get("/play/{seat}/events", self._events, allow_head=False)
        app.router.add_post("/play/{seat}/act", self._act)
        app.router.add_get(r"/{anywhere:(?:.*/)?}static/{name:[\w.-]+}", _static)
        self._runner = web.AppRunner(
            app,
            access_log=None,  # which would hold the links
            logger=_log,
            handler_cancellation=True,
            auto_decompress=False,
            shutdown_timeout=0.2,
        )

    async def listen(self, address: str, port: int) -> int:
        """Return the port that was taken."""
        if not self._runner.server:
            await self._runner.setup()
        assert self._runner.server
        new_handler = self._runner.server
        self._listener = await asyncio.get_running_loop().create_server(
            lambda: guards.Counted(self._connections, new_handler), address, port
        )
        self._names |= guards.own_names(address)
        return int(self._listener.sockets[0].getsockname()[1])

    async def close(self) -> None:
        """Hang up with no last word, so that each page keeps trying and finds a host that has restarted."""
        self._is_closing = True
        self._listener.close()
        for cookie in list(self.sessions.by_cookie):
            self.sessions.end(cookie)
        await self._runner.cleanup()

    # Getting in

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            guards.require_known_host(request, self._names)
            guards.require_own_origin(request, f"{self._public.scheme}://{self._public.netloc}")
            return await handler(request)
        except TurnedAway as away:
            return _refusal(away.status, away.title, away.text)
        except web.HTTPRequestEntityTooLarge:
            return _refusal(413, "Too long", f"Not sent: the limit is {limits.BYTES_AT_ONCE:,} bytes at once.")
        except web.HTTPClientError as error:
            return _refusal(error.status, "No such page", "Open the whole link that the referee gave you.")
        except Refusal as refusal:  # its words are for the referee, and may name his folders
            self._report(str(refusal))
            return _refusal(503, "Not just now", "The host has a fault, and has told the referee. Try again soon.")

    async def _front(self, request: web.Request) -> NoReturn:
        raise TurnedAway(403, "You need a link", "Open the link that the referee gave you, or scan its QR code.")

    async def _join(self, request: web.Request) -> web.Response:
        """Exchange a link for a cookie. The link is not used up, since a chat app may open it before he does."""
        self.sessions.refresh()
        code = self.sessions.code_of_link(request.match_info["secret"])
        if code is None:
            await self._refuse_secret(request, "It is cut short or has been renewed. Ask the referee for yours.")
        self._spend(code, 0)
        path = f"{self._public.path}/play/{self.sessions.seat(code)}/"
        response = web.Response(status=303, headers={"Location": path})
        response.set_cookie(
            COOKIE,
            self.sessions.new_cookie(code),
            max_age=_COOKIE_LIFE,
            path=path,
            httponly=True,
            samesite="Lax",  # a Strict one is not sent after a tap on another site
            secure=self._public.scheme == "https",
        )
        return response

    async def _session(self, request: web.Request) -> WebSession:
        self.sessions.refresh()
        cookie = request.cookies.get(COOKIE, "")
        code = self.sessions.code_of_cookie(request.match_info["seat"], cookie)
        if code is None and not cookie:
            raise TurnedAway(403, "You need a link", "Open the link that the referee gave you, and allow its cookie.")
        if code is None:
            await self._refuse_secret(request, "Your link has been renewed. Ask the referee for the new one.")
        if request.transport:
            self._connections.add(request.transport, code)
        self._spend(code, 0)
        session = self.sessions.admit(code, cookie, request.remote or "nowhere")
        await session.visitor.first_view(_FIRST_VIEW_WAIT)
        return session

    async def _refuse_secret(self, request: web.Request, text: str) -> NoReturn:
        """Answer a wrong secret slowly. A right one never waits, since behind a proxy everyone has one address."""
        address = request.remote or "nowhere"
        if self._guessing[address] >= limits.TRIES:
            raise TurnedAway(429, "Too many wrong links", f"Wait a few seconds. {text}")
        self._report(f"A wrong link came from {address}.")
        self._guessing[address] += 1
        await asyncio.shield(self._wait_out_penalty(address))  # so that hanging up gains nothing
        raise TurnedAway(403, "This link does not work", text)

    async def _wait_out_penalty(self, address: str) -> None:
        await self._throttle.admit(address, lambda: None)
        self._guessing -= Counter([address])

    def _spend(self, code: str, size: int) -> None:
        if not self.sessions.traffic[code].spend(size or _LEAST_REQUEST):
            raise TurnedAway(429, "Too fast", "That was more than the host takes at once. Wait a moment.")

    # Playing

    async def _page(self, request: web.Request) -> web.Response:
        session = await self._session(request)
        response = web.Response(text=page.document(session.visitor), content_type="text/html")
        # Other sites still get no referrer. Under no-referrer, a plain form would send its origin as "null".
        response.headers["Referrer-Policy"] = "same-origin"
        return response

    async def _act(self, request: web.Request) -> web.Response:
        session = await self._session(request)
        visitor, form = session.visitor, await self._form(request, session)
        self.sessions.refresh()  # a slow body may have outlasted its link
        if session.has_ended:
            raise TurnedAway(403, "This link does not work", "Ask the referee for the new one.")
        try:
            page.act(visitor, form)
        except Refusal as refusal:
            visitor.tell(str(refusal))
        visitor.changed()
        if "text/html" not in request.headers.get("Accept", ""):
            return web.Response(status=204)
        await visitor.next_change(_ANSWER_WAIT)
        return web.Response(status=303, headers={"Location": "./"})

    async def _form(self, request: web.Request, session: WebSession) -> dict[str, str]:
        if (size := request.content_length or 0) > limits.BYTES_AT_ONCE:
            raise web.HTTPRequestEntityTooLarge(limits.BYTES_AT_ONCE, size)
        body = await request.read()
        if len(body) > _LEAST_REQUEST:
            self._spend(session.code, len(body) - _LEAST_REQUEST)
        if request.content_type == "application/x-www-form-urlencoded":
            with contextlib.suppress(ValueError):
                return dict(parse_qsl(body.decode(), keep_blank_values=True, max_num_fields=_MOST_FIELDS))
        raise TurnedAway(400, "Not understood", "That was no form of this page. Load the page again.")

    async def _events(self, request: web.Request) -> web.StreamResponse:
        session, transport = await self._session(request), request.transport
        self.sessions.require_room_for_page(session.code)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"})
        if transport is None:
            return response
        response.force_close()
        self._connections.remove(transport)
        transport.set_write_buffer_limits(0)
        if sys.platform == "linux":  # which would go on sending to a phone that has gone for a quarter of an hour
            connection = transport.get_extra_info("socket")
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(_STALLED * 1000))
        session.pages += 1
        try:
            await response.prepare(request)
            await _send_changes(session, request, response)
            if not self._is_closing:
                await response.write(b"event: ended\ndata: ended\n\n")
        except (ConnectionError, TimeoutError):
            transport.abort()
        finally:
            session.pages -= 1
            session.leaves_at = time.monotonic() + _GRACE
            asyncio.get_running_loop().call_later(_LAST_WORD_WAIT, transport.abort)
        return response


async def _send_changes(session: WebSession, request: web.Request, response: web.StreamResponse) -> None:
    """Send the parts that differ from what this page has. One that stops reading is skipped, and then gets the newest.

    Heartbeats keep their own time, whatever else is or is not sent, so that they betray nothing.
    """
    loop, shown = asyncio.get_running_loop(), dict[str, str]()
    next_beat = loop.time() + _BEAT

    async def write(event: bytes) -> None:
        async with asyncio.timeout(_STALLED):
            await response.write(event)
            await request.writer.drain()

    await write(b"retry: 1000\n\n")
    while not session.has_ended:
        parts, change = page.render(session.visitor), session.visitor.change
        if news := {name: str(html) for name, html in parts.items() if shown.get(name) != html}:
            shown = parts
            await write(b"data: " + msgspec.json.encode(news) + b"\n\n")
        while not change.is_set():
            try:
                async with asyncio.timeout_at(next_beat):
                    await change.wait()
            except TimeoutError:
                next_beat = max(next_beat, loop.time() - 1) + _BEAT
                await write(b"event: beat\ndata: beat\n\n")


async def _static(request: web.Request) -> web.FileResponse:
    file = page.STATIC / request.match_info["name"]
    if file not in page.STATIC.iterdir():
        raise web.HTTPNotFound
    return web.FileResponse(file, headers={"Cache-Control": "no-cache"})


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["Server"] = "Phantasie"
    for name, value in guards.HEADERS.items():
        response.headers.setdefault(name, value)


def _refusal(status: int, title: str, text: str) -> web.Response:
    return web.Response(status=status, text=page.refusal(title, text), content_type="text/html")
