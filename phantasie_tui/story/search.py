"""Finding words, and the mentions of a name, in all prose, notes, talk and the log. It is for the referee alone."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Protocol
from weakref import WeakKeyDictionary

from ..rules.model.campaign import Campaign
from ..rules.model.progress import Progress
from ..rules.model.quantities import MINUTE
from ..rules.model.records import Record
from ..rules.model.shelf import Shelf, fold
from ..rules.names.spellings import LINKED
from ..storage.folder import Folder
from ..storage.history.talk import Talk
from ..storage.store import Store
from .index import MUCH, Index
from .links import links_in, spellings_of
from .passages import Passage, Rank, words_in

_MOST_WORDS = 40
_SHORTEST_STEM = 4
_ENDING = re.compile(r"(?:ing|ie[ds]|e[ds]?|s|y)$")
_LOOKED_AT = 20  # passages for each hit that is wanted, since many may repeat one another


class Hit(NamedTuple):
    kind: str  # as in KINDS, or "log" or "talk"
    name: str  # of the record or the speaker. For the log, the game's time
    text: str  # a sentence, a note or a line, with its written links
    clock: int | None = None
    step: int | None = None  # of the log, where it stands
    rank: int = Rank.PROSE


class Searched(Protocol):
    """What a search needs of the referee."""

    store: Store
    index_elsewhere: Callable[[], None] | None

    @property
    def talk(self) -> Talk: ...


# The index

_indexes: WeakKeyDictionary[Searched, Index] = WeakKeyDictionary()


def is_ready(referee: Searched) -> bool:
    """Return whether a search would answer at once."""
    return (_indexes.get(referee) or Index()).work_ahead(referee.store) <= MUCH


def must_wait(referee: Searched) -> bool:
    """Return whether a console must go without a search for now. It has then been set to run `built_index`."""
    if referee.index_elsewhere is None or is_ready(referee):
        return False
    referee.index_elsewhere()
    return True


def indexing(referee: Searched) -> Iterator[None]:
    """Make a small campaign's first index a piece at a time. A large one's is left to `built_index`."""
    if referee not in _indexes and is_ready(referee):
        index = _indexes[referee] = Index()
        yield from index.reading(referee.store.campaign)


def _caught_up(index: Index | None, store: Store, talk: Talk) -> Index:
    if index is None or index.work_ahead(store) > MUCH:
        index = Index.saved_in(store.root)
    if index.follow(store, talk) > MUCH:
        index.save(store.root)
    return index


def _index_of(referee: Searched) -> Index:
    index = _indexes[referee] = _caught_up(_indexes.get(referee), referee.store, referee.talk)
    return index


def built_index(_: Progress, root: Path, folder: Folder) -> bytes:
    """Return the image of an index that is up to date."""
    store = Store(root, folder=folder)
    try:
        return _caught_up(None, store, Talk(root, store.history.tree)).image()
    finally:
        store.close()


def adopt_index(referee: Searched, image: bytes, campaign: Campaign) -> None:
    """Take what `built_index` made of that campaign. Any thread may call this."""
    _indexes[referee] = Index(image, campaign)


# Words


def stem(word: str) -> str:
    """Return how a word's other forms begin: promised and promising both begin with promis."""
    bare = _ENDING.sub("", word)
    return bare if len(bare) >= _SHORTEST_STEM else word


def _all_of(words: Iterable[str], beginnings: Iterable[str] = ()) -> str:
    """Return a query for FTS5. `words_in` gives only letters and digits, so nothing typed can be an operator."""
    return "(" + " AND ".join([*(f'"{word}"' for word in words), *(f'"{word}"*' for word in beginnings)]) + ")"


def _query(words: Sequence[str], last: str, names: Iterable[str] = ()) -> str:
    loose = [w for w in words if w == last or (len(w) >= _SHORTEST_STEM and w.isalpha())]
    return _all_of([*names, *(word for word in words if word not in loose)], map(stem, loose))


def _renamed(shelf: Shelf[Record]) -> list[tuple[set[str], list[str]]]:
    formerly = ((record.name, old) for record in shelf for old in getattr(record, "formerly", ()))
    return [(set(words_in(name)), words_in(old)) for name, old in formerly]


