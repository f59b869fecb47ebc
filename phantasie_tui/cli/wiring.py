"""What every subcommand shares: how it is declared, and how it prints."""

import datetime
import io
import os
import sys
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import TYPE_CHECKING

from ..text.wording import sanitize

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

Run = Callable[["Namespace"], int]
Subcommand = Callable[[str, Run, str], "ArgumentParser"]  # name, run, description; DIR is declared already


def prepare_streams() -> set[str]:
    """Make the standard streams safe to use, and return the names of those that were closed."""
    closed = set()
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:  # fill its place, or the next file to be opened would get its number
            closed.add(name)
            null = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(null, True)
            for attribute in name, f"__{name}__":
                setattr(sys, attribute, os.fdopen(null, "r" if name == "stdin" else "w", closefd=False))
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="surrogateescape" if name == "stdin" else "replace")
    return closed


def say(lines: Iterable[object], error: bool = False) -> None:
    out = sys.stderr if error else sys.stdout
    out.writelines(f"{sanitize(str(line))}\n" for line in lines)
    out.flush()


def _as_json(value: object) -> object:
    if isinstance(value, Decimal) and value.is_finite():
        return int(value) if value == value.to_integral_value() else float(value)
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else str(value)


def print_json(**fields: object) -> None:
    import json  # which the console does without

    print(json.dumps(fields, default=_as_json), flush=True)
