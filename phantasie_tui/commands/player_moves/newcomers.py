"""What a newcomer may choose from, and the character that he proposes, until the referee rules on it.

He is sent nothing of the game. Of what he sends only the name is his own text, and the rest must be on offer.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import geometric_mean
from typing import NamedTuple, TypeVar

from ...forecast import beginners
from ...players.flow.newcomer import checked_name
from ...players.net import codes
from ...players.net.wire import NewCharacter
from ...rules.model.campaign import Campaign
from ...rules.model.records import Category, MagicItem, Role, Species, Spell
from ...rules.model.refusal import Refusal
from ...rules.model.secret_text import public_text
from ...rules.people import characters
from ...text import wording
from ...visibility.offers import Beginnings, Choice, Pick, Play
from ...visibility.own_sheet import spell_facts
from ...visibility.studies import spells_heard_of
from ...visibility.view_types import Scene, View
from ..language.builder import CommandText, command
from ..language.outcome import Outcome
from ..people.characters import callings_in, first_spells, spells_for
from .services import MoveServices

_Named = TypeVar("_Named", Species, Role, Spell)
_MOST_OF_A_KIND = 300
_WIDE = 1.5  # times as much in one calling as in another, from when it is worth saying in which
_TITLE = "A new character"
_WELCOME = "Give a name, and then choose a species, a calling and any spells. The referee has the last word."
_WAITING = "The referee is looking at your character. To change it, take it back."


class _Joining(NamedTuple):
    command: CommandText
    real_words: str
    words: str


@dataclass(eq=False)
class Applicant:
    """A character that waits for the referee. It has those parts of a `Proposal` that his screen reads."""

    name: str  # that the newcomer's code is kept under
    code: str
    move: _Joining
    is_taken_back: bool = False
    die: None = None


class Newcomers:
    def __init__(self, referee: MoveServices, changed: Callable[[], None], tell: Callable[[str, str], None]) -> None:
        self._referee, self._changed, self._tell = referee, changed, tell
        self._applicants: dict[str, Applicant] = {}  # by name, oldest first
        self._library: list[object] = []  # that the worths were worked out from
        self._worths: dict[str, dict[str, float]] = {}  # by species and calling

    # The newcomer's side

    def view_for(self, name: str) -> View:
        campaign, applicant = self._referee.campaign, self._applicants.get(name)
        choice = Choice(applicant.move.words) if applicant and applicant in self.waiting() else None
        offers = Beginnings(self._species(campaign), tuple(_calling(campaign, each) for each in callings_in(campaign)))
        return View(scene=Scene(_TITLE, _WAITING if choice else _WELCOME), play=Play(choice=choice), beginnings=offers)

    def _species(self, campaign: Campaign) -> tuple[Pick, ...]:
        """Return the peoples, the strong ones last. One is weighed for each view, so that no key waits for them all."""
        library = [campaign.rules, *(campaign.shelves[kind] for kind in (Species, Role, Spell, Category, MagicItem))]
        if list(map(id, library)) != list(map(id, self._library)):
            self._library, self._worths = library, {}
        peoples = _peoples(campaign)
        if unweighed := [species for species in peoples if species.name not in self._worths]:
            self._worths[unweighed[0].name] = beginners.worths(campaign, first_spells(campaign), unweighed[0])
        if unweighed[1:]:
            self._changed()
            return ()
        peoples.sort(key=lambda species: beginners.outshines(self._worths[species.name]))
        return tuple(Pick(public_text(each.name), _strength(each, self._worths[each.name])) for each in peoples)

    def receive(self, name: str, wish: NewCharacter) -> None:
        campaign, code = self._referee.campaign, codes.read(self._referee.root).get(name)
        if code is None:
            raise Refusal("Your invitation has ended: ask the referee")
        called, species = checked_name(wish.name), _offered(wish.species, _peoples(campaign), "species")
        text, names, spells = command("character {} species {}", called, species.name), [species.name], []
        if wish.calling or callings_in(campaign):
            calling = _offered(wish.calling, callings_in(campaign), "calling")
            spells = [_offered(each, _spells(campaign, calling), "spell").name for each in dict.fromkeys(wish.spells)]
            if len(spells) > calling.starting_spells:
                raise Refusal(f"That calling starts with {wording.number_of(calling.starting_spells, 'spell')}")
            text = command("{} as {} spells {}", text, calling.name, spells or CommandText("none"))
            names.append(calling.name)

        def words(shown: Callable[[str], str]) -> str:
            knowing = f", with {wording.series(map(shown, spells), 10)}" if spells else ""
            return f"join as {called}, {' '.join(map(shown, names))}{knowing}"

        self._applicants.pop(name, None)
        self._applicants[name] = Applicant(name, code, _Joining(text, words(str), words(public_text)))

    def take_back(self, name: str) -> None:
        if name not in self._applicants:
            raise Refusal("You have no choice to take back")
        self._applicants.pop(name).is_taken_back = True

    # The referee's side

    def waiting(self) -> list[Applicant]:
        """Return the applicants, without any whose invitation has been renewed or withdrawn."""
        current = codes.read(self._referee.root) if self._applicants else {}
        self._applicants = {name: each for name, each in self._applicants.items() if current.get(name) == each.code}
        return [*self._applicants.values()]

    def accept(self, applicant: Applicant, anyway: bool = False) -> Outcome:
        """Make the character, and move the newcomer's code to him, which his page or terminal follows."""
        if applicant not in self.waiting():
            raise Refusal(f"{applicant.name}'s character no longer stands")
        text = command("{} anyway", applicant.move.command) if anyway else applicant.move.command
        outcome = self._referee.run(text, by="a newcomer")
        del self._applicants[applicant.name]
        codes.follow_rename(self._referee.root, applicant.name, outcome.data["name"])
        self._changed()
        return outcome

    def turn_down(self, applicant: Applicant, word: str) -> None:
        if self._applicants.get(applicant.name) is applicant:
            del self._applicants[applicant.name]
        word = public_text(word)
        self._tell(applicant.name, f"The referee turns that character down{f': {word}' if word else '.'}")
        self._changed()


