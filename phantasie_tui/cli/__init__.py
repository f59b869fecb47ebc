"""Arguments and wiring. Exit status: 0 done, 1 refused or problems found, 2 wrong usage."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from .. import __version__, home
from ..referee.referee import Referee
from ..rules.refusal import Refusal, RuleRefusal
from ..storage.problems import cause
from . import campaigns, exchange, players
from .wiring import Run, print_json, say

DESCRIPTION = """A referee's console for Phantasie.

With DIR, open that campaign. With none, open the last one, or at first a fresh copy of the starter.
In the console, ? is help. "phantasie do DIR help" lists the command language."""


def _explained(refusal: Refusal) -> str:
    return f'{refusal}. Add "anyway" to overrule' if isinstance(refusal, RuleRefusal) else str(refusal)


def _open(options: argparse.Namespace) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The console needs a terminal: over SSH use ssh -t, and in a script use phantasie do")
    gc.disable()  # starting up makes no garbage, and looking for it costs a tenth of the time
    from ..ui.launch import launch  # Textual takes a third of a second to import

    root = options.dir or home.last_campaign()
    with Referee(root) as referee:
        return launch(referee, home.read_config(), players.serving, opened=lambda: home.remember(root))


def _parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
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


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="surrogateescape" if stream is sys.stdin else "replace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    top, subcommands = _parsers()
    if words and words[0] in subcommands:
        options = subcommands[words[0]].parse_intermixed_args(words[1:])
    else:
        options = top.parse_args(words)
    try:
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
        message = f"{error.filename or options.dir}: {cause(error)}"
    except Exception as error:
        message = home.report_crash(error)
    if getattr(options, "json", False):
        print_json(ok=False, error=message)
    else:
        say([message], error=True)
    return 1
