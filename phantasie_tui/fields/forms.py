"""How each sort of value is typed and shown. Without a campaign, as in an import, names are taken on trust."""

import re
from abc import abstractmethod
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Generic, TypeVar

from ..rules.bookkeeping.equipment import counted, names_on_offer, on_offer
from ..rules.model import limits
from ..rules.model.campaign import KIND_OF, Campaign
from ..rules.model.dice import expression, in_plain_signs
from ..rules.model.quantities import plain_number, read_decimal, read_whole, tenths
from ..rules.model.records import Category, Individual, Record, Species
from ..rules.model.refusal import Refusal, cited
from . import names, phrases

V = TypeVar("V")


class Form(Generic[V]):  # not an ABC, whose `isinstance` is slow: mypy sees to the abstract method
    @abstractmethod
    def read(self, text: str, label: str, campaign: Campaign | None) -> V:
        """Return the value that was typed, or refuse it under its label."""

    def write(self, value: V) -> str:
        """Return the value as it would be typed."""
        return "" if value is None else str(value)

    def hear(self, text: str, campaign: Campaign | None, said: list[str], label: str = "The value") -> V:
        """Return the value that a page's words give. What the referee should be told is added to `said`."""
        return self.read(phrases.unquoted(text), label, campaign)

    def say(self, value: V, campaign: Campaign | None = None) -> str:
        """Return the value in a page's words, fit to stand between commas."""
        return phrases.quoted(text) if (text := self.write(value)) else ""

    def brief(self, value: V) -> str:
        """Return the value as one row of a sheet shows it."""
        return self.write(value)

    def choices(self, campaign: Campaign) -> list[str]:
        """Return what a picker offers. An empty list means that the value is typed."""
        return []


class Text(Form[str]):
    """Any text at all."""

    def read(self, text: str, label: str, campaign: Campaign | None) -> str:
        return text


class Prose(Text):
    """Text that may run to several lines."""


class Name(Form[str]):
    def read(self, text: str, label: str, campaign: Campaign | None) -> str:
        if not text.strip() or len(text) > limits.NAME_LENGTH:
            raise Refusal(f"{label} must be from 1 to the limit of {limits.NAME_LENGTH} characters long")
        return text.strip()


@dataclass(frozen=True)
class Whole(Form[int | None]):
    low: int = 0
    high: int = limits.WHOLE_NUMBER
    optional: bool = False

    def read(self, text: str, label: str, campaign: Campaign | None) -> int | None:
        if not text.strip() and (self.optional or self.low <= 0):
            return None if self.optional else 0
        return read_whole(text, label, self.low, self.high)

    def hear(self, text: str, campaign: Campaign | None, said: list[str], label: str = "The value") -> int | None:
        return super().hear(phrases.without_thousands(text).strip().removesuffix("%"), campaign, said, label)


@dataclass(frozen=True)
class Number(Form[Decimal | None]):
    """Money or pounds."""

    optional: bool = False

    def read(self, text: str, label: str, campaign: Campaign | None) -> Decimal | None:
        return None if self.optional and not text.strip() else read_decimal(text.strip() or "0", label)

    def hear(self, text: str, campaign: Campaign | None, said: list[str], label: str = "The value") -> Decimal | None:
        number = phrases.sum_in(text, campaign) or re.sub(r" ?lbs?$", "", phrases.without_thousands(text))
        return super().hear(number, campaign, said, label)

    def write(self, value: Decimal | None) -> str:
        return "" if value is None else plain_number(value)


class Time(Form[str]):
    def read(self, text: str, label: str, campaign: Campaign | None) -> str:
        tenths(text)
        return text.strip().lower()


class Amount(Form[int | str]):
    def read(self, text: str, label: str, campaign: Campaign | None) -> int | str:
        return expression(text.strip() or 0).amount


class Flag(Form[bool]):
    def read(self, text: str, label: str, campaign: Campaign | None) -> bool:
        word = text.strip().lower()
        if word not in ("yes", "y", "true", "on", "1", "no", "n", "false", "off", "0", ""):
            raise Refusal(f"{label} must be yes or no, not {cited(text)}")
        return word in ("yes", "y", "true", "on", "1")

    def write(self, value: bool) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Choice(Form[str]):
    options: tuple[str, ...]

    def read(self, text: str, label: str, campaign: Campaign | None) -> str:
        if not text.strip() and "" in self.options:
            return ""
        words = [option for option in self.options if option]
        found = names.exact(text.strip(), words)
        if not found:
            blank = "blank or " if "" in self.options else ""
            raise Refusal(f"{label} must be {blank}one of {' '.join(words)}, not {cited(text)}")
        return found[0]

    def choices(self, campaign: Campaign) -> list[str]:
        return list(self.options)


