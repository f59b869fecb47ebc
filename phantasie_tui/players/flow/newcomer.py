"""A newcomer's questions once he has typed a name: his species, his calling and his spells."""

from collections.abc import Callable, Hashable, Sequence
from unicodedata import category

from msgspec.structs import replace

from ...rules.model.refusal import Refusal
from ...visibility.offers import Beginnings, Pick
from ...visibility.view_types import View
from ..net.wire import NewCharacter
from .questions import Answer, Entry, Listing

ASKS_NAME = "Type your character's name"
LONGEST_NAME = 30


def checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    is_plain = all(each.isalnum() or each in " '’-." or category(each).startswith("M") for each in name)
    if not (is_plain and name[:1].isalpha() and len(name) <= LONGEST_NAME):
        raise Refusal(f"A name is up to {LONGEST_NAME} letters, perhaps with spaces, hyphens or apostrophes")
    return name


def _listing(
    view: View, title: str, picks: Callable[[Beginnings], Sequence[Pick]], then: Callable[[View, list[str]], Answer]
) -> Listing:
    def offered(view: View) -> list[Entry]:
        return [Entry(pick.name, pick.name, pick.note) for pick in picks(view.beginnings or Beginnings())]

    def chosen(view: View, keys: list[Hashable]) -> Answer:
        return then(view, [str(key) for key in keys])

    listing = Listing(title, offered, chosen)
    listing.follow(view)
    return listing


def ask_species(view: View, typed: str) -> Listing:
    name = checked_name(typed)

    def chosen(view: View, species: list[str]) -> Answer:
        return _ask_calling(view, NewCharacter(name, species[0]))

    return _listing(view, f"{name}'s species", lambda offers: offers.species, chosen)


def _ask_calling(view: View, so_far: NewCharacter) -> Answer:
    def chosen(view: View, calling: list[str]) -> Answer:
        return _ask_spells(view, replace(so_far, calling=calling[0]))

    listing = _listing(view, f"{so_far.name}'s calling", lambda offers: offers.callings, chosen)
    return listing if listing.entries else so_far


def _ask_spells(view: View, so_far: NewCharacter) -> Answer:
    def calling_in(offers: Beginnings) -> Pick:
        return next((each for each in offers.callings if each.name == so_far.calling), Pick(""))

    def chosen(view: View, spells: list[str]) -> Answer:
        if len(spells) < listing.most:
            raise Refusal(f"You start with {listing.most} spells: mark {listing.most - len(spells)} more.")
        return replace(so_far, spells=tuple(spells))

    most = calling_in(view.beginnings or Beginnings()).most
    listing = _listing(view, f"{so_far.name}'s spells: {most}", lambda offers: calling_in(offers).spells, chosen)
    listing.most = most
    return listing if most else so_far
