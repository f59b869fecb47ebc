"""Handing journal entries to the players. An entry keeps a copy as they got it, so later writing is secret."""

from collections.abc import Sequence

from .. import events
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.records import Entry, Handed
from ..model.refusal import Refusal, some_of
from ..model.secret_text import public_text, secrets_in
from ..model.shelf import fold
from ..step import Step

LONGEST = 20_000  # characters of one
ALL_TOGETHER = 200_000  # since each view holds them all


def copy_held_by(entry: Entry, character: str) -> Handed | None:
    """Return a character's copy of an entry, or else a guest's. A copy of his own is newer than everybody's."""
    his = (copy for copy in reversed(entry.handed) if not copy.to or fold(character) in map(fold, copy.to))
    return next(his, None)


def is_outdated(copy: Handed, entry: Entry) -> bool:
    """Return whether the players would read something else if an entry were handed out again."""
    return public_text(copy.text) != public_text(text_of(entry))


def text_of(entry: Entry) -> str:
    """A thread needs no text, since its name says what it is."""
    return entry.name if entry.state and not entry.text.strip() else entry.text


def holders(entry: Entry) -> list[str]:
    if any(not copy.to for copy in entry.handed):
        return ["everyone"]
    return [name for copy in entry.handed for name in copy.to]


def hand_out(step: Step, entry: Entry, to: Sequence[str]) -> None:
    """Give an entry as it stands to some characters, or with none named to everyone, in place of any older copy."""
    if not text_of(entry).strip():
        raise Refusal(f"{entry.name} is empty: write in it first")
    title, text = public_text(entry.name) or "A handout", public_text(text_of(entry))
    if not text.strip():
        raise Refusal(f"All of {entry.name} is between %% marks, so the players would get nothing: move a mark first")
    if len(text) > LONGEST:
        raise Refusal(f"{entry.name} has {len(text):,} characters: a handout keeps to the limit of {LONGEST:,}")
    order = max((copy.order for copy in _copies(step.campaign)), default=0) + 1
    kept = _without(entry.handed, to) if to else ()
    step.put(replace(entry, handed=(*kept, Handed(title, text, tuple(to), order))))
    if sum(len(copy.text) for copy in _copies(step.campaign)) > ALL_TOGETHER:
        raise Refusal(f"The handouts would pass the limit of {ALL_TOGETHER:,} characters in all: unhand an old one")
    step.tell(events.HandedOut(entry.name, list(to), secrets_in(entry.text)))


def take_back(step: Step, entry: Entry, names: Sequence[str], party: Sequence[str]) -> None:
    """Take a handout from some characters, or with none named from everyone. What everybody had, the others keep."""
    if not entry.handed:
        raise Refusal(f"{entry.name} has not been handed out: handout does that")
    if lacking := [name for name in names if not copy_held_by(entry, name)]:
        raise Refusal(f"{entry.name} was not handed to {some_of(lacking)}, but to {some_of(holders(entry))}")
    named = (
        copy if copy.to else replace(copy, to=tuple(name for name in party if copy_held_by(entry, name) is copy))
        for copy in entry.handed
    )
    step.put(replace(entry, handed=_without([copy for copy in named if copy.to], names) if names else ()))
    step.tell(events.TakenBack(entry.name, list(names)))


def _copies(campaign: Campaign) -> list[Handed]:
    return [copy for entry in campaign.shelf(Entry) for copy in entry.handed]


def _without(copies: Sequence[Handed], names: Sequence[str]) -> tuple[Handed, ...]:
    keys = set(map(fold, names))
    left = ((copy, tuple(name for name in copy.to if fold(name) not in keys)) for copy in copies)
    return tuple(replace(copy, to=to) for copy, to in left if to or not copy.to)
