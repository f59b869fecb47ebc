"""A field of a record, with its label, and a line: a small record, which the book writes between commas."""

from __future__ import annotations

import csv
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from ..rules.bookkeeping.whereabouts import areas_listing
from ..rules.figures.bodies import body_of, ratio_for
from ..rules.model.campaign import Campaign
from ..rules.model.quantities import rounded
from ..rules.model.records import Individual, Trap
from ..rules.model.refusal import Refusal
from ..rules.model.values import STATISTICS, Statistic, Value
from .forms import Form, Prose

S = TypeVar("S", bound=Value)


@dataclass(frozen=True)
class Field:
    key: str  # as in the file; "ratio.strength" reaches into a section
    label: str
    help: str  # one line of an 80-column screen
    form: Form[Any]  # fields of every type stand in one list, so a test holds each to the type of its key
    _: KW_ONLY
    many: bool = False  # a list, of which the form reads one line
    section: str = ""  # a heading to stand above it
    beside: bool = False  # shown on the row of the field before
    on_grid: bool = False  # of use only on a grid, so a campaign that has none does not show it
    bookkeeping: bool = False  # play keeps it, so the editors fold it away
    also: tuple[str, ...] = ()  # friendly labels that a page takes too, in lower case

    @property
    def is_short(self) -> bool:
        """Whether it is one short value, which can stand between commas."""
        return not self.many and not isinstance(self.form, Prose)

    def get(self, value: Value, campaign: Campaign | None) -> Any:
        return attrgetter(self.key)(value) if "." in self.key else getattr(value, self.key)

    def put(self, value: S, new: object, campaign: Campaign | None) -> S:
        table, _, key = self.key.rpartition(".")
        return replace(value, **{table: replace(getattr(value, table), **{key: new})} if table else {key: new})


class RealStatistic(Field):
    """Not stored: typing one sets the ratio that comes nearest to giving it, load and all."""

    @property
    def statistic(self) -> Statistic:
        return next(statistic for statistic in STATISTICS if self.key == f"real.{statistic}")

    def get(self, value: Value, campaign: Campaign | None) -> int:
        assert campaign is not None and isinstance(value, Individual)
        return body_of(campaign, value).real[self.statistic]

    def put(self, value: S, new: object, campaign: Campaign | None) -> S:
        assert campaign is not None and isinstance(value, Individual) and isinstance(new, int)
        statistic, body = self.statistic, body_of(campaign, value)
        if statistic == "agility":
            capacity = campaign.rules.load_per_strength * body.real["strength"]
            if body.load >= capacity:
                raise Refusal(f"The load holds {body.name}'s agility at 1: bring it below {capacity} lb first")
            new = rounded(Decimal(new * capacity) / (capacity - body.load))
        ratio = ratio_for(new, body.species.maximum.of(statistic))
        return replace(value, ratio=replace(value.ratio, **{statistic: ratio}))


class Whereabouts(Field):
    """Not stored with an individual: it is the area that lists him, so `whereabouts.house` sets it."""

    def get(self, value: Value, campaign: Campaign | None) -> str:
        assert isinstance(value, Individual)
        areas = areas_listing(campaign, value.name) if campaign else []
        return areas[0].name if areas else ""


class Resistance(Field):
    """One sphere of a record's resistances, as in `resists.mind`. At 0 it is taken out."""

    def get(self, value: Any, campaign: Campaign | None) -> int:
        return int(value.resists.get(self.key.removeprefix("resists."), 0))

    def put(self, value: Any, new: Any, campaign: Campaign | None) -> Any:
        resists = value.resists | {self.key.removeprefix("resists."): new}
        return replace(value, resists={sphere: percent for sphere, percent in resists.items() if percent})


def split_cells(text: str) -> list[str]:
    try:
        cells = next(csv.reader([text.replace("\r", " ").replace("\n", " ")], skipinitialspace=True), [])
    except csv.Error as error:
        raise Refusal(f"That line cannot be split at its commas: {error}") from None
    while cells and not cells[-1].strip():
        cells.pop()
    return [cell.strip() for cell in cells]


def join_cells(cells: list[str]) -> str:
    return ",".join('"' + c.replace('"', '""') + '"' if any(mark in c for mark in ',";\t{') else c for c in cells)


@dataclass(eq=False)
class LineForm(Form[S]):
    """`cells` are the keys that the line gives, in order. The rest of `fields` are edited one by one."""

    kind: type[S]
    cells: tuple[str, ...]
    fields: tuple[Field, ...]
    least: int = 1

    def _field(self, key: str) -> Field:
        return next(field for field in self.fields if field.key == key)

    def several_in(self, text: str) -> list[str]:
        """Return the new lines that a text gives."""
        return [text]

    @property
    def pattern(self) -> str:
        return ",".join(self._field(key).label.lower() for key in self.cells)

    def read(self, text: str, label: str, campaign: Campaign | None) -> S:
        return self.read_cells(split_cells(text), campaign)

    def read_cells(self, cells: list[str], campaign: Campaign | None) -> S:
        if not self.least <= len(cells) <= len(self.cells):
            raise Refusal(
                f"The line has too {'few' if len(cells) < self.least else 'many'} parts, and should read {self.pattern}"
            )
        given = ((self._field(key), cell) for key, cell in zip(self.cells, cells, strict=False))
        required = self.kind.__struct_fields__[: self.least]
        return self.kind(
            **{f.key: f.form.read(cell, f.label, campaign) for f, cell in given if cell or f.key in required}
        )

    def write(self, value: S) -> str:
        return join_cells([self._field(key).form.write(getattr(value, key)) for key in self.cells]).rstrip(",")

    def brief(self, value: S) -> str:
        return self.write(value).replace(",", ", ")

    def as_cells(self, value: S) -> str:
        """Return the line as a legacy file has it, which is usually as it is typed."""
        return self.write(value)


def as_new(line: S, campaign: Campaign) -> S:
    """Return a line as it is when first written: a trap that gives no chance takes the house rule's for new ones."""
    if isinstance(line, Trap) and line.chance is None:
        return replace(line, chance=campaign.rules.new_trap_chance or None)
    return line


def label_of(key: str) -> str:
    """Return how a statistic or a track is written: Hand-to-eye, Pole Arm."""
    return "Pole Arm" if key == "pole_arm" else key.replace("_", "-").capitalize()
