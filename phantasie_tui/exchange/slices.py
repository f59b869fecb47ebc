"""Working through a record with very long lists a few lines at a time, so that the work can be stopped."""

from collections.abc import Callable, Iterator

from msgspec.structs import asdict, replace

from ..rules.records import Record
from .meter import Meter

_LINES = 50


def _is_long(record: Record) -> bool:
    return any(isinstance(value, tuple) and len(value) > _LINES for value in asdict(record).values())


def _by_field(record: Record, meter: Meter) -> Iterator[tuple[str, Record]]:
    blank = type(record)(record.name)
    for key, value in asdict(record).items():
        for start in range(0, len(value), _LINES) if isinstance(value, tuple) else [0]:
            meter.report()
            yield key, replace(blank, **{key: value[start : start + _LINES] if isinstance(value, tuple) else value})


def slices(record: Record, meter: Meter) -> Iterator[Record]:
    """Yield the record, or if it is long, blank ones of its name that each hold a little of it, in order."""
    if _is_long(record):
        yield from (part for _, part in _by_field(record, meter))
    else:
        meter.report()
        yield record


def changed_in_slices(record: Record, change: Callable[[Record], Record], meter: Meter) -> Record:
    """Return `change(record)`, for a change that treats each field and each line by itself."""
    meter.report()
    if not _is_long(record):
        return change(record)
    lists: dict[str, list[object]] = {}
    others: dict[str, object] = {}
    for key, part in _by_field(record, meter):
        if isinstance(value := getattr(change(part), key), tuple):
            lists.setdefault(key, []).extend(value)
        else:
            others[key] = value
    return replace(record, **others, **{key: tuple(lines) for key, lines in lists.items()})
