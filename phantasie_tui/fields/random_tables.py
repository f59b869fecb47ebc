"""The fields of a random table, and how its rows are typed."""

import re
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from ..rules.bookkeeping.equipment import counted
from ..rules.model.campaign import Campaign
from ..rules.model.dice import expression
from ..rules.model.random_table_rows import Braces, between_commas, pieces_of, read_range, table_dice
from ..rules.model.records import Individual, RandomTable, Species, TableRow
from ..rules.model.refusal import Refusal
from . import names, phrases
from .field import Field, LineForm
from .forms import SOMEONE, Amount, Form, Name, Named, Prose, Text, Whole

TABLE_OR_NONE = Named((RandomTable,), optional=True)
_RANGE_FIRST = re.compile(r"([-−–0-9+ ]{1,24})(?::(?![0-9])|,(?![0-9]{3})|[\t|])\s*")
_LISTED = re.compile(r"([0-9]{1,6}(?: ?[-−–] ?[0-9]{1,6}|\+)?)[.)]? +(?=[^\s|:])")
_BULLET = re.compile(r"^[-*•] +")
_WEIGHT_FIRST = re.compile(r"[xX×]([0-9]{1,9}):\s*")
_SOMETHING = Named((), counts=True)
_COUNTED = re.compile(rf"(?<![^\s(])({phrases.COUNT})(?: ?[x×])? +(?=([^\s,;.:!?()]+(?: [^\s,;.:!?()]+){{0,5}}))")
_CLAUSE_BEGINS = re.compile(r"(?:^|[,;:.]|\b(?:and|with))\s*$", re.IGNORECASE)
_ONLY_TEXT = "only text"
_BRINGS = re.compile(rf"\s*\[({_ONLY_TEXT}|(?:who|goods|money) (?:\"[^\"]*\"|[^\[\"])*)\]$", re.IGNORECASE)


class DiceForm(Form[str]):
    def read(self, text: str, label: str, campaign: Campaign | None) -> str:
        if text.strip():
            table_dice(text.strip())
        return text.strip().lower()


class RangeForm(Form[str]):
    def read(self, text: str, label: str, campaign: Campaign | None) -> str:
        if text.strip():
            read_range(text)
        return text.strip()


class RowText(Text):
    """A row's text may call a random table that is yet to be written, so only its dice are checked."""

    def read(self, text: str, label: str, campaign: Campaign | None) -> str:
        for piece in pieces_of(text) if campaign else ():
            if isinstance(piece, Braces) and piece.is_dice:
                expression(piece.inside)
        return text


class Company(Named):
    """Creatures between commas, as in `Goblin x1d6, Wolf`."""

    def read(self, text: str, label: str, campaign: Campaign | None) -> str:
        if campaign is None or names.exact(text, self.choices(campaign)):
            return super().read(text, label, campaign)
        return ", ".join(Named.read(self, entry, label, campaign) for _, entry in between_commas(text))


def _live(row: TableRow, campaign: Campaign | None) -> TableRow:
    """Return a row with the creatures, goods and money that its text counts, as in `1d4 Fenfolk with 2d6 silver`.

    A plain number counts only where a clause begins, so `a statue of 2 wolves` brings none.
    """
    brought: list[tuple[str, str]] = []
    for found in _COUNTED.finditer(row.text):
        if "d" in found[1].lower() or _CLAUSE_BEGINS.search(row.text[max(0, found.start() - 8) : found.start()]):
            brought += _counted_thing(found[1], found[2].split(), campaign)
    return _bringing(row, brought or _named_thing(row.text.removesuffix("."), campaign), campaign)


def _named_thing(text: str, campaign: Campaign | None) -> list[tuple[str, str]]:
    for label, form in ("who", SOMEONE), ("goods", _SOMETHING):
        if phrases.counted_name(text, partial(form.spelling, campaign))[2]:
            with suppress(Refusal):  # 500 wolves are a tale, and too many to seat
                form.hear(text, campaign, [])
                return [(label, text)]
    return []


def _counted_thing(count: str, words: list[str], campaign: Campaign | None) -> list[tuple[str, str]]:
    for length in range(len(words), 0, -1):
        text = " ".join([count, *words[:length]])
        if found := _named_thing(text, campaign):
            return found
        if words[length : length + 1] in ([], ["and"], ["in"], ["pieces"], ["coins"]) and phrases.sum_in(
            text, campaign
        ):
            with suppress(Refusal):
                return [("money", expression(count).text)]
    return []


def _bringing(row: TableRow, brought: list[tuple[str, str]], campaign: Campaign | None) -> TableRow:
    who = [SOMEONE.hear(text, campaign, []) for label, text in brought if label == "who"]
    items = tuple(_SOMETHING.hear(text, campaign, []) for label, text in brought if label == "goods")
    money = "+".join(phrases.sum_in(text, campaign) or text for label, text in brought if label == "money")
    return replace(row, who=", ".join(who), items=items, money=expression(money or 0).amount)


def _clear_of_brackets(text: str) -> str:
    count, name = phrases.count_and_name(text)
    return f"{count} {phrases.quoted(phrases.unquoted(name), anyway=True)}".lstrip() if "[" in text else text


