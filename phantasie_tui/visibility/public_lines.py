"""What the players are told of a step. It is stored with the step, so it follows undo and outlasts a restart.

A line holds text and Mentions, and Mentions side by side are a list of names. They are put into words only when
a view is built, so that an alias or a hiding also covers what has gone before.
"""

from collections.abc import Iterable
from typing import Protocol

from ..rules.campaign import Campaign
from ..rules.records import Individual
from ..rules.step import Event, Step
from ..storage.log_entry import Mention, PublicLine
from ..text import wording
from ..text.log_lines import Filler
from ..text.sentences import Facts
from .appearances import fight_in_sight, in_party, public_name, seat_elsewhere
from .public_words import DEEDS, RUN_ON, SAID, SEQUELS, WHISPERED, WORDINGS

# Lines for whoever reads the log back. No name holds a line break, so these are whispers that reach nobody.
ABSENT = "\nabsent"  # mentions those of the party who are elsewhere for the lines that follow
GONE = "\ngone"  # mentions the deleted, each as he was last shown, or as "" if he was hidden
RENAMED = "\nrenamed"  # mentions an old name and a new one

_PEOPLE = ("who", "target", "source", "to")
_NOBODY = "\n"


class Audience(Protocol):
    """The players' terminals, as the referee's commands know them."""

    def connected(self) -> list[str]:
        """A name for each terminal: a character's, "a guest" or "a watcher"."""


def lines_for(before: Campaign, step: Step) -> list[PublicLine]:
    teller = _Teller(before, step)
    for kind, facts in _as_seen(step.events):
        teller.hear(kind, facts)
    return [*teller.finish(), *_departures(before, step)]


def _as_seen(events: Iterable[Event]) -> list[Event]:
    """Whoever gives himself away by casting is seen first, and then seen to cast."""
    seen: list[Event] = []
    for event in events:
        by_his_deed = event.kind == "revealed" and seen and seen[-1].kind in ("cast", "innate", "used")
        if by_his_deed and seen[-1].facts["who"] == event.facts["who"]:
            seen.insert(-1, event)
        else:
            seen.append(event)
    return seen


def _departures(before: Campaign, step: Step) -> Iterable[PublicLine]:
    earlier, later = before.individuals, step.campaign.individuals
    new_names = {old: new for (kind, new), old in step.renamed.items() if kind is Individual}
    for key in later.touched_since(earlier) if later is not earlier else ():
        who = earlier.by_key.get(key)
        if who is None or key in later.by_key:
            continue
        if key in new_names:
            yield PublicLine([Mention(who.name, ""), Mention(new_names[key], "")], RENAMED)
        else:
            yield PublicLine([Mention(who.name, "" if who.hidden else public_name(before, who))], GONE)


