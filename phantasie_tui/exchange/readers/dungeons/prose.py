"""Traps, locks, monsters and treasure, out of the generators' sentences. Each sentence stays in the notes too."""

import re
from collections.abc import Sequence
from decimal import Decimal

from ....rules.bookkeeping.equipment import on_offer
from ....rules.model import limits
from ....rules.model.campaign import Campaign
from ....rules.model.changes import replace
from ....rules.model.dice import find_dice
from ....rules.model.records import Item, Trap
from ....rules.model.refusal import capitalized
from ...parsing.amounts import PRICE
from ...parsing.findings import excerpt

_ASIDE = re.compile(r"\([^()]*\)")
_THEN_DAMAGE = re.compile(r"\)?(?: [a-z]+)? damage")
_COUNTED = re.compile(r"([1-9][^ x×]{0,12}) ?[x×]? (.+)")
TRAP_WORDS = re.compile(r"\bTrap\b|\bto (find|disable)\b|\bDisable Device\b")
_EASY_DC, _POINTS_PER_DC = 10, 2
_COIN_NAMES = {"cp": "Copper Piece", "gp": "Gold Piece", "pp": "Platinum Piece"}
_PRICE = r"([1-9][0-9]{0,5}) (cp|sp|ep|gp|pp)"
_COINS, _VALUED = re.compile(_PRICE), re.compile(rf"\({_PRICE}\)")
_SO_MANY = re.compile(r"([1-9][0-9]{0,3}) x (.+)")
_THING = re.compile(r"(?:[^,;()]|\([^()]*\))+")  # a comma in brackets parts nothing
_SOURCE = re.compile(r" ?\([^()]*[0-9][^()]*\)")  # a price, or a page of another game's book
_STATE = re.compile(r"\b(?:Trapped|Locked|Unlocked|and)\b")
_HOLDER = r"(?P<holder>(?:[\w-]+ ){0,2}(?:chest|strongbox|trunk|crate|box|basket|sack|barrel|safe))"
_HOLDS = re.compile(rf"An? {_HOLDER} (?:containing|holds|with) (?P<things>.+?)(?: in it)?\.?")
_HELD = re.compile(rf"(?P<things>.+?)(?: hidden| locked)? in an? {_HOLDER}\.?")
_FIRST_ADJECTIVE = re.compile(r"\b(mysterious|strange|uncanny|weird),")
_ARTICLE = re.compile(r"^(?:an?|some|the) ", re.IGNORECASE)
_LONGEST = 4000  # of a sentence that is looked into


def one_line(text: str) -> str:
    return " ".join(text.split())


def as_sentence(text: str) -> str:
    return text if not text or text.endswith((".", "!", "?")) else f"{text}."


def difficulty(text: str) -> int:
    """Return what comes off a thief's check: the percentage that it names, or by its first difficulty class."""
    if percent := re.search(r"([-+][0-9]{1,2})% to open", text):
        return -int(percent[1])
    found = re.search(r"\bDC ([0-9]{1,2})\b(?! to break| save)", text)
    return (int(found[1]) - _EASY_DC) * _POINTS_PER_DC if found else 0


def trap_in(text: str) -> Trap:
    text = one_line(text)
    harms = (at for at in find_dice(text) if _THEN_DAMAGE.match(text, at.end) or text.endswith("damage ", 0, at.start))
    damage = next((each.dice.amount for each in harms), 0)
    name = excerpt(re.split(r"[:(;]", text)[0]) or "Trap"
    words = as_sentence(text.removeprefix(f"{name}: "))  # the log gives its name first
    return Trap(name, difficulty=difficulty(text), damage=damage, description=words)


def creatures_in(text: str, campaign: Campaign, lacking: set[str]) -> list[tuple[str, int | str]]:
    """Return the species that the library has with their numbers. Other names are added to `lacking`."""
    listed = _ASIDE.sub("", one_line(text)[:2000]).partition(";")[0]
    listed = re.split(r", (?!and )(?=[a-z])", listed)[0]  # what they are doing
    known: list[tuple[str, int | str]] = []
    for part in filter(None, map(one_line, re.split(r",? and |, ", listed))):
        number, name = found.groups() if (found := _COUNTED.fullmatch(part)) else ("1", part)
        species = campaign.species.get(name) or campaign.species.get(name.removesuffix("s"))
        count = int(number) if number.isdecimal() else next((each.dice.text for each in find_dice(number)), "")
        if species and count and not (isinstance(count, int) and count > limits.COPIES_AT_ONCE):
            known.append((species.name, count))
        else:
            lacking.add(excerpt(name, 40))
    return known


def chest(lines: Sequence[str], library: Campaign) -> list[Item]:
    """Return donjon's chest, unless it must be searched for. Its lines are the chest, any trap, and what is inside."""
    if len(lines) < 2 or lines[0].startswith("Hidden"):  # what lies on a floor, the players' screens show
        return []
    words = lines[0][:_LONGEST]
    box = Item(
        _name(_STATE.sub("", words.partition("(")[0])) or "Chest",
        lid="locked" if re.search(r"\bLocked\b", words) else "shut",
        difficulty=difficulty(words.rpartition("Locked")[2]),
        traps=tuple(trap_in(line) for line in lines[1:-1] if TRAP_WORDS.search(line) or "Trapped" in words),
        description=words,
    )
    return [filled(box, lines[-1], library)]


def container_in(note: str, library: Campaign) -> Item | None:
    """Return the chest of a note of Watabou's, such as `Gems in a strongbox.` He gives no amounts or prices."""
    last = one_line(note[-_LONGEST:]).rpartition(". ")[2]
    if not (found := _HOLDS.fullmatch(last) or _HELD.fullmatch(last)):
        return None
    names = filter(None, map(_name, re.split(r",? and |, ", _FIRST_ADJECTIVE.sub(r"\1", found["things"]))))
    contents = tuple(on_offer(library, name) or Item(name) for name in names)
    return Item(_name(found["holder"]), lid="locked" if " locked in " in last else "shut", contents=contents)


def _name(words: str) -> str:
    words = _ARTICLE.sub("", one_line(words.replace('"', "")))
    small = ("of", "the", "a", "an", "with")
    return excerpt(" ".join(w if n and w in small else capitalized(w) for n, w in enumerate(words.split())), 60)


def filled(box: Item, listed: str, library: Campaign) -> Item:
    money, contents = Decimal(0), list[Item]()
    ungrouped = re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", listed[:_LONGEST])
    for thing in filter(None, map(str.strip, _THING.findall(ungrouped))):
        number, words = found.groups() if (found := _SO_MANY.fullmatch(thing)) else ("1", thing)
        if coins := _COINS.fullmatch(thing):
            count, worth = int(coins[1]), PRICE.units[coins[2]]
            if (coin := on_offer(library, _COIN_NAMES.get(coins[2], ""))) and coin.value == worth:
                contents.append(replace(coin, count=count))
            else:
                money += count * worth
        elif name := _name(_SOURCE.sub("", words)):
            priced = _VALUED.search(words)
            item = Item(name, value=int(priced[1]) * PRICE.units[priced[2]]) if priced else on_offer(library, name)
            contents.append(replace(item or Item(name, description=words), count=int(number)))
    return replace(box, money=money, contents=tuple(contents))
