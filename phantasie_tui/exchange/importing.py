"""An import from end to end: reading, merging, checking references and reporting."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ..rules.model.campaign import DEFAULT_AREA, Campaign
from ..rules.model.changes import replace
from ..rules.model.progress import Progress
from ..rules.model.records import Area, Record
from ..rules.names.renaming import pin_area
from ..rules.step import Step
from .merging.choosing import Chosen, drop_other_creatures, keep_only
from .merging.clashes import Merger, OnClash
from .parsing.document import Known
from .parsing.findings import Findings
from .report import Report, Resolution, report_on
from .sources import Sources

if TYPE_CHECKING:
    from .converting.species import Appraiser, Bestiary


class Loan(Protocol):
    """Records that the campaign lacks and the files may name. Those that they do name come in with them."""

    lent: Campaign  # with all of those records in it

    def used_by(self, records: Sequence[Record]) -> list[Record]: ...


def import_files(
    step: Step,
    paths: Sequence[Path],
    kind: type[Record] | None,
    encoding: str,
    on_clash: OnClash,
    progress: Progress,
    appraiser: "Callable[[], Appraiser]",
    tune: bool | None = None,
    pasted: str = "",
    only: Chosen = (),
    as_adventure: bool = False,
    loan: Loan | None = None,
) -> Report:
    """Put the files' records into the step, and return the report."""
    bestiary: Bestiary | None = None

    def convert(found: list[Findings]) -> None:
        nonlocal bestiary
        from .converting import species

        for findings in found:
            species.tell_namesakes_apart(findings)
        drop_other_creatures(found, only)
        bestiary = bestiary or species.Bestiary(step.campaign, appraiser(), progress, tune, on_clash == "keep")
        bestiary.take(found)

    campaign = loan.lent if loan else step.campaign
    found = Sources(Known(campaign), kind, encoding, progress, convert, as_adventure).read(paths, pasted)
    if loan and (used := loan.used_by([record for findings in found for record in findings.records])):
        found.append(Findings("the library", used))
    progress("Merging", 0, 1)
    brought = keep_only(found, only, step.campaign) if only else []
    merger = Merger(step.campaign, on_clash, found)
    records = merger.records
    for added_kind in {type(record) for record in records}:
        pin_area(step, added_kind)
    entrances = merger.entrances(found)
    _choose_first_area(step, entrances, records)
    step.put(*records)
    progress("Finishing", 1, 1)
    clashes = sorted(merger.clashes, key=lambda clash: clash.resolution is Resolution.SAME)
    report = report_on(found, records, clashes, step.campaign)
    report = replace(report, entrances=entrances, notes=[*brought, *merger.missing(step.campaign), *report.notes])
    return bestiary.add_worths_to(report, records, clashes) if bestiary else report


def _choose_first_area(step: Step, entrances: Sequence[str], records: Sequence[Record]) -> None:
    """Keep a campaign that had no area from starting in whichever room of a dungeon comes first.

    An empty table starts at the entrance. Those who are seated stay where they were, in the default area.
    """
    if not entrances or step.campaign.areas:
        return
    seats = step.table.here.seats
    if seats and not any(isinstance(record, Area) and record.name == DEFAULT_AREA.name for record in records):
        step.put(DEFAULT_AREA)
    step.change_group(area=DEFAULT_AREA.name if seats else entrances[0])
