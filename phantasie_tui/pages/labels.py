"""The words that a page is marked with: the kind in a heading, and the label that opens a list item.

The labels come from `fields/`. A field answers to its friendly labels, its label in the editors, and its key.
"""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ..fields.field import Field, LineForm, RealStatistic
from ..fields.forms import Flag, Text
from ..fields.goods import InventoryLine
from ..fields.records import FIELDS
from ..fields.wanderers import WandererLine
from ..rules.model.campaign import KINDS
from ..rules.model.exits import OPPOSITE, SHORT, spelled_out
from ..rules.model.records import Area, Category, Entry, Individual, MagicItem, Record, Spell
from ..rules.model.refusal import nearest
from ..rules.model.values import Value
from .design import STATE_OF_PLAY

KIND_WORD: dict[type[Record], str] = {kind: word for word, kind in KINDS.items()}
KIND_WORD |= {Area: "place", Individual: "person", MagicItem: "magic item"}
THREAD = "thread"  # an entry that begins open
HEADING_WORDS = (*KIND_WORD.values(), THREAD)
_KIND_CALLED: dict[str, type[Record]] = KINDS | {word: kind for kind, word in KIND_WORD.items()} | {THREAD: Entry}

# Sections of numbers that share one list item, as in `levels: thrown 1, magic 2`.
GROUPS = {"ratio": "ratios", "maximum": "maxima", "levels": "levels", "starting_levels": "starting levels"}
CONTAINER = "container"
ROLE = "role"  # an order to the forge, which no field keeps
_LABELLED = re.compile(r"([*_]*)([^:*_][^:*]{0,79}?)(?:\1\s*:|:\1|\1\.?\s*$)\s*(.*)", re.DOTALL)
_NAMED_EXIT = re.compile(r"exit\s+(\S.*:.*)", re.DOTALL | re.IGNORECASE)


class Label(NamedTuple):
    word: str  # as a page prints it
    help: str
    field: Field | None = None  # None for a group of numbers, and for the role
    group: tuple[Field, ...] = ()

    @property
    def is_flag(self) -> bool:
        return self.field is not None and isinstance(self.field.form, Flag)

    @property
    def is_text(self) -> bool:
        """Whether its value is kept as it is typed, marks and all."""
        return self.field is not None and isinstance(self.field.form, Text)


class Labelled(NamedTuple):
    label: Label
    word: str  # as it was typed, in lower case
    value: str


def kind_called(word: str) -> type[Record] | None:
    return _KIND_CALLED.get(" ".join(word.lower().split()))


def kind_nearly_in(heading: str) -> str | None:
    """Return the kind that `Brine (spel)` was likely meant to have."""
    found = re.search(r"\(([^()]+)\)$", heading)
    return nearest(found[1], _KIND_CALLED, cutoff=0.75) if found and not kind_called(found[1]) else None


def prose_keys(kind: type[Record]) -> tuple[str, str]:
    """Return the keys of what a page's quotation gives and of what its other prose gives. Either may be blank."""
    if kind in (Spell, MagicItem):
        return "description", "referee_description"
    if kind in (Entry, Category):
        return "", "text" if kind is Entry else ""
    return "description", "notes" if "notes" in kind.__struct_fields__ else ""


@lru_cache(maxsize=1024)
def _plain(label: str) -> str:
    return re.sub(r"[\s._-]+", " ", label.lower().replace("’", "'")).strip()


def _singular(word: str) -> str:
    return re.sub("ies$", "y", word).removesuffix("s")


def shown_fields(kind: type[Value], fields: tuple[Field, ...]) -> list[Field]:
    hidden = ("name", *(["text"] if kind is Entry else []), *STATE_OF_PLAY.get(kind, ()))
    return [field for field in fields if field.key not in hidden and not isinstance(field, RealStatistic)]


