"""Who did what, in this fight and in the whole campaign."""

from collections import Counter
from collections.abc import Mapping
from typing import Unpack, cast

from .changes import Counted, replace
from .step import Step
from .table import Counts, Table, Tally


def count(step: Step, name: str, /, **more: Unpack[Counted]) -> None:
    step.counted.setdefault(name, Counter()).update(cast(Mapping[str, int], more))


def enter_counts(step: Step) -> None:
    """Add what has been counted to the table's tallies, in one pass however many were counted."""
    if not step.counted:
        return
    table = step.table
    tallies = {tally.name: tally for tally in table.tallies}
    for name, more in step.counted.items():
        old = tallies.get(name) or Tally(name)
        tallies[name] = Tally(name, table.fights, _plus(this_fight(old, table), more), _plus(old.campaign, more))
    step.counted.clear()
    step.change_table(tallies=tuple(tallies.values()))


def this_fight(tally: Tally, table: Table) -> Counts:
    return tally.fight if tally.fight_number == table.fights else Counts()


def _plus(counts: Counts, more: Mapping[str, int]) -> Counts:
    return replace(counts, **{what: getattr(counts, what) + n for what, n in more.items()})
