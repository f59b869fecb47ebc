"""A line in the words of a page: its name, and then parts in any order, as in `Falling Bell, 3d6, difficulty 20`.

The parts follow from the line's fields. A flag is its label, a choice is its word, and a time or dice may stand bare.
Anything else is `label value`, and `no label` is a blank. What is left out is as usual.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from ..rules.model.campaign import Campaign
from ..rules.model.exits import OPPOSITE, spelled_out
from ..rules.model.records import Ability, Area, Exit
from ..rules.model.refusal import Refusal, cited, nearest, some_of
from ..rules.model.shelf import BrokenFile
from . import names, phrases
from .field import Field, LineForm, S, split_cells
from .forms import Amount, Choice, Flag, Form, Name, Named, Text, Time, Whole
from .grids import CellForm

_SHAPES: dict[type[Form[Any]], str] = {  # of the values that can be told without a label
    Time: r"(?:[0-9.]++ ?[dhms] ?)++",
    Amount: rf"[-+−]?{phrases.COUNT}",
    Whole: r"[0-9]++",
    CellForm: r"[a-z]{1,2}[0-9]{1,3}",
}


def _is_a_word(option: str) -> bool:
    """Return whether a choice can stand alone, as `locked` can, and the type `4A` cannot."""
    return option.isalpha() and option.islower()


@dataclass(eq=False)
class Worded(LineForm[S]):
    example: str = ""
    bare: tuple[str, ...] = ()  # the keys that are said without their labels
    in_title: tuple[str, ...] = ("name",)  # the keys that the first part gives

    @cached_property
    def parts(self) -> list[Field]:
        """The fields that may follow the name, in the order in which they are said."""
        short = [f for f in self.fields if f.is_short and not f.bookkeeping and f.key not in self.in_title]
        return sorted(short, key=self._place)

    def _place(self, field: Field) -> int:
        if field.key in self.bare:
            return 2 if isinstance(field.form, Time) else 0
        return 0 if isinstance(field.form, Choice) and all(map(_is_a_word, filter(None, field.form.options))) else 1

    @cached_property
    def _labels(self) -> dict[str, Field]:
        spellings = ((f, (f.label.lower(), f.key.replace("_", " "), *f.also)) for f in reversed(self.parts))
        return {label: field for field, labels in spellings for label in labels}

    @cached_property
    def _labelled(self) -> re.Pattern[str]:
        labels = "|".join(re.escape(label).replace(r"\ ", r"[-\s]+") for label in sorted(self._labels, key=len)[::-1])
        return re.compile(rf"(not?\s+)?({labels})(?:\s*:\s*|\s+|$)(.*)", re.IGNORECASE | re.DOTALL | re.ASCII)

    @cached_property
    def _words(self) -> dict[str, Field]:
        choices = ((field, field.form.options) for field in reversed(self.parts) if isinstance(field.form, Choice))
        return {word: field for field, options in choices for word in options if _is_a_word(word)}

    @cached_property
    def _shapes(self) -> list[tuple[Field, re.Pattern[str]]]:
        may_be_bare = (f for f in self.parts if f.key in self.bare or isinstance(f.form, Time | Amount))
        return [(field, re.compile(_SHAPES[type(field.form)], re.IGNORECASE)) for field in may_be_bare]

    def phrase(self, part: str, campaign: Campaign | None) -> tuple[Field, str] | None:
        """Return the field that a part tells of, and the text of its value."""
        found = self._labelled.fullmatch(part)
        if found:
            field, text = self._labels[re.sub(r"[-\s]+", " ", found[2].lower())], found[3]
            if not text and (found[1] or isinstance(field.form, Flag)):
                return field, "" if found[1] else "yes"
            if text and not found[1] and self._may_be_a_value(field, text):
                return field, text
        if chosen := self._words.get(part.lower()):
            return chosen, part
        return next(((field, part) for field, shape in self._shapes if shape.fullmatch(part)), None)

    @staticmethod
    def _may_be_a_value(field: Field, text: str) -> bool:
        """Return whether the words after a label are meant as its value, as those of `Hidden Blade` are not."""
        if isinstance(field.form, Text | Named) or re.match(r"[-+−.]?[0-9]", text):
            return True
        try:
            field.form.hear(text, None, [])
        except Refusal:
            return False
        return True

    def _is_surely_a_phrase(self, part: str, campaign: Campaign | None) -> bool:
        """`Key Room` and `Spell Trap` may well be names."""
        phrase = self.phrase(part, campaign)
        return phrase is not None and not (phrase[1] and isinstance(phrase[0].form, Text | Named))

    # Hearing

    def hear_title(self, text: str, campaign: Campaign | None) -> S:
        """Return the line that its first part alone gives."""
        field = self._field(self.in_title[0])
        return self.kind(**{field.key: field.form.hear(text, campaign, [], field.label)})

    def hear(self, text: str, campaign: Campaign | None, said: list[str], label: str = "") -> S:
        title, parts = self._title_and_parts(text, campaign)
        return self._with_parts(self.hear_title(title, campaign), parts, campaign, said)

    def keys_given(self, text: str, campaign: Campaign | None) -> set[str]:
        """Return the keys that a line's parts speak of, be it only to say what is usual, as `not secret` does."""
        parts = self._title_and_parts(text, campaign)[1]
        return {phrase[0].key for part in parts if (phrase := self.phrase(part, campaign))}

    def _title_and_parts(self, text: str, campaign: Campaign | None) -> tuple[str, list[str]]:
        parts = phrases.parts_of(text)
        if not parts:
            raise Refusal(f"The name is missing: write it like {self.example}")
        at = 0
        if self._is_surely_a_phrase(parts[0], campaign):
            at = next((n for n, part in enumerate(parts) if not self.phrase(part, campaign)), 0)
        return parts.pop(at), parts

    def _with_parts(self, value: S, parts: list[str], campaign: Campaign | None, said: list[str]) -> S:
        given: dict[str, str] = {}
        for part in parts:
            phrase = self.phrase(part, campaign)
            if phrase is None:
                raise self._not_understood(part, campaign)
            field, text = phrase
            if field.key in given:
                raise Refusal(f"{cited(given[field.key])} and {cited(part)} both give the {field.label}: keep one")
            given[field.key] = part
            value = field.put(value, field.form.hear(text, campaign, said, field.label), campaign)
        return value

    def _not_understood(self, part: str, campaign: Campaign | None) -> Refusal:
        if (found := self._labelled.fullmatch(part)) and not found[1]:
            field = self._labels[re.sub(r"[-\s]+", " ", found[2].lower())]
            if not found[3]:
                return Refusal(f"{cited(part)} needs a value after it. {field.help}")
            field.form.hear(found[3], campaign, [], field.label)  # which refuses it in its own words
        known = [*self._words, *(field.label.lower() for field in self.parts)]
        guess = nearest(part, known, 0.7) or nearest(part.split()[0], known, 0.7)
        cure = f"did you mean {guess}?" if guess else f"write it like {self.example}, or use {some_of(known, 5)}"
        return Refusal(f"{cited(part)} is not understood: {cure}")

    # Saying

    def say_title(self, value: S, campaign: Campaign | None) -> str:
        name = getattr(value, self.in_title[0])
        return phrases.quoted(name, self._is_surely_a_phrase(name, campaign))

    def say(self, value: S, campaign: Campaign | None = None) -> str:
        title = self.say_title(value, campaign)
        try:
            usual = self.hear_title(title, campaign)
        except Refusal:  # it names something that is gone
            usual = self.hear_title(title, None)
        return ", ".join([title, *self._differences(value, usual, campaign)])

    def say_among(self, lines: Sequence[S], line: int, campaign: Campaign) -> str:
        """Return the words for one line of a list."""
        return self.say(lines[line], campaign)

    def _differences(self, value: S, usual: S, campaign: Campaign | None) -> list[str]:
        differing = (field for field in self.parts if field.get(value, None) != field.get(usual, None))
        return [self.say_part(field, value, usual, campaign) for field in differing]

    def say_part(self, field: Field, value: S, usual: S, campaign: Campaign | None) -> str:
        label, held = field.label.lower(), field.get(value, None)
        if isinstance(field.form, Flag):
            return label if held else f"not {label}"
        text = field.form.say(held, campaign)
        if not text:
            return f"no {label}"
        is_bare = (field.key in self.bare or text in self._words) and self.phrase(text, campaign) == (field, text)
        if is_bare:
            return text
        is_clear = self.phrase(f"{label} {text}", campaign) == (field, text)
        return f"{label} {text}" if is_clear else f"{label}: {text}"

    # In a prompt, and in `set`

    def is_between_commas(self, text: str, campaign: Campaign) -> bool:
        """Return whether a text is the book's line: it reads as one, or nearly does and has no space after a comma."""
        try:
            self.read(text, "", campaign)
        except BrokenFile:
            raise
        except Refusal:
            is_tight = bool(re.search(r",\S", text)) and self.least <= len(split_cells(text)) <= len(self.cells)
            return is_tight and not self._can_be_heard(text, campaign)
        return True

    def _can_be_heard(self, text: str, campaign: Campaign) -> bool:
        try:
            self.hear(text, campaign, [])
        except Refusal:
            return False
        return True

    def retold(self, old: S, new: S) -> S:
        """Return a line that has been said anew, with all of the old one that the words cannot give."""
        for field in (*map(self._field, self.in_title), *self.parts):
            old = field.put(old, field.get(new, None), None)
        return old

    def with_omissions(self, old: S, text: str, campaign: Campaign) -> str:
        """Return retyped words, with what was struck out of them said outright.

        `Pit, 2d6` is the book's line too, and that would keep the `fall 10` that the referee has just deleted.
        """
        if re.search(r",\S", text) or not self._can_be_heard(text, campaign):
            return text
        new, given = self.hear(text, campaign, []), self.keys_given(text, campaign)
        gone = (f for f in self.parts if f.key not in given and f.get(new, None) != f.get(old, None))
        return ", ".join([text, *(self.say_part(field, new, new, campaign) for field in gone)])


