"""What stands beside or below a label, as people write it: one value, or one line of a list."""

import re

from msgspec.structs import replace

from ....fields.field import Field, LineForm, S
from ....fields.forms import Number, Time, Whole
from ....fields.goods import InventoryLine
from ....rules.model.records import Item
from ....rules.model.refusal import Refusal
from ....rules.model.shelf import fold
from ...parsing import cells, escapes
from ...parsing.amounts import NOTHING, Notation
from ...parsing.document import MagicNames
from ..price_list.columns import type_code
from ..price_list.goods import check_thousands

_SEXES = {"f": "female", "m": "male"}
_TIME_WORD = re.compile(r"(?<=[0-9]) ?(?=([dhms]))(?:day|hour|hr|minute|min|second|sec)s?\b[.,]?", re.IGNORECASE)


def tidied(field: Field, text: str, notation: Notation) -> str:
    """Return a value as people write it in the form that the editors take."""
    if isinstance(field.form, Number) and text:
        if text.lower() in NOTHING:
            return ""
        return f"{notation.weight(text) if field.key == 'weight' else notation.price(text):f}"
    if isinstance(field.form, Whole):
        if field.key == "height":
            if tall := re.fullmatch(r"([0-9]{1,5}) ?(?:['’′]|ft\.?|feet)(?: ?([0-9]{1,2}) ?(?:[\"”″]|in\.?)?)?", text):
                return str(12 * int(tall[1]) + int(tall[2] or 0))
            text = re.sub(r' ?(inches|in\.?|")$', "", text)
        return notation.whole(text.removesuffix("%").strip() if field.key.startswith(("ratio.", "tactics.")) else text)
    if isinstance(field.form, Time):
        return _TIME_WORD.sub(r"\1", text)
    if field.key == "sex":
        return _SEXES.get(text.lower(), text)
    return type_code(text) if field.key == "type" else text


def read_line(text: str, form: LineForm[S], magic: MagicNames) -> S:
    """Read one line of a list, such as the book's `20,Arrow,1,0.1,0,A,`."""
    refusals = []
    leading = re.match(r'(?:"[^"]*"|[^,;\t])*+([,;\t])', text)
    for delimiter in dict.fromkeys([leading[1] if leading else ",", ","]):
        notation = Notation("", "") if delimiter == ";" else Notation()
        try:
            return _read_cells(cells.split(text, delimiter), form, notation, magic)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _read_cells(row: cells.Row, form: LineForm[S], notation: Notation, magic: MagicNames) -> S:
    if row.unclosed:
        raise Refusal(cells.UNCLOSED)
    fields = {field.key: field for field in form.fields}
    given = [tidied(fields[key], cell, notation) for key, cell in zip(form.cells, row.cells, strict=False)]
    if isinstance(form, InventoryLine):
        check_thousands(row, [form.cells.index("value")])
        if len(given) > 1 and not given[1]:
            raise Refusal(f"the name is missing: the line should read {form.pattern}")
    value = form.read_cells(given + row.cells[len(given) :], None)
    if isinstance(form, InventoryLine) and isinstance(value, Item) and fold(value.name) in magic:
        value = replace(value, magic_item=magic[fold(value.name)])
    return escapes.with_cell(value, row.extra)
