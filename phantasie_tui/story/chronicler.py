"""Adding to the chronicle what a step did. Most blows add nothing, so they write no more than the table.

A fact is `seen` only if the players' log told it to all who were there. While the party is split it is `apart`
too, until they meet again and can tell each other.

`talk` is a look and no step, so it leaves a mark in talk.jsonl, which the next step takes up and keeps in its `Replay`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from operator import attrgetter

from ..rules import events
from ..rules.bookkeeping import lists
from ..rules.figures.bodies import body_of
from ..rules.model.campaign import Campaign
from ..rules.model.changes import replace
from ..rules.model.chronicle import Chronicle, Fact, FactKind, Gone, Meeting
from ..rules.model.known_names import public_name
from ..rules.model.records import Area, Entry, Individual, Item, MagicItem, Record, Species
from ..rules.model.shelf import fold
from ..rules.people.attitudes import meant_by
from ..rules.step import Step
from ..visibility.appearances import in_party, is_out_of_sight
from ..visibility.beliefs import event_as_seen
from ..visibility.public_lines import told_to_all

# The oldest give way past these, so that a referee who never adjourns is not slowed by it.
MOST_FACTS = 1000
MOST_MEETINGS = 1000
_MOST_PASSED = 20  # in one meeting

_GOODS = ("gained", "gave", "robbed", "bought", "sold")
_THREADS = ("opened", "done", "failed")
_ADDED_UP = (*_GOODS, "spent", "experience")
_PASSES_IN_TALK = ("note", "gave", "bought", "sold", "spent", "gained", *_THREADS)
_COMING = (events.Joined, events.Revealed, events.FightStarted)
_FIGHTING = (events.Struck, events.Cast, events.AbilityUsed, events.ManoeuvreTried, events.Died, events.Surrendered)


def with_talk(campaign: Campaign, names: Iterable[str]) -> Campaign:
    """Return the campaign with the party talking to each of these in turn."""
    for name in names:
        who = campaign.individuals.by_key.get(fold(name))
        is_here = _is_among(name, campaign.area.individuals) or fold(name) in campaign.seats_by_name
        if is_here and not (who and who.player):
            is_plain = not who.hidden if who else isinstance(meant_by(campaign, name), Species)
            seen = is_plain and not is_out_of_sight(campaign, campaign.table.here, name)
            fact = Fact("met", campaign.area.name, *((who.name, "") if who else ("", name)), seen=seen)
            chronicle = replace(_with_fact(campaign, campaign.chronicle, fact), talking_to=fact.who)
            campaign = campaign.with_chronicle(chronicle)
    return campaign


def record(step: Step) -> None:
    """End a step by bringing the chronicle up to it."""
    after = step.campaign
    chronicle = _renamed(after.chronicle, step) if step.renamed else after.chronicle
    witness = _Witness(step, chronicle)
    for fact in witness.facts():
        chronicle = _with_fact(after, chronicle, fact)
    if foes := witness.new_foes():
        foes = [replace(fact, apart=True) for fact in foes] if _is_split(after) else foes
        chronicle = replace(chronicle, tonight=(*chronicle.tonight, *foes)[-MOST_FACTS:])
    if removed := {event.who for event in step.events if isinstance(event, events.Removed)}:
        chronicle = _without_the_unfought(chronicle, removed, after.area.name)
    if step.start.table.here.area != after.table.here.area and any(kind is events.Switched for kind in _kinds(step)):
        chronicle = replace(chronicle, talking_to="", met_here=())
    if step.start.table.elsewhere:
        chronicle = _shared(chronicle, _parties(step.start.unguarded()), _parties(after))
    changes = after.individuals.changes_since(step.start.individuals)
    renamed = {old for (kind, _), old in step.renamed.items() if kind is Individual}
    if deleted := {fold(old.name): old for old, new in changes if old and not new and fold(old.name) not in renamed}:
        chronicle = _without(chronicle, deleted, step.start.unguarded())
    if chronicle is not after.chronicle:
        step.campaign = after.with_chronicle(chronicle)


def _without_the_unfought(chronicle: Chronicle, removed: set[str], area: str) -> Chronicle:
    """Forget foes who were taken off the table before any blow was struck."""
    here = _in_this_place(chronicle.tonight, area)
    if any(fact.kind == "fought" for fact in here):
        return chronicle
    kept = (fact for fact in here if not (fact.kind == "faced" and fact.who in removed))
    return replace(chronicle, tonight=(*chronicle.tonight[: len(chronicle.tonight) - len(here)], *kept))


def _kinds(step: Step) -> Iterator[type]:
    return map(type, step.events)


def _is_among(name: str, names: Iterable[str]) -> bool:
    return fold(name) in map(fold, names)


def _parties(campaign: Campaign) -> list[set[str]]:
    """Return the living characters of each group that has any."""
    groups = (lists.members(campaign, group) for group in campaign.groups)
    return list(
        filter(None, ({body.name for body in each if body.individual.player and body.alive} for each in groups))
    )


def _is_split(campaign: Campaign) -> bool:
    return bool(campaign.table.elsewhere) and len(_parties(campaign)) > 1


def _shared(chronicle: Chronicle, before: list[set[str]], after: list[set[str]]) -> Chronicle:
    """Let the party know what it did apart, if it has met again. A group that is lost takes the tale with it."""
    if len(after) >= len(before):
        return chronicle
    if not all(any(old & new for new in after) for old in before):
        return _each_fact(chronicle, lambda fact: replace(fact, seen=False, apart=False) if fact.apart else fact)
    return chronicle if len(after) > 1 else _each_fact(chronicle, lambda fact: replace(fact, apart=False))


def _in_this_place(facts: Sequence[Fact], area: str) -> list[Fact]:
    """Return the facts since the party came here."""
    for n, fact in enumerate(reversed(facts)):
        if fact.area != area or fact.kind == "arrived":
            return list(facts[len(facts) - n :])
    return list(facts)


def _added(facts: Sequence[Fact], new: Fact) -> tuple[Fact, ...]:
    """Return the facts with one more. Like ones in one place are added up, or told once."""
    is_alone = new.kind in ("arrived", "note", "lost", "revived") or new.what not in map(attrgetter("what"), facts)
    here = [] if is_alone else _in_this_place(facts, new.area)
    for n, old in enumerate(here, len(facts) - len(here)):
        if old.what == new.what and old.who == new.who and replace(old, amount=new.amount) == new:
            amount = old.amount + new.amount if new.kind in _ADDED_UP else new.amount
            return *facts[:n], replace(new, amount=amount), *facts[n + 1 :]
    return *facts, new


def _with_fact(campaign: Campaign, chronicle: Chronicle, fact: Fact) -> Chronicle:
    fact = replace(fact, apart=True) if _is_split(campaign) else fact
    told = replace(fact, who=chronicle.talking_to) if fact.kind == "note" else fact
    chronicle = replace(chronicle, tonight=_added(chronicle.tonight, told)[-MOST_FACTS:])
    if fact.kind == "arrived":
        return replace(chronicle, talking_to="", met_here=())
    who = campaign.individuals.get(fact.who)
    is_with_him = who is not None and not who.player and fact.kind not in ("level", "experience", "sprang")
    partner = fact.who if is_with_him else chronicle.talking_to if fact.kind in _PASSES_IN_TALK else ""
    if fact.kind in ("fought", "killed"):
        chronicle = replace(chronicle, talking_to="")
    elif is_with_him and fact.kind in ("hired", *_GOODS) and who and not who.copy_of:
        chronicle = replace(chronicle, talking_to=partner)
    if not partner or (is_with_him and who and who.copy_of):
        return chronicle
    return _with_meeting(chronicle, Meeting(partner, fact.area, campaign.table.clock), fact)


def _with_meeting(chronicle: Chronicle, meeting: Meeting, fact: Fact) -> Chronicle:
    """Keep someone's last meeting, and the last before it in which something passed."""
    his = [each for each in chronicle.meetings if each.who == meeting.who]
    if his and meeting.who in chronicle.met_here:
        meeting = replace(meeting, passed=his.pop().passed)
    if fact.kind != "met":
        meeting = replace(meeting, passed=_added(meeting.passed, fact)[-_MOST_PASSED:])
    others = [each for each in chronicle.meetings if each.who != meeting.who]
    meetings = (*others, *[each for each in his if each.passed][-1:], meeting)
    met_here = tuple(dict.fromkeys([*chronicle.met_here, meeting.who]))
    return replace(chronicle, meetings=meetings[-MOST_MEETINGS:], met_here=met_here)