class _Teller:
    """Follows a step's events as the players would see them."""

    def __init__(self, before: Campaign, step: Step) -> None:
        self.before, self.after, self.events = before, step.campaign, step.events
        self.filler = Filler(step.rules)
        self.lines: list[PublicLine] = []
        self.revealed: set[str] = set()
        self.doer = ""  # of the last deed
        self.witness = ""  # who saw it: everyone (""), one character, or _NOBODY
        self.line_is_open = False

    def hear(self, kind: str, facts: Facts) -> None:
        if kind == "said":
            self.lines.append(PublicLine([SAID, facts["text"]]))
        elif kind == "whispered":
            self.lines.append(PublicLine([WHISPERED, facts["text"]], facts["who"]))
        elif kind == "area":
            self._note_absent(self.after)
        elif kind == "revealed":
            self.revealed.add(facts["who"])
        if kind in DEEDS:
            self.doer, self.witness, self.line_is_open = facts["who"], self._witness_of([facts["who"]]), False
            if kind == "tries" and (facts["skill"] == "pick-pocket" or not self._is_ours(self.doer)):
                self.witness = self.doer if self._is_ours(self.doer) else _NOBODY
        if kind in WORDINGS:
            self._tell(kind, facts)

    def finish(self) -> list[PublicLine]:
        kinds = {event.kind for event in self.events}
        if not any(line.only_for != ABSENT for line in self.lines):
            return []
        if "again" in kinds and not self.lines[0].only_for:
            self.lines[0].parts.insert(0, "Thrown again. ")
        before, after = self.before, self.after
        ended = kinds & {"died", "fled"} and fight_in_sight(before, before.table.here)
        if ended and not fight_in_sight(after, after.table.here):
            self.lines.append(PublicLine(["The fight is over."]))
        if not kinds & {"said", "whispered"}:
            told, self.lines = self.lines, []
            self._note_absent(before)
            self.lines += told
        return self.lines

    def _note_absent(self, campaign: Campaign) -> None:
        if self.before.table.elsewhere or self.after.table.elsewhere:
            seats = (seat for group in campaign.table.elsewhere for seat in group.seats)
            self.lines.append(PublicLine([Mention(s.name, "") for s in seats if self._is_ours(s.name)], ABSENT))
            self.line_is_open = False

    def _tell(self, kind: str, facts: Facts) -> None:
        people = [facts[key] for key in _PEOPLE if key in facts and self._record(facts[key])]
        only_for = self._witness_of(people)
        if self.witness and (kind in SEQUELS or kind in DEEDS):
            only_for = self.witness if only_for in ("", self.witness) else _NOBODY
        if kind not in RUN_ON:
            self.line_is_open = False
        if only_for == _NOBODY or not self._in_plain_sight(kind, facts):
            return
        targets = [name for name in facts.get("targets", ()) if self._witness_of([name]) in ("", only_for)]
        ours = self._is_ours(facts.get("who") or facts.get("target") or self.doer)
        if "to" in facts:  # goods that go to a foe may have been stolen unnoticed
            ours = self._is_ours(facts["to"] if self._record(facts["to"]) else facts["source"])
        elif "targets" in facts and "who" not in facts:
            if not WORDINGS[kind].theirs and not (kind == "lasts" and ours):
                targets = [name for name in targets if self._is_ours(name)]
            ours = True
        facts = facts | {"targets": targets, "open": self.after.table.public_rolls}
        if "life" in facts:
            facts |= {"life": max(0, facts["life"]), "wounds": wording.wound_word(facts["life"], facts["maximum"])}
        template = WORDINGS[kind].ours if ours else WORDINGS[kind].theirs
        template = template if isinstance(template, str) else template(facts)
        if template and (targets or "{targets}" not in template):
            self._add(self._fill(template, facts), only_for, kind in RUN_ON)

    def _in_plain_sight(self, kind: str, facts: Facts) -> bool:
        if kind == "rolled":  # dice thrown for damage to someone unseen
            victims = [event.facts["who"] for event in self.events if event.kind in ("damaged", "healed")]
            return not victims or any(not self._witness_of([name]) for name in victims)
        if any(key in facts and not self._record(facts[key]) for key in ("who", "target")):
            return False
        places = (facts[key] for key in ("source", "to") if key in facts and not self._record(facts[key]))
        return all(place == self.after.area.name or place not in self.after.areas for place in places)

    def _add(self, parts: list[str | Mention], only_for: str, runs_on: bool) -> None:
        if runs_on and self.line_is_open and self.lines[-1].only_for == only_for:
            self.lines[-1].parts.extend([" ", *parts])
        else:
            self.lines.append(PublicLine(parts, only_for))
        self.line_is_open = True

    def _fill(self, template: str, facts: Facts) -> list[str | Mention]:
        parts: list[str | Mention] = []
        for text, key, style, _ in self.filler.parse(template):
            parts += [text] if text else []
            if key == "targets":
                parts += map(self._mention, facts[key])
            elif key in _PEOPLE:
                parts.append(self._mention(facts[key]))
            elif key:
                parts.append(self.filler.format_field(facts if key == "goods" else facts[key], style or ""))
        return parts

    def _mention(self, name: str) -> str | Mention:
        for campaign in self.after, self.before:
            if who := campaign.individuals.get(name):
                return Mention(who.name, public_name(campaign, who))
        return "the floor" if name == self.after.area.name else name

    def _record(self, name: str) -> Individual | None:
        return self.after.individuals.get(name) or self.before.individuals.get(name)

    def _is_ours(self, name: str) -> bool:
        return in_party(self.after if name in self.after.individuals else self.before, name)

    def _witness_of(self, names: Iterable[str]) -> str:
        """Who may hear of these. One of the party who is hiding still hears of himself."""
        unseen = {name for name in names if not self._is_seen(name)}
        if not unseen:
            return ""
        name = unseen.pop()
        return name if not unseen and self._is_ours(name) else _NOBODY

    def _is_seen(self, name: str) -> bool:
        now, earlier = self._record(name), self.before.individuals.get(name)
        if now is None or now.hidden or (earlier and earlier.hidden and name not in self.revealed):
            return False
        at_the_table = self.after.seat(name) or self.before.seat(name)
        return bool(at_the_table or (self._is_ours(name) and seat_elsewhere(self.after, name)))
