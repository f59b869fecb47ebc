"""`make docs`: the pages on keys, commands, fields and rules, from the program's own tables and texts."""

from pathlib import Path

from msgspec import structs

from phantasie_tui.commands.catalogue import COMMANDS, PURPOSES
from phantasie_tui.fields import forms
from phantasie_tui.fields.field import LineForm, RealStatistic
from phantasie_tui.fields.grids import CellForm
from phantasie_tui.fields.parts import ABILITY, EXIT, ITEM, MODIFIER, STATION, TRAP, WANDERER, WEATHER
from phantasie_tui.fields.random_tables import ROW
from phantasie_tui.fields.records import FIELDS
from phantasie_tui.storage import content
from phantasie_tui.storage.files.layout import FOLDERS
from phantasie_tui.text.rulebook.pages import as_markdown
from phantasie_tui.ui.keys.actions import ACTIONS, SCOPES
from phantasie_tui.ui.keys.config import Config
from phantasie_tui.ui.widgets.long_text import EDITING_KEYS

DOCS = Path(__file__).resolve().parents[2] / "docs"
REFERENCE = DOCS / "reference"
MARK = "<!-- make docs writes everything below this line. -->\n"


def _table(heads, rows):
    cells = [heads, ["---"] * len(heads), *([cell.replace("|", "\\|") for cell in row] for row in rows)]
    return "".join(f"| {' | '.join(row)} |\n" for row in cells)


def keys():
    keymap, text = Config().keymap, ""
    for scope, title in SCOPES.items():
        actions = (action for action in ACTIONS.values() if action.scope == scope)
        rows = [
            (" ".join(f"`{key}`" for key in keymap.every(a.id).split()) or "palette", a.help, f"`{a.id}`")
            for a in actions
        ]
        text += f"\n## {title}\n\n" + _table(["Key", "What it does", "Id"], rows)
    return text + "\n## While typing\n\n" + _table(["Key", "What it does"], EDITING_KEYS.items())


def commands():
    text = ""
    for purpose in PURPOSES:
        rows = [(f"`{command.usage}`", command.help) for command in COMMANDS.values() if command.purpose == purpose]
        text += f"\n## {purpose}\n\n" + _table(["Command", "What it does"], rows)
    return text


_LINES = ITEM, ABILITY, TRAP, EXIT, WANDERER, WEATHER, MODIFIER, STATION, ROW
_HOLDS = {
    forms.Whole: "integer",
    forms.Number: "number",
    forms.Amount: "integer or dice",
    forms.Flag: "boolean",
    forms.Time: "time",
    forms.Percentages: "table",
    CellForm: "cell",
}


def _holds(field):
    if isinstance(field.form, LineForm):
        kind = field.form.kind
        if field.many:
            return f"[{kind.__name__}](#{kind.__name__.lower()}) list"
        return "table of " + " ".join(f"`{key}`" for key in kind.__struct_fields__)
    if isinstance(field.form, forms.Choice):
        return " ".join(f"`{option}`" for option in field.form.options if option)
    return _HOLDS.get(type(field.form), "text") + " list" * field.many


def _field_row(kind, field):
    section, _, key = field.key.partition(".")
    default = next(each.default for each in structs.fields(kind) if each.name == section)
    default = getattr(default, key) if key else default
    labels = [field.label.lower(), *field.also]
    others = ", ".join(label for label in labels if label.replace("-", " ") != (key or section).replace("_", " "))
    usual = f", default {default}" if default and isinstance(default, int | str) else ""
    return f"`{field.key}`" + f" ({others})" * bool(others), _holds(field) + usual, field.help


def fields():
    folders = {kind: ", ".join(f"{folder}/" for folder, held in FOLDERS.items() if held is kind) for kind in FIELDS}
    sections = [(folders[kind], kind, its) for kind, its in FIELDS.items()]
    sections += [(line.kind.__name__, line.kind, line.fields) for line in _LINES]
    text = ""
    for title, kind, its in sections:
        rows = [_field_row(kind, field) for field in its if not isinstance(field, RealStatistic)]
        text += f"\n## {title}\n\n" + _table(["Key", "Holds", "Meaning"], rows)
    return text


def rules():
    """With the numbers of a new campaign."""
    return as_markdown(content.book_rules())


def pages():
    """Each page's file, and what it should hold."""
    for name, generate in ("keys.md", keys), ("commands.md", commands), ("fields.md", fields), ("rules.md", rules):
        yield REFERENCE / name, (REFERENCE / name).read_text(encoding="utf-8").partition(MARK)[0] + MARK + generate()


if __name__ == "__main__":
    for file, text in pages():
        file.write_text(text, encoding="utf-8")
