"""What the players are told of a step. It is stored with the step, so it follows undo and outlasts a restart.

A line holds text and Mentions, and Mentions side by side are a list of names. They are put into words only when
a view is built, so that an alias or a hiding also covers what has gone before.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import astuple

from ..rules import events
from ..rules.events import Event
from ..rules.model.campaign import Campaign
from ..rules.model.records import Individual
from ..rules.model.secret_text import MARK, public_text
from ..rules.model.shelf import Key, fold
from ..rules.model.table import Group
from ..rules.step import Step
from ..storage.log_entry import LogEntry, Mention, PublicLine
from .appearances import fight_in_sight, in_party, is_out_of_sight, public_name, seat_elsewhere
from .beliefs import carries_a_find, event_as_seen, with_the_invisible
from .in_sight import is_in_view
from .public_words import (
    SAID,
    WHISPERED,
    Onlookers,
    Person,
    Several,
    Somewhere,
    Words,
    blow_from_nowhere,
    failure_of,
    words_for,
)

# Notes to public_log.py, stored as whispers to these names. No real name holds a line break, so no player gets them.
ABSENT = "\nabsent"  # mentions those of the party who are elsewhere for the lines that follow
GONE = "\ngone"  # mentions the deleted, each as he was last shown, or as "" if he was hidden
RENAMED = "\nrenamed"  # mentions an old name and a new one

THROWN_AGAIN = "Thrown again. "

# Who may hear a line: one of these, or one character by his name.
_EVERYONE, _NOBODY = "", "\n"

# Somebody does something. What follows, until the next of these, is told only to those who saw him do it.
Deed = (
    events.AbilityUsed
    | events.AbilityFired
    | events.Cast
    | events.ClosureChanged
    | events.Consumed
    | events.ItemUsed
    | events.ManoeuvreTried
    | events.EscapeTried
    | events.Revealed
    | events.SteppedIn
    | events.Struck
    | events.ThrownByWall
    | events.Ticked
    | events.TrapSprung
    | events.TriedOnObject
    | events.TriedOnVictim
    | events.Up
    | events.Walked
)
# These go on the line before, and so vanish with it if someone in it is hidden later.
RunOn = (
    events.ContentsSeen
    | events.Died
    | events.EmptyPockets
    | events.LastMissile
    | events.LifeLeft
    | events.LockPicked
    | events.SpellDescribed
    | events.SpellRolled
    | events.TrapDisarmed
)
# What may come of a deed, and so is as secret as the deed is.
Sequel = (
    RunOn
    | events.ChangedSide
    | events.Damaged
    | events.Fell
    | events.Healed
    | events.Immune
    | events.ResistanceRolled
    | events.Moved
    | events.Revived
    | events.SpellChecked
    | events.TimerStarted
    | events.Watched
)


class Audience(Protocol):
    """The players' terminals, as the referee's commands know them."""

    def connected(self) -> list[str]:
        """A name for each terminal: a character's, "a guest" or "a watcher"."""


def lines_for(before: Campaign, step: Step, becomes: Mapping[Key, str] | None = None) -> list[PublicLine]:
    """Return what the players are told of a step. `becomes` has the names that a correction has changed."""
    teller = _Teller(before, step.campaign, step.events)
    seers = dict(_seers(before, step))
    for event in _as_seen(step.events):
        told = teller.extent
        teller.hear(event)
        is_untold = teller.extent == told
        for name, seer in seers.items():
            if (news := seer.news_of(event)) and is_untold:
                teller.add(news, name, isinstance(event, RunOn))
    return [*teller.finish(), *_departures(before, step, becomes or {})]


def _seers(before: Campaign, step: Step) -> Iterator[tuple[str, "_Teller"]]:
    """Yield each character here who sees someone invisible, with the step as his eyes show it."""
    after = step.campaign
    if any(timer.special == "hide" for timer in (*before.table.timers, *after.table.timers)):
        for name in (seat.name for seat in after.table.here.seats if in_party(after, seat.name)):
            then, now = with_the_invisible(before, name), with_the_invisible(after, name)
            if then is not before or now is not after:
                yield name, _Teller(then, now, step.events)


