"""Whether a file may hold stat blocks. These tests are cheap, and load no reader."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ...rules.model.shelf import letters_of

_LIFE_KEYS = {"hp", "hitpoints", "maxhitpoints", "hitdice", "hd"}
_OTHER_KEYS = {"ac", "armorclass", "armourclass", "challengerating", "stats", "wil", "willpower", "noattacks"}
IN_JSON = re.compile(r""""(?:hp|hd|(?:max)?hit[ _-]?(?:points|dice)|_copy|pk)\\?"\s*:""", re.IGNORECASE)
_NAME_COLUMN = re.compile(  # under dice, the rows are a random table's
    r'(?im)^(?![ |"*]*(?:[0-9]*d[0-9%]|roll|dice))(?:.{0,60}[\t,;|])?[ "*]*(?:name|monster|creature)(?:_name)?\b.*'
)
_BETWEEN = r"(?:[\s*_:|=.]|&nbsp;|</?\w{1,9}>){0,40}+"
_ARMOUR = re.compile(rf"[Aa](?<![A-Za-z].)(?i:rmou?r class|a?c){_BETWEEN}[-−–]?[0-9]")  # a set is found quickly
_HIT_POINTS = re.compile(rf"[Hh](?<![A-Za-z].)(?i:it points|p){_BETWEEN}[0-9]")
_HIT_DICE = re.compile(rf"[Hh](?<![A-Za-z].)(?i:it dice|d){_BETWEEN}[0-9½¼]")
_CAIRN = re.compile(
    r"[0-9]\s?(?:HP|hp)[*_]*[,.].{0,80}(?:STR|DEX|WIL|\( ?[0-9]?d[0-9])|WIL\b.{0,40}(?:HP|hp)\b|HP:?\s[0-9].{0,60}WIL"
)
_IN_YAML = re.compile(r"(?:```|~~~) ?statblock|^statblock:|^stats: *\[", re.MULTILINE)
_FIGURE = r"(?:hp|hd|ac|armou?r|morale|str|dex|wil)\b"
# A run of figures and their labels, as every game's stat blocks have.
_FIGURES = re.compile(rf"[0-9],?{_BETWEEN}{_FIGURE},?{_BETWEEN}[0-9]++,?{_BETWEEN}{_FIGURE}", re.I)
_LABELLED = re.compile(r"H(?:D|P|it Dice|it Points)[*_]*:[*_ ]*[0-9](?s:.{0,200}?)(?:Armou?r|Morale|Attacks?)[*_]*:")
_FIFTH = re.compile(r"(?<![a-z])(?:dex(?![a-z])|to hit,|challenge[\s*:]+[0-9]|passive perception)", re.IGNORECASE)
folded = lru_cache(maxsize=1000)(letters_of)


def are_a_creatures(keys: Iterable[str]) -> bool:
    """Return whether an object's keys, or the titles of a table's columns, are those of a creature."""
    given = set(map(folded, keys))
    return bool(given & _LIFE_KEYS and given & {*_OTHER_KEYS, "abilities"}) or given >= {"name", "source", "copy"}


def header_in(text: str) -> str:
    """Return the header of a table with a creature to each row, or nothing."""
    return next((line for line in _NAME_COLUMN.findall(text) if are_a_creatures(re.split("[\t,;|]", line))), "")


def has_figures(text: str) -> bool:
    return bool((_ARMOUR.search(text) and _HIT_POINTS.search(text)) or _FIGURES.search(text) or _LABELLED.search(text))


def may_be_fifth(text: str) -> bool:
    return bool(_ARMOUR.search(text) and _HIT_POINTS.search(text) and _FIFTH.search(text))


def may_be_old_school(text: str) -> bool:
    if _HIT_DICE.search(text) and (_ARMOUR.search(text) or re.search("Armou?r Class", text)):
        return True
    return bool(_CAIRN.search(text) or (re.search(r"\b(?:ATK|Atk|Att|LV)\b", text) and _ARMOUR.search(text)))


def may_be_a_stat_block(text: str) -> bool:
    as_data = _IN_YAML.search(text) or (text.lstrip().startswith(("{", "[")) and IN_JSON.search(text))
    return bool(as_data or has_figures(text) or may_be_old_school(text) or header_in(text))
