"""What every subcommand shares: how it is declared, and how it prints."""

import argparse
import datetime
import json
import sys
from collections.abc import Callable, Iterable
from decimal import Decimal

from ..fields.wording import harmless

Run = Callable[[argparse.Namespace], int]
Subcommand = Callable[[str, Run, str], argparse.ArgumentParser]  # name, run, description; DIR is declared already


def say(lines: Iterable[object], error: bool = False) -> None:
    out = sys.stderr if error else sys.stdout
    out.writelines(f"{harmless(str(line))}\n" for line in lines)
    out.flush()


def _as_json(value: object) -> object:
    if isinstance(value, Decimal) and value.is_finite():
        return int(value) if value == value.to_integral_value() else float(value)
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else str(value)


def print_json(**fields: object) -> None:
    print(json.dumps(fields, default=_as_json), flush=True)