@dataclass(frozen=True)
class Named(Form[str]):
    """The name of another record, or with no kinds of a good. `counts` allows `Goblin x7`."""

    kinds: tuple[type[Record], ...]
    optional: bool = False
    counts: bool = False

    def read(self, text: str, label: str, campaign: Campaign | None) -> str:
        if not text.strip() and self.optional:
            return ""
        text = Name().read(text, label, campaign)
        if campaign is None:
            return text
        pools = self._pools(campaign)
        name, count = counted(text) if self.counts and not names.exact(text, self.choices(campaign)) else (text, "")
        if self.counts and not count and not names.by_prefix(text, self.choices(campaign)):
            count, name = phrases.count_and_name(text)
            name = names.singular(name, *pools) if count else name
        times = self._times(count)
        return names.choose(name, self._what, *pools) + times

    def hear(self, text: str, campaign: Campaign | None, said: list[str], label: str = "The value") -> str:
        if not phrases.unquoted(text):
            return self.read("", label, campaign)
        text, lookup = text.strip(), partial(self.spelling, campaign)
        count, name, known = (
            phrases.counted_name(text, lookup) if self.counts else ("", text, phrases.whole_name(text, lookup))
        )
        if campaign and not known:
            raise names.unknown(phrases.unquoted(name), self._what, list(filter(None, self.choices(campaign))))
        name, times = known or Name().hear(name, campaign, said, label), self._times(count)
        # A space keeps two rats apart from an individual who is called `Rat x2`.
        return name + (times.replace("x", "x ", 1) if lookup(name + times) else times)

    def say(self, value: str, campaign: Campaign | None = None) -> str:
        lookup = partial(self.spelling, campaign)
        if not value or not self.counts:
            return super().say(value, campaign)
        name, count = (value, "") if lookup(value) else counted(value)
        return phrases.with_count(in_plain_signs(count), lookup(name) or name, lookup)

    def spelling(self, campaign: Campaign | None, name: str) -> str | None:
        """Return how the campaign spells a whole name, if it knows it."""
        if campaign is None:
            return None
        if not self.kinds:
            return good.name if (good := on_offer(campaign, name)) else None
        return next((record.name for kind in self.kinds if (record := campaign.shelf(kind).get(name))), None)

    @property
    def _what(self) -> str:
        return " or ".join(KIND_OF[kind] for kind in self.kinds) or "good or magic item"

    def _times(self, count: str) -> str:
        most = limits.COPIES_AT_ONCE if self.kinds else limits.WHOLE_NUMBER
        if count and not 1 <= expression(count).mean <= most:
            raise Refusal(f"x{count} is no count: it goes from 1 to the limit of {most:,}")
        return f" x{expression(count).text}" if count else ""

    def _pools(self, campaign: Campaign) -> list[list[str]]:
        pools = [campaign.shelf(kind).names() for kind in self.kinds]
        return pools or [names_on_offer(campaign)]

    def choices(self, campaign: Campaign) -> list[str]:
        known = [name for pool in self._pools(campaign) for name in pool]
        return ["", *known] if self.optional else known


SOMEONE = Named((Individual, Species), counts=True)


class Wares(Named):
    """A category of the store, or a single good."""

    def _pools(self, campaign: Campaign) -> list[list[str]]:
        return [campaign.shelf(Category).names(), names_on_offer(campaign)]

    def spelling(self, campaign: Campaign | None, name: str) -> str | None:
        """The exclamation mark of a weightless category may be left out."""
        category = super().spelling(campaign, name) or Named(()).spelling(campaign, name)
        return category or super().spelling(campaign, f"{name}!")


class Trait(Name):
    def read(self, text: str, label: str, campaign: Campaign | None) -> str:
        text = super().read(text, label, campaign)
        return names.choose(text, "trait", self.choices(campaign)) if campaign else text

    def hear(self, text: str, campaign: Campaign | None, said: list[str], label: str = "The value") -> str:
        name = phrases.unquoted(text)
        if campaign and not names.exact(name, self.choices(campaign)):
            raise names.unknown(name, "trait", self.choices(campaign))
        return self.read(name, label, campaign)

    def choices(self, campaign: Campaign) -> list[str]:
        return list(campaign.rules.amplifiers)


class Percentages(Form[dict[str, int]]):
    """Resistances, typed as `mind 100, cold -50`."""

    def read(self, text: str, label: str, campaign: Campaign | None) -> dict[str, int]:
        found = {}
        for part in filter(str.strip, re.split("[,;]", text.strip().strip("{}"))):
            pair = re.fullmatch(r"\s*(.*?[^\s=:])[\s=:]+([+−-]?[0-9]{1,9})\s*%?\s*", part)
            if pair is None:
                raise Refusal(f"{label} should read like mind 100, cold -50, not {cited(part.strip())}")
            found[pair[1].strip('"')] = int(pair[2].replace("−", "-"))
        return found

    def write(self, value: dict[str, int]) -> str:
        return ", ".join(f"{sphere} {percent}" for sphere, percent in value.items())

    def say(self, value: dict[str, int], campaign: Campaign | None = None) -> str:
        return self.write(value)
