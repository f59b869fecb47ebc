"""`make docs`: the pages on keys, commands and rules, from the tables and texts that the program itself uses."""

from pathlib import Path

from phantasie_tui.commands.catalogue import COMMANDS, PURPOSES
from phantasie_tui.storage import content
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


def rules():
    """With the numbers of a new campaign."""
    return as_markdown(content.book_rules())


def pages():
    """Each page's file, and what it should hold."""
    for name, generate in ("keys.md", keys), ("commands.md", commands), ("rules.md", rules):
        yield REFERENCE / name, (REFERENCE / name).read_text(encoding="utf-8").partition(MARK)[0] + MARK + generate()


if __name__ == "__main__":
    for file, text in pages():
        file.write_text(text, encoding="utf-8")
