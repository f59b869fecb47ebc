"""Reading a lot of goods that is named by its sorts, as in `all weapons and armour except dagger`."""

from collections.abc import Sequence

from ...fields import names
from ...rules.bookkeeping.equipment import on_offer
from ...rules.bookkeeping.places import Place
from ...rules.bookkeeping.purse import coin_worth
from ...rules.goods.sorts import SORTS, is_of
from ...rules.model.campaign import Campaign
from ...rules.model.records import Category
from ...rules.model.refusal import Refusal, cited, some_of
from ...rules.model.shelf import fold
from .arguments import LONGEST_NAME
from .builder import CommandText
from .call import Call
from .tokens import Token

Sort = str | Category
_AFTER_A_SORT = ("to", "from", "for", "except", "and", ",")
_SPELLINGS = {sort: sort for sort in SORTS} | {"weapon": "weapons", "armor": "armour", "treasures": "treasure"}


def _sorts(campaign: Campaign) -> dict[str, Sort]:
    pages = campaign.shelf(Category).sorted()
    return {**{sort: sort for sort in SORTS}, **{page.name.rstrip("!"): page for page in pages}}


def _sort_ahead(call: Call, ahead: int = 0) -> tuple[Sort, int] | None:
    """Return the sort that the words from here name in full, and how many they are."""
    tokens = [token for n in range(LONGEST_NAME) if (token := call.line.peek(ahead + n))]
    pages = {names.squash(page.name.rstrip("!")): page for page in call.campaign.shelf(Category)}
    for length in range(len(tokens), 0, -1):
        after = call.line.peek(ahead + length)
        if after and after.keyword not in _AFTER_A_SORT:
            continue
        words = " ".join(token.text for token in tokens[:length])
        own = _SPELLINGS.get(tokens[0].keyword) if length == 1 else None
        if sort := own or pages.get(names.squash(words.rstrip("!"))):
            return sort, length
    return None


class Lot:
    """The line names a lot before the place that it comes from, so what it holds is known only later."""

    def __init__(self, call: Call, likely: Sequence[Place]) -> None:
        self._call, self._likely = call, likely
        self._wanted: list[tuple[Token, Sort]] = []  # none is everything
        self._spared: list[tuple[Token, Sort | None]] = []  # None is an item, or money
        self._says_all = False

    @classmethod
    def read(cls, call: Call, *likely: Place) -> "Lot | None":
        """Read a lot, if one follows."""
        lot, line = cls(call, likely), call.line
        lot._offer(["all", "everything"])
        first, second = line.peek(), line.peek(1)
        is_all = bool(first and first.keyword == "all")
        if line.accept("everything"):
            lot._says_all = True
        elif is_all and (second is None or second.keyword in _AFTER_A_SORT or _sort_ahead(call, 1)):
            lot._says_all = bool(line.accept("all"))
            lot._offer([])
            lot._read_wanted()
        elif _sort_ahead(call):
            lot._read_wanted()
        else:
            return None
        if line.accept("except"):
            while not lot._spared or line.accept(",", "and"):
                lot._offer(["money"])
                found = _sort_ahead(call)
                lot._spared.append(lot._take(*found) if found else (call.item_token(*likely), None))
        return lot

    def _offer(self, words: list[str]) -> None:
        if self._call.line.wants_offers:
            campaign = self._call.campaign
            held = [item for place in self._likely for item in place.items(campaign)]
            sorts = [name for name, sort in _sorts(campaign).items() if any(is_of(campaign, i, sort) for i in held)]
            self._call.line.offer([item.name for item in held], sorts, words)

    def _take(self, sort: Sort, length: int) -> tuple[Token, Sort]:
        tokens = [self._call.line.take("the goods") for _ in range(length)]
        return tokens[0]._replace(text=" ".join(token.text for token in tokens), end=tokens[-1].end), sort

    def _read_wanted(self) -> None:
        while found := _sort_ahead(self._call):
            self._wanted.append(self._take(*found))
            if not (_sort_ahead(self._call, 1) and self._call.line.accept(",", "and")):
                return

    @property
    def says_all(self) -> bool:
        return self._says_all

    @property
    def is_everything(self) -> bool:
        return not (self._wanted or self._spared)

    @property
    def words(self) -> str:
        """For a refusal: `no weapons`, `nothing else`."""
        sorts = " or ".join(token.text for token, _ in self._wanted)
        if self._spared:
            return f"no other {sorts}" if sorts else "nothing else"
        return f"no {sorts}" if sorts else "nothing"

    def one_item_in(self, place: Place) -> Token | None:
        """Return the word if it means an item after all, as `armour` alone does for one who has Scale Armour."""
        if len(self._wanted) != 1 or self._spared:
            return None
        token, held = self._wanted[0][0], [item.name for item in place.items(self._call.campaign)]
        may_be_short = not (self._says_all or token.quoted)
        return token if names.exact(token.text, held) or (may_be_short and names.by_prefix(token.text, held)) else None

    def _is_money(self, token: Token) -> bool:
        return token.keyword in ("money", self._call.campaign.rules.money_name.lower())

    @property
    def has_money(self) -> bool:
        is_wanted = not self._wanted or any(sort == "treasure" for _, sort in self._wanted)
        return is_wanted and not any(sort == "treasure" or self._is_money(token) for token, sort in self._spared)

    def wanted_in(self, place: Place) -> list[int]:
        """Return the lines of the sorts that are asked for, whatever is excepted."""
        campaign = self._call.campaign
        return [
            line
            for line, item in enumerate(place.items(campaign))
            if not item.hidden and (not self._wanted or any(is_of(campaign, item, sort) for _, sort in self._wanted))
        ]

    def lines_in(self, place: Place, among: Sequence[Place] = ()) -> list[int]:
        """Return the lot's lines in a place. An excepted item may lie in any of the places that it is `among`."""
        self._resolve_sorts()
        spared = {line for each in self._spared for line in self._spared_in(place, among or [place], *each)}
        return [line for line in self.wanted_in(place) if line not in spared]

    def _resolve_sorts(self) -> None:
        """The stored step names sorts and not lines, so that a correction takes whatever is then of the sort."""
        for n, (token, sort) in enumerate([*self._wanted, *self._spared]):
            if isinstance(sort, Category):
                self._call.line.resolve(token, sort)
            elif sort and n == 0 and self._wanted and not self._says_all:
                self._call.line.resolve(token, CommandText(f"all {sort}"))

    def _spared_in(self, place: Place, among: Sequence[Place], token: Token, sort: Sort | None) -> list[int]:
        call, campaign = self._call, self._call.campaign
        items = list(enumerate(place.items(campaign)))
        held = [item.name for each in among for item in each.items(campaign)]
        if sort and not names.exact(token.text, held):
            return [line for line, item in items if is_of(campaign, item, sort)]
        if self._is_money(token):
            return [line for line, item in items if coin_worth(item, campaign.rules)]
        if token.nth and len(among) == 1:
            return [call.line_in(place, token)]
        # A good's whole name is no slip, though none is here: a correction may have taken it away.
        is_a_good = token.quoted and on_offer(campaign, token.text)
        name = token.text if is_a_good else names.find(names.singular(token.text, held), held)
        if name is None:
            there = some_of(dict.fromkeys(held), 8) or "nothing"
            raise Refusal(f"There is no {cited(token.text)} to leave out: there is {there}")
        call.line.resolve(token, name)
        return [line for line, item in items if fold(item.name) == fold(name)]
