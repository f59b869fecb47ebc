"""Reading the cells of a grid from a command."""

from ...rules.pictures import Cell, cell_named
from .call import Call


def read_cell(call: Call) -> Cell:
    token = call.line.take("the cell")
    if (cell := cell_named(token.text)) is None:
        raise call.line.wrong(f'"{token.text[:40]}" is no cell, such as c7')
    return cell


def cell_follows(call: Call) -> bool:
    token = call.line.peek()
    return bool(token and not token.quoted and cell_named(token.text))


def cell_or_name(call: Call) -> Cell | str:
    """Read a cell, or someone's name. A name that looks like a cell goes in quotes."""
    return read_cell(call) if cell_follows(call) else call.one()
