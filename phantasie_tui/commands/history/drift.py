"""Keeping what a step wrote, where playing it again gives something else.

An earlier release may have played it otherwise, or a record that it read may since have been edited by hand. The
difference is its drift, which is put back each time that the step is played again.
"""

import dataclasses
from typing import Any, NamedTuple

from msgspec.structs import replace

from ...pages.merging import Merge
from ...rules.bookkeeping.shown_floor import apart_from_what_is_shown
from ...rules.model.campaign import Campaign
from ...rules.model.records import Area
from ...rules.model.refusal import Refusal
from ...rules.model.table import Table
from .patching import Patch


class Conflict(Refusal):
    """A correction has changed the very thing that a step is kept for having written."""


class Drift(NamedTuple):
    stored: Patch
    replayed: Campaign  # from the same start
    is_refused: bool  # in whole or in part, when it is played again


def is_the_same(campaign: Campaign, other: Campaign) -> bool:
    """Return whether two are the same, but for what no correction takes back: the dice thrown, and the names told.

    What the party left, what it was shown and which grids were generated are passed over too, since not every stored
    step has kept them.
    """
    table = _comparable(campaign.table, other.table)
    return (table, campaign.settings, _records(campaign)) == (other.table, other.settings, _records(other))


def _comparable(table: Table, to: Table) -> Table:
    return replace(table, dice=to.dice, known=to.known, left=to.left, generated=to.generated)


def _records(campaign: Campaign) -> object:
    areas = {area.name: apart_from_what_is_shown(area) for area in campaign.areas}
    return areas, {kind: shelf for kind, shelf in campaign.shelves.items() if kind is not Area}


def with_change(campaign: Campaign, change: Patch) -> Campaign | None:
    """Return the campaign with a change made in its records and its table, or None if the two conflict."""
    merge, (before, after) = Merge(is_play=True), change
    for kind, shelf in after.shelves.items():
        for old, new in shelf.changes_since(before.shelves[kind]):
            either: Any = old or new
            now = campaign.shelves[kind].get(either.name)
            if now and old and new:
                campaign = campaign.put(merge.of(now, old, new))
            elif now == old:
                campaign = campaign.put(new) if new else campaign.without(either)
            elif now != new:
                return None
    now_table = campaign.table
    table = merge.of(now_table, _comparable(before.table, now_table), _comparable(after.table, now_table))
    if before.settings != after.settings:
        if campaign.settings not in (before.settings, after.settings):
            return None
        campaign = dataclasses.replace(campaign, settings=after.settings, rules=after.rules)
    seated = [seat.name for group in (table.here, *table.elsewhere) for seat in group.seats]
    return None if merge.collisions or len(set(seated)) < len(seated) else campaign.with_table(table)
