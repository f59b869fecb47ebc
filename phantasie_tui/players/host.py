"""Hosting the players' view over SSH."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path

from .net.ssh_server import SshServer
from .signals import on_ending
from .terminal.ssh_session import ViewerSession

_CHECK_CODES = 0.5  # seconds between looks for a renewed code


async def host(root: Path, address: str, port: int, report: Callable[[str], None]) -> None:
    """Serve until a signal ends it. `report` shows the referee who comes and goes."""
    done, server = asyncio.Event(), SshServer(root, report, ViewerSession)
    on_ending(done.set)
    listener = await server.listen(address, port)
    while not done.is_set():
        server.disconnect_old_codes()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), _CHECK_CODES)
    listener.close()
    clients = list(server.clients)
    for client in clients:
        client.disconnect("The referee has stopped hosting.")
    await asyncio.gather(*(client.connection.wait_closed() for client in clients))
