"""Choosing which places to stock, and how hard."""

from collections.abc import Callable, Mapping, Sequence

from ...commands.language.builder import CommandText, command
from ...rules.model.records import Area
from ...rules.world.furnishing import is_empty
from ..widgets.picker import Choice, Option

_HELP = {
    "fair": "The party wins nine times in ten, or more.",
    "easy": "The party all but surely wins.",
    "hard": "The party wins seven to nine times in ten.",
    "deadly": "The party wins about half the time.",
}


def stock_choice(one: Area | None, many: Sequence[Area], run: Callable[[CommandText], object]) -> Choice[CommandText]:
    """Offer one place, and the empty ones among many."""
    empty = [area.name for area in many if is_empty(area)]
    places: Mapping[str, list[str]] = {one.name: [one.name]} if one else {}
    if empty and [empty] != list(places.values()):
        places = {**places, f"All {len(empty):,} empty places" if empty[1:] else empty[0]: empty}
    options, helps = [], {}
    for label, names in places.items():
        for word, help in _HELP.items():
            text = command("stock {} {}", names, CommandText(word))
            options.append(Option(f"{label}: {word}", text))
            helps[text] = f"Together they are {word}. They vary, and some stay empty." if names[1:] else help
    return Choice("Stock with creatures and treasure", options, run, helps.__getitem__)
