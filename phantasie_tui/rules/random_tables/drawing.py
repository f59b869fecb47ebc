"""Drawing from a random table.

The table's dice choose a row. Its braces are filled from left to right, each with a throw or with a draw from another
table. Then its creatures, its goods and its money are counted, in that order, which is also the order of `rolls`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from .. import events
from ..bookkeeping.equipment import counted, counted_goods, crowd, on_offer
from ..model import limits
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.dice import expression
from ..model.random_table_rows import Braces, between_commas, dice_of, pieces_of, spans_of
from ..model.records import Item, RandomTable, TableRow
from ..model.refusal import Refusal, cited, nearest
from ..model.shelf import fold
from ..model.table import Drawn, Stranger
from ..step import Step

NAMES = " Names"  # ends the name of a species' table of names
PARTS_OF_A_PERSON = {"trade": "Trades", "quirk": "Quirks", "want": "Wants"}
_MOST_CALLS = 10 * limits.TABLE_RESULTS  # by all the results of a draw together


class TableFault(Refusal):
    """The fault is in a random table, and not in what was typed."""


def call_in(campaign: Campaign, braces: Braces) -> tuple[RandomTable | None, str]:
    """Return the random table that `{Trinkets}` or `{Trinkets x1d3}` calls, and how often."""
    shelf = campaign.shelf(RandomTable)
    name, count = (braces.inside, "") if braces.inside in shelf else counted(braces.inside)
    return shelf.get(name), count


def company(campaign: Campaign, who: str) -> list[tuple[str, str]]:
    """Return the name and the count of each that a row brings. A name may itself have a comma, or end like a count."""

    def exists(name: str) -> bool:
        return name in campaign.individuals or name in campaign.species

    entries = [who] if exists(who) or exists(counted(who)[0]) else [entry for _, entry in between_commas(who)]
    return [(entry, "") if exists(entry) else counted(entry) for entry in entries]


def goods(campaign: Campaign, entries: Iterable[str]) -> list[tuple[str, str]]:
    return [counted_goods(campaign, entry) for entry in entries]


class _Draw:
    """The rows of one draw, and all that they bring."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.strangers: list[Stranger] = []
        self._named: list[str] = []
        self._copies: Counter[str] = Counter()
        self._goods: Counter[str] = Counter()
        self._money = self._rows = self._rows_before = self._letters = 0
        self._spans: dict[str, list[tuple[int, int] | None]] = {}

    def brought(self) -> Drawn:
        who = (
            *dict.fromkeys(self._named),
            *(crowd(self.step.campaign, name, n) for name, n in self._copies.items() if n),
        )
        return Drawn(who, tuple(f"{name} x{n}" for name, n in self._goods.items() if n), self._money)

    def result(self, random_table: RandomTable, modifier: int) -> tuple[int | None, str]:
        self._rows_before = self._rows
        throw, text = self._row(random_table, depth=1, modifier=modifier)
        return throw if random_table.dice else None, text

    def _row(self, random_table: RandomTable, depth: int, modifier: int = 0) -> tuple[int, str]:
        throw, n = self._throw(random_table, modifier)
        row, where = random_table.rows[n], f"{random_table.name}, row {n + 1}"
        try:
            pieces = list(pieces_of(row.text))
        except Refusal as refusal:
            raise TableFault(f"{where}: {refusal}") from None
        self._letters += len(row.text)
        if self._letters > limits.TABLE_TEXT:
            raise TableFault(f"{where}: the results run past the limit of {limits.TABLE_TEXT:,} characters")
        texts = [p if isinstance(p, str) else self._fill(p, random_table.name, where, depth) for p in pieces]
        self._count_in(row, where)
        self._note_stranger({fold(p.inside): t for p, t in zip(pieces, texts, strict=True) if not isinstance(p, str)})
        return throw, "".join(texts).strip()

    def _note_stranger(self, filled: dict[str, str]) -> None:
        """A row describes a person if it calls a table of names, and one of trades, quirks or wants."""
        parts = {key: " ".join(filled.get(fold(table), "").split()) for key, table in PARTS_OF_A_PERSON.items()}
        names = next((table for table in filled if table.endswith(NAMES.lower())), None)
        if names and any(parts.values()):
            species = self.step.campaign.species.get(names.removesuffix(NAMES.lower()))
            self.strangers.append(Stranger(filled[names], species.name if species else "", **parts))

    def _throw(self, random_table: RandomTable, modifier: int) -> tuple[int, int]:
        if not random_table.rows:
            raise TableFault(f"{random_table.name} has no rows: add some in its editor")
        if not random_table.dice and len(random_table.rows) == 1:
            return 1, 0
        try:
            dice = dice_of(random_table)
        except Refusal as refusal:
            raise TableFault(f"{random_table.name}, dice: {refusal}") from None
        if random_table.name not in self._spans:
            self._spans[random_table.name] = spans_of(random_table)
        throw, spans = dice.throw(self.step.dice, random_table.name), self._spans[random_table.name]
        if modifier and (ranges := [span for span in spans if span]):  # past either end is the row at that end
            throw = dice.modified(throw, modifier)
            throw = min(max(throw, min(low for low, _ in ranges)), max(high for _, high in ranges))
        for n, span in enumerate(spans):
            if span and span[0] <= throw <= span[1]:
                return throw, n
        if None in spans:
            n = spans.index(None)
            raise TableFault(
                f"{random_table.name}, row {n + 1}: {cited(random_table.rows[n].range)} is no range like 5, 1-4 or 11+"
            )
        above = max(((span[1], n) for n, span in enumerate(spans, 1) if span and span[1] < throw), default=None)
        gap = f"after row {above[1]}" if above else "before row 1"
        raise TableFault(f"{random_table.name} has a gap {gap}: no row gives {throw}, so add one or widen a range")

    def _amount(self, amount: int | str, purpose: str, where: str) -> int:
        try:
            dice = expression(amount)
        except Refusal as refusal:
            raise TableFault(f"{where}: {refusal}") from None
        return dice.roll(self.step.dice, purpose).total

    def _fill(self, braces: Braces, caller: str, where: str, depth: int) -> str:
        if braces.is_dice:
            return str(self._amount(braces.inside, caller, where))
        random_table, count = call_in(self.step.campaign, braces)
        if random_table is None:
            guess = nearest(braces.inside, self.step.campaign.shelf(RandomTable).names()[:2000])
            cure = f"did you mean {guess}?" if guess else "make it, or name another"
            raise TableFault(f"{where}: there is no table {cited(braces.inside)}; {cure}")
        if depth == limits.TABLE_DEPTH:
            raise TableFault(f"{where}: tables nest past the limit of {limits.TABLE_DEPTH}; look for a loop")
        texts = []
        for _ in range(self._amount(count or 1, random_table.name, where)):
            self._rows += 1
            if self._rows - self._rows_before > limits.TABLE_RESULTS:
                raise TableFault(f"{where}: that is more than the limit of {limits.TABLE_RESULTS:,} results at once")
            if self._rows > _MOST_CALLS:
                raise TableFault(f"{where}: tables are called more than the limit of {_MOST_CALLS:,} times")
            texts.append(self._row(random_table, depth + 1)[1])
        return "; ".join(filter(None, texts))

    def _count_in(self, row: TableRow, where: str) -> None:
        campaign = self.step.campaign
        for name, count in company(campaign, row.who) if row.who else ():
            if not count and name in campaign.individuals:
                self._named.append(name)
            else:
                self._copies[name] += max(0, self._amount(count or 1, name, where))
        for name, count in goods(campaign, row.items):
            self._goods[name] += max(0, self._amount(count or 1, name, where))
            if self._goods[name] > limits.WHOLE_NUMBER:
                raise TableFault(f"{where}: that is more {name} than the limit of {limits.WHOLE_NUMBER:,}")
        self._money += max(0, self._amount(row.money, "money", where))