class RowLine(LineForm[TableRow]):
    """A row is its text, commas and all. `1-4:` in front gives its range, and `x3:` its weight.

    On a page, what it brings is read from its text, unless brackets end it: `[who 2 Wolf, goods Dagger, money 3d6]`.
    """

    def hear(self, text: str, campaign: Campaign | None, said: list[str], label: str = "") -> TableRow:
        found = _BRINGS.search(text := text.strip())
        if not found:
            return _live(self.read(text, label, campaign), campaign)
        brought: list[tuple[str, str]] = []
        for part in phrases.parts_of(found[1]) if found[1].lower() != _ONLY_TEXT else ():
            word, _, rest = part.partition(" ")
            brought.append(
                (word.lower(), rest) if word.lower() in ("who", "goods", "money") else (brought[-1][0], part)
            )
        return _bringing(self.read(text[: found.start()], label, campaign), brought, campaign)

    def say(self, value: TableRow, campaign: Campaign | None = None) -> str:
        if _live(value, campaign) == value and not _BRINGS.search(value.text):
            return self.write(value)
        is_one = SOMEONE.spelling(campaign, value.who) or SOMEONE.spelling(campaign, counted(value.who)[0])
        company = [value.who] if is_one else [entry for _, entry in between_commas(value.who)]
        said = [("who", SOMEONE.say(entry, campaign)) for entry in company]
        said += [("goods", _SOMETHING.say(entry, campaign)) for entry in value.items]
        said += [("money", str(value.money))] if value.money else []
        parts = (f"{label} {_clear_of_brackets(text)}" for label, text in said)
        return f"{self.write(value)} [{', '.join(parts) or _ONLY_TEXT}]".lstrip()

    @property
    def pattern(self) -> str:
        return "text, or 1-4: text"

    def several_in(self, text: str) -> list[str]:
        """Each line is a row. If all begin with numbers that climb, those are ranges, colon or none."""
        lines = [_BULLET.sub("", line.strip().strip("|").strip()) for line in text.splitlines() if line.strip(" \t|:-")]
        if len(lines) < 2:
            return lines if "\n" in text and lines else [text]
        numbered = [found for line in lines if (found := _LISTED.match(line))]
        starts = [int(re.split("[^0-9]", found[1])[0]) for found in numbered]
        if len(numbered) == len(lines) and starts == sorted(set(starts)) and not _BULLET.match(text.strip()):
            return [f"{found[1]}: {found.string[found.end() :]}" for found in numbered]
        return lines

    def read(self, text: str, label: str, campaign: Campaign | None) -> TableRow:
        text, span, weight = text.strip(), "", "1"
        if (found := _RANGE_FIRST.match(text)) and re.search("[0-9]", found[1]):
            span, text = found[1], text[found.end() :]
        if found := _WEIGHT_FIRST.match(text):
            weight, text = found[1], text[found.end() :]
        return self.read_cells([span, text, weight], campaign)

    def write(self, value: TableRow) -> str:
        mistakable = _RANGE_FIRST.match(value.text) or _WEIGHT_FIRST.match(value.text)
        weight = f"x{value.weight}: " if value.weight != 1 or mistakable else ""
        return f"{value.range}{': ' * bool(value.range)}{weight}{value.text}"

    def brief(self, value: TableRow) -> str:
        things = ", ".join(filter(None, (value.who, *value.items, f"{value.money} money" if value.money else "")))
        odds = value.range or (f"x{value.weight}" if value.weight != 1 else "")
        return f"{odds:>5} {value.text}".replace("\n", " ") + (f" [{things}]" if things else "")

    def as_cells(self, value: TableRow) -> str:
        cells = LineForm.write(self, value)
        return cells.removesuffix(",1") if value.weight == 1 else cells


ROW = RowLine(
    TableRow,
    ("range", "text", "weight"),
    (
        Field("text", "Text", "What to read. {2d6} throws dice, and {Trinkets} draws from that table.", RowText()),
        Field("range", "Range", "The throws that give it, such as 5, 1-4 or 11+. Blank is the next.", RangeForm()),
        Field("weight", "Weight", "With no range: how likely it is, against the other rows.", Whole(1), beside=True),
        Field(
            "who",
            "Who",
            "Who comes, such as Goblin x1d6, Wolf.",
            Company((Individual, Species), optional=True, counts=True),
        ),
        Field("money", "Money", "Money that is found: a number, or dice such as 3d6x10.", Amount()),
        Field("items", "Goods", "What is found, such as Dagger or Arrow x2d6.", Named((), counts=True), many=True),
    ),
    least=0,
)

RANDOM_TABLE = (
    Field("name", "Name", "Other tables call it by this name, in braces.", Name()),
    Field("dice", "Dice", "Such as d6, 2d6, d66 or d100. Blank draws the rows by their weights.", DiceForm()),
    Field("description", "Description", "What it is for, and when to draw from it.", Prose()),
    Field("rows", "Rows", "Type the text. Put 1-4: in front for a range, or x3: for a weight.", ROW, many=True),
)
