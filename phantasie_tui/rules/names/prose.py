"""A new name in prose. Written links take it. Plain mentions are the user's text, so the record keeps the old name."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from ..model.chronicle import Fact
from ..model.records import Handed, Record
from ..model.shelf import fold
from ..model.table import Table
from ..model.values import Value
from ..model.written_links import WRITTEN_LINK
from ..step import Step
from .references import holders
from .spellings import LINKED, spellings

V = TypeVar("V", bound=Value)
_PROSE = (
    "description",
    "short_description",
    "referee_description",
    "notes",
    "text",
    "parting",
    "trade",
    "quirk",
    "want",
)


def follow_new_name(step: Step, record: Record, name: str) -> Record:
    """Get the prose ready for a record's new name. Returns the record, which still has its old one."""
    if not isinstance(record, LINKED):
        return record
    known, its = spellings(step.campaign), (type(record), record.name)
    is_used = False

    def relink(link: re.Match[str]) -> str:
        if known.written(link) != its or re.search(r"[][|]", name):  # such a name cannot stand in a link
            return link[0]
        part = "" if fold(link["target"].strip()) == fold(record.name) else "".join(link["target"].partition("#")[1:])
        return f"[[{name}{part}{link.string[link.end('target') : link.end()]}"

    def rewrite(text: str) -> str:
        nonlocal is_used
        new = WRITTEN_LINK.sub(relink, text)
        rest = WRITTEN_LINK.sub(lambda link: link[0] if re.search(r"[][|]", name) else "[]", text)
        is_used = is_used or any(named == its for _, _, named in known.names_in(rest, 0, len(rest), is_hurried=True))
        return new

    clues = [max(re.findall(r"\w+", fold(spelling)) or [""], key=len) for spelling in known.of(record)]
    for holder in list(holders(step.campaign)):
        whole = fold.__wrapped__(msgspec.json.encode(holder).decode())
        if any(clue in whole for clue in clues) and (changed := _with_prose(holder, rewrite)) is not holder:
            if isinstance(changed, Table):
                step.campaign = step.campaign.with_table(changed)
            else:
                step.put(changed)
    step.campaign = step.campaign.with_chronicle(_with_prose(step.campaign.chronicle, rewrite))
    record = step.campaign.shelf(type(record))[record.name]
    names = dict.fromkeys([*record.formerly, *[record.name] * is_used])
    record = msgspec.structs.replace(record, formerly=tuple(each for each in names if fold(each) != fold(name)))
    step.put(record)
    return record


def _with_prose(value: V, rewrite: Callable[[str], str]) -> V:
    """Return a value with all its prose rewritten. A handout stays as the players were given it."""

    def visit(field: str, part: Any) -> Any:
        if isinstance(part, Value) and not isinstance(part, Handed):
            return _with_prose(part, rewrite)
        if isinstance(part, tuple):
            return tuple(visit(field, each) for each in part)
        is_note = isinstance(value, Fact) and (value.kind, field) == ("note", "what")
        return rewrite(part) if isinstance(part, str) and (field in _PROSE or is_note) else part

    olds = ((field, getattr(value, field)) for field in value.__struct_fields__)
    changes = {field: new for field, old in olds if old and (new := visit(field, old)) != old}
    return msgspec.structs.replace(value, **changes) if changes else value