def _peoples(campaign: Campaign) -> list[Species]:
    return [species for species in characters.peoples(campaign) if public_text(species.name)][:_MOST_OF_A_KIND]


def _spells(campaign: Campaign, calling: Role) -> list[Spell]:
    spells = spells_for(campaign, calling) if calling.starting_spells else []
    heard_of = {spell.name for spell in spells_heard_of(campaign)}
    return [spell for spell in spells if spell.name in heard_of][:_MOST_OF_A_KIND]


def _offered(name: str, records: Sequence[_Named], kind: str) -> _Named:
    for record in records:
        if public_text(record.name) == name:
            return record
    raise Refusal(f"That {kind} is not on offer")


def _strength(species: Species, worths: dict[str, float]) -> str:
    return ", ".join(filter(None, [_in_humans(worths), "sees in the dark" * species.sees_in_dark]))


def _in_humans(worths: dict[str, float]) -> str:
    """Each worth is against a human of the same calling, so the greatest is not the calling in which he fights best."""
    if not worths:
        return ""
    low, high = min(worths, key=worths.__getitem__), max(worths, key=worths.__getitem__)
    if worths[high] < _WIDE * worths[low]:
        return f"fights as {geometric_mean(worths.values()):.1f} humans"
    return f"fights as {worths[low]:.1f} humans ({public_text(low)}) to {worths[high]:.1f} ({public_text(high)})"


def _calling(campaign: Campaign, calling: Role) -> Pick:
    spells = tuple(Pick(public_text(each.name), spell_facts(campaign, each)) for each in _spells(campaign, calling))
    most = min(calling.starting_spells, len(spells))
    return Pick(public_text(calling.name), public_text(calling.description), spells, most)
