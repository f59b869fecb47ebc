"""What every request must pass before anyone asks who sent it, and what every answer carries."""

import asyncio
import ipaddress
import socket
from collections.abc import Callable, Collection
from typing import NamedTuple, cast

from aiohttp import web

from .. import limits

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class TurnedAway(Exception):
    """A request that is answered with a small page."""

    def __init__(self, status: int, title: str, text: str) -> None:
        self.status, self.title, self.text = status, title, text


def own_names(*given: str) -> set[str]:
    machine = socket.gethostname()
    return {name.lower() for name in ("localhost", machine, f"{machine.partition('.')[0]}.local", *given) if name}


def require_known_host(request: web.Request, names: Collection[str]) -> None:
    """Refuse a name that another site could have pointed at this machine. An address in figures cannot be one.

    The port is not looked at, since a tunnel may give the host another.
    """
    host = request.headers.get("Host", "").lower()
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0].removesuffix(".")
    if name not in names:
        try:
            ipaddress.ip_address(name)
        except ValueError:
            text = "The host does not answer to this name. The referee can give it one with phantasie host --url."
            raise TurnedAway(421, "Unknown address", text) from None


def require_own_origin(request: web.Request, public_origin: str) -> None:
    """Let another site do nothing but lead a browser's whole window here, as a link in a chat does."""
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site", "none")
    is_followed_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    is_ours = origin in (None, f"http://{request.headers['Host']}", public_origin)
    if not (is_ours and (is_followed_link or site in ("none", "same-origin"))):
        raise TurnedAway(403, "Refused", "This request came from another site. Use the page that your link opens.")


class _Idle(NamedTuple):
    address: str
    code: str  # "" until the connection has shown a cookie
    deadline: asyncio.TimerHandle


class Connections:
    """Those that carry no open page. Past a limit the oldest is closed, so that idle ones keep nobody out."""

    def __init__(self) -> None:
        self._idle: dict[asyncio.Transport, _Idle] = {}

    def add(self, transport: asyncio.Transport, code: str = "") -> None:
        for each in [each for each in self._idle if each is transport or each.is_closing()]:
            self.remove(each)
        address = (transport.get_extra_info("peername") or ["nowhere"])[0]
        deadline = asyncio.get_running_loop().call_later(limits.SECONDS_TO_JOIN, transport.abort)
        self._idle[transport] = _Idle(address, code, deadline)
        alike = [each for each, idle in self._idle.items() if idle.code == code]
        near = [each for each in alike if self._idle[each].address == address]
        if not code and len(near) > limits.WAITING_FROM_ONE_ADDRESS:
            near[0].abort()
        elif len(alike) > limits.WAITING:
            alike[0].abort()

    def remove(self, transport: asyncio.Transport) -> None:
        if idle := self._idle.pop(transport, None):
            idle.deadline.cancel()


class Counted(asyncio.Protocol):
    """Counts a new connection and hands it to aiohttp, which has no limit of its own."""

    def __init__(self, connections: Connections, new_handler: Callable[[], asyncio.Protocol]) -> None:
        self._connections, self._new_handler = connections, new_handler

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        handler = self._new_handler()
        transport.set_protocol(handler)
        handler.connection_made(transport)
        self._connections.add(cast(asyncio.Transport, transport))
