"""The sheet of an editor: a record's fields, or those of one line in it, laid out from their descriptions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ...drawing.rows import Row, clip, fit, plain, spread
from ...fields.field import Field, InventoryLine, Line
from ...fields.paths import NEW, Hop
from ...rules.campaign import Campaign
from ...rules.quantities import plain as plain_number
from ...rules.records import Item
from ...rules.values import title_of
from ...text import wording
from ..widgets.cursor import Cursor
from ..widgets.textbox import TextBox

SheetRow = str | list[Hop]  # a heading, or the one or two cells of a row
_COLUMNS = f"{'value':>6} {'weight':>8} {'points':>10} "


@lru_cache(maxsize=8)
def _layout(fields: tuple[Field, ...], lengths: tuple[int, ...]) -> list[SheetRow]:
    rows: list[SheetRow] = []
    after_list = False
    for field, length in zip(fields, lengths, strict=True):
        if field.many or field.section or after_list:
            rows.append(field.label if field.many else field.section)
        if field.many:
            rows += [[Hop(field, line)] for line in (*range(length), NEW)]
        elif field.beside and isinstance(rows[-1], list):
            rows[-1].append(Hop(field))
        else:
            rows.append([Hop(field)])
        after_list = field.many
    return rows


class Sheet:
    def __init__(self, fields: tuple[Field, ...]) -> None:
        self.fields = fields
        self.cursor = Cursor()
        self.column = 0
        self._item_lists = [f.label for f in fields if isinstance(f.form, Line) and f.form.kind is Item]
        self._label_width = min(15, max(len(field.label) for field in fields))

    def rows(self, value: Any) -> list[SheetRow]:
        return _layout(self.fields, tuple(len(field.get(value, None)) if field.many else 0 for field in self.fields))

    def cells(self, value: Any) -> list[Hop]:
        """The row that has the cursor, which never rests on a heading."""
        rows = self.rows(value)
        while isinstance(row := rows[self.cursor.within(len(rows))], str):
            self.cursor.at += 1
        return row

    def hop(self, value: Any) -> Hop:
        cells = self.cells(value)
        return cells[min(self.column, len(cells) - 1)]

    def move(self, how: str, value: Any) -> None:
        rows = self.rows(value)
        self.cursor.move(how, len(rows))
        if how == "up" and isinstance(rows[self.cursor.at], str):
            self.cursor.move(how, len(rows))

    def go_to(self, hop: Hop, value: Any) -> None:
        for n, row in enumerate(self.rows(value)):
            if not isinstance(row, str) and hop in row:
                self.cursor.at, self.column = n, row.index(hop)

    def draw(
        self, value: Any, campaign: Campaign, width: int, height: int, active: bool, typing: TextBox | None
    ) -> list[Row]:
        rows, current = self.rows(value), self.hop(value) if active else None
        drawn: list[Row] = []
        for n in self.cursor.window(len(rows), height):
            row = rows[n]
            if isinstance(row, str):
                columns = _COLUMNS if width >= 50 and row in self._item_lists else ""
                drawn.append(spread(plain(f" {row}", "active"), plain(columns, "dim"), width))
                continue
            widths = [width] if len(row) == 1 else [width // 2, width - width // 2]
            cells = (
                fit(self._cell(hop, value, campaign, room, hop == current, typing if hop == current else None), room)
                for hop, room in zip(row, widths, strict=True)
            )
            drawn.append(sum(cells, ()))
        return drawn

    def _cell(self, hop: Hop, value: Any, campaign: Campaign, width: int, current: bool, typing: TextBox | None) -> Row:
        field, line = hop
        look = "cursor" if current else ""
        if line is None:
            label = f"  {field.label:<{self._label_width}} "
            if typing:
                return (label, "key"), *typing.line(width - len(label))
            text = " ".join(field.form.write(field.get(value, campaign))[: width * 2].split("\n"))
            return (label, "dim"), (text or "-", look or ("" if text else "dim"))
        if typing:
            return ("  ", ""), *typing.line(width - 2)
        if line == NEW:
            return ("  ", ""), ("+ add", look or "dim")
        element = field.get(value, campaign)[line]
        if isinstance(element, Item):
            return _item_row(element, isinstance(field.form, InventoryLine), look, width)
        text = field.form.write(element)
        return ("  ", ""), (text.replace(",", ", ") if isinstance(field.form, Line) else text, look)


def _item_row(item: Item, carried: bool, look: str, width: int) -> Row:
    fighting = f"{item.points} type {item.type}" if item.type else ""
    figures = f"{plain_number(item.value):>6} {plain_number(item.weight):>5} lb {fighting:>10} " if width >= 50 else ""
    name = clip(wording.item_at_length(item) if carried else item.name, max(1, width - len(figures) - 3)).rstrip()
    return spread((("  ", ""), (name, look)), plain(figures, "dim"), width)


def titles(hops: Sequence[Hop], record: Any) -> list[str]:
    """The name of the record, and of each line that has been opened in it."""
    names = [record.name]
    for field, line in hops:
        record = field.get(record, None)[line]
        names.append(title_of(record) or field.label)
    return names
