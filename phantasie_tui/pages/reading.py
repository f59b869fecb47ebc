"""From a page to the record that it describes, with no regard to any record of that name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from textwrap import dedent
from typing import Any

from msgspec.structs import replace

from ..fields import names, phrases
from ..fields.field import Field, LineForm, as_new
from ..fields.forms import Prose
from ..fields.goods import InventoryLine
from ..fields.parts import WANDERER
from ..fields.wanderers import Heard, weighted
from ..fields.worded import Worded
from ..rules.model.campaign import Campaign
from ..rules.model.exits import OPPOSITE
from ..rules.model.records import Area, Entry, Exit, RandomTable, Record, Role, Trap
from ..rules.model.refusal import Refusal, cited, nearest
from ..rules.model.shelf import fold
from ..storage import content
from ..storage.files import reading as files
from ..storage.files.plain_data import as_data
from .design import STATE_OF_PLAY, blank, trimmed
from .labels import CONTAINER, Labelled, labelled, labels_of, opening_of, part_word, prose_keys
from .merging import stem
from .outline import Bullet, Page, Typed, indent_of, joined
from .problems import Findings
from .rows import rows_in

USUAL_CHANCE = ", usual chance"  # ends a trap that has none of its own, and goes by the house rule
_SECRET = re.compile(r"%%.*?(?:%%|$)")
_LINK = re.compile(r"\[\[(?:[^][|]*/)?([^][|#]+)[^][]*\]\]")
_NEAR = 0.75


@dataclass(eq=False)
class Draft:
    """What a page says. `stated` has the line of each key that it mentions, such as `exits` or `ratio.strength`."""

    page: Page
    record: Any
    stated: dict[str, int] = field(default_factory=dict)
    exact: set[str] = field(default_factory=set)  # the keys that are given whole: in TOML, as a group, or as `none`
    role: Role | None = None
    wanderers: list[Heard] = field(default_factory=list)
    exit_lines: dict[Any, int] = field(default_factory=dict)  # by `stem`
    wordings: list[tuple[Any, Worded[Any], str]] = field(default_factory=list)  # lines, each with its form and text

    def keys_given(self, line: Any, campaign: Campaign) -> set[str]:
        """Return the keys that the page speaks of in this very line."""
        return next((form.keys_given(text, campaign) for each, form, text in self.wordings if each is line), set())

    def line_of(self, key: str) -> int:
        return next((line for each, line in self.stated.items() if each.split(".")[0] == key), self.page.line)


def read_page(campaign: Campaign, page: Page, findings: Findings, foreign: bool = False) -> Draft:
    """Return what a page says. In a `foreign` text, whatever cannot be read stays in the notes."""
    return _Reader(campaign, page, findings, foreign).read()


class _Reader:
    def __init__(self, campaign: Campaign, page: Page, findings: Findings, foreign: bool) -> None:
        self.campaign, self.page, self.findings, self.foreign = campaign, page, findings, foreign
        self.draft = Draft(page, blank(page.kind, page.name))
        self.prose = list(page.prose)

    def read(self) -> Draft:
        for bullet in self.page.bullets:
            own = Findings()
            findings, self.findings, prose = self.findings, own, list(self.prose) if self.foreign else []
            self.draft.record = self._with_bullet(self.draft.record, self.page.kind, bullet)
            self.findings = findings
            if self.foreign and (failed := [each for each in own.found if not each.is_remark]):
                self.prose = prose + bullet.lines
                findings.remark(bullet.line, f"{failed[0].message.removesuffix('.')}. It is kept in the notes")
            else:
                findings.found += own.found
        if self.page.is_thread and not self.draft.record.state:
            self._open_the_thread()
        for bullet in self.page.listed:
            self._point_out_near_label(self.page.kind, bullet)
        if self.draft.wanderers:
            with self.findings.on_line(self.draft.stated["wanderers"]):
                self._state("wanderers", self.draft.stated["wanderers"], weighted(self.draft.wanderers))
        self._take_prose()
        for language, (line, text) in self.page.fences:
            with self.findings.on_line(line):
                self._take_grid(line, text) if language == "grid" else self._take_toml(line, text)
        return self.draft

    def _state(self, key: str, line: int, value: object) -> None:
        self.draft.record = replace(self.draft.record, **{key: value})
        self.draft.stated.setdefault(key, line)

    def _open_the_thread(self) -> None:
        """One that is done or failed already stays so."""
        earlier = self.campaign.shelf(Entry).get(self.page.name)
        self._state("state", self.page.line, (earlier and earlier.state) or "open")

    # Prose and fences

    def _take_prose(self) -> None:
        page, prose = self.page, sorted(self.prose)
        if page.kind is RandomTable:
            rows, dice, prose = rows_in(self.campaign, prose, self.draft.record.dice, self.findings)
            for key, value in ("rows", rows), ("dice", dice):
                if value:
                    self._state(key, next(line for line, text in page.prose if text.strip()) if rows else 0, value)
        quoted, noted = prose_keys(page.kind)
        for key, lines, gap in (quoted, page.quote, "\n\n"), (noted or quoted, prose, "\n"):
            if text := joined(lines, gap):
                line = next(line for line, text in lines if text.strip())
                if key:
                    self._state(key, line, "\n\n".join(filter(None, (getattr(self.draft.record, key), text))))
                else:
                    self.findings.problem(line, "A store has only goods, as in - item: Axe, value 5: move this text")

    def _take_grid(self, line: int, text: str) -> None:
        self._state("grid", line, trimmed(text) + "\n" if text.strip() else "")

    def _take_toml(self, line: int, text: str) -> None:
        kind = self.page.kind
        try:
            raw, warnings = files.tidy(text.encode(errors="replace"), kind)
        except Refusal as refusal:
            found = re.fullmatch(r"line ([0-9]+): (.*)", str(refusal))
            self.findings.problem(line + int(found[1]) - 1 if found else line, found[2] if found else str(refusal))
            return
        if warnings:
            raise Refusal(warnings[0].replace(", kept but ignored", "").removesuffix(". It is kept but ignored"))
        if barred := raw.keys() & {"name", *STATE_OF_PLAY.get(kind, ())}:
            raise Refusal(f"{min(barred)} is no part of a page: take it out")
        self.draft.record = files.convert(as_data(self.draft.record) | raw, kind)
        self.draft.stated |= dict.fromkeys(raw, line)
        self.draft.exact |= raw.keys()

    # List items

    def _with_bullet(self, value: Any, owner: type[Record] | LineForm[Any], bullet: Bullet) -> Any:
        """Return a record, or a line of one, with what a list item says of it."""
        said = labelled(owner, bullet.text)
        if said is None and isinstance(owner, InventoryLine):
            said = Labelled(labels_of(owner)["contents"], "contents", bullet.text)
        if said is None:
            self._point_out_near_label(owner, bullet)
            self._keep_as_notes(bullet.lines)
            return value
        with self.findings.on_line(bullet.line):
            return self._with_value(value, said, bullet)
        return value

    def _with_value(self, value: Any, said: Labelled, bullet: Bullet) -> Any:
        label, field = said.label, said.label.field
        stated = self.draft.stated if isinstance(value, Record) else {}
        if field and isinstance(field.form, Prose):
            stated.setdefault(field.key, bullet.line)
            return field.put(value, field.form.read(_prose_in(bullet), field.label, None), None)
        self._keep_as_notes(bullet.loose)
        text = said.value if label.is_text else self._bare(said.value, bullet.line)
        if field and field.many:
            return self._with_lines(value, field, said.word, text, bullet)
        for child in bullet.children:
            self._keep_as_notes(child.lines)
        if field is None and not label.group:
            self.draft.role = self._role(text) if text else None
            return value
        if field is None:
            self.draft.exact.add(label.group[0].key.split(".")[0])
            stated |= {each.key: bullet.line for each in self._named_in(label.group, text)}
            return self._with_numbers(value, label.group, text)
        if field.key in stated and field.key != "money":
            raise Refusal(f"Line {stated[field.key]} gives {label.word} already: keep one of the two")
        if isinstance(field.form, LineForm):
            heard = self._with_numbers(field.form.kind(), field.form.fields, text)
        elif not text and isinstance(value, Record):
            heard = field.get(blank(type(value), value.name), None)
        else:
            heard = self._heard(field, text, bullet.line)
        if field.key == "money" and isinstance(heard, Decimal):  # a list of items may have some too
            heard += field.get(value, None)
        value = field.put(value, heard, None)
        stated[field.key] = bullet.line
        return value

    def _heard(self, field: Field, text: str, line: int) -> Any:
        said: list[str] = []
        value = field.form.hear(text, self.campaign, said, field.label)
        self._say(line, said)
        return value

    def _say(self, line: int, said: list[str]) -> None:
        for remark in said:
            self.findings.remark(line, remark)

    def _bare(self, text: str, line: int) -> str:
        """Return a value without Obsidian's link marks, and without its secrets, which go to the notes."""
        if secrets := [each + "%%" * (each.count("%%") % 2) for each in _SECRET.findall(text)]:
            self.prose.append(Typed(line, " ".join(secrets)))
        return _LINK.sub(r"\1", _SECRET.sub("", text)).strip()

    def _keep_as_notes(self, lines: list[Typed]) -> None:
        texts = dedent("\n".join(each.text for each in lines)).split("\n")
        self.prose += (Typed(each.line, text) for each, text in zip(lines, texts, strict=False))

    def _point_out_near_label(self, owner: type[Record] | LineForm[Any], bullet: Bullet) -> None:
        opening = opening_of(bullet.text)
        if not opening or len(opening[0]) > 24 or (owner is RandomTable and not opening[2]):
            return
        word, _, has_colon = opening
        labels = labels_of(owner)
        known = [each for each, label in labels.items() if has_colon or label.is_flag]
        known += list(OPPOSITE) if owner is Area and has_colon else []
        first, _, rest = word.partition(" ")
        first = first.lower()
        lacks_a_colon = re.match("[A-Z0-9]", rest) and (first in labels or (owner is Area and first in OPPOSITE))
        if guess := nearest(word, known, _NEAR):
            self.findings.remark(bullet.line, f"{cited(word)} is no label, so it is a note: did you mean {guess}?")
        elif lacks_a_colon and not has_colon and first not in known:
            self.findings.remark(bullet.line, f"{cited(word)} is a note: for mechanics, put a colon after {first}")

    def _role(self, text: str) -> Role:
        name, own = phrases.unquoted(text), self.campaign.shelf(Role)
        if role := own.get(name) or content.roles().get(name):
            return role
        raise names.unknown(name, "role", [*own.names(), *content.roles().names()])

    def _named_in(self, group: tuple[Field, ...], text: str) -> dict[Field, str]:
        """Return the fields and their values in `strength 58, agility 84`."""
        known = {part_word(each): each for each in group}
        found = {}
        for part in phrases.parts_of(text):
            word, _, number = " ".join(part.replace(":", " ").split()).rpartition(" ")
            if not (meant := [word] if word in known else names.exact(word, known)):
                guess = nearest(word or number, known) or next(iter(known))
                raise Refusal(f"{cited(part)} is not understood: write it like {guess} 3")
            found[known[meant[0]]] = number
        return found

    def _with_numbers(self, value: Any, group: tuple[Field, ...], text: str) -> Any:
        for each, number in self._named_in(group, text).items():
            value = each.put(value, each.form.hear(number, self.campaign, [], each.label), None)
        return value

    # Lists

    def _with_lines(self, value: Any, field: Field, word: str, text: str, bullet: Bullet) -> Any:
        """Return the value with more lines in a list. Under a label with nothing after it, each nested item is one."""
        is_own = isinstance(value, Record)
        if text.lower() == "none":
            if is_own:
                self.draft.exact.add(field.key)
                self.draft.stated.setdefault(field.key, bullet.line)
            return field.put(value, (), None)
        if text.removesuffix(":") == word:  # a direction that a template has left blank
            return value
        for each, source in [(text, bullet)] if text else self._nested_texts(bullet):
            with self.findings.on_line(source.line):
                value = self._with_line(value, field, word, each, source)
                if is_own:
                    self.draft.stated.setdefault(field.key, source.line)
        return value

    def _nested_texts(self, bullet: Bullet) -> Iterator[tuple[str, Bullet]]:
        for child in bullet.children:
            self._keep_as_notes(child.loose)
            if text := self._bare(child.text, child.line):
                yield text, child

    def _with_line(self, value: Any, field: Field, word: str, text: str, bullet: Bullet) -> Any:
        form, said, texts = field.form, list[str](), [text]
        if isinstance(form, InventoryLine) and word != CONTAINER:
            texts, money = form.apart(text, self.campaign)
            lines = [form.hear(each, self.campaign, said) for each in texts]
            if money and isinstance(value, Record):
                self.draft.stated.setdefault("money", bullet.line)
            value = replace(value, money=value.money + money)
        elif isinstance(form, LineForm) and form is not WANDERER:
            lines = [self._line(form, word, text, bullet.line, said)]
        else:
            lines = []
            if form is WANDERER:
                value = self._with_wanderer(value, text, bullet.line, said)
            else:
                lines = [self._heard(field, part, bullet.line) for part in phrases.parts_of(text)]
        self._say(bullet.line, [] if isinstance(form, InventoryLine) and bullet.children else said)
        if lines and isinstance(form, LineForm):
            lines[-1] = self._with_nested(lines[-1], form, bullet.children)
        else:
            for child in bullet.children:
                self._keep_as_notes(child.lines)
        if isinstance(form, Worded):
            self.draft.wordings += ((line, form, each) for line, each in zip(lines, texts, strict=False))
        return field.put(value, (*field.get(value, None), *lines), None)

    def _line(self, form: LineForm[Any], word: str, text: str, line: int, said: list[str]) -> Any:
        is_usual = form.kind is Trap and text.lower().rstrip().endswith(USUAL_CHANCE)
        text = text.rstrip()[: -len(USUAL_CHANCE)] if is_usual else text
        heard = form.hear(text, self.campaign, [] if word == CONTAINER else said)
        if word == CONTAINER and not heard.lid:
            return replace(heard, lid="shut")
        if isinstance(heard, Trap) and not is_usual:
            return as_new(heard, self.campaign)
        if isinstance(heard, Exit) and (earlier := self.draft.exit_lines.setdefault(stem(heard), line)) != line:
            raise Refusal(f"Line {earlier} has an exit {heard.direction} already: give this one another direction")
        return heard

    def _with_nested(self, line: Any, form: LineForm[Any], children: list[Bullet]) -> Any:
        """Return a line with what is nested under it. Lists that the store gave it are replaced, if they are named."""
        if not children:
            return line
        lists = [each for each in form.fields if each.many]
        told = replace(line, **{each.key: () for each in lists})
        for child in children:
            told = self._with_bullet(told, form, child)
        return replace(told, **{each.key: each.get(told, None) or each.get(line, None) for each in lists})

    def _with_wanderer(self, area: Area, text: str, line: int, said: list[str]) -> Area:
        heard = WANDERER.hear_with_odds(text, self.campaign, said)
        if heard.every and area.wander_every not in ("", heard.every):
            raise Refusal(f"A place's wanderers are rolled for together: keep every {area.wander_every}")
        self.draft.wanderers.append(heard)
        if heard.every:
            self.draft.stated.setdefault("wander_every", line)
        return replace(area, wander_every=heard.every or area.wander_every)


def _prose_in(bullet: Bullet) -> str:
    """Return all that follows a list item's label, as it was typed but for the item's own indent."""
    first, *rest = (each.text for each in bullet.lines)
    margin = " " * (indent_of(first) + 2)
    is_regular = all(line.startswith(margin) for line in rest if line.strip())
    text = "\n".join(line.removeprefix(margin) for line in rest) if is_regular else dedent("\n".join(rest))
    opening = opening_of(first.strip()[1:])
    return trimmed(f"{opening[1] if opening else ''}\n{text}")


def with_people(area: Area, people: list[str]) -> Area:
    """Return an area that lists those who stand under it, unless `here` has given them their places."""
    listed = set(map(fold, area.individuals))
    return replace(area, individuals=(*area.individuals, *(name for name in people if fold(name) not in listed)))
