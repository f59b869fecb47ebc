"""How an area's wanderers are worded: `Marsh Encounters, 1 in 6, every 30m`.

Each line is stored with a weight. Odds such as `1 in 6` become weights, with a last line for nobody.
"""

import re
from collections.abc import Sequence
from functools import partial
from math import lcm
from typing import NamedTuple

from msgspec.structs import replace

from ..rules.bookkeeping.equipment import counted
from ..rules.model import limits
from ..rules.model.campaign import Campaign
from ..rules.model.records import Individual, RandomTable, Species, Wanderer
from ..rules.model.refusal import Refusal, cited
from . import names, phrases
from .field import split_cells
from .forms import SOMEONE, Named, Time
from .worded import Worded

_NOBODY = "nobody"
_ANY = Named((Individual, Species, RandomTable), counts=True)
_TABLE = Named((RandomTable,))
_ODDS = re.compile(r"([0-9]{1,7})[- ]+in[- ]+([0-9]{1,7})|([0-9]{1,3}) ?%", re.IGNORECASE)
_EVERY = re.compile(r"every:?\s+([0-9.].*)", re.IGNORECASE)


class Heard(NamedTuple):
    """One line, with what it says of the whole list."""

    wanderer: Wanderer
    odds: tuple[int, int] | None = None
    every: str = ""


class WandererLine(Worded[Wanderer]):
    """Who comes, or a random table. The book's line is `Wolf x1d3,2`, where a name in braces is surely a table's."""

    def read(self, text: str, label: str, campaign: Campaign | None) -> Wanderer:
        who, *rest = split_cells(text) or [""]
        as_random_table = ["", *(rest or [""]), who.strip("{}")]
        if who.startswith("{") or (campaign and self._only_a_table_is_called(who, campaign)):
            return self.read_cells(as_random_table, campaign)
        try:
            return self.read_cells([who, *rest], campaign)
        except Refusal:
            if campaign and names.by_prefix(who, campaign.shelf(RandomTable).names()):
                return self.read_cells(as_random_table, campaign)
            raise

    @staticmethod
    def _only_a_table_is_called(name: str, campaign: Campaign) -> bool:
        return name in campaign.shelf(RandomTable) and name not in campaign.species and name not in campaign.individuals

    def write(self, value: Wanderer) -> str:
        plain = value.table and not value.who and not re.search('[,"]', value.table)
        return f"{{{value.table}}},{value.weight}" if plain else super().write(value)

    def as_cells(self, value: Wanderer) -> str:
        return super().write(value)

    def hear_title(self, text: str, campaign: Campaign | None) -> Wanderer:
        if text.lower() == _NOBODY:
            return Wanderer()
        if text.startswith("{") and text.endswith("}"):
            return Wanderer(table=_TABLE.hear(text[1:-1], campaign, []))
        who = _ANY.hear(text, campaign, [], "Who")
        if campaign is None or SOMEONE.spelling(campaign, who) or SOMEONE.spelling(campaign, counted(who)[0]):
            return Wanderer(who)
        return Wanderer(table=_TABLE.hear(text, campaign, []))

    def say_title(self, value: Wanderer, campaign: Campaign | None) -> str:
        if not value.who and not (campaign and self._only_a_table_is_called(value.table, campaign)):
            return _NOBODY
        title = _ANY.say(value.who, campaign) if value.who else phrases.quoted(value.table)
        is_mistakable = title.lower() == _NOBODY or title[0] == "{" or _ODDS.fullmatch(title) or _EVERY.fullmatch(title)
        if not is_mistakable and not self.phrase(title, campaign):
            return title
        count, name, _ = phrases.counted_name(title, partial(_ANY.spelling, campaign))
        return f"{count} {phrases.quoted(phrases.unquoted(name), anyway=True)}".lstrip()

    def hear_with_odds(self, text: str, campaign: Campaign | None, said: list[str]) -> Heard:
        odds, every, rest = None, "", []
        for part in phrases.parts_of(text):
            if found := _ODDS.fullmatch(part):
                odds = (int(found[3]), 100) if found[3] else (int(found[1]), int(found[2]))
                if not 1 <= odds[0] <= odds[1]:
                    raise Refusal(f"{cited(part)} cannot be: write odds like 1 in 6 or 15%")
            elif found := _EVERY.fullmatch(part):
                every = Time().hear(found[1], campaign, said)
            else:
                rest.append(part)
        return Heard(self.hear(", ".join(rest), campaign, said), odds, every)

    def say_all(self, wanderers: Sequence[Wanderer], every: str, campaign: Campaign | None) -> list[str]:
        """Return an area's lines. If there are none, `every` is not said."""
        texts = [self._say_heard(heard, campaign) for heard in as_odds(wanderers)]
        return [f"{texts[0]}, every {every}", *texts[1:]] if texts and every else texts

    def say_among(self, lines: Sequence[Wanderer], line: int, campaign: Campaign) -> str:
        odds = as_odds(lines)
        return self._say_heard(odds[line], campaign) if line < len(odds) else self.say(lines[line], campaign)

    def _say_heard(self, heard: Heard, campaign: Campaign | None) -> str:
        if heard.odds is None:
            return self.say(heard.wanderer, campaign)
        return f"{self.say(replace(heard.wanderer, weight=1), campaign)}, {heard.odds[0]} in {heard.odds[1]}"

    def is_between_commas(self, text: str, campaign: Campaign) -> bool:
        tells_of_all = any(_ODDS.fullmatch(part) or _EVERY.fullmatch(part) for part in phrases.parts_of(text))
        return not tells_of_all and super().is_between_commas(text, campaign)


