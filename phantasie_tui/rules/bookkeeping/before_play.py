"""Telling what the referee wrote from what play did, so that `reset` undoes only the play.

An area or an inhabitant keeps each field that play has changed twice more: as it was `before_play`, and as it was
`after_play`. Wherever the record now differs from `after_play`, the referee has written since, perhaps by hand. The
written version is `before_play` with those differences made to it.
"""

from collections.abc import Hashable, Sequence
from typing import Any, TypeVar

from msgspec.structs import asdict, astuple

from ..model import pairing
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.grid_picture import rows_of
from ..model.records import Area, AreaState, Exit, Individual, IndividualState, Item, Record, Trap
from ..model.shelf import fold
from ..model.values import Value, title_of
from ..step import Step

Playable = TypeVar("Playable", Area, Individual)
R = TypeVar("R", bound=Record)

CHANGED_IN_PLAY: dict[type, tuple[str, ...]] = {
    Item: ("count", "charges", "equipped", "lid", "money", "contents", "traps", "hidden", "shown", "money_shown"),
    Exit: ("door", "secret", "traps"),
    Trap: ("state",),
}


def as_written(campaign: Campaign, record: Playable) -> Playable:
    """Return the record as the referee's writing alone would have left it."""
    if record.before_play is None and record.after_play is None:
        return record
    fields: dict[str, Any] = {}
    if record.before_play and record.after_play:
        before, after = asdict(record.before_play), asdict(record.after_play)
        for key, written in before.items():
            if written is not None and (played := after[key]) is not None:
                fields[key] = (_merged_picture if key == "grid" else _merged)(written, played, getattr(record, key))
    return replace(record, before_play=None, after_play=None, **fields)


def with_written(now: Playable, written: Playable) -> Playable:
    """Return a record as it is `now`, with what it takes to get its written version back."""
    state: Any = AreaState if isinstance(now, Area) else IndividualState
    before, after = {}, {}
    for key in state.__struct_fields__:
        if (was := getattr(written, key)) != (became := getattr(now, key)):
            before[key], after[key] = was, became
    if not before:
        return replace(now, before_play=None, after_play=None)
    return replace(now, before_play=state(**before), after_play=state(**after))


def keep(step: Step, written: Playable, now: Playable) -> None:
    """Store a record as it is `now`, and its written version with it."""
    step.unplayed.pop((type(now), fold(now.name)), None)
    step.put(with_written(now, written))


def note_play(step: Step) -> None:
    """Keep the written version of each area and inhabitant that this step's play has changed."""
    start, played = step.start, list(step.unplayed.values())
    if not played or (
        all(isinstance(was, Individual) and _is_yet_to_be_met(start, was) for was in played)
        and step.table == start.table
    ):
        return  # shopping or training for such people counts as writing them
    for was in played:
        if isinstance(was, Area) and (area := step.campaign.areas.get(was.name)):
            keep(step, as_written(start, was), area)
        elif isinstance(was, Individual) and is_inhabitant(start, was) and was.name in step.campaign.individuals:
            keep(step, as_written(start, was), step.individual(was.name))


def is_inhabitant(campaign: Campaign, who: Individual) -> bool:
    return not who.player and bool(who.before_play or homes_of(campaign, who.name))


def keeps_play_apart(campaign: Campaign, record: Record) -> bool:
    """Return whether a record has a written version that play leaves alone."""
    return isinstance(record, Area) or (isinstance(record, Individual) and is_inhabitant(campaign, record))


def written_version(campaign: Campaign, record: R) -> R:
    """Like `as_written`, for a record of any kind."""
    played: Any = record
    return as_written(campaign, played) if keeps_play_apart(campaign, record) else record


def _is_yet_to_be_met(campaign: Campaign, who: Individual) -> bool:
    if who.before_play or fold(who.name) in campaign.seated_anywhere:
        return False
    return not any(home.visited or home is campaign.area for home in homes_of(campaign, who.name))


def homes_of(campaign: Campaign, name: str) -> list[Area]:
    """Return the areas whose written version lists an individual."""
    campaign.areas.require_whole(mentioning=name)
    return campaign.areas.naming(name, listed_as_written)


def listed_as_written(area: Area) -> tuple[str, ...]:
    before, after = area.before_play, area.after_play
    if before and after and before.individuals is not None and after.individuals is not None:
        return tuple(_merged(before.individuals, after.individuals, area.individuals))
    return area.individuals


def written_origins(written: Sequence[object], played: Sequence[object]) -> dict[int, int]:
    """Map the index of each line after play to its index as written. Play renames nothing."""
    return pairing.origins(written, played, (pairing.itself, _what_play_leaves, title_of))


def _what_play_leaves(line: Any) -> Hashable:
    if type(line) not in CHANGED_IN_PLAY:
        return pairing.itself(line)
    return tuple(part for key, part in asdict(line).items() if key not in CHANGED_IN_PLAY[type(line)])


def _merged(written: Any, played: Any, now: Any) -> Any:
    """Return `written` with the edits that lead from `played` to `now`."""
    if now == played:
        return written
    if isinstance(now, tuple):
        return _merged_lines(written, played, now)
    if isinstance(now, Value):
        return type(now)(*map(_merged, astuple(written), astuple(played), astuple(now)))
    return now


def _merged_picture(written: str, played: str, now: str) -> str:
    """Return the grid as it is now, with each cell put back that play changed and the referee has left alone."""
    if now == played:
        return written
    rows = [list(row) for row in rows_of(now)]
    for written_row, played_row, row in zip(rows_of(written), rows_of(played), rows, strict=False):
        for x, (was, became, symbol) in enumerate(zip(written_row, played_row, row, strict=False)):
            row[x] = was if symbol == became else symbol
    return "".join(f"{''.join(row)}\n" for row in rows)


def _merged_lines(written: tuple[Any, ...], played: tuple[Any, ...], now: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return the written lines with the referee's edits.

    A line that play brought goes, unless the referee has written in it. One that play took comes back.
    """
    was_played = pairing.origins_after_an_edit(played, now)
    was_written = written_origins(written, played)
    kept: dict[int, Any] = {n: written[n] for n in set(range(len(written))) - set(was_written.values())}
    added = []
    for n, line in enumerate(now):
        origin = was_played.get(n)
        if origin in was_written:
            kept[was_written[origin]] = _merged(written[was_written[origin]], played[origin], line)
        elif origin is None or line != played[origin]:
            added.append(line)
    return (*(kept[n] for n in sorted(kept)), *added)
