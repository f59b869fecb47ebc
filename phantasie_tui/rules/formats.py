"""Which format a campaign needs. It stays in format 1 until a step writes what an older release would misread."""

from collections.abc import Iterator

from .campaign import Campaign
from .records import Area, Individual, Record
from .table import FORMAT


def format_needed(before: Campaign, after: Campaign) -> int:
    """Return the format that the campaign must be marked with once `after` is stored."""
    if before.settings.format >= FORMAT:
        return before.settings.format
    on_the_road = any(group.journey for group in after.groups)
    return FORMAT if on_the_road or any(map(_is_beyond_format_1, _written(before, after))) else 1


def _written(before: Campaign, after: Campaign) -> Iterator[Record]:
    for kind, shelf in after.shelves.items():
        yield from (new for _, new in shelf.changes_since(before.shelves[kind]) if new)


def _is_beyond_format_1(record: Record) -> bool:
    if isinstance(record, Individual) and record.namesake:
        return True
    return isinstance(record, Area | Individual) and record.before_play is not None