def told_to_all(step: Step) -> Iterator[Event]:
    """Yield the events of a step that no player where it happened is kept from."""
    teller = _Teller(step.start.unguarded(), step.campaign, step.events)
    for event in _as_seen(step.events):
        told = teller.extent
        teller.hear(event)
        if teller.extent != told and teller.lines[-1].only_for == _EVERYONE:
            yield event


def renames_in(step: LogEntry) -> list[tuple[str, str]]:
    """Return the old and the new name of each individual whom a step renamed."""
    notes = (line.parts for line in step.public if line.only_for == RENAMED)
    return [(old.name, new.name) for old, new in notes if isinstance(old, Mention) and isinstance(new, Mention)]


def _as_seen(happened: Iterable[Event]) -> list[Event]:
    """Return the events in the order that they are seen.

    Whoever gives himself away by casting is seen first, and then seen to cast.
    """
    seen: list[Event] = []
    for event in happened:
        deed = seen[-1] if seen else None
        if isinstance(deed, events.Cast | events.AbilityUsed | events.ItemUsed) and event == events.Revealed(deed.who):
            seen.insert(-1, event)
        else:
            seen.append(event)
    return seen


def _departures(before: Campaign, step: Step, becomes: Mapping[Key, str]) -> Iterable[PublicLine]:
    earlier, later = before.individuals, step.campaign.individuals
    new_names = {old: new for (kind, new), old in step.renamed.items() if kind is Individual}
    for (kind, key), name in becomes.items():
        if name and kind is Individual and (earlier[key].player or not earlier[key].copy_of):
            new_names[key] = fold(name)
    for key in later.touched_since(earlier) if later is not earlier else ():
        if (who := earlier.by_key.get(key)) and key not in later.by_key and key not in new_names:
            yield PublicLine([Mention(who.name, "" if who.hidden else public_name(before, who))], GONE)
    waiting = {old: new for old, new in new_names.items() if old != new}
    while waiting:  # a name is given up before another takes it
        old = next((old for old, new in waiting.items() if new not in waiting), min(waiting))
        yield PublicLine([Mention(earlier[old].name, ""), Mention(later[waiting.pop(old)].name, "")], RENAMED)