def draw(step: Step, random_table: RandomTable, count: int = 1, modifier: int = 0) -> events.TableDrawn:
    """Throw a random table, and change nothing but the dice."""
    if not 1 <= count <= limits.TABLE_RESULTS:
        raise Refusal(f"A draw gives from 1 to the limit of {limits.TABLE_RESULTS:,} results at once, not {count:,}")
    drawing = _Draw(step)
    results = [drawing.result(random_table, modifier) for _ in range(count)]
    return events.TableDrawn(random_table.name, results, drawing.brought(), False, tuple(drawing.strangers), modifier)


def draw_by_itself(step: Step, name: str) -> events.TableDrawn | None:
    """Throw the random table that an area or a species names. A fault in it is told, since time must still pass."""
    random_table = step.campaign.shelf(RandomTable).with_guard(False).get(name)
    try:
        if random_table is None:
            raise TableFault(f"There is no table {cited(name)} to draw from: make it, or mend its file")
        return draw(step, random_table)
    except TableFault as fault:
        step.tell(events.TableFailed(str(fault)))
        return None


def items_of(step: Step, drawn: Drawn) -> Iterator[Item]:
    for name, count in map(counted, drawn.items):
        if item := on_offer(step.campaign, name):
            yield replace(item, count=step.amount(count or 1, name, least=1))
        else:
            step.tell(events.NotInStore(name))
