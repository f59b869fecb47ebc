"""Importing and exporting. Both are commands of the one way in, and this puts their reports on the terminal."""

import argparse
import contextlib
import os
import sys
import time
from collections.abc import Iterator

import msgspec

from ..commands.language.builder import CommandText, command
from ..commands.sharing.exchange import ADVENTURE, ON_CLASH
from ..referee import Referee
from ..rules.model.refusal import Refusal
from ..takeover import give_way_to_console
from ..text.wording import sanitize
from .wiring import Subcommand, print_json, say

_PATIENCE = 0.3  # seconds before progress is shown
_REDRAW = 0.1
_KINDS = "species, spell, individual, magic-item, area, store, journal, table, adventure"


def _redraw(line: str) -> None:
    print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)


@contextlib.contextmanager
def _showing_progress(referee: Referee) -> Iterator[None]:
    """Show progress as one line on a terminal, redrawn in place and gone at the end."""
    due, shown = time.monotonic() + _PATIENCE, ""

    def show(what: str, done: int, total: int) -> None:
        nonlocal due, shown
        if time.monotonic() >= due or (shown and done == total):
            due = time.monotonic() + _REDRAW
            room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - len("100% ") - 1
            if not what.isascii():  # any character may be two cells wide
                room //= 2
            line = f"{100 * done // max(total, 1):3}% {sanitize(what)[:room]}"
            if line != shown:
                shown = line
                _redraw(line)

    if sys.stderr.isatty():
        referee.progress = show
    try:
        yield
    finally:
        if shown:
            _redraw("")


def _import(options: argparse.Namespace) -> int:
    from ..exchange.report import Report, with_readings

    parts = [command("import {}", options.paths)]
    if options.kind:
        parts.append(command("kind {}", options.kind))
    if options.encoding:
        parts.append(command("encoding {}", options.encoding))
    if options.tune is not None:
        parts.append(command("tune on" if options.tune else "tune off"))
    if options.only:
        parts.append(command("only {}", [command("{} {}", kind, name) for kind, name in options.only]))
    text = " ".join([*parts, command("clash {}", CommandText(options.on_clash))])
    with Referee(options.dir) as referee, _showing_progress(referee):
        give_way_to_console(referee)
        data = referee.try_out(text).data if options.dry_run else referee.run(text).data
        notices = referee.take_notices()
    say(notices, error=True)
    report = msgspec.convert(data, Report)
    verdict = f"{'Would import' if options.dry_run else 'Imported'} {report.summary}"
    if options.json:
        print_json(ok=True, text=[verdict], data=data)
    else:
        read = with_readings(report.added, report.understood, "Would add ") if options.dry_run else None
        say(read or (f"Added {line}" for line in report.added))
        for word, lines in ("Clash:", report.clashes), ("Note:", report.notes), ("Problem:", report.problems):
            say(f"{word} {line}" for line in lines)
        say(report.offers("--kind adventure"))
        say([] if options.dry_run else report.ways_in())
        say([f"{verdict} Nothing was changed." if options.dry_run else verdict])
    return int(bool(report.problems))


def _export(options: argparse.Namespace) -> int:
    text = command("export {} {}", options.out, CommandText(options.form))
    if options.only:
        text = command("{} only {}", text, [command("{} {}", kind, name) for kind, name in options.only])
    with Referee(options.dir) as referee:
        outcome = referee.run(text)
    say(outcome.text)
    return int(outcome.has_problems)


def _kind(word: str) -> str:
    from ..exchange.kinds import kind_called

    if not kind_called(word) and word.lower() != ADVENTURE:
        raise argparse.ArgumentTypeError(f"choose from {_KINDS}")
    return word


def _encoding(name: str) -> str:
    from ..exchange.parsing.decoding import encoding_called

    try:
        return encoding_called(name)
    except Refusal as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None


def declare(subcommand: Subcommand) -> None:
    add = subcommand(
        "import", _import, "Bring in an adventure, records, price lists or another campaign, as one undo step."
    ).add_argument
    add("paths", nargs="+", metavar="PATH", help="a file, or a folder with all that is in it")
    add("--kind", type=_kind, metavar="K", help=f"one of {_KINDS}")
    add("--encoding", type=_encoding, metavar="E", help="such as mac-roman or windows-1252; otherwise it is guessed")
    add("--on-clash", choices=ON_CLASH, default="keep", help="what to do with a name that exists already (keep)")
    tuning = "tune other games' monsters by the forecast; otherwise it is done for up to 20"
    add("--tune", action=argparse.BooleanOptionalAction, help=tuning)
    only = "take just this record, and those of the import that it needs; may be repeated"
    add("--only", nargs=2, action="append", metavar=("KIND", "NAME"), help=only)
    add("--dry-run", action="store_true", help="report what would happen, and change nothing")
    add("--json", action="store_true", help="print the report as one line of JSON")

    export = subcommand(
        "export", _export, "Write records into a folder as legacy text, or as an adventure in one file."
    )
    export.add_argument(
        "out", metavar="OUT", help="the folder to write into, which is made if need be, or the adventure's file"
    )
    form = export.add_mutually_exclusive_group()
    for name, help in (
        ("classic", "in Mac Roman with CR line ends"),
        ("toml", "as the campaign's own TOML records"),
        (ADVENTURE, "as one file of Markdown, with the design and not the state of play"),
    ):
        form.add_argument(f"--{name}", dest="form", action="store_const", const=name, help=help)
    export.add_argument(
        "--only",
        nargs=2,
        action="append",
        metavar=("KIND", "NAME"),
        help="this record and all that it refers to; may be repeated",
    )
    export.set_defaults(form="")
