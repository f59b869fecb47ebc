"""Hosting the players' view, for browsers and over SSH."""

import asyncio
import contextlib
import os
import time
from collections.abc import Callable
from pathlib import Path

from ..rules.model.refusal import Refusal
from .net import hosting, rendezvous
from .net.hosting import Hosting
from .net.ssh_server import SshServer, host_keys
from .signals import on_ending
from .terminal.ssh_session import ViewerSession
from .web.server import WebServer

_CHECK_CONSOLE = 30  # seconds between looks for the console
_CHECK_CODES = 0.5  # seconds between looks for a renewed code


async def host(
    root: Path,
    listen: str,
    port: int,
    web_port: int | None,
    url: str,
    report: Callable[[str], None],
    linger: float | None = None,
) -> None:
    """Serve until a signal ends it, or the console has been closed for `linger` seconds.

    `report` shows the referee who comes and goes.
    """
    done, ssh, web = asyncio.Event(), SshServer(root, report, ViewerSession), WebServer(root, report, url)
    on_ending(done.set)
    lingering = None if linger is None else asyncio.create_task(_end_without_console(root, linger, done.set))
    listener = await ssh.listen(listen, port)
    web_port = await _listen_for_browsers(web, root, listen, web_port)
    address, fingerprint = hosting.address_for_players(listen), host_keys(root)[0].get_fingerprint()
    url = url or hosting.url_of(address, web_port)
    here = Hosting(os.getpid(), listen, address, listener.get_port(), web_port, url, fingerprint)
    with hosting.announced(root, here):
        for line in _greeting(here):
            report(line)
        while not done.is_set():
            ssh.disconnect_old_codes()
            with contextlib.suppress(Refusal):  # which the next request meets too, and reports
                web.sessions.refresh()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), _CHECK_CODES)
    if lingering:
        lingering.cancel()
    listener.close()
    clients = list(ssh.clients)
    for client in clients:
        client.disconnect("The referee has stopped hosting.")
    await asyncio.gather(web.close(), *(client.connection.wait_closed() for client in clients))


async def _end_without_console(root: Path, linger: float, end: Callable[[], None]) -> None:
    """Go by the clock on the wall, which also runs while a laptop sleeps."""
    last_seen = time.time()
    while True:
        if console := await asyncio.to_thread(rendezvous.connect, root):
            console.close()
            last_seen = time.time()
        elif time.time() - last_seen >= linger:
            return end()
        await asyncio.sleep(_CHECK_CONSOLE)


async def _listen_for_browsers(web: WebServer, root: Path, listen: str, asked: int | None) -> int:
    """Unless a port was asked for, try the one in the players' links, then the usual one, and then any."""
    if asked is None:
        last = hosting.last_hosting(root)
        for port in last.web_port if last else hosting.WEB_PORT, hosting.WEB_PORT:
            with contextlib.suppress(OSError):
                return await web.listen(listen, port)
    try:
        return await web.listen(listen, asked or 0)
    except OSError as error:
        raise hosting.cannot_listen(listen, asked or 0, error, "--web-port") from None


def _greeting(here: Hosting) -> list[str]:
    own = hosting.url_of(here.address, here.web_port)
    lines = [
        f"Players join with: ssh -p {here.ssh_port} NAME@{here.address}",
        f"or by a link to {here.url}" + (f", which must lead to {own}" if here.url != own else ""),
        'The referee\'s command "codes" lists the links, and each NAME with its password.',
    ]
    if here.only_this_machine:
        lines.append("Only this machine can connect. --listen 0.0.0.0 lets in the rest of the network.")
    return [*lines, f"The host key is {here.fingerprint}. Ctrl+C stops hosting."]
