"""Making, scripting and checking a campaign."""

import argparse
import re
import shlex
import sys
import time
from collections.abc import Iterable, Iterator
from io import BufferedIOBase
from typing import cast

from ..referee import Referee
from ..storage import content
from ..storage.files import layout
from ..storage.files.problems import Problem
from ..storage.shipped import adventure_files
from ..takeover import give_way_to_console
from .wiring import Subcommand, print_json, say

_FILES_TRUSTED_FOR = 1  # second, within a batch of commands


def _new(options: argparse.Namespace) -> int:
    if options.adventure is None:
        content.create(options.dir, options.stocking, options.seed)
    else:
        from ..adventures.shipped import adventure_called
        from ..new_campaign import create_with

        create_with(options.dir, adventure_called(options.adventure), options.seed)
    with Referee(options.dir) as referee:
        referee.claim()  # which fills the cache, so that the first opening is as quick as the rest
    say([f"Made {options.dir}. Open it with: phantasie {shlex.quote(str(options.dir))}"])
    return 0


def _batches_of_input() -> Iterator[list[str]]:
    """Yield the commands of standard input, with those that arrive at once together."""

    def commands_in(lines: list[bytes]) -> list[str]:
        texts = (line.decode(sys.stdin.encoding, "surrogateescape").strip().lstrip("\ufeff") for line in lines)
        return [text for text in texts if text and not text.startswith("#")]

    unfinished = b""
    while data := cast(BufferedIOBase, sys.stdin.buffer).read1():
        *lines, unfinished = (unfinished + data).split(b"\n")
        yield commands_in(lines)
    yield commands_in([unfinished])


def _watching_files(referee: Referee, batches: Iterable[list[str]]) -> Iterator[str]:
    """Yield each command. Looking at every file costs more than a step, so a batch shares its look.

    A file that was edited before a command was sent is still always taken in.
    """
    for batch in batches:
        trusted_until = 0.0
        for command in batch:
            referee.watched = time.monotonic() < trusted_until
            if not referee.watched:
                trusted_until = time.monotonic() + _FILES_TRUSTED_FOR
            yield command


def _do(options: argparse.Namespace) -> int:
    had_problems = False
    with Referee(options.dir) as referee:
        give_way_to_console(referee)
        say(referee.errors, error=True)
        for command in _watching_files(referee, [options.commands] if options.commands else _batches_of_input()):
            try:
                outcome = referee.run(command)
            finally:
                say(referee.take_notices(), error=True)
            if options.json:
                print_json(ok=True, text=outcome.text, data=outcome.data)
            else:
                say(outcome.text)
            had_problems |= outcome.has_problems
    return int(had_problems)


def _check(options: argparse.Namespace) -> int:
    with Referee(options.dir, use_cache=False) as referee:
        cure = "it is not read, since its name ends in .txt; rename it to end in .toml"
        problems = [*referee.check(), *(Problem(path, cure, warning=True) for path in layout.misnamed(options.dir))]
        say([*problems, *referee.take_notices()] or [f"No problems in {len(referee.store.folder.files)} files."])
    return int(any(not problem.warning for problem in problems))


def _seed(text: str) -> int:
    if not re.fullmatch("-?[0-9]{1,19}", text) or abs(int(text)) >= 2**63:
        raise argparse.ArgumentTypeError("a seed is a whole number, below the limit of 2 to the 63rd power")
    return int(text)


def declare(subcommand: Subcommand) -> None:
    new = subcommand("new", _new, "Make a campaign with its own copy of the library.")
    stocking = new.add_mutually_exclusive_group()
    for name, help in ("starter", "with the party and the adventure too"), ("empty", "with nothing in it"):
        stocking.add_argument(f"--{name}", dest="stocking", action="store_const", const=name, help=help)
    ready = f"with the starter's party, ready to play one of: {', '.join(adventure_files())}"
    stocking.add_argument("--adventure", metavar="NAME", help=ready)
    new.add_argument("--seed", type=_seed, metavar="N", help="the same seed and commands give the same campaign")
    new.set_defaults(stocking="library")

    do = subcommand("do", _do, "Run commands, reporting each as it is saved. Stops at the first refusal.")
    do.add_argument("commands", nargs="*", metavar="COMMAND", help="one an argument; with none, one a line of input")
    do.add_argument("--json", action="store_true", help="print one line of JSON for each command")

    subcommand("check", _check, "Name the problems in every file, with the line or field and the cure.")
