"""The players' terminals. What they need is slow to import, so each function brings in its own."""

import argparse
import contextlib
import os
import re
import sys
import warnings
from pathlib import Path

from ..rules.model.refusal import Refusal
from ..storage.files import layout
from .wiring import Subcommand, say

PORT = 2222


def _prepare(root: Path) -> None:
    """Check the folder without reading the campaign, and give way to the console when both want the processor."""
    if not (root / layout.SETTINGS).is_file():
        raise Refusal(f"{root} is no campaign, for it has no {layout.SETTINGS}: name the folder that the console opens")
    with contextlib.suppress(OSError):
        os.nice(10)


def _watch(options: argparse.Namespace) -> int:
    import asyncio

    from ..players.watch import watch

    _prepare(options.dir)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The players' view needs a terminal: over SSH use ssh -t")
    asyncio.run(watch(options.dir))
    return 0


def _host(options: argparse.Namespace) -> int:
    import asyncio

    warnings.filterwarnings("ignore", module=r"asyncssh\.")  # on import, about old kinds of key that are not used here
    from ..players.host import host

    def report(line: str) -> None:
        with contextlib.suppress(OSError):  # the game goes on though nobody reads this
            say([line])

    _prepare(options.dir)
    linger = None if options.linger is None else 60 * options.linger
    asyncio.run(host(options.dir, options.listen, options.port, options.web_port, options.url or "", report, linger))
    return 0


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a whole number up to 65535, and 0 takes any that is free")
    return int(text)


def _minutes(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 6):
        raise argparse.ArgumentTypeError("minutes are a whole number, such as 120")
    return int(text)


def _address(text: str) -> str:
    if not text.strip():  # which would mean every address
        raise argparse.ArgumentTypeError("an address is like 192.168.1.20, or 0.0.0.0 for all of this machine's")
    return text


def _url(text: str) -> str:
    """Return it as a browser writes an origin: in lower case, and without the usual port."""
    found = re.fullmatch(r"(?ai)(https?)://([\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?((?:/[\w.~-]+)*)/?", text)
    if not found or int(found[3] or 0) > 65535:
        raise argparse.ArgumentTypeError("a URL is like https://game.example.org or http://localhost:8222")
    scheme, name, port, path = found[1].lower(), found[2].lower(), found[3], found[4]
    is_usual = port is None or (scheme, int(port)) in (("http", 80), ("https", 443))
    return f"{scheme}://{name}{'' if is_usual else f':{int(port)}'}{path}"


def declare(subcommand: Subcommand) -> None:
    subcommand("watch", _watch, "Show the players' view, following the console that has this campaign open.")
    host = subcommand("host", _host, "Let players join, by a link in a browser or over SSH.")
    host.add_argument("--listen", type=_address, default="127.0.0.1", metavar="ADDRESS", help="127.0.0.1 unless given")
    host.add_argument("--port", type=_port, default=PORT, metavar="N", help=f"for SSH; {PORT} unless given")
    host.add_argument("--web-port", type=_port, metavar="N", help="for browsers; the last one unless given")
    host.add_argument("--url", type=_url, help="the public address of a proxy or a tunnel, for the links")
    host.add_argument("--linger", type=_minutes, metavar="MINUTES", help="end once the console is closed for so long")
