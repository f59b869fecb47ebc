"""Bringing in one of the adventures that come with the program."""

import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace

from ...rules.model.exits import route, ways_from
from ...rules.model.records import Area, Record
from ...rules.model.shelf import key_of
from ...storage.shipped import adventure_files
from ..language.call import Call
from ..language.registry import commands_for
from ..language.slowness import Slow
from .exchange import ON_CLASH, appraiser_for

if TYPE_CHECKING:
    from ...adventures.joining import RoadThere

command = commands_for("Sharing")


@command("adventure NAME [from AREA] [clash keep|replace|rename]", "import", slow=Slow())
def adventure(call: Call) -> None:
    """Bring in one of the adventures that come with the program, and lay a road to it, as one step.

    The road leaves the adventure before it, or else the nearest place that is outdoors or has a shop.
    """
    from ...adventures.borrowing import Borrowing
    from ...adventures.joining import where_the_road_starts
    from ...adventures.shipped import adventure_called, adventures
    from ...exchange.importing import import_files
    from ...storage import libraries

    line, before = call.line, call.campaign
    if not line.more(list(adventure_files())):
        raise line.wrong(f"Name an adventure: {', '.join(each.name for each in adventures())}")
    chosen = adventure_called(line.words("the adventure", "from", "clash"))
    start = call.record(Area) if line.accept("from") else None
    on_clash = ON_CLASH[ON_CLASH.index(line.expect(*ON_CLASH))] if line.accept("clash") else ON_CLASH[0]
    line.end()

    library = libraries.records_in(progress=call.progress)
    paths, appraiser, borrowing = [chosen.path], appraiser_for(call), Borrowing(before, library)
    report = import_files(call.step, paths, None, "", on_clash, call.progress, appraiser, loan=borrowing)
    _mark_as_had(call, library, [record for record in library if record.name not in before.shelf(type(record))])
    entrance = call.campaign.areas[report.entrances[0]]
    if not start and route(call.campaign, entrance) is None:
        start = where_the_road_starts(call.campaign, chosen.road)
    road = _join(call, chosen.road, start, entrance) if start else []
    report = replace(report, notes=[*road, *report.notes])
    call.data |= asdict(report)
    call.text += report.log_lines()


def _join(call: Call, road: "RoadThere", start: Area, entrance: Area) -> list[str]:
    from ...adventures.joining import lay_road

    areas = call.campaign.areas
    if start.name in (entrance.name, *(way.to for way in ways_from(areas, entrance))):
        return []
    direction = lay_road(call.step, road, areas[start.name], entrance)
    return [f"A road of {road.time} leads {direction} from {start.name} to {entrance.name}."]


def _mark_as_had(call: Call, library: Sequence[Record], lacked: Sequence[Record]) -> None:
    """Note which of the library's records came along, or `update-library` would take them for the referee's own."""
    from ...storage import libraries
    from ...storage.library_had import library_had

    before, now = call.step.start, call.campaign
    if came := {key_of(r): libraries.fingerprint(r) for r in lacked if now.shelf(type(r)).get(r.name) == r}:
        had = library_had(before, library, call.referee.store, call.referee.steps()) | came
        settings = replace(now.settings, library_had=libraries.recording(now.settings.library_had or "", had))
        call.step.campaign = dataclasses.replace(now, settings=settings)