def _with_former_names(campaign: Campaign, index: Index, words: Sequence[str]) -> Iterator[str]:
    """Yield the query, and another for each renamed record that it names, since older text has the old name."""
    yield _query(words, words[-1])
    renamed = [each for kind in LINKED for each in campaign.shelves[kind].derived(_renamed)]
    for (_, new), formers in index.former_names().items():
        renamed += ((set(words_in(new)), words_in(old)) for old, _ in formers)
    named = ((name, old) for name, old in renamed if old and (name - {*old, "the", "of"}).intersection(words))
    for name, old in islice(named, _MOST_WORDS):
        yield _query([word for word in words if word not in name], words[-1], old)


def _each_once(found: Iterable[Passage]) -> Iterator[Passage]:
    """Leave out what repeats a better passage: a numbered copy's prose, the log's echo, an evening's copy of a note."""
    seen: set[object] = set()
    notes: list[str] = []
    for passage in found:
        rank, kind, name, text, _, step = passage
        is_own = rank >= Rank.PROSE
        key = (name.rstrip("0123456789 ") if kind == "individual" else name, text, step) if is_own else text
        if rank == Rank.NOTE:
            notes.append(text)
        elif key in seen or (kind == "journal" and text != name and _is_copied(text, notes)):
            continue
        seen |= {key, text}
        yield passage


def _is_copied(sentence: str, notes: Sequence[str]) -> bool:
    words = sentence.rpartition(": ")[2].strip("-* .%")
    return " " in words and any(words in note for note in notes)


def _hit(passage: Passage) -> Hit:
    return Hit(*passage[1:], passage.rank)


def hits(referee: Searched, words: str, most: int = 50) -> list[Hit]:
    """Return what has all the words, the best first. The last word may be only a beginning."""
    sought = words_in(words.replace(" AND ", " "))[:_MOST_WORDS]
    if not sought:
        return []
    index = _index_of(referee)
    query = " OR ".join(_with_former_names(referee.store.campaign, index, sought))
    found = list(islice(_each_once(islice(index.matching(query), most * _LOOKED_AT)), most * 3))

    def order(passage: Passage) -> tuple[bool, int]:
        """A word as it was typed beats a longer one, but no blow beats prose."""
        return passage.rank <= Rank.ROUTINE, len(set(sought).difference(words_in(passage.text)))

    return [_hit(passage) for passage in sorted(found, key=order)[:most]]


def mentions_of(referee: Searched, kind: str, name: str, most: int = 50) -> list[Hit]:
    """Return where others speak of a record: newest first, and then the prose that has no date.

    Blows and editing are left out, and the log's other steps get no more than a third of the room.
    """
    campaign = referee.store.campaign.unguarded()
    index = _index_of(referee)
    renamed = index.former_names()
    formers = renamed.pop((kind, name), [])
    anothers_until = max((until for each in renamed.values() for old, until in each if old == name), default=0)
    spellings = [*spellings_of(campaign, kind, name), *(old for old, _ in formers)]
    spelt = [words for spelling in spellings if (words := words_in(spelling))]
    if not spelt:
        return []
    query = " OR ".join(map(_all_of, spelt))

    def names_it(passage: Passage) -> bool:
        if (passage.kind, fold(passage.name)) == (kind, fold(name)):
            return False
        if passage.kind == "log" and passage.text.startswith("Here: "):  # each arrival's roll call says nothing new
            return False
        if passage.kind == "table" and (fold(passage.name).endswith("names") or passage.text.istitle()):
            return False  # a name that is there to be drawn is nobody's yet
        then = (old for old, until in formers if passage.step is not None and passage.step < until)
        if any(re.search(rf"(?<!\w){re.escape(old)}(?!\w)", passage.text) for old in then):
            return True
        if passage.step is not None and passage.step < anothers_until:
            return False
        links = links_in(campaign, passage.text, is_hurried=passage.rank in (Rank.NOTE, Rank.SPEECH))
        return any((link.kind, fold(link.name)) == (kind, fold(name)) for link in links)

    def of_rank(rank: Rank, room: int) -> Iterator[Passage]:
        return islice(filter(names_it, islice(index.matching(query, rank, rank), room * _LOOKED_AT)), room)

    def moment(passage: Passage) -> tuple[int, int]:
        if passage.clock is None:
            return -1, 0
        return passage.clock // MINUTE, index.step_of(passage) if passage.step is None else passage.step

    third = max(1, most // 3)
    rooms = {Rank.NOTE: most, Rank.SPEECH: 2 * third, Rank.PROSE: most, Rank.DEED: third, Rank.LIBRARY: third}
    found = islice(_each_once(passage for rank, room in rooms.items() for passage in of_rank(rank, room)), most)
    return [_hit(passage) for passage in sorted(found, key=moment, reverse=True)]
