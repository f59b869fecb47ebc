"""Who did what, in this fight and in the whole campaign."""

from msgspec.structs import replace

from .step import Step
from .table import Counts, Table, Tally


def count(step: Step, name: str, /, **more: int) -> None:
    table = step.table
    at = next((i for i, tally in enumerate(table.tallies) if tally.name == name), len(table.tallies))
    old = table.tallies[at] if at < len(table.tallies) else Tally(name)
    new = Tally(name, table.fights, _plus(this_fight(old, table), more), _plus(old.campaign, more))
    step.change_table(tallies=(*table.tallies[:at], new, *table.tallies[at + 1 :]))


def this_fight(tally: Tally, table: Table) -> Counts:
    return tally.fight if tally.fight_number == table.fights else Counts()


def _plus(counts: Counts, more: dict[str, int]) -> Counts:
    return replace(counts, **{what: getattr(counts, what) + n for what, n in more.items()})
