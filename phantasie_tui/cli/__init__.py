"""Arguments and wiring. Exit status: 0 done, 1 refused or problems found, 2 wrong usage."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, cast

from .lean_imports import import_without_openssl

# isort: split
from .. import __version__, home
from ..referee import Referee
from ..rules.model.refusal import Refusal, RuleRefusal
from ..storage.files import parse_cache
from ..storage.files.problems import cause
from ..storage.saving.lock import SUBCOMMANDS
from .serving import serving
from .wiring import Run, prepare_streams, print_json, say

if TYPE_CHECKING:
    import argparse

DESCRIPTION = """A referee's console for Phantasie.

With DIR, open that campaign. With none, open the last one, or at first a fresh copy of the starter.
In the console, ? is help. "phantasie do DIR help" lists the command language."""
_SOON_OVER = "new", "do", "check", "import", "export"


def _explained(refusal: Refusal) -> str:
    return f'{refusal}. Add "anyway" to overrule' if isinstance(refusal, RuleRefusal) else str(refusal)


def _open(options: argparse.Namespace) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The console needs a terminal: over SSH use ssh -t, and in a script use phantasie do")
    gc.disable()  # starting up makes no garbage, and looking for it costs a tenth of the time
    import_without_openssl()
    from ..ui.app.launch import launch

    root = options.dir or home.last_campaign()
    parse_cache.check_format(root)  # which names the folder as it was typed
    root = root.resolve()  # the working folder may be inside it, and be replaced with it
    with Referee(root) as referee:
        return launch(referee, home.read_config(), serving, opened=home.remember)


def _parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    import argparse

    from . import campaigns, exchange, players

    top = argparse.ArgumentParser(
        "phantasie", description=DESCRIPTION, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    top.add_argument("dir", nargs="?", type=Path, metavar="DIR", help="the campaign's folder")
    top.add_argument("--version", action="version", version=f"phantasie {__version__}")
    top.set_defaults(run=_open)
    subcommands = {}

    def subcommand(name: str, run: Run, description: str) -> argparse.ArgumentParser:
        subcommands[name] = parser = argparse.ArgumentParser(f"phantasie {name}", description=description)
        parser.add_argument("dir", type=Path, metavar="DIR", help="the campaign's folder")
        parser.set_defaults(run=run)
        return parser

    for module in campaigns, exchange, players:
        module.declare(subcommand)
    usages = (" ".join(parser.format_usage().split()[1:]).replace(" [-h]", "") for parser in subcommands.values())
    top.usage = "\n       ".join(["phantasie [DIR]", *usages])
    return top, subcommands


def _seldom_collect_garbage() -> None:
    """Nearly all that a subcommand makes lives to its end, so looking for garbage only costs time."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # or Python would search it all again as it exits


def _options(words: list[str]) -> argparse.Namespace:
    """Read the arguments. The console's first frame does not wait for the subcommands to be imported and declared."""
    if not words or (len(words) == 1 and words[0] not in SUBCOMMANDS and not words[0].startswith("-")):
        return cast("argparse.Namespace", SimpleNamespace(dir=Path(words[0]) if words else None, run=_open))
    if words[0] in _SOON_OVER:
        _seldom_collect_garbage()
    top, subcommands = _parsers()
    if words[0] in subcommands:
        return subcommands[words[0]].parse_intermixed_args(words[1:])
    return top.parse_args(words)


def _check_surroundings(options: argparse.Namespace, closed: set[str]) -> None:
    if sys.platform == "win32":
        raise Refusal("Phantasie runs on Linux and macOS. On Windows, install it in WSL")
    if "stdout" in closed:
        raise Refusal("Standard output is closed, so nothing was done. To discard it, use >/dev/null")
    if "stdin" in closed and getattr(options, "commands", None) == []:
        raise Refusal("Standard input is closed, so there are no commands to read. Give them as arguments")


def main(arguments: Sequence[str] | None = None) -> int:
    closed = prepare_streams()
    options = _options(list(sys.argv[1:] if arguments is None else arguments))
    try:
        _check_surroundings(options, closed)
        status: int = options.run(options)
        return status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Refusal as refusal:
        message = _explained(refusal)
    except OSError as error:
        where = error.filename or options.dir
        message = f"{where}: {cause(error)}" if where else cause(error)
    except Exception as error:
        message = home.report_crash(error)
    if getattr(options, "json", False) and "stdout" not in closed:
        print_json(ok=False, error=message)
    else:
        say([message], error=True)
    return 1
