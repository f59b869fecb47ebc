"""One file a screen. A screen draws the campaign and turns actions into commands; it changes nothing itself."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from ...rules.records import Area, Category, Entry, Individual, MagicItem, Record, Species, Spell

if TYPE_CHECKING:
    from ..console import Console
    from .screen import Screen

EDITORS: dict[type[Record], str] = {
    Individual: "people",
    Species: "species",
    Spell: "spells",
    MagicItem: "items",
    Area: "areas",
    Category: "store",
    Entry: "journal",
}
_PLAIN_EDITORS = ("species", "spells", "items")  # their fields say all there is to say


def make(name: str, console: Console) -> Screen:
    """A screen's module is imported when it is first shown, so the first frame waits for the table alone."""
    module = import_module(f".{'editor' if name in _PLAIN_EDITORS else name}", __name__)
    screen: Screen = module.SCREEN(console, name)
    return screen
