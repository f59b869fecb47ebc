"""Rendering imported records as TOML before the step is saved, while that can still be stopped."""

import contextlib
from collections.abc import Sequence

from ..rules import limits
from ..rules.campaign import Campaign
from ..rules.records import Record
from ..rules.refusal import Refusal
from ..storage import writing
from .meter import Meter
from .slices import slices

# Storage remembers the TOML of the last 4,096 lines of lists. To pass that would push out the first, and then all.
_REMEMBERED_LINES = 4000


def require_storable(record: Record, meter: Meter) -> None:
    """Refuse a record that storage would refuse."""
    size = blank = len(writing.dump(type(record)(record.name)))
    for part in slices(record, meter):
        size += len(writing.dump(part)) - blank
        if size > limits.RECORD_BYTES:
            raise Refusal(f"That record would be larger than the limit of {limits.RECORD_BYTES // 10**6} MB")


def render_ahead(records: Sequence[Record], campaign: Campaign, meter: Meter) -> None:
    """Render as many lines of lists as storage remembers, in the order of saving, which then need not."""
    lines = 0
    in_order = (record for kind in campaign.shelves for record in meter.each(records) if type(record) is kind)
    for record in filter(_has_lists, in_order):
        for part in slices(record, meter):
            with contextlib.suppress(Refusal):  # saving says what is wrong
                lines += writing.dump(part).count(b"\n[[")
            if lines >= _REMEMBERED_LINES:
                return


def _has_lists(record: Record) -> bool:
    return any(isinstance(value := getattr(record, key), tuple) and value for key in record.__struct_fields__)
