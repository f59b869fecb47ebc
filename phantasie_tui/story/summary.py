"""The chronicle's facts in plain sentences, for the referee or for the players.

The players' are made only of facts that they all saw, in the names that they know today. So hiding someone, or
giving him an alias, covers what has gone before, as it does in their log.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from ..fields.field import label_of
from ..fields.names import plurals
from ..rules.bookkeeping.equipment import counted
from ..rules.model.campaign import Campaign
from ..rules.model.changes import replace
from ..rules.model.chronicle import Fact, FactKind, Gone
from ..rules.model.known_names import numbered
from ..rules.model.records import Area, Entry, Individual, MagicItem, Record
from ..rules.model.refusal import capitalized
from ..rules.model.secret_text import MARK, public_text
from ..rules.model.shelf import fold
from ..rules.world.handouts import copy_held_by
from ..text import wording
from .chronicler import as_he_is

_NUMBERS = "two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_UNCOUNTED = 10**9  # of a crowd whose dice have yet to be thrown
_MONEY = "\n"  # which is no item's name
_BREAK = "\n\n"  # between paragraphs, which is no sentence
_GOING_ON = ("They went on to {}.", "From there they came to {}.", "Next they reached {}.")
_THREADS: dict[FactKind, str] = {"opened": "Still to be seen to", "done": "Settled", "failed": "Failed"}


def linked(campaign: Campaign, kind: type[Record], name: str) -> str:
    """Return a name as a `[[link]]`, which follows a rename, if it is a record's and can stand in one."""
    return f"[[{name}]]" if name in campaign.shelves[kind] and not set(name) & set("[]|#^%") else name


def for_referee(campaign: Campaign, facts: Sequence[Fact]) -> list[str]:
    """Return the paragraphs of an evening's journal entry, which is safe to hand out.

    A sentence that the players would be told otherwise, or not at all, stands between secret marks after theirs.
    """
    his, theirs = _Teller(campaign, links=True).evening(facts), _as_they_know_it(campaign, facts)
    told: list[str] = []
    matcher = SequenceMatcher(None, [_as_read(sentence) for sentence in his], theirs, autojunk=False)
    for how, start, end, their_start, their_end in matcher.get_opcodes():
        if how == "equal":
            told += his[start:end]
            continue
        told += theirs[their_start:their_end]
        for is_break, run in groupby(his[start:end], lambda sentence: sentence == _BREAK):
            told.append(_BREAK if is_break else _secret(" ".join(run)))
    notes = "".join(f"- {_with_whom(campaign, fact)}{fact.what}\n" for fact in facts if fact.kind == "note")
    return [*_paragraphs(told), *([_secret(f"Notes:\n{notes}")] if notes else [])]


def _with_whom(campaign: Campaign, note: Fact) -> str:
    """Return whom the party was talking to, unless the note has his name."""
    name = note.gone.name if note.gone else note.who
    if not name or name.split()[0] in note.what:
        return ""
    return f"With {name if note.gone else linked(campaign, Individual, name)}: "


def _as_read(sentence: str) -> str:
    return sentence if MARK in sentence else public_text(sentence)


def _secret(text: str) -> str:
    return f"{MARK}{text.replace(MARK, '')}{MARK}"


def _paragraphs(sentences: Iterable[str]) -> list[str]:
    return [" ".join(run) for is_break, run in groupby(sentences, lambda each: each == _BREAK) if not is_break]


def _as_they_know_it(campaign: Campaign, facts: Sequence[Fact]) -> list[str]:
    return _Teller(campaign, is_public=True).evening([fact for fact in facts if fact.seen and not fact.apart])


def for_players(campaign: Campaign, facts: Sequence[Fact]) -> list[str]:
    return _paragraphs(_as_they_know_it(campaign, facts))


def what_passed(campaign: Campaign, facts: Sequence[Fact]) -> list[str]:
    teller = _Teller(campaign)
    notes = (
        fact.what if fact.what.endswith(tuple('.!?"”')) else f"{fact.what}." for fact in facts if fact.kind == "note"
    )
    return [*map(capitalized, notes), *teller.doings(facts), *teller.outcome(facts)]


