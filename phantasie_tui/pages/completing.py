"""What may be typed at a place in a page. Only its line and the headings are looked at, so nothing is parsed."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..fields import names
from ..fields.field import LineForm
from ..fields.forms import Choice, Flag, Form, Named
from ..fields.goods import InventoryLine
from ..fields.phrases import quoted
from ..fields.worded import AbilityLine, ExitLine, Worded
from ..rules.model.campaign import Campaign
from ..rules.model.records import Area, Entry, Individual, MagicItem, Record, Role, Spell
from ..storage import content
from .labels import HEADING_WORDS, Label, kind_called, labelled, labels_for, labels_of, part_word
from .outline import indent_of

Owner = type[Record] | LineForm[Any]  # of labels

_HEADING = re.compile(r"^(#{1,3})[ \t]+(.*?)(?: \(([^()\n]*)\))?[ \t]*$", re.MULTILINE)
_EXIT = re.compile(r"^[-*+] +([a-z -]+): *([^,\n]+)", re.MULTILINE | re.IGNORECASE)
_ITEM = re.compile(r"\s*[-*+] +(.*)")
_COUNT = re.compile(r"\s*(?:[0-9]\S*\s+)?")


class Spot(NamedTuple):
    """Where the cursor is."""

    owner: Owner | None = None  # None above the first heading
    item: str | None = None  # what its list item says before the cursor, if it is in one
    label: Label | None = None  # that the item opens with


class Completion(NamedTuple):
    start: int  # of the text that a word takes the place of, which ends at the cursor
    words: list[str]


def _kind_of(heading: re.Match[str]) -> type[Record]:
    return kind_called(heading[3] or "") or (Entry, Area, Individual)[len(heading[1]) - 1]


def _kind_above(text: str, at: int) -> type[Record] | None:
    while at > 0:
        at = text.rfind("\n#", 0, at)
        if heading := _HEADING.match(text, at + 1):
            return _kind_of(heading)
    return None


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _owner_of(text: str, start: int, indent: int) -> Owner | None:
    """Return whose labels a list item takes: its page's, or those of the line that it is nested under."""
    while indent and start:
        end, start = start - 1, _line_start(text, start - 1)
        line = text[start:end]
        if line.strip() and indent_of(line) < indent:
            owner, item = _owner_of(text, start, indent_of(line)), _ITEM.fullmatch(line)
            found = labelled(owner, item[1]) if owner and item else None
            form = found.label.field.form if found and found.label.field else None
            return form if isinstance(form, LineForm) else owner
    return _kind_above(text, start + 1)


def spot_at(text: str, at: int) -> Spot:
    start = _line_start(text, at)
    if not (item := _ITEM.fullmatch(line := text[start:at])):
        return Spot(_kind_above(text, start + 1))
    owner = _owner_of(text, start, indent_of(line))
    found = labelled(owner, item[1]) if owner and ":" in item[1] else None
    return Spot(owner, item[1], found.label if found else None)


def labels_at(owner: Owner) -> dict[str, Label]:
    """Return the labels to offer. Under a line, they are those that its head cannot give."""
    if not isinstance(owner, LineForm):
        return labels_for(owner)
    return {label.word: label for label in labels_of(owner).values() if label.field and not label.field.is_short}


def completion(campaign: Campaign, text: str, at: int) -> Completion | None:
    """Return the words that fit at the cursor, or None in prose."""
    spot, line = spot_at(text, at), text[_line_start(text, at) : at]
    if text[at : at + 1].isalnum():
        return None
    if heading := re.fullmatch(r"#{2,3} .*\(([a-z ]*)", line):
        return _fitting(at, heading[1], (f"{word})" for word in HEADING_WORDS))
    if heading := re.fullmatch(r"## (.+)", line):
        found = _fitting(at, heading[1], _places_led_to(text[: at - len(line)] + text[at:]))
        return found if found.words else None
    if spot.owner is None or spot.item is None:
        return None
    if spot.label:
        value = spot.item.partition(":")[2]
        return _in_a_value(campaign, text, at, spot.label, value) if value else None
    labels = labels_at(spot.owner)
    found = _fitting(at, spot.item, (word if label.is_flag else f"{word}: " for word, label in labels.items()))
    if isinstance(spot.owner, InventoryLine) and not (found.words and spot.item):
        return _in_a_line(campaign, text, at, spot.owner, spot.item)
    return found if found.words else None