def _each_fact(chronicle: Chronicle, change: Callable[[Fact], Fact]) -> Chronicle:
    return replace(
        chronicle,
        tonight=tuple(map(change, chronicle.tonight)),
        last_evening=tuple(map(change, chronicle.last_evening)),
        meetings=tuple(replace(each, passed=tuple(map(change, each.passed))) for each in chronicle.meetings),
    )


def _renamed(chronicle: Chronicle, step: Step) -> Chronicle:
    shelves = step.campaign.shelves
    names = {(kind, old): each.name for (kind, new), old in step.renamed.items() if (each := shelves[kind].get(new))}

    def now(kind: type[Record], name: str) -> str:
        return str(names.get((kind, fold(name)), name))

    def followed(fact: Fact) -> Fact:
        kind = Entry if fact.kind in _THREADS else MagicItem if fact.kind in _GOODS else None
        what = now(kind, fact.what) if kind else fact.what
        return replace(fact, area=now(Area, fact.area), who=now(Individual, fact.who), what=what)

    chronicle = _each_fact(chronicle, followed)
    return replace(
        chronicle,
        talking_to=now(Individual, chronicle.talking_to),
        met_here=tuple(now(Individual, name) for name in chronicle.met_here),
        meetings=tuple(replace(m, who=now(Individual, m.who), area=now(Area, m.area)) for m in chronicle.meetings),
    )