def _several(sort: str, count: int) -> str:
    sort = sort.lower()
    if count <= 1:
        return sort if sort.startswith(("a ", "an ", "the ", "some")) else wording.with_article(sort)
    sort = sort.removeprefix("a ").removeprefix("an ").removeprefix("the ")
    many = "some" if count >= _UNCOUNTED else _NUMBERS[count - 2] if count - 2 < len(_NUMBERS) else count
    return f"{many} {plurals(sort)[0]}"


def _clauses(subject: str, clauses: Iterable[tuple[str, str]]) -> list[str]:
    """Return one sentence of those verbs that have an object, or none."""
    parts = [f"{verb} {what}" for verb, what in clauses if what]
    if len(parts) > 1:
        parts[-1] = f"and {parts[-1]}"
    is_simple = len(parts) == 2 and " and " not in parts[0]
    return [f"{subject} {(' ' if is_simple else ', ').join(parts)}."] if parts else []


class _Teller(NamedTuple):
    campaign: Campaign
    is_public: bool = False
    links: bool = False

    def evening(self, facts: Sequence[Fact]) -> list[str]:
        """Return sentences and breaks: a paragraph for each place where something happened, and one for the upshot."""
        paragraphs: list[list[str]] = []
        passed: list[str] = []  # places where nothing happened
        for n, (area, run) in enumerate(groupby(facts, lambda fact: fact.area)):
            here, place = list(run), self._name(Area, area)
            doings = self.doings(here, "There they")
            if n == 0 and here[0].kind != "arrived":
                paragraphs.append([f"The party began in {place}.", *doings])
            elif doings:
                paragraphs.append([self._going(len(paragraphs), passed, place), *doings])
                passed = []
            else:
                passed.append(place)
        if passed:
            paragraphs.append([self._going(len(paragraphs), passed[:-1], passed[-1])])
        return [*(sentence for each in paragraphs for sentence in (*each, _BREAK)), *self.outcome(facts)]

    def _going(self, legs: int, passed: Sequence[str], place: str) -> str:
        others = [each for each in dict.fromkeys(passed) if each != place]
        by = f", by way of {wording.series(others)}" if others else ""
        return (_GOING_ON[(legs - 1) % len(_GOING_ON)] if legs else "The party came to {}.").format(place + by)

    def doings(self, facts: Sequence[Fact], subject: str = "They") -> list[str]:
        """Return the sentences for one place."""
        of: dict[FactKind, list[Fact]] = defaultdict(list)
        for fact in facts:
            of[fact.kind].append(fact)
        people, goods = self._people, self._goods
        company = ("met", people(of["met"])), ("hired", people(of["hired"])), ("let go", people(of["dismissed"]))
        traps = [f"{capitalized(who)} sprang {self._text(f.what)}." for f in of["sprang"] if (who := people([f]))]
        trade = ("sold", goods(of["sold"])), ("bought", goods(of["bought"])), ("spent", goods(of["spent"]))
        return [
            *_clauses(subject, company),
            *traps,
            *self._fight(of),
            *_clauses("They", [*self._dealings(of), *trade]),
            *(["They rested."] if of["rested"] else []),
        ]

    def _fight(self, of: dict[FactKind, list[Fact]]) -> Iterator[str]:
        foes, dead = self._people(of["fought"] and [*of["faced"], *of["fought"]]), self._people(of["killed"])
        if foes and foes == dead:
            yield f"They fought and killed {foes}."
        elif foes:
            yield from _clauses("They", [("fought", foes), ("killed", dead)])
        elif dead:
            yield f"{capitalized(dead)} died."
        fates: dict[FactKind, str] = {"fled": "fled", "surrendered": "surrendered", "lost": "died"}
        fates["revived"] = "came back to life"
        yield from (f"{capitalized(who)} {verb}." for kind, verb in fates.items() if (who := self._people(of[kind])))

    def _dealings(self, of: dict[FactKind, list[Fact]]) -> Iterator[tuple[str, str]]:
        """Yield each verb and its object. What a thief had when he was killed is neither a loss nor, looted, a gain."""
        gains, dead = of["gained"], {(fact.who, fact.gone) for fact in of["killed"]}
        losses = [fact for fact in of["robbed"] if (fact.who, fact.gone) not in dead]
        won_back = [replace(fact, amount=-fact.amount) for fact in of["robbed"] if fact not in losses]
        yield "came away with", self._goods([*(fact for fact in gains if not (fact.who or fact.gone)), *won_back])
        for verb, word, facts in ("got", "from", gains), ("gave", "to", of["gave"]), ("lost", "to", losses):
            for who in filter(None, dict.fromkeys(self._people([f]) for f in facts if f.who or f.gone)):
                his = (fact for fact in facts if (fact.who or fact.gone) and self._people([fact]) == who)
                yield verb, f"{self._goods(his)} {word} {who}"

    def outcome(self, facts: Sequence[Fact]) -> Iterator[str]:
        """Yield the sentences on experience, levels and threads."""
        earned: dict[str, Decimal] = defaultdict(Decimal)
        for fact in facts:
            if fact.kind == "experience" and (who := self._people([fact])):
                earned[who] += fact.amount
        for amount in sorted({each for each in earned.values() if each > 0}, reverse=True):
            names = [who for who, each in earned.items() if each == amount]
            yield capitalized(f"{wording.series(names)} earned {amount} experience{' each' * (len(names) > 1)}.")
        levels = {(self._people([f]), f.what): f.amount for f in facts if f.kind == "level"}
        for (who, track), level in levels.items():
            if who:
                yield f"{capitalized(who)} reached {label_of(track).lower()} level {level}."
        states = {fact.what: fact.kind for fact in facts if fact.kind in _THREADS}
        for kind, lead in _THREADS.items():
            if names := [name for thread, state in states.items() if state == kind and (name := self._thread(thread))]:
                yield f"{lead}: {'; '.join(names).rstrip('.')}."

    def _thread(self, name: str) -> str:
        if not self.is_public:
            return self._name(Entry, name)
        entry = self.campaign.shelf(Entry).get(name)
        copy = copy_held_by(entry, "") if entry else None
        return copy.title if copy else ""

    def _text(self, text: str) -> str:
        return public_text(text) if self.is_public else text

    def _name(self, kind: type[Record], name: str) -> str:
        return linked(self.campaign, kind, name) if self.links else self._text(name) or "a place"

    def _someone(self, fact: Fact) -> Gone:
        """Of one whose file was deleted by hand the players are told nothing, since he may have been hidden."""
        who = self.campaign.individuals.by_key.get(fold(fact.who))
        return fact.gone or (as_he_is(self.campaign, who) if who else Gone(fact.who))

    def _people(self, facts: Iterable[Fact]) -> str:
        """Return names, and then the rest by their sorts: Grask and four goblins."""
        named: list[str] = []
        sorts: Counter[str] = Counter()
        for fact in dict.fromkeys(replace(fact, kind="met", seen=False, apart=False) for fact in facts):
            if not (fact.who or fact.gone):  # a crowd, as its area lists it
                sort, count = counted(self._text(fact.what))
                sorts[sort] += int(count or 1) if count.isdecimal() or not count else _UNCOUNTED
                continue
            who = self._someone(fact)
            name = who.shown if self.is_public else who.name
            if name and who.is_copy:
                sorts[numbered(name)[0]] += 1
            elif name:
                named.append(name if fact.gone else self._name(Individual, name))
        return wording.series([*dict.fromkeys(named), *(_several(sort, n) for sort, n in sorts.items() if sort)])

    def _goods(self, facts: Iterable[Fact]) -> str:
        amounts: dict[str, Decimal] = defaultdict(Decimal)
        for fact in facts:
            if name := self._text(fact.what) if fact.what else _MONEY:
                amounts[name] += fact.amount
        cash = amounts.pop(_MONEY, Decimal(0))
        things = [self._thing(name, count) for name, count in amounts.items() if count > 0]
        return wording.series([*([wording.money(cash, self.campaign.rules)] if cash > 0 else []), *things], 8)

    def _thing(self, name: str, count: Decimal) -> str:
        if name in self.campaign.magic_items:
            return f"{f'{count} ' * (count > 1)}{self._name(MagicItem, name)}"
        if count > 1:
            return f"{count} {name if name.endswith('s') else plurals(name)[0]}"
        return name if name.endswith("s") or name.lower().startswith(("a ", "the ")) else wording.with_article(name)
