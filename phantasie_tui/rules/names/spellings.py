"""The ways in which prose may name a person, a place, a magic item or a journal entry, and finding them in a text.

A record goes by its name, by its name without "The", and by its former names. A person goes by his first name too.
A whole name beats the others, and a short or former name that several share stands for nobody.
One word is a name only with its capital, so that a flicker of light is not Flicker. In what was typed
in a hurry, a person's name needs none.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from ..model.campaign import Campaign
from ..model.records import Area, Entry, Individual, MagicItem, Record, Species
from ..model.shelf import Shelf, fold
from ..model.written_links import name_in

Linked = Individual | Area | MagicItem | Entry
LINKED: tuple[type[Linked], ...] = Individual, Area, MagicItem, Entry  # of two with one name, the first is meant

_WORD = re.compile(r"(?:[^\W_][\u0300-\u036f]*)+")
_ARTICLES = frozenset(("the", "a", "an"))
_SMALL_WORDS = _ARTICLES | {"of", "in", "on", "at", "to", "and"}
_TITLES = _ARTICLES | frozenset(
    "abbess abbot aunt baron baroness big bishop black blind brother captain chief count countess dame doctor dr "  # noqa: SIM905
    "duchess duke elder father friar goodman goodwife grandfather grandmother granny great grey high king lady little "
    "lord mad madam master mayor miss mistress mother mr mrs old one prince princess queen red saint sergeant sir "
    "reeve sexton sheriff sister squire st two uncle warden white widow young".split()
)
# Pit Guard is a post, and has no first name.
_POSTS = frozenset(
    "acolyte archer bandit captain chief cultist guard keeper king lord packer pirate priest queen raider ruffian "  # noqa: SIM905
    "scout sentry servant smuggler soldier thief thug warrior watchman worker".split()
)
_MOST_RIVALS = 50  # for one spelling, that are remembered
_PIECE = 200  # records, which take some 4 ms
_WHOLE, _SHORT, _FIRST, _FORMER = range(4)  # the lowest has the best claim. A former name adds _FORMER to its rank


class Named(NamedTuple):
    kind: type[Linked]
    name: str


class _Spelling(NamedTuple):
    key: str
    text: str
    words: tuple[str, ...]  # folded
    capital: int | None  # the word that must have one
    is_first_name: bool


def _key(text: str) -> str:
    return " ".join(fold(text).replace("\u2019", "'").split())


def _spelling(text: str, is_first_name: bool = False) -> Iterator[_Spelling]:
    words = list(_WORD.finditer(text))
    folded = tuple(fold(word[0]) for word in words)
    telling = [n for n, word in enumerate(folded) if word not in _SMALL_WORDS and not word.isdigit()]
    if any(not word.isdigit() for word in folded):
        place = telling[0] if telling else 0
        capital = place if len(telling) < 2 and words[place][0][0].isupper() else None
        yield _Spelling(_key(text[words[0].start() : words[-1].end()]), text, folded, capital, is_first_name)


@lru_cache(maxsize=65536)
def _spellings(name: str, is_person: bool) -> tuple[tuple[int, _Spelling], ...]:
    found = [(_WHOLE, each) for each in _spelling(name)]
    words = name.split()
    if len(words) > 1 and fold(words[0]) in _ARTICLES:
        found += [(_SHORT, each) for each in _spelling(" ".join(words[1:]))]
    elif len(words) > 1 and is_person and fold(words[-1]) not in _POSTS:
        first = next((word for word in words if fold(word).rstrip(".") not in _TITLES), "").rstrip(",")
        if len(first) > 1 and not first[0].islower() and not first.endswith(("'s", "\u2019s")):
            found += [(_FIRST, each) for each in _spelling(first, is_first_name=True)]
    return tuple(found)


def _naming(record: Record | None) -> tuple[str, ...]:
    """Return a record's name and its former names. A numbered copy has none, so that a fight changes no names."""
    if record is None or (isinstance(record, Individual) and record.copy_of and record.name[-1].isdigit()):
        return ()
    return record.name, *getattr(record, "formerly", ())