def _fitting(at: int, typed: str, words: Iterable[str]) -> Completion:
    begun = typed.casefold()
    return Completion(at - len(typed), [word for word in dict.fromkeys(words) if word.casefold().startswith(begun)])


def _named(at: int, typed: str, known: Iterable[str]) -> Completion:
    """Return the names that begin so, or else those with a word that does."""
    every = sorted(filter(None, known), key=str.casefold)
    start, words = _fitting(at, typed, every)
    return Completion(start, list(map(quoted, words or names.by_prefix(typed, dict.fromkeys(every)))))


def _in_a_value(campaign: Campaign, text: str, at: int, label: Label, value: str) -> Completion:
    last = value.rpartition(",")[2].lstrip()
    if label.group:
        return _fitting(at, last, (f"{part_word(field)} " for field in label.group))
    if label.field is None:
        return _named(at, last, [*_names(campaign, text, Named((Role,))), *content.roles().names()])
    if isinstance(form := label.field.form, Worded):
        return _in_a_line(campaign, text, at, form, value)
    return _named(at, _uncounted(last), _names(campaign, text, form))


def _uncounted(part: str) -> str:
    return _COUNT.sub("", part, count=1)


def _in_a_line(campaign: Campaign, text: str, at: int, form: Worded[Any], value: str) -> Completion:
    """Its name comes first, and then parts. Items may be several."""
    last = value.rpartition(",")[2].lstrip()
    titles = _named(at, _uncounted(last), _names(campaign, text, form))
    if "," not in value:
        return titles
    words: list[str] = []
    for field in form.parts:
        label = field.label.lower()
        if last.lower().startswith(f"{label} "):
            known = _names(campaign, text, Named(()) if field.key == "key" else field.form)
            return _named(at, last[len(label) :].lstrip(), known)
        alone = field.form.options if isinstance(field.form, Choice) else ()
        words += [word for word in alone if form.phrase(word, campaign) and word] or [
            label if isinstance(field.form, Flag) else f"{label} "
        ]
    parts = _fitting(at, last, words)
    if not isinstance(form, InventoryLine):
        return parts
    if parts.start != titles.start:  # a count has been typed
        return titles
    is_a_name = not last[:1].islower()
    return Completion(parts.start, titles.words + parts.words if is_a_name else parts.words + titles.words)


def _names(campaign: Campaign, text: str, form: Form[Any]) -> list[str]:
    """Return what a form takes, from the campaign and from the other pages of the text."""
    if isinstance(form, Flag):
        return ["yes", "no"]
    if isinstance(form, ExitLine | AbilityLine | InventoryLine):
        form = Named((Area,) if isinstance(form, ExitLine) else (Spell,) if isinstance(form, AbilityLine) else ())
    if isinstance(form, Worded):
        titles = (field.form for field in form.fields if field.key in (*form.in_title, "table"))
        return [name for title in titles for name in _names(campaign, text, title)]
    kinds = form.kinds or (MagicItem,) if isinstance(form, Named) else ()
    written = [heading[2] for heading in _HEADING.finditer(text) if _kind_of(heading) in kinds]
    return [*written, *form.choices(campaign)]


def _places_led_to(text: str) -> list[str]:
    """Return the places that the text's exits name, and that have no heading in it yet."""
    headed = {heading[2].casefold() for heading in _HEADING.finditer(text)}
    exits = ((labelled(Area, f"{found[1]}:"), found[2].strip()) for found in _EXIT.finditer(text))
    exit = labels_of(Area)["exit"]
    return [to for found, to in exits if found and found.label is exit and to.casefold() not in headed]