def as_odds(wanderers: Sequence[Wanderer]) -> list[Heard]:
    """Return the lines with their odds in place of the line for nobody, if that is the last and the only one."""
    blanks = [n for n, wanderer in enumerate(wanderers) if not wanderer.who and not wanderer.table]
    if len(wanderers) < 2 or blanks != [len(wanderers) - 1]:
        return list(map(Heard, wanderers))
    total = sum(wanderer.weight for wanderer in wanderers)
    return [Heard(wanderer, (wanderer.weight, total)) for wanderer in wanderers[:-1]]


def weighted(lines: Sequence[Heard]) -> tuple[Wanderer, ...]:
    """Return wanderers whose weights give the odds. What the odds leave goes to the other lines, or else to nobody."""
    odds = [line.odds for line in lines if line.odds]
    if not odds:
        return tuple(line.wanderer for line in lines)
    whole = lcm(*(out_of for _, out_of in odds))
    left = whole - sum(chances * whole // out_of for chances, out_of in odds)
    others = sum(line.wanderer.weight for line in lines if not line.odds)
    if left < 0 or (others and not left):
        raise Refusal("The wanderers' odds come to more than certainty: lower one of them")
    weights = [
        line.odds[0] * whole // line.odds[1] * (others or 1) if line.odds else line.wanderer.weight * left
        for line in lines
    ]
    if max(left, *weights) > limits.WHOLE_NUMBER:
        raise Refusal("The wanderers' odds are too fine: give them all out of one number, as in 1 in 6 and 2 in 6")
    wanderers = tuple(replace(line.wanderer, weight=weight) for line, weight in zip(lines, weights, strict=True))
    return (*wanderers, Wanderer(weight=left)) if left and not others else wanderers


def with_wanderer(wanderers: Sequence[Wanderer], line: int | None, heard: Heard) -> tuple[Wanderer, ...]:
    """Return the wanderers with one line replaced or added. If it has odds, the others keep theirs."""
    lines = as_odds(wanderers) if heard.odds else list(map(Heard, wanderers))
    at = len(lines) if line is None else line
    return weighted([*lines[:at], heard, *lines[at + 1 :]])
