"""Writing a stored command again, so that it means in the corrected playing what it meant the first time."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from ...fields.paths import Hop
from ...rules.bookkeeping.places import Place
from ...rules.model.records import Individual, Record, Spell
from ...rules.model.refusal import Refusal
from ...rules.model.shelf import fold
from ...rules.model.values import title_of
from ...rules.names.references import references_in
from ...rules.step import Step
from ..language.call import Call
from ..language.meanings import FieldAt, LineAt, Meant, spelled
from ..language.registry import COMMANDS
from ..language.replay import resolved_command
from ..language.tokens import actor_and_tokens, quote
from .identities import Identity, Tagged, lines_of, same_line

R = TypeVar("R", bound=Record)
_WORDS_BEFORE_A_VALUE = {"set": 4, "join": 2}


class Elsewhere(Refusal):
    """The step was about the place where the party stood, and the party now stands in another."""


class Respelling:
    """From the campaign that a command was given in, `then`, to the one that it is to be played in, `now`."""

    def __init__(self, then: Tagged, now: Tagged) -> None:
        self._then, self._now = then, now

    def command(self, call: Call) -> str:
        """Return the command that was read as `call`. Refuses if anything that it named is not there."""
        if call.is_about_here:
            self._require_the_same_area()
        text = resolved_command(call, lambda meant: spelled(self._now.campaign, self._counterpart(meant)))
        return self._with_value_respelled(call, text) if call.verb in _WORDS_BEFORE_A_VALUE else text

    def _with_value_respelled(self, call: Call, text: str) -> str:
        """A field's value is free text, so what it names is known only by the references that the step wrote."""
        value = actor_and_tokens(text, COMMANDS)[1][_WORDS_BEFORE_A_VALUE[call.verb] :]
        if not value:
            return text
        words = value[0].text if value[0].quoted and len(value) == 1 else text[value[0].start :]
        named = {record.name: record for record in _newly_named(call.step) if _pattern([record.name]).search(words)}
        now = {fold(name): self._record(record).name for name, record in named.items()}
        if all(now[fold(name)] == name for name in named):
            return text
        return text[: value[0].start] + quote(_pattern(named).sub(lambda it: now.get(fold(it[0]), it[0]), words))

    def move(self, text: str) -> str:
        """Return a command that tactics chose, which names people and things by name alone."""
        actor, tokens = actor_and_tokens(text, COMMANDS)
        for token in reversed(tokens):
            if token.quoted:
                text = text[: token.start] + quote(self.name(token.text)) + text[token.end :]
        return f"{quote(self.name(actor.text))}:{text[actor.end :]}" if actor else text

    def name(self, name: str) -> str:
        record = self._then.campaign.individuals.get(name) or self._then.campaign.shelf(Spell).get(name)
        return self._record(record).name if record else name

    def those_left(self, names: Sequence[str]) -> list[str]:
        """Return what these are called now, without any who is not there."""
        people = ((name, self._then.campaign.individuals.get(name)) for name in names)
        return [self.name(name) for name, who in people if not who or self._then.counterpart(who, self._now)]

    def _require_the_same_area(self) -> None:
        area = self._then.campaign.area
        if self._then.counterpart(area, self._now) != self._now.campaign.area:
            raise Elsewhere(f"The party is not in {area.name}")

    def _counterpart(self, meant: Meant) -> Meant:
        match meant:
            case str():
                return self.name(meant)
            case list():
                return self._those_still_there(meant)
            case Record():
                return self._record(meant)
            case Place():
                return self._place(meant)
            case LineAt(place, line):
                found = self._place(place.inside(line))
                return LineAt(found.outside, found.path[-1])
            case FieldAt(record, hops):
                return self._field(record, hops)

    def _record(self, record: R) -> R:
        if record.name not in self._then.campaign.shelves[type(record)]:
            return record  # the record ships with the program, or is the open ground
        found = self._then.counterpart(record, self._now)
        if not isinstance(found, type(record)):
            raise Refusal(f"{record.name} is not there")
        return found

    def _those_still_there(self, names: Sequence[str]) -> list[str]:
        people = [self._then.campaign.shelf(Individual).get(name) for name in names]
        gone = {who.name for who in people if who and not self._then.counterpart(who, self._now)}
        return [self.name(name) for name in [name for name in names if name not in gone] or names]

    def _place(self, place: Place) -> Place:
        then, now = self._then.campaign, self._now.campaign
        owner = place.at_depth(0).holder(then)
        assert isinstance(owner, Record)
        if owner == then.area:
            self._require_the_same_area()
        owner_now = self._record(owner)
        found = Place(owner_now.name, place.is_area)
        was, identity = self._then.identity(owner), self._now.identity(owner_now)
        for depth, line in enumerate(place.path):
            key = "contents" if depth else "items" if place.is_area else "inventory"
            same, identity = _line(line, key, place.at_depth(depth).items(then), was, found.items(now), identity)
            found, was = found.inside(same), was.lists[key][line]
        return found

    def _field(self, record: Record, hops: Sequence[Hop]) -> FieldAt:
        found = self._record(record)
        old: Any = record
        new: Any = found
        was, identity, path = self._then.identity(record), self._now.identity(found), []
        for hop in hops:
            if hop.line is not None and hop.on_a_line:
                lines, others = hop.field.get(old, None), hop.field.get(new, None)
                line, identity = _line(hop.line, hop.field.key, lines, was, others, identity)
                old, new, was = lines[hop.line], others[line], lines_of(was, hop.field.key, lines)[hop.line]
                hop = Hop(hop.field, line)
            path.append(hop)
        return FieldAt(found, path)


def _pattern(names: Iterable[str]) -> re.Pattern[str]:
    longest_first = map(re.escape, sorted(names, key=len, reverse=True))
    return re.compile(rf"(?<!\w)(?:{'|'.join(longest_first)})(?!\w)", re.IGNORECASE)


def _newly_named(step: Step) -> Iterator[Record]:
    """Yield the records, as they were before a step, to which it wrote a reference in another."""
    for kind, shelf in step.campaign.shelves.items():
        for old, new in shelf.changes_since(step.start.shelves[kind]):
            if not (old and new):
                continue
            was, now = (Counter((r.found, r.name) for r in references_in(step.start, each)) for each in (old, new))
            for found, name in now - was:
                if found and issubclass(found, Record) and (record := step.start.shelves[found].get(name)):
                    yield record


def _line(
    line: int, key: str, lines: Sequence[Any], holder: Identity, others: Sequence[Any], other_holder: Identity
) -> tuple[int, Identity]:
    """Return where a line of a holder's list now stands, and its identity there."""
    theirs = lines_of(other_holder, key, others)
    found = same_line(line, lines, lines_of(holder, key, lines), others, theirs)
    if found is None:
        raise Refusal(f"{title_of(lines[line]) or 'That line'} is not there")
    return found, theirs[found]