class AbilityLine(Worded[Ability]):
    """An ability casts the spell of its own name, unless another is given."""

    def hear_title(self, text: str, campaign: Campaign | None) -> Ability:
        name = super().hear_title(text, campaign).name
        spell = campaign.spells.get(name) if campaign else None
        return Ability(name, spell=spell.name if spell else "")

    def say_part(self, field: Field, value: Ability, usual: Ability, campaign: Campaign | None) -> str:
        """`Flight, seated` would be a riddle."""
        if field.key in ("remind", "fires") and (moment := getattr(value, field.key)):
            return f"{field.key} {moment}"
        return super().say_part(field, value, usual, campaign)

    def is_between_commas(self, text: str, campaign: Campaign) -> bool:
        return text.strip() not in campaign.spells and super().is_between_commas(text, campaign)


class ExitLine(Worded[Exit]):
    """`east: Vestry, locked`. The place need not exist: whoever stores the exit makes it."""

    def hear(self, text: str, campaign: Campaign | None, said: list[str], label: str = "") -> Exit:
        direction, rest = self._direction_and_rest(text)
        title, parts = self._title_and_parts(rest, campaign)
        to = Name().hear(title, campaign, said, "The place")
        known = phrases.whole_name(title, partial(Named((Area,)).spelling, campaign))
        exit = Exit(Name().hear(direction, campaign, said, "The direction"), known or to)
        return self._with_parts(exit, parts, campaign, said)

    def keys_given(self, text: str, campaign: Campaign | None) -> set[str]:
        return super().keys_given(self._direction_and_rest(text)[1], campaign)

    def _direction_and_rest(self, text: str) -> tuple[str, str]:
        if found := phrases.at_colon(text):
            return found
        direction, _, rest = text.strip().partition(" ")
        if not rest or spelled_out(direction) not in OPPOSITE:
            raise Refusal(f"An exit needs a direction and a place: write it like {self.example}")
        return direction, rest

    def say(self, value: Exit, campaign: Campaign | None = None) -> str:
        to = phrases.quoted(value.to, self._is_surely_a_phrase(value.to, campaign))
        head = f"{phrases.quoted(value.direction, ':' in value.direction)}: {to}"
        return ", ".join([head, *self._differences(value, Exit(value.direction, value.to), campaign)])

    def is_between_commas(self, text: str, campaign: Campaign) -> bool:
        """The book's line has the place after its first comma, where words have a part such as `locked`."""
        cells = split_cells(text)
        if len(cells) < 2:
            return False
        direction, _, rest = cells[0].partition(" ")
        if not phrases.at_colon(text) and not (rest and spelled_out(direction) in OPPOSITE):
            return True
        # `north gate, Yard` is a named way, while `north Loft, sekret` has a slip in it.
        is_a_new_place = not phrases.at_colon(text) and (not cells[1].islower() or ", " not in text)
        is_a_place = is_a_new_place or bool(names.exact(cells[1], campaign.areas.names()))
        return is_a_place and not self._can_be_heard(text, campaign)

    def with_omissions(self, old: Exit, text: str, campaign: Campaign) -> str:
        return text
