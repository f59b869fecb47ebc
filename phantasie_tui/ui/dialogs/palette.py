"""Ctrl+P: every action, record, command and rule by its name, and under them the best hits of a search."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial

from ...adventures.shipped import titles
from ...commands.catalogue import COMMANDS
from ...commands.language.builder import command
from ...drawing.rows import clip
from ...rules.model.campaign import KIND_OF, KINDS
from ...rules.model.records import Individual
from ...rules.model.written_links import without_link_marks
from ...rules.names.spellings import LINKED
from ...story import search
from ...story.passages import Rank, words_in
from ...text.rulebook import pages
from ...text.rulebook.topics import Topic, topics
from ..base.campaign_screen import EDITORS, CampaignScreen
from ..base.page_screen import Page
from ..keys.actions import ACTIONS, MOVES, ActionId
from ..widgets.picker import Choice, Option
from .completing import CommandLine
from .importing import preview_adventure

Found = tuple[str, Callable[[], object]]  # its help, and what choosing it does

_RULE = "rule"
_MOST_HITS = 8
_LEAD = 30  # columns of a hit that may stand before the word that was sought


def _rule_options(screen: CampaignScreen) -> Iterator[Option[Found]]:
    """Yield each topic under its title, and under each other word that would not find the title."""
    rules = screen.campaign.rules

    def read(topic: Topic) -> None:
        screen.show_page(Page("Help", pages.as_lines(topic, rules), searched=screen.all_help))

    for topic in topics():
        found: Found = "Read the rule, with this campaign's numbers.", partial(read, topic)
        yield Option(topic.title, found, _RULE)
        others = (word for word in topic.words(rules) if word.lower() not in topic.title.lower())
        yield from (Option(f"{word.capitalize()}: {topic.title}", found, _RULE) for word in others)


def _record_options(screen: CampaignScreen) -> Iterator[Option[Found]]:
    for kind in EDITORS:
        note, has_page = KIND_OF[kind], kind in LINKED
        help = "Read all about it. Enter there opens its editor." if has_page else f"Open this {note} in its editor."
        for record in screen.campaign.shelf(kind).sorted():
            show = partial(screen.show_about, note, record.name) if has_page else partial(screen.open_record, record)
            yield Option(record.name, (help, show), note)


def _excerpt(text: str, typed: str) -> str:
    """Return a hit from a little before the first of the words, if that would be out of sight."""
    words, stems = text.split(), tuple(map(search.stem, words_in(typed)))
    at = next((n for n, word in enumerate(words) if any(each.startswith(stems) for each in words_in(word))), 0)
    first = next(n for n in range(at + 1) if sum(len(word) + 1 for word in words[n:at]) <= _LEAD)
    return "…" * bool(first) + " ".join(words[first:])


def _open(screen: CampaignScreen, hit: search.Hit) -> None:
    if hit.step is not None:
        screen.go_to("log").bring_up(str(hit.step))
    elif record := screen.campaign.shelf(KINDS[hit.kind]).get(hit.name):
        if isinstance(record, LINKED):
            screen.show_about(hit.kind, hit.name, at=hit.text)
        else:
            screen.open_record(record)


class Palette(Choice[Found]):
    def __init__(self, screen: CampaignScreen, names: Sequence[Option[Found]]) -> None:
        super().__init__("Palette", names, lambda found: found[1](), lambda found: found[0])
        self._screen, self._names = screen, list(names)

    def narrow(self, typed: str, by_name: list[int]) -> list[int]:
        self.options = [*self._names, *self._hits(typed)]
        return [*self._meant_first(typed, by_name), *range(len(self._names), len(self.options))]

    def _meant_first(self, typed: str, by_name: list[int]) -> list[int]:
        """Put Widow Maud before Maud's Debt, though after anything that is called just Maud.

        A rule stands once, however many of its words fit, and after whatever else begins with what was typed.
        """
        sought = words_in(typed)

        def order(n: int) -> int:
            label, _, note = self._names[n]
            words = words_in(label)
            if words == sought and note != _RULE:
                return 0
            if note == KIND_OF[Individual] and {*sought} <= {*words}:
                return 1
            return 2 if note != _RULE and words[: len(sought)] == sought else 3

        if not sought:
            return by_name
        best: dict[int, int] = {}
        for n in sorted(by_name[:100], key=order):
            best.setdefault(id(self._names[n].value), n)
        return [*best.values(), *by_name[100:]]

    def _hits(self, typed: str) -> Iterator[Option[Found]]:
        screen = self._screen
        if len(typed.strip()) < 2 and typed.isascii():
            return
        in_full: Found = "List every hit on a page.", partial(screen.run_any, command("find {}", typed))
        if search.must_wait(screen.session.referee):
            yield Option("Reading the story: its hits are on their way…", in_full)
            return
        hits = search.hits(screen.session.referee, typed, _MOST_HITS + 1)
        for hit in hits[:_MOST_HITS]:
            text, source = without_link_marks(hit.text), hit.kind if hit.step is not None else hit.name
            if hit.rank == Rank.NOTE:  # its stamp is on the top line
                shown, source = text.partition(": ")[2] or text, "note"
            else:
                shown = text
            yield Option(f"“{_excerpt(shown, typed)}”", (text, partial(_open, screen, hit)), clip(source, 18).rstrip())
        if len(hits) > _MOST_HITS:
            yield Option("More hits…", in_full)


def palette(screen: CampaignScreen, act: Callable[[ActionId], Awaitable[None]]) -> None:
    def begin(name: str) -> None:
        screen.ask(CommandLine(screen.session, screen.run_any, f"{name} "))

    here = (*screen.scopes_in_use, "everywhere", "table")
    options: list[Option[Found]] = [
        Option(action.label, (action.help, partial(act, action.id)), screen.session.keymap.every(action.id))
        for scope in dict.fromkeys(here)
        for action in ACTIONS.values()
        if action.scope == scope and action.id not in (*MOVES, "left", "right", "choose", "back", "palette")
    ]
    options += _record_options(screen)
    options += (
        Option(f"Bring in {title}", ("It is ready to play.", partial(preview_adventure, screen, name)), "adventure")
        for name, title in titles().items()
    )
    options += (Option(name, (known.help, partial(begin, name)), "command") for name, known in COMMANDS.items())
    options += _rule_options(screen)
    choice = Palette(screen, options)
    screen.pick(choice)
    screen.session.indexing.when_done = lambda: screen.picker.narrow_again() if screen.picker.choice is choice else None
    if not search.must_wait(screen.session.referee):  # either way, the index is made while the first letters are typed
        screen.session.background.prepare(search.indexing(screen.session.referee))