def _without(chronicle: Chronicle, deleted: dict[str, Individual], before: Campaign) -> Chronicle:
    def frozen(fact: Fact) -> Fact:
        if not (who := deleted.get(fold(fact.who))):
            return fact
        return replace(fact, who="", gone=as_he_is(before, who))

    chronicle = _each_fact(chronicle, frozen)
    return replace(
        chronicle,
        talking_to="" if fold(chronicle.talking_to) in deleted else chronicle.talking_to,
        met_here=tuple(name for name in chronicle.met_here if fold(name) not in deleted),
        meetings=tuple(each for each in chronicle.meetings if fold(each.who) not in deleted),
    )


def as_he_is(campaign: Campaign, who: Individual) -> Gone:
    return Gone(who.name, "" if who.hidden else public_name(campaign, who), bool(who.copy_of))


def _holds(items: Iterable[Item], name: str) -> bool:
    return any(item.name == name or _holds(item.contents, name) for item in items)


class _Witness:
    """Follows a step's events, and gives the facts that are worth telling a week later."""

    def __init__(self, step: Step, chronicle: Chronicle) -> None:
        self._step, self._chronicle = step, chronicle
        self._before, self._after = step.start.unguarded(), step.campaign
        moves = any(kind is events.Arrived for kind in _kinds(step))
        self._area = (self._before if moves else self._after).area.name
        self._stays = self._before.area.name == self._after.area.name

    def facts(self) -> Iterator[Fact]:
        if self._before.table.here.fighting:
            yield from self._engaged()
        for event in self._step.events:
            for fact in self._facts_of(event_as_seen(event, self._before, self._after) or event):
                is_for_all = fact.kind in ("arrived", "waited", *_THREADS) or id(event) in self._told
                yield replace(fact, area=self._area, seen=is_for_all)

    @cached_property
    def _told(self) -> set[int]:
        return set(map(id, told_to_all(self._step)))

    def new_foes(self) -> list[Fact]:
        """Return the foes at the table who are not in the chronicle, or not as seen.

        They go in as they come, so that the first blow of a battle need not write them all.
        """
        if not any(kind in _FIGHTING or kind in _COMING for kind in _kinds(self._step)):
            return []
        table = self._before if self._before.table.here.fighting and self._stays else self._after
        known = {fact.who: fact.seen for fact in self._here if fact.kind == "faced"} if self._stays else {}
        seats = (seat for campaign in (table, self._after) for seat in campaign.table.here.seats)
        names = dict.fromkeys(seat.name for seat in seats if seat.side == "enemies" and not known.get(seat.name))
        foes = (self._foe("faced", name) for name in names if self._is_a_foe(name))
        return [replace(fact, area=table.area.name) for fact in foes if fact.seen or fact.who not in known]

    def _engaged(self) -> Iterator[Fact]:
        """Yield that there was fighting here, once, and that it was with anyone who has a name."""
        fought = [fact for fact in self._here if fact.kind == "fought"]
        deeds = (event for event in self._step.events if isinstance(event, _FIGHTING))
        for name in (name for deed in deeds for name in (deed.who, getattr(deed, "target", ""))):
            if (seat := self._before.seat(name)) and seat.side == "enemies" and self._is_a_foe(name):
                fact, is_copy = self._foe("fought", name), self._after.individuals[name].copy_of
                if not any(old.seen >= fact.seen and (is_copy or old.who == name) for old in fought):
                    fought.append(fact)
                    yield fact

    @cached_property
    def _here(self) -> list[Fact]:
        return _in_this_place(self._chronicle.tonight, self._before.area.name)

    def _is_a_foe(self, name: str) -> bool:
        """One who died in this step still counts."""
        then = self._before if name in self._before.individuals else self._after
        return name in self._after.individuals and not self._is_ours(name) and body_of(then, name).alive

    def _foe(self, kind: FactKind, name: str) -> Fact:
        after = self._after
        is_unseen = after.individuals[name].hidden or is_out_of_sight(after, after.table.here, name)
        return Fact(kind, self._before.area.name, name, seen=not is_unseen)

    def _is_ours(self, name: str) -> bool:
        return in_party(self._after, name) or in_party(self._before, name)

    def _is_with_the_party(self, keeper: events.Keeper) -> bool:
        if keeper.name in self._after.individuals or _holds(self._before.area.items, keeper.name):
            return self._is_ours(keeper.name)
        return any(_holds(body.individual.inventory, keeper.name) for body in lists.listed(self._before, "players"))

    def _facts_of(self, event: events.Event) -> Iterator[Fact]:
        match event:
            case events.Arrived(area) if area.name != self._area:
                self._area = area.name
                if lists.listed(self._after, "players"):
                    yield Fact("arrived")
            case events.Waited() if lists.listed(self._after, "players") and not self._before.table.here.fighting:
                yield Fact("waited")
            case events.Rested():
                yield Fact("rested")
            case events.Died(who):
                yield Fact("lost" if self._is_ours(who) else "killed", who=who)
            case events.Revived(who):
                yield Fact("revived", who=who)
            case events.Fled(who):
                yield Fact("fled", who=who)
            case events.Surrendered(who):
                yield Fact("surrendered", who=who)
            case events.TrapSprung(who, name):
                yield Fact("sprang", who=who, what=name)
            case events.Hired(who):
                yield Fact("hired", who=who)
            case events.Dismissed(who):
                yield Fact("dismissed", who=who)
            case events.ThreadOpened(name, was_open=False):
                yield Fact("opened", what=name)
            case events.ThreadResolved(name, failed):
                yield Fact("failed" if failed else "done", what=name)
            case events.Noted(text):
                yield Fact("note", what=text)
            case events.Awarded(who, amount) if self._is_ours(who):
                yield Fact("experience", who=who, amount=Decimal(amount))
            case events.Trained(who, track, level) if self._is_ours(who):
                yield Fact("level", who=who, what=track, amount=Decimal(level))
            case events.Bought(who, items, price) if self._is_ours(who):
                yield from (*_goods("bought", items), *_goods("spent", (), price))
            case events.Sold(who, items, price) if self._is_ours(who):
                yield from (*_goods("sold", items), *_goods("gained", (), price))
            case events.Paid(who, price) if self._is_ours(who):
                yield from _goods("gained", (), price)
            case events.Charged(who, price) | events.WagePaid(who, price) if self._is_ours(who):
                yield from _goods("spent", (), price)
            case events.Moved(how) if how != "left behind":
                yield from self._moved(event)

    def _steals(self, name: str) -> bool:
        for event in self._step.events:
            match event:
                case events.ManoeuvreTried(who, "snatch") | events.TriedOnVictim(who, "pick-pocket") if who == name:
                    return True
        return False

    def _moved(self, moved: events.Moved) -> list[Fact]:
        """Return what the party got, gave or lost. What it puts down counts against what it has picked up there."""
        source, to, items, cash = moved.source, moved.to, moved.items, moved.cash
        gains = self._is_with_the_party(to)
        if gains == self._is_with_the_party(source):
            return []
        other = self._after.individuals.get((source if gains else to).name)
        if other and not gains and (moved.how == "looted" or self._steals(other.name)):
            return [replace(fact, who=other.name) for fact in _goods("robbed", items, cash)]
        if other and body_of(self._after, other).alive:
            return [replace(fact, who=other.name) for fact in _goods("gained" if gains else "gave", items, cash)]
        return [fact if gains else replace(fact, amount=-fact.amount) for fact in _goods("gained", items, cash)]


def _goods(kind: FactKind, items: Iterable[Item], cash: Decimal = Decimal(0)) -> list[Fact]:
    things = [Fact(kind, what=item.name, amount=Decimal(item.count)) for item in items]
    return [*things, Fact(kind, amount=cash)] if cash else things
