"""How each sort of value is typed and shown. Without a campaign, as in an import, names are taken on trust."""

from dataclasses import dataclass
from typing import Any

from ..rules import limits
from ..rules.campaign import KIND_OF, Campaign
from ..rules.dice import expression
from ..rules.equipment import counted, names_on_offer
from ..rules.quantities import plain, read_decimal, read_whole, tenths
from ..rules.records import Record
from ..rules.refusal import Refusal, cited
from . import names


class Form:
    """Any text at all."""

    def read(self, text: str, label: str, campaign: Campaign | None) -> Any:
        return text

    def write(self, value: Any) -> str:
        return "" if value is None else str(value)

    def choices(self, campaign: Campaign) -> list[str]:
        """What a picker offers. None at all means that the value is typed."""
        return []


class Prose(Form):
    """Text that may run to several lines."""


class Name(Form):
    def read(self, text: str, label: str, campaign: Campaign | None) -> str:
        if not text.strip() or len(text) > limits.NAME_LENGTH:
            raise Refusal(f"{label} must be from 1 to the limit of {limits.NAME_LENGTH} characters long")
        return text.strip()


@dataclass(frozen=True)
class Whole(Form):
    low: int = 0
    high: int = limits.WHOLE_NUMBER
    optional: bool = False

    def read(self, text: str, label: str, campaign: Campaign | None) -> int | None:
        if not text.strip() and (self.optional or self.low <= 0):
            return None if self.optional else 0
        return read_whole(text, label, self.low, self.high)


@dataclass(frozen=True)
class Number(Form):
    """Money or pounds."""

    optional: bool = False

    def read(self, text: str, label: str, campaign: Campaign | None) -> Any:
        return None if self.optional and not text.strip() else read_decimal(text.strip() or "0", label)

    def write(self, value: Any) -> str:
        return "" if value is None else plain(value)


class Time(Form):
    def read(self, text: str, label: str, campaign: Campaign | None) -> str:
        tenths(text)
        return text.strip().lower()


class Amount(Form):
    def read(self, text: str, label: str, campaign: Campaign | None) -> int | str:
        return expression(text.strip() or 0).amount


class Flag(Form):
    def read(self, text: str, label: str, campaign: Campaign | None) -> bool:
        word = text.strip().lower()
        if word not in ("yes", "y", "true", "on", "1", "no", "n", "false", "off", "0", ""):
            raise Refusal(f"{label} must be yes or no, not {cited(text)}")
        return word in ("yes", "y", "true", "on", "1")

    def write(self, value: Any) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Choice(Form):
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
class Named(Form):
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
        most = limits.COPIES_AT_ONCE if self.kinds else limits.WHOLE_NUMBER
        if count and not 1 <= expression(count).mean <= most:
            raise Refusal(f"x{count} is no count: it goes from 1 to the limit of {most:,}")
        what = " or ".join(KIND_OF[kind] for kind in self.kinds) or "good or magic item"
        return names.choose(name, what, *pools) + (f" x{expression(count).text}" if count else "")

    def _pools(self, campaign: Campaign) -> list[list[str]]:
        pools = [campaign.shelf(kind).names() for kind in self.kinds]
        return pools or [names_on_offer(campaign)]

    def choices(self, campaign: Campaign) -> list[str]:
        known = [name for pool in self._pools(campaign) for name in pool]
        return ["", *known] if self.optional else known


class Trait(Name):
    def read(self, text: str, label: str, campaign: Campaign | None) -> str:
        text = super().read(text, label, campaign)
        return names.choose(text, "trait", self.choices(campaign)) if campaign else text

    def choices(self, campaign: Campaign) -> list[str]:
        return list(campaign.rules.amplifiers)
