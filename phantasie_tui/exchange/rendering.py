"""Rendering imported records as TOML before the step is saved, while that can still be stopped."""

import contextlib
from collections.abc import Sequence

from msgspec.structs import asdict, replace

from ..rules import limits
from ..rules.campaign import Campaign
from ..rules.records import Record
from ..rules.refusal import Refusal
from ..storage import plain_data, writing
from .meter import Meter
from .slices import slices

# Storage remembers the TOML of the last 4,096 lines of lists. To pass that would push out the first, and then all.
_REMEMBERED_LINES = 4000
_CHARACTERS = 10_000  # of a long text, that are rendered between two reports


def require_storable(record: Record, meter: Meter) -> None:
    """Refuse a record that storage would refuse."""
    blank = len(writing.dump(type(record)(record.name)))
    size = blank + sum(_size_of_text(text, meter) for text in _long_texts(record).values())
    for part in slices(_without_long_texts(record), meter):
        size += len(writing.dump(part)) - blank
        if size > limits.RECORD_BYTES:
            raise Refusal(f"That record would be larger than the limit of {limits.RECORD_BYTES // 10**6} MB")


def render_ahead(records: Sequence[Record], campaign: Campaign, meter: Meter) -> None:
    """Render as many lines of lists as storage remembers, in the order of saving, which then need not."""
    lines = 0
    in_order = (record for kind in campaign.shelves for record in meter.each(records) if type(record) is kind)
    for record in filter(_has_lists, in_order):
        for part in slices(_without_long_texts(record), meter):
            with contextlib.suppress(Refusal):  # saving says what is wrong
                lines += writing.dump(part).count(b"\n[[")
            if lines >= _REMEMBERED_LINES:
                return


def _has_lists(record: Record) -> bool:
    return any(isinstance(value := getattr(record, key), tuple) and value for key in record.__struct_fields__)


def _long_texts(record: Record) -> dict[str, str]:
    return {key: text for key, text in asdict(record).items() if isinstance(text, str) and len(text) > _CHARACTERS}


def _without_long_texts(record: Record) -> Record:
    """Return the record with a line end for each long text, which keeps the key and the quotes in its TOML."""
    return replace(record, **dict.fromkeys(_long_texts(record), "\n"))


def _size_of_text(text: str, meter: Meter) -> int:
    """Return how many bytes the text takes between its quotes."""
    style = next((end for end in "\r\n" if end in text), "")  # its line ends decide how all of it is quoted
    frame, size = len(plain_data.toml_line("text", style)), 0
    for start in range(0, len(text), _CHARACTERS):
        meter.report()
        size += len(plain_data.toml_line("text", style + text[start : start + _CHARACTERS]).encode()) - frame
    return size
