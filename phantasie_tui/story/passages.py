"""What a search can find: records, steps and talk, cut into sentences and notes, each with its rank."""

import contextlib
import re
import shlex
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from msgspec import Struct

from ..rules.events import editing
from ..rules.model.campaign import KIND_OF
from ..rules.model.quantities import DAY, HOUR, MINUTE
from ..rules.model.records import Entry, Record
from ..rules.model.secret_text import MARK
from ..rules.names.spellings import LINKED
from ..storage.history.branches import without_note
from ..storage.log_entry import LogEntry, Played, Remark, amended_steps, standing_steps
from ..text import wording
from ..text.reports import NOTES
from ..text.talk import for_referee


class Rank(IntEnum):
    """A search gives the highest first."""

    EDITING = 0
    ROUTINE = 1  # blows, turns and sums
    LIBRARY = 2  # the prose of species, spells, tables and goods
    DEED = 3  # a step that the story turns on
    PROSE = 4
    SPEECH = 5
    NOTE = 6


class Passage(NamedTuple):
    rank: int
    kind: str
    name: str
    text: str
    clock: int | None = None
    step: int | None = None


_PROSE_FIELDS = frozenset(
    ("description", "short_description", "referee_description", "notes", "text", "parting", "trade", "quirk", "want")
)
_COPIED_FIELDS = frozenset(("before_play", "after_play", "handed"))
_SPEECH = frozenset(("Said", "Whispered"))
_DEEDS = frozenset(
    "Arrived Went Hired Dismissed Died Revived Surrendered Fled HandedOut ThreadOpened ThreadResolved ThreadDue "  # noqa: SIM905
    "CharacterMade Trained SpellLearned TrapSprung WanderersCame Bought Sold Paid".split()
)
_EDITING = frozenset(vars(editing)) - {"Remarked"}

_STAMP = re.compile(r"\W*Day (\d{1,9}) (\d\d):(\d\d)")
_PARAGRAPH_END = re.compile(r"\n\s*\n|\n(?=\s*(?:[-*+>#|]|\d+\.\s|Day \d))")
_SENTENCE_END = re.compile(
    r"(?:(?<=[.!?…])|(?<=[.!?…][\"”'\u2019)])|(?<=[.!?…)]%%))(?<!\b(?:Mr|Dr|St)\.)(?<!\bMrs\.)\s+(?![a-z])(?![^][]{0,200}\]\])"
)
_ACCENT = re.compile("[\u0300-\u036f]")
_STRUCK_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese, where each character is sought as a word
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")


def words_in(text: str) -> list[str]:
    """Return the words of a text, without their case and accents."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_STRUCK_LETTERS)
    return _WORD.findall(text.lower())


def _tidy(pieces: Iterable[str]) -> list[str]:
    return [text for piece in pieces if (text := wording.sanitize(" ".join(piece.split())))]


def _sentences(text: str) -> list[str]:
    sentences = _tidy(each for paragraph in _PARAGRAPH_END.split(text) for each in _SENTENCE_END.split(paragraph))
    return list(_with_their_marks(sentences)) if MARK in text else sentences


def _with_their_marks(sentences: Iterable[str]) -> Iterator[str]:
    """Give each sentence of a secret both its marks, since it will be shown alone."""
    is_secret = False
    for sentence in sentences:
        opened = MARK * is_secret + sentence
        is_secret = opened.count(MARK) % 2 == 1
        if sentence != MARK:
            yield opened + MARK * is_secret


def _prose(value: Struct, is_own: bool = True) -> Iterator[tuple[str, bool]]:
    """Yield each text, with whether it is the record's own and not that of one of its lines."""
    for field in value.__struct_fields__:
        held = getattr(value, field)
        if field in _PROSE_FIELDS and held:
            yield held, is_own
        elif type(held) is tuple and field not in _COPIED_FIELDS:
            for line in held:
                if isinstance(line, Struct):
                    yield from _prose(line, is_own=False)


def of_record(record: Record) -> list[Passage]:
    kind, name = KIND_OF[type(record)], record.name
    if isinstance(record, Entry) and name.casefold() == NOTES.casefold():
        return [Passage(Rank.NOTE, kind, name, note, _written_at(note)) for note in _tidy(record.text.splitlines())]
    passages = [
        Passage(Rank.PROSE if is_own and isinstance(record, LINKED) else Rank.LIBRARY, kind, name, sentence)
        for text, is_own in _prose(record)
        for sentence in _sentences(text)
    ]
    if isinstance(record, Entry) and record.state:  # a thread may be no more than its name
        passages.insert(0, Passage(Rank.PROSE, kind, name, name))
    return passages[::-1]  # the last to be indexed is found first


def _written_at(note: str) -> int | None:
    stamp = _STAMP.match(note)
    return (int(stamp[1]) - 1) * DAY + int(stamp[2]) * HOUR + int(stamp[3]) * MINUTE if stamp else None


def of_talk(remarks: Iterable[Remark]) -> list[Passage]:
    return [
        Passage(Rank.ROUTINE if r.kind == "roll" else Rank.SPEECH, "talk", r.who, for_referee(r), r.clock, r.after)
        for r in remarks
    ]


def note_in(entry: LogEntry) -> str:
    """Return the words that a step put into the journal's notes. They are sought there, where they can be edited."""
    return " ".join(entry.lines[0].partition(": ")[2].split()) if "Noted" in entry.kinds and entry.lines else ""


def renames_in(entries: Sequence[LogEntry]) -> Iterator[tuple[int, str, str, str]]:
    """Yield the step, the kind, the old name and the new of each rename that stands."""
    for played in standing_steps(entries):
        for part in played.parts or ():
            if part.command.startswith("rename "):
                with contextlib.suppress(ValueError):
                    _, kind, old, _, new, *_ = shlex.split(part.command)
                    yield played.number, kind, old, new


def _rank_of(entry: LogEntry) -> Rank:
    kinds = set(entry.kinds)
    if kinds & _SPEECH:
        return Rank.SPEECH
    if kinds & _DEEDS:
        return Rank.DEED
    return Rank.EDITING if kinds and kinds <= _EDITING else Rank.ROUTINE


def _as_amended(entry: LogEntry, played: Played) -> list[str]:
    """The history keeps an amended step's command and the players' lines, and not the referee's."""
    if _rank_of(entry) == Rank.SPEECH or not played.public:
        return [part.command for part in played.parts or () if not part.command.startswith("note ")]
    return ["".join(part if isinstance(part, str) else part.name for part in line.parts) for line in played.public]


def of_steps(entries: Sequence[LogEntry]) -> Iterator[Passage]:
    """Yield what stands of some steps, among which are all that their corrections and rerolls cover."""
    by_number = {entry.number: entry for entry in entries}
    amended = amended_steps(entries)
    for played in standing_steps(entries):
        if (entry := by_number.get(played.number)) is None:
            continue
        if entry.number in amended:
            lines = _as_amended(entry, played)
        else:
            lines = [] if "Noted" in entry.kinds else without_note(entry).for_console
        rank, when = _rank_of(entry), wording.minute(entry.clock)
        is_fight = "Struck" in entry.kinds
        for line in reversed(lines):
            # A step in which someone falls may hold many blows, and only they have sums.
            its_rank = Rank.ROUTINE if is_fight and re.search(r"\d\W+\d|\d [a-z]", line) else rank
            for text in _tidy([line]) if its_rank != Rank.DEED else reversed(_sentences(line)):
                yield Passage(its_rank, "log", when, text, entry.clock, entry.number)
