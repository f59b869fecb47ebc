"""The sheet of an editor: a record's fields, or those of one line in it, laid out from their descriptions."""

from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Region

from ...drawing.rows import Row, clip, fit, plain, spread
from ...drawing.secret_rows import with_secrets
from ...fields.field import Field, LineForm
from ...fields.forms import Text
from ...fields.goods import InventoryLine
from ...fields.paths import NEW, Hop, words_of
from ...rules.model.campaign import Campaign
from ...rules.model.quantities import plain_number
from ...rules.model.records import Item, Record
from ...rules.model.values import Value, title_of
from ...text import wording
from ..keys.actions import CursorMove
from ..widgets.cursor import Cursor

SheetRow = str | list[Hop]  # a heading, or the one or two cells of a row
_PAIRED_LABEL = 15  # the widest label on the right of a row of two
_COLUMNS = f"{'value':>6} {'weight':>8} {'points':>10} "
# The row that stands for the fields that play keeps for itself. It is no field of any record.
FOLD = Field("", "Bookkeeping", "What play keeps track of by itself. Enter shows or hides it.", Text())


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
        self._every_field = fields
        self.cursor = Cursor()
        self.column = 0
        self._shows_grid = self._unfolded = False
        self._choose_fields()

    def show_grid_fields(self, wanted: bool) -> None:
        if wanted != self._shows_grid:
            self._shows_grid = wanted
            self._choose_fields()

    def fold_or_unfold(self) -> None:
        self._unfolded = not self._unfolded
        self._choose_fields()

    def _choose_fields(self) -> None:
        of_use = [field for field in self._every_field if self._shows_grid or not field.on_grid]
        fields = tuple(field for field in of_use if not field.bookkeeping)
        self._folded = [field for field in of_use if field.bookkeeping]
        if self._folded:
            fields += (FOLD, *(self._folded if self._unfolded else ()))
        self.fields = fields
        self._item_lists = [f.label for f in fields if isinstance(f.form, LineForm) and f.form.kind is Item]
        self._paired_width = min(_PAIRED_LABEL, max(len(field.label) for field in fields))
        self._label_width = max(self._paired_width, *(len(field.label) for field in fields if not field.many))

    def rows(self, value: Value) -> list[SheetRow]:
        return _layout(self.fields, tuple(len(field.get(value, None)) if field.many else 0 for field in self.fields))

    def cells(self, value: Value) -> list[Hop]:
        """The row that has the cursor, which never rests on a heading."""
        rows = self.rows(value)
        while isinstance(row := rows[self.cursor.within(len(rows))], str):
            self.cursor.at += 1
        return row

    def hop(self, value: Value) -> Hop:
        cells = self.cells(value)
        return cells[min(self.column, len(cells) - 1)]

    def move(self, how: CursorMove, value: Value) -> None:
        rows = self.rows(value)
        self.cursor.move(how, len(rows))
        if how == "up" and isinstance(rows[self.cursor.at], str):
            self.cursor.move(how, len(rows))

    def go_to(self, hop: Hop, value: Value) -> None:
        for n, row in enumerate(self.rows(value)):
            if not isinstance(row, str) and hop in row:
                self.cursor.at, self.column = n, row.index(hop)

    def _label(self, hop: Hop, row: list[Hop]) -> str:
        if hop.line is not None:
            return "  "
        return f"  {hop.field.label:<{self._paired_width if hop != row[0] else self._label_width}} "

    def _widths(self, row: list[Hop], width: int) -> list[int]:
        """Return the width of each cell. Two values share equally what their labels leave."""
        left = min(width, (width + self._label_width - self._paired_width) // 2)
        return [width] if len(row) == 1 else [left, width - left]

    def place_of_value(self, value: Value, width: int, height: int) -> Region:
        """Return where the value that has the cursor is drawn."""
        row, hop = self.cells(value), self.hop(value)
        y = self.cursor.at - self.cursor.window(len(self.rows(value)), height).start
        widths, column = self._widths(row, width), row.index(hop)
        label = len(self._label(hop, row))
        return Region(sum(widths[:column]) + label, y, max(1, widths[column] - label), 1)

    def _fold_row(self, current: bool) -> Row:
        inside = "" if self._unfolded else "  " + ", ".join(field.label for field in self._folded)
        return (
            (f" {'-' if self._unfolded else '+'} ", "dim"),
            (FOLD.label, "cursor" if current else ""),
            (inside, "dim"),
        )

    def draw(self, value: Value, campaign: Campaign, width: int, height: int, active: bool, typing: bool) -> list[Row]:
        rows, current = self.rows(value), self.hop(value) if active else None
        drawn: list[Row] = []
        for n in self.cursor.window(len(rows), height):
            row = rows[n]
            if isinstance(row, str):
                columns = _COLUMNS if width >= 50 and row in self._item_lists else ""
                drawn.append(spread(plain(f" {row}", "active"), plain(columns, "dim"), width))
                continue
            if row[0].field is FOLD:
                drawn.append(self._fold_row(current == row[0]))
                continue
            cells = (
                plain(self._label(hop, row).ljust(room), "key")
                if typing and hop == current
                else fit(_cell(hop, self._label(hop, row), value, campaign, room, hop == current), room)
                for hop, room in zip(row, self._widths(row, width), strict=True)
            )
            drawn.append(sum(cells, ()))
        return drawn


def _cell(hop: Hop, label: str, value: Value, campaign: Campaign, width: int, current: bool) -> Row:
    field, line = hop
    look = "cursor" if current else ""
    if line is None:
        text = " ".join(field.form.brief(field.get(value, campaign))[: width * 2].split("\n"))
        return (label, "dim"), *with_secrets([plain(text or "-", look or ("" if text else "dim"))])[0]
    if line == NEW:
        return (label, ""), ("+ add", look or "dim")
    element = field.get(value, campaign)[line]
    if isinstance(element, Item):
        return _item_row(element, isinstance(field.form, InventoryLine), look, width)
    return (label, ""), (words_of(hop, value, campaign), look)


def _item_row(item: Item, carried: bool, look: str, width: int) -> Row:
    fighting = f"{item.points} type {item.type}" if item.type else ""
    figures = f"{plain_number(item.value):>6} {plain_number(item.weight):>5} lb {fighting:>10} " if width >= 50 else ""
    name = clip(wording.item_at_length(item) if carried else item.name, max(1, width - len(figures) - 3)).rstrip()
    return spread((("  ", ""), (name, look)), plain(figures, "dim"), width)


def titles(hops: Sequence[Hop], record: Record) -> list[str]:
    """The name of the record, and of each line that has been opened in it."""
    names = [record.name]
    value: Value = record
    for field, line in hops:
        value = field.get(value, None)[line]
        names.append(title_of(value) or field.label)
    return names
