"""Doing again a step that has no command to play, such as an import or a sitting in an editor: by what it wrote."""

import dataclasses

from msgspec.structs import replace

from ...rules.campaign import Campaign
from ...rules.records import Record
from ...rules.refusal import Refusal


def only_wrote_records(before: Campaign, after: Campaign) -> bool:
    same_table = replace(before.table, known=after.table.known) == after.table
    return same_table and replace(before.settings, format=after.settings.format) == after.settings


def patched(campaign: Campaign, before: Campaign, after: Campaign) -> Campaign:
    """Return the campaign with the fields that differ between two others written into it."""
    written: list[Record] = []
    deleted: list[Record] = []
    for kind, shelf in after.shelves.items():
        for old, new in shelf.changes_since(before.shelves[kind]):
            if new:
                written.append(_merged(campaign.shelves[kind].get(new.name), old, new))
            elif old and (now := campaign.shelves[kind].get(old.name)):
                deleted.append(now)
    settings = replace(campaign.settings, format=max(campaign.settings.format, after.settings.format))
    return dataclasses.replace(campaign.without(*deleted).put(*written), settings=settings)


def _merged(now: Record | None, old: Record | None, new: Record) -> Record:
    if now in (old, new):
        return new
    if now is None or old is None:
        raise Refusal(f"{new.name} is {'there already' if now else 'no longer there'}")
    changed = [key for key in new.__struct_fields__ if getattr(new, key) != getattr(old, key)]
    if clash := next((key for key in changed if getattr(now, key) not in (getattr(old, key), getattr(new, key))), None):
        raise Refusal(f"{new.name}'s {clash.replace('_', ' ')} is no longer what that step changed")
    return replace(now, **{key: getattr(new, key) for key in changed})
