"""What has happened in the story, as facts. It bears on no rule, and story/chronicler.py writes it."""

from decimal import Decimal
from typing import Literal

from .refusal import Refusal
from .values import Large, Value

FactKind = Literal[
    "arrived", "waited", "rested",
    "met", "hired", "dismissed",
    "faced", "fought", "killed", "fled", "surrendered", "lost", "revived", "sprang",
    "gained", "gave", "robbed", "bought", "sold", "spent", "experience", "level",
    "opened", "done", "failed",
    "note",
]  # fmt: skip


class Gone(Value, frozen=True):
    """Someone whose record has been deleted, as he was at the last."""

    name: str
    shown: str = ""  # to the players. They knew nothing of someone hidden
    is_copy: bool = False


class Fact(Value, frozen=True):
    """One thing that happened. Goods and money have an `amount`, and money has no `what`."""

    kind: FactKind
    area: str = ""
    who: str = ""
    what: str = ""  # an item, a thread, a trap, a track or a note
    amount: Decimal = Decimal(0)
    seen: bool = False  # by all the players who were there
    gone: Gone | None = None  # in place of `who`, whose name another may take
    apart: bool = False  # the party was split, and has yet to meet again

    def __post_init__(self) -> None:
        if not self.amount.is_finite():
            raise Refusal(f"amount must be a number, not {self.amount}")


class Meeting(Value, frozen=True):
    who: str
    area: str = ""
    clock: Large = 0
    passed: tuple[Fact, ...] = ()


class Chronicle(Value, frozen=True):
    """chronicle.toml."""

    evenings: Large = 0  # the number of the last that was adjourned
    talking_to: str = ""
    met_here: tuple[str, ...] = ()  # those whose last meeting is still going on
    tonight: tuple[Fact, ...] = ()
    last_evening: tuple[Fact, ...] = ()
    meetings: tuple[Meeting, ...] = ()  # oldest first

    @property
    def is_adjourned(self) -> bool:
        """Whether nothing has been played since the last evening. Notes, threads and foes may be preparation."""
        return bool(self.evenings) and all(fact.kind in ("note", "opened", "faced") for fact in self.tonight)