class _Teller:
    """Follows a step's events as the players would see them."""

    def __init__(self, before: Campaign, after: Campaign, happened: list[Event]) -> None:
        self.before, self.after, self.events = before, after, happened
        self.lines: list[PublicLine] = []
        self.revealed: set[str] = set()
        self.doer = ""  # of the last deed
        self.witness = _EVERYONE  # who saw it
        self.from_out_of_sight = False  # what such a deed does to those in sight is still told
        self.line_is_open = False

    @property
    def extent(self) -> tuple[int, int]:
        return len(self.lines), len(self.lines[-1].parts) if self.lines else 0

    def news_of(self, event: Event) -> list[str | Mention]:
        """Hear an event, and return what it tells everyone."""
        lines, parts = self.extent
        self.hear(event)
        if self.extent == (lines, parts) or self.lines[-1].only_for != _EVERYONE:
            return []
        return self.lines[-1].parts[parts + 1 if len(self.lines) == lines else 0 :]

    def hear(self, event: Event) -> None:
        match event:
            case events.Said(text):
                self.lines.append(PublicLine([SAID, text]))
            case events.Whispered(who, text):
                self.lines.append(PublicLine([WHISPERED, text], who))
            case events.HandedOut(title, to):
                self.lines += [PublicLine([f"You are given a handout: {title}"], who) for who in to or [_EVERYONE]]
            case events.Arrived():
                self._note_absent(self.after)
            case events.Withdrew() if not fight_in_sight(self.before, self.before.table.here):
                return
            case events.Revealed(who):
                self.revealed.add(who)
        if isinstance(event, Deed):
            self._begin(event)
        table, rules = self.after.table, self.after.rules
        in_view = partial(is_in_view, self.after)
        players = Onlookers(self._is_ours, self._is_someone, self.doer, table.public_rolls, rules, in_view)
        seen = event_as_seen(event, self.before, self.after)
        if seen is None:
            return
        if isinstance(event, events.Struck) and players.see_dice and carries_a_find(self.before, event.who):
            players = players._replace(see_dice=False)  # the damage rolled would tell what the find adds
        if isinstance(event, events.Checked) and carries_a_find(self.before, event.who):
            players = players._replace(is_ours=lambda name: False)  # what he needed would tell its weight
        words = words_for(seen, players)
        if any(isinstance(part, str) and MARK in part for part in words):
            words = words_for(self._without_secrets(seen), players)
        if isinstance(event, events.Struck) and self.from_out_of_sight and self._is_ours(event.target):
            self.witness, words = _EVERYONE, blow_from_nowhere(event)
        if isinstance(event, events.TriedOnObject) and words and (failure := failure_of(event, self.events)):
            words = [*words, f" {failure}"]
        if isinstance(event, events.TriedOnVictim) and self._fails_to_hide_from_the_unseen(event):
            words = [Person(event.who), " tries to hide, and is noticed."]
        if words:
            self._tell(event, words)

    def _fails_to_hide_from_the_unseen(self, tried: events.TriedOnVictim) -> bool:
        """Return whether one of the party fails to hide from someone whom their log cannot name."""
        is_in_vain = tried.skill == "hide" and events.Hidden(tried.who) not in self.events
        return is_in_vain and self._is_ours(tried.who) and not self._is_seen(tried.target)

    def _without_secrets(self, value: Any) -> Any:
        """Return an event with each of its texts made public alone, since one's mark could close another's.

        The names of people and areas stay whole, to be looked up.
        """
        if isinstance(value, str):
            return value if self._is_someone(value) or value in self.after.areas else public_text(value)
        if isinstance(value, Struct):
            return type(value)(*map(self._without_secrets, astuple(value)))
        if isinstance(value, list | tuple):
            parts = map(self._without_secrets, value)
            return getattr(value, "_make", type(value))(parts)
        return value

    def _begin(self, deed: Deed) -> None:
        self.doer, self.witness, self.line_is_open = deed.who, self._witness_of([deed.who]), False
        self.from_out_of_sight = self._is_out_of_sight(deed.who) and not isinstance(deed, events.TriedOnVictim)
        if isinstance(deed, events.TriedOnVictim) and (deed.skill == "pick-pocket" or not self._is_ours(deed.who)):
            self.witness = deed.who if self._is_ours(deed.who) else _NOBODY

    def finish(self) -> list[PublicLine]:
        kinds = set(map(type, self.events))
        if not any(line.only_for != ABSENT for line in self.lines):
            return []
        if events.ThrownAgain in kinds and not self.lines[0].only_for:
            self.lines[0].parts.insert(0, THROWN_AGAIN)
        before, after = self.before, self.after
        ended = kinds & {events.Died, events.Fled, events.Surrendered} and fight_in_sight(before, before.table.here)
        if ended and not fight_in_sight(after, after.table.here):
            self.lines.append(PublicLine(["The fight is over."]))
        if not kinds & {events.Said, events.Whispered, events.HandedOut}:
            told, self.lines = self.lines, []
            self._note_absent(before)
            self.lines += told
        return list(self._kept_within_groups()) if after.table.elsewhere else self.lines

    def _kept_within_groups(self) -> Iterator[PublicLine]:
        """Yield the lines, so that what befalls those of another group, such as a poison, is told only to that one."""
        absent = PublicLine([], ABSENT)
        for line in self.lines:
            absent = line if line.only_for == ABSENT else absent
            names = [part.name for part in line.parts if isinstance(part, Mention)]
            if line.only_for or not names or any(self.before.seat(name) or self.after.seat(name) for name in names):
                yield line
                continue
            others = (group for group in self.after.groups if not any(seat.name in names for seat in group.seats))
            yield from (self._absent(others), line, absent)

    def _absent(self, groups: Iterable[Group]) -> PublicLine:
        seats = (seat for group in groups for seat in group.seats)
        return PublicLine([Mention(seat.name, "") for seat in seats if self._is_ours(seat.name)], ABSENT)

    def _note_absent(self, campaign: Campaign) -> None:
        if self.before.table.elsewhere or self.after.table.elsewhere:
            self.lines.append(self._absent(campaign.table.elsewhere))
            self.line_is_open = False

    def _tell(self, event: Event, words: Words) -> None:
        named = [part.name for part in words if isinstance(part, Person | Somewhere)]
        only_for = self._witness_of(filter(self._is_someone, named))
        is_of_a_secret_deed = self.witness != _EVERYONE and isinstance(event, Deed | Sequel)
        if is_of_a_secret_deed and not (self.from_out_of_sight and named):
            only_for = self.witness if only_for in (_EVERYONE, self.witness) else _NOBODY
        if not isinstance(event, RunOn):
            self.line_is_open = False
        if only_for != _NOBODY and self._in_plain_sight(event, words) and (parts := self._parts(words, only_for)):
            self.add(parts, only_for, isinstance(event, RunOn))

    def _in_plain_sight(self, event: Event, words: Words) -> bool:
        if isinstance(event, events.Rolled):  # dice thrown for damage to someone unseen
            victims = [each.who for each in self.events if isinstance(each, events.Damaged | events.Healed)]
            return not victims or any(self._witness_of([name]) == _EVERYONE for name in victims)
        if not all(self._is_someone(part.name) for part in words if isinstance(part, Person)):
            return False
        places = (part.name for part in words if isinstance(part, Somewhere) and not self._is_someone(part.name))
        return all(place == self.after.area.name or place not in self.after.areas for place in places)

    def add(self, parts: list[str | Mention], only_for: str, runs_on: bool) -> None:
        if runs_on and self.line_is_open and self.lines[-1].only_for == only_for:
            self.lines[-1].parts.extend([" ", *parts])
        else:
            self.lines.append(PublicLine(parts, only_for))
        self.line_is_open = True

    def _parts(self, words: Words, only_for: str) -> list[str | Mention]:
        parts: list[str | Mention] = []
        for part in words:
            if isinstance(part, str):
                parts.append(part)
            elif isinstance(part, Several):
                seen = [self._mention(name) for name in part.names if self._witness_of([name]) in (_EVERYONE, only_for)]
                if not seen and not part.lead:
                    return []
                parts += [part.lead, *seen] if seen and part.lead else seen
            elif not (isinstance(part, Person) and part.unnamed):
                parts.append(self._mention(part.name))
        return parts

    def _mention(self, name: str) -> str | Mention:
        for campaign in self.after, self.before:
            if who := campaign.individuals.get(name):
                return Mention(who.name, public_name(campaign, who))
        return "the floor" if name == self.after.area.name else name

    def _record(self, name: str) -> Individual | None:
        return self.after.individuals.get(name) or self.before.individuals.get(name)

    def _is_someone(self, name: str) -> bool:
        return self._record(name) is not None

    def _is_ours(self, name: str) -> bool:
        return in_party(self.after if name in self.after.individuals else self.before, name)

    def _witness_of(self, names: Iterable[str]) -> str:
        """Who may hear of these. One of the party who is hiding still hears of himself."""
        unseen = {name for name in names if not self._is_seen(name)}
        if not unseen:
            return _EVERYONE
        name = unseen.pop()
        return name if not unseen and self._is_ours(name) else _NOBODY

    def _is_out_of_sight(self, name: str) -> bool:
        """Return whether a grid kept someone from the party both before the step and after it."""
        seated = [campaign for campaign in (self.after, self.before) if campaign.seat(name)]
        return bool(seated) and all(is_out_of_sight(each, each.table.here, name) for each in seated)

    def _is_seen(self, name: str) -> bool:
        now, earlier = self._record(name), self.before.individuals.get(name)
        if now is None or now.hidden or (earlier and earlier.hidden and name not in self.revealed):
            return False
        if self._is_out_of_sight(name):
            return False
        at_the_table = self.after.seat(name) or self.before.seat(name)
        return bool(at_the_table or (self._is_ours(name) and seat_elsewhere(self.after, name)))