def _printed(field: Field, words: dict[str, Field]) -> str:
    """Return the friendliest word that means the field. A line with a list item to itself is in the singular."""
    label, key = _plain(field.label), _plain(field.key)
    if isinstance(field.form, WandererLine):
        return label
    choices = [*field.also[:1], *([key] if f" {key} " in f" {label} " else []), label, key]
    if field.many and isinstance(field.form, LineForm) and not isinstance(field.form, InventoryLine):
        choices.insert(0, _singular(key))
    return next(word for word in choices if words.get(word) is field)


@cache
def _labels(owner: Any) -> dict[str, Label]:
    kind, fields = (owner.kind, owner.fields) if isinstance(owner, LineForm) else (owner, FIELDS[owner])
    shown = shown_fields(kind, fields)
    words: dict[str, Field] = {}
    for field in shown:
        words |= {_plain(word): field for word in field.also}
    for word, field in [*((f.label, f) for f in shown), *((f.key, f) for f in shown)]:
        words.setdefault(_plain(word), field)
    for word, field in list(words.items()):
        if field.many:
            words.setdefault(_singular(word), field)
        if isinstance(field.form, InventoryLine):
            words |= dict.fromkeys(("item", "items", CONTAINER), field)
    labels = {word: Label(_printed(field, words), field.help, field) for word, field in words.items()}
    for key, word in GROUPS.items():
        if group := tuple(field for field in shown if field.key.startswith(f"{key}.")):
            labels[word] = Label(word, f"Such as {part_word(group[0])} 3. {group[0].help}", group=group)
    if kind is Individual:
        labels[ROLE] = Label(ROLE, "How the forge spends the points of his level, such as Warrior or Mage.")
    return labels


def labels_of(owner: type[Record] | LineForm[Any]) -> dict[str, Label]:
    """Return the labels of a kind of record, or those that may be nested under a line, by every word for them."""
    hashable: Any = owner  # mypy does not know that a class is
    return _labels(hashable)


def part_word(field: Field) -> str:
    """Return what a field is called within its group."""
    return field.label.lower().removeprefix("starting ")


def word_for(owner: type[Record] | LineForm[Any], field: Field) -> str:
    hashable: Any = owner
    return _words_by_key(hashable)[field.key]


@cache
def _words_by_key(owner: Any) -> dict[str, str]:
    return {label.field.key: label.word for label in _labels(owner).values() if label.field}


def labels_for(kind: type[Record]) -> dict[str, Label]:
    """Return what to offer at the start of a list item: each label once, and for a place the directions."""
    labels = labels_of(kind)
    unlisted = (*prose_keys(kind), "grid", "rows")
    offered = {label.word: label for label in labels.values() if not (label.field and label.field.key in unlisted)} | (
        {CONTAINER: labels[CONTAINER]} if CONTAINER in labels else {}
    )
    return dict.fromkeys(OPPOSITE, labels["exit"]) | offered if kind is Area else offered


@lru_cache(maxsize=1024)
def opening_of(text: str) -> tuple[str, str, bool] | None:
    """Return the words that open a list item, what follows them, and whether a colon came between."""
    found = _LABELLED.fullmatch(text.strip())
    return (found[2].strip(), found[3].strip(), ":" in text) if found else None


def is_direction(word: str) -> bool:
    """`E:` is no direction, since lettered lists are written so."""
    return spelled_out(word.replace(" ", "")) in OPPOSITE and (len(word) > 1 or word in SHORT.values())


def labelled(owner: type[Record] | LineForm[Any], text: str) -> Labelled | None:
    """Return what a list item says, if it is mechanics. An exit's value begins with its direction."""
    labels = labels_of(owner)
    if owner is Area and (named := _NAMED_EXIT.fullmatch(text.strip())):
        return Labelled(labels["exit"], "exit", named[1])
    if not (opening := opening_of(text)):
        return None
    word, value, has_colon = opening
    if owner is Area and has_colon and is_direction(word):
        direction = word if word in SHORT.values() else spelled_out(word.replace(" ", ""))
        return Labelled(labels["exit"], direction, f"{direction}: {value}")
    label = labels.get(_plain(word))
    if label and (has_colon or label.is_flag):
        return Labelled(label, _plain(word), value if has_colon else "yes")
    return None