class Spellings:
    """Get one from `spellings`."""

    def __init__(self, campaign: Campaign, records: Iterable[Linked], earlier: "Spellings | None" = None) -> None:
        """With `earlier`, the records are those that it lacks."""
        self._meant: dict[str, tuple[int, _Spelling, list[Named]]] = dict(earlier._meant) if earlier else {}
        # The lengths in words of the spellings that begin with a word, the longest first.
        self._lengths: dict[str, list[int]] = dict(earlier._lengths) if earlier else {}
        self.names_in = lru_cache(maxsize=2048)(self._names_in)
        common = {word for species in campaign.species.by_key for word in species.split()}  # Goblin is not Goblin Cook
        for record in records:
            named = Named(type(record), record.name)
            for age, name in enumerate(_naming(record)):
                for rank, spelling in _spellings(name, named.kind is Individual):
                    if not (spelling.is_first_name and spelling.key in common):
                        self._add(rank + _FORMER * bool(age), spelling, named)

    def _add(self, rank: int, spelling: _Spelling, named: Named) -> None:
        known = self._meant.get(spelling.key)
        if known is None or rank < known[0]:
            self._meant[spelling.key] = rank, spelling, [named]
            lengths = self._lengths.get(spelling.words[0], [])
            self._lengths[spelling.words[0]] = sorted({*lengths, len(spelling.words)}, reverse=True)
        elif rank == known[0] and named not in known[2][-1:]:
            is_first = LINKED.index(named.kind) < LINKED.index(known[2][0].kind)
            self._meant[spelling.key] = (
                rank,
                known[1],
                [named, *known[2]] if is_first else [*known[2], named][:_MOST_RIVALS],
            )

    def candidates(self, text: str) -> list[Named]:
        """Return all who have the best claim to a name, however it is capitalized."""
        known = next((self._meant.get(spelling.key) for spelling in _spelling(text)), None)
        return known[2] if known else []

    def _one(self, key: str) -> Named | None:
        rank, _, named = self._meant[key]
        return named[0] if rank == _WHOLE or len(named) == 1 else None

    def written(self, link: re.Match[str]) -> Named | None:
        """Return what a written link stands for. A name may hold a #, and a vault's folders may stand before it."""
        for text in link["target"].strip(), name_in(link), name_in(link).rpartition("/")[2].removesuffix(".md"):
            if named := self.candidates(text):
                exact = next((each for each in named if fold(each.name) == fold(text)), None)
                return exact or self._one(next(_spelling(text)).key)
        return None

    def of(self, record: Record) -> list[str]:
        """Return the spellings that stand for a record, its name first."""
        own = (each for name in _naming(record) for _, each in _spellings(name, isinstance(record, Individual)))
        its = (type(record), record.name)
        others = (each.text for each in own if each.key in self._meant and self._one(each.key) == its)
        return list(dict.fromkeys([record.name, *others]))

    def _names_in(self, text: str, start: int, end: int, is_hurried: bool = False) -> list[tuple[int, int, Named]]:
        """Return each name in a stretch of plain text, with where it starts and ends. The longest is taken."""
        words, free = list(_WORD.finditer(text, start, end)), 0
        found: list[tuple[int, int, Named]] = []
        for n, word in enumerate(words):
            if n < free or not (lengths := self._lengths.get(fold(word[0]))):
                continue
            for length in (each for each in lengths if n + each <= len(words)):
                first, last = word.start(), words[n + length - 1].end()
                if (key := _key(text[first:last])) not in self._meant:
                    continue
                _, spelling, meant = self._meant[key]
                capital = None if is_hurried and meant[0].kind is Individual else spelling.capital
                if capital is not None and not words[n + capital][0][0].isupper():
                    continue
                if named := self._one(key):
                    found.append((first, last, named))
                free = n + length
                break
        return found


_latest: list[tuple[list[Shelf[Any]], Spellings]] = []  # the one that was last asked for, and its shelves


def gathering(campaign: Campaign) -> Iterator[None]:
    """Do the work of `spellings` in short pieces, so that it can be done ahead and between keys."""
    records = [record for kind in LINKED for record in campaign.shelves[kind]]
    known = None
    for start in range(0, len(records), _PIECE):
        known = Spellings(campaign, records[start : start + _PIECE], known)
        yield
    if known:
        _latest[:] = [(_shelves_of(campaign), known)]


def _shelves_of(campaign: Campaign) -> list[Shelf[Any]]:
    return [campaign.shelves[kind] for kind in (*LINKED, Species)]


def spellings(campaign: Campaign) -> Spellings:
    """Return the campaign's spellings. They are gathered again only when a name has changed or gone."""
    shelves = _shelves_of(campaign)
    earlier, known = _latest[0] if _latest else (shelves, None)
    changes = (change for was, now in zip(earlier, shelves, strict=True) for change in now.changes_since(was))
    changed = [(old, new) for old, new in changes if _naming(old) != _naming(new)]
    if known is None or any(_naming(old) or isinstance(new, Species) for old, new in changed):
        known = Spellings(campaign, (record for kind in LINKED for record in campaign.shelves[kind]))
    elif changed:
        known = Spellings(campaign, (new for _, new in changed if new), known)
    _latest[:] = [(shelves, known)]
    return known
