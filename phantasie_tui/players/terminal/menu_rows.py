"""A player's menu as rows."""

from rich.cells import cell_len

from ...drawing.rows import Row, box, clip_name, fit, hints, plain, wrap
from ...rules.model.grid_picture import cell_name
from ...visibility.view_types import View
from ..flow.menu import aim_in_words
from ..flow.questions import Aim, Amount, Listing, Stage
from .parts import more_rows


def height_wanted(stage: Listing | Amount) -> int:
    """Return the rows for all its entries, whatever the filter, so that the box stands still under typing."""
    return 2 + (1 if isinstance(stage, Amount) else sum(not entry.only_if_filtered for entry in stage.entries.values()))


def menu_box(stage: Listing | Amount, width: int, height: int) -> list[Row]:
    if isinstance(stage, Amount):
        return box([plain(f" From 1 to {stage.most:,}. Enter alone is {stage.usual:,}.")], width, height, stage.title)
    framed = width >= 4 and height >= 3
    shown, room, inner = stage.shown, height - 2 * framed, width - 2 * framed
    stage.top = max(0, min(stage.top, stage.at, len(shown) - room), stage.at - room + 1)
    column = min(max((cell_len(entry.label) for entry in shown), default=0), max(8, inner * 3 // 5))
    rows = []
    for n, entry in enumerate(shown[stage.top : stage.top + room], stage.top):
        gone = entry.key in stage.gone
        mark = "" if stage.most == 1 else "[x] " if entry.key in stage.marked else "[ ] "
        head = f"{'▸' if n == stage.at else ' '}{mark}{clip_name(entry.label, column)}  "
        note = "no longer on offer" if gone else entry.note
        if n == stage.at:
            rows.append(plain(fit(plain(head + note), inner)[0][0] if inner > 0 else "", "cursor"))
        else:
            rows.append(((head, "dim" if gone else ""), (note, "dim")))
    more = more_rows(stage.top, len(shown) - stage.top - room)
    tag = f"{len(stage.marked)} of {stage.most}" if stage.most > 1 else ""
    return box(rows or [plain(" Nothing fits that.", "dim")], width, height, stage.title, tag, more)


def marks(stage: Stage | None, width: int) -> list[Row]:
    """Return the rows that name what is marked, which the filter or scrolling may have put out of sight."""
    if not (isinstance(stage, Listing) and stage.marked):
        return []
    return wrap(f" Marked: {', '.join(stage.entries[key].label for key in stage.marked)}", max(1, width), "strong")[:3]


def aim_row(aim: Aim, view: View) -> Row:
    """Return the move as it would be, and what is under the cursor."""
    return (" ", ""), (f" {aim.title} {cell_name(aim.cell)} ", "banner"), (" " + aim_in_words(aim, view), "")


def prompt(stage: Stage) -> str:
    if isinstance(stage, Listing):
        return "Type to filter"
    return "Arrows, or type a cell such as c7" if isinstance(stage, Aim) else "Type a number"


def keys_of(stage: Stage, width: int) -> Row:
    pairs = [("Enter", "choose"), ("Esc", "back")]
    if isinstance(stage, Listing):
        pairs += [("Tab" if stage.typed else "Space", "mark several")] * (stage.most > 1) + [("↑↓", "move")]
    elif isinstance(stage, Aim):
        pairs += [("Tab", "next figure"), ("←↑↓→", "move")]
    return plain(" ") + hints(pairs, width - 1)
