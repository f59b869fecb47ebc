"""Reading the chronicle: whom the party is talking to, and when it last met someone."""

from typing import Protocol

from ..rules.model.campaign import Campaign, remembered
from ..rules.model.records import Area, Entry, Individual
from ..rules.model.shelf import Shelf, fold
from ..storage.history.talk import Talk
from ..storage.store import Store
from ..text import wording
from .chronicler import as_he_is, with_talk
from .summary import for_players, linked, what_passed


class ChronicleSource(Protocol):
    """What the chronicle needs of the referee."""

    store: Store

    @property
    def talk(self) -> Talk: ...
    @property
    def head(self) -> int: ...


def talked_to(referee: ChronicleSource) -> list[str]:
    """Return those whom `talk` has named since the last step. It is no step, so the next one takes them up."""
    return referee.talk.talked_to_after(referee.head) if referee.talk else []


def up_to_date(referee: ChronicleSource) -> Campaign:
    return with_talk(referee.store.campaign, talked_to(referee))


def last_met(referee: ChronicleSource, name: str) -> list[str]:
    """Return a line on the last meeting with someone, and one on the last in which something passed, if another."""
    campaign = up_to_date(referee)
    his = [meeting for meeting in reversed(campaign.chronicle.meetings) if fold(meeting.who) == fold(name)]
    lines: list[str] = []
    for meeting in his:
        when = f"{'Before that' if lines else 'Last met'}: {wording.minute(meeting.clock)}, {meeting.area}."
        lines.append(" ".join([when, *what_passed(campaign, meeting.passed)]))
    return lines


def previously(campaign: Campaign) -> Entry:
    """Return the last evening as the players know it, or with none adjourned the one under way."""
    kept = campaign.chronicle
    paragraphs = for_players(campaign, kept.last_evening if kept.evenings else kept.tonight)
    text = "\n\n".join(paragraphs) or "There is nothing to tell yet."
    return Entry(f"Previously, evening {kept.evenings or 1}", text)


@remembered
def last_evening_told(campaign: Campaign) -> str:
    """Return the text of `previously` for a player's view. It is written anew only when what goes into it changes."""
    facts, people = campaign.chronicle.last_evening, campaign.individuals.by_key
    named = (people.get(fold(name)) for name in dict.fromkeys(fact.who for fact in facts))
    made_from = facts, [who and as_he_is(campaign, who) for who in named], campaign.rules, campaign.magic_items.by_key
    told = campaign.shelf(Entry).derived(_last_told)
    if not told or told[0][0] != made_from:
        told[:] = [(made_from, "\n\n".join(for_players(campaign, facts)))]
    return told[0][1]


def _last_told(journal: Shelf[Entry]) -> list[tuple[object, str]]:
    """The text that was last made with this journal, and whatever else went into it."""
    return []


def stamp(campaign: Campaign) -> str:
    """Return when, where and with whom a note is written."""
    area, partner = campaign.area.name, campaign.chronicle.talking_to
    where = [linked(campaign, Area, area)] if area in campaign.areas else []
    with_whom = [f"with {linked(campaign, Individual, partner)}"] if partner else []
    return ", ".join([wording.minute(campaign.table.clock), *where, *with_whom])
