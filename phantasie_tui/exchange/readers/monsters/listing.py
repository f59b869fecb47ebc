"""Reads the creatures of a JSON file: one alone, a list, or either inside an API's envelope."""

from collections.abc import Iterator

from ....rules.model.refusal import Refusal
from ...parsing.creature import Creature
from ...parsing.document import Document
from ...parsing.json_fields import Json
from ..monster_signs import are_a_creatures
from . import five_tools
from .fields import Fields, creature_of, words
from .open5e import MODELS_BESIDE, OWN_KEYS, Open5e

_DEPTH = 5


def _fits(value: Json) -> bool:
    return isinstance(value.value, dict) and (are_a_creatures(value.value) or _fits(value["stats"]))


def _opened(value: Json) -> Json:
    """Return what a string of JSON or a database's row holds."""
    if isinstance(row := value.unpacked(or_text=True).value, dict) and isinstance(row.get("fields"), dict):
        return Json({"pk": row.get("pk"), **row["fields"]})
    return Json(row)


def _members(value: Json, key: str = "", depth: int = _DEPTH) -> Iterator[Json]:
    """Yield the creatures, and whatever stands in a list beside one, since that is a creature with a fault."""
    if _fits(value := _opened(value)) and isinstance(value.value, dict):
        yield value if value["name"] or value["Name"] or not key else Json(value.value | {"name": key})
    elif depth and isinstance(value.value, list) and any(_fits(_opened(each)) for each in value.each()):
        yield from filter(None, map(_opened, value.each()))
    elif depth and isinstance(value.value, list | dict):
        for its_key, each in value.items() if value.has() else (("", each) for each in value.each()):
            yield from _members(each, its_key, depth - 1)


def holds_creatures(document: Document) -> bool:
    return document.has_object("model", "pk", "fields") or any(_members(document.json))


def read(document: Document) -> None:
    findings, json, open5e = document.findings, document.json, Open5e(document)
    if open5e.model in MODELS_BESIDE:
        findings.note("it holds no creatures itself, and is read with the file of creatures beside it")
        return
    if open5e.model not in ("", "monster", "creature"):
        raise Refusal(f"its rows are of the kind {open5e.model}, and of such a database only creatures are read")
    if not (members := list(_members(json["monster"] if json.has("monster") and not _fits(json) else json))):
        raise Refusal("it holds no creatures that can be read")
    originals = {five_tools.identity(each): each for each in members if each.has("name")}
    for n, member in enumerate(members, 1):
        name = member["name"] or member["Name"] if member.has() else Json(None)
        with findings.attempt(name.text("") if isinstance(name.value, str) else f"creature {n}"):
            if member.has("name", "ac", "hp", "str", "con") or member.has("_copy"):
                findings.creatures.append(five_tools.creature(member, originals))
            else:
                is_open5e = any(member.has("hit_points", key) for key in OWN_KEYS)
                findings.creatures.append(open5e.creature(member) if is_open5e else _creature(member))
    if json.has("next", "results") and json["next"]:
        findings.note("it is one page of a longer list: save and import the other pages too")


def _creature(monster: Json) -> Creature:
    if monster["Player"].value == "player":  # as Improved Initiative marks one
        raise Refusal("it is a player's character, and no species")
    creature, url = creature_of(Fields(monster)), words(monster["url"])
    if monster.has("armorclass", "hitdice"):
        creature.source, creature.licence = "Basic Fantasy Role-Playing Game", "CC BY-SA 4.0"
    elif url.startswith("/api/") and not creature.source:
        creature.source = "The fifth edition's System Reference Document, by way of 5e-bits/5e-database"
        creature.licence = "CC BY 4.0" if "/2024/" in url else "Open Game License 1.0a"
    return creature
