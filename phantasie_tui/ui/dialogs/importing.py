"""Importing from inside the console: first a preview, and only then the step."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...commands.exchange import ON_CLASH
from ...commands.language.tokens import quote
from ...text.sheets import Heading
from ..widgets.pager import Offer, Pager
from ..widgets.prompt import PathPrompt

if TYPE_CHECKING:
    from ..console import Console

_SECTIONS = {"problems": "Could not be read", "clashes": "Clashes", "notes": "Notes", "added": "Will be added"}
_MOST_SHOWN = 2000


def ask_what_to_import(console: Console) -> None:
    help = "A file or a folder: legacy files, price lists, TOML records or another campaign."
    PathPrompt(console, "Import from:", lambda path: _preview(console, path.strip(), "keep"), help).open()


def _preview(console: Console, path: str, policy: str) -> None:
    command = f"import {quote(path)} clash {policy}"
    report = console.referee.rehearse(command).data
    lines: list[str] = []
    for key, title in _SECTIONS.items():
        if found := report[key]:
            lines += [Heading(f"{title} ({len(found)})"), *(f"  {line}" for line in found[:_MOST_SHOWN])]
            lines += ([f"  and {len(found) - _MOST_SHOWN} more"] if len(found) > _MOST_SHOWN else []) + [""]
    offers: dict[str, Offer] = {"enter": ("Import", lambda: console.do(command))}
    if report["clashes"]:
        following = ON_CLASH[(ON_CLASH.index(policy) + 1) % len(ON_CLASH)]
        offers["c"] = f"On a clash: {policy}", lambda: _preview(console, path, following)
    help = "Nothing has changed yet. Enter imports all this, as one undo step."
    Pager(console, "Import preview", lines or ["There is nothing to import there."], help, offers).open()
