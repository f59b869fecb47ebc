"""Fifth-edition monsters in the homebrew format of 5etools, whose prose has tags such as {@damage 1d6 + 2}."""

import re

from ....rules.model.refusal import Refusal
from ...parsing.creature import SIZES, Creature
from ...parsing.json_fields import Json
from .fields import Fields, creature_of, paragraphs, words
from .fifth import ALIGNMENTS

_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_TAGS = {"h": "Hit: ", "m": "Miss: ", "hom": "Hit or Miss: ", "dc": "DC {}", "hit": "+{}", "chance": "{} percent"}
_TAGS |= {"actSave": "{} Saving Throw:", "actSaveFail": "Failure:", "actSaveSuccess": "Success:"}
_TAGS |= {"actSaveSuccessOrFail": "Failure or Success:", "actTrigger": "Trigger:", "actResponse": "Response:"}
# Which of a tag's parts is shown in place of the first. In a link to a record it is the third.
_SHOWN = {"quickref": 4, "deity": 3} | dict.fromkeys(("dice", "damage", "d20", "hit", "dc", "chance"), 1)
_SHOWN |= dict.fromkeys(("filter", "book", "adventure", "link", "footnote", "color"), 0)
_DEEPEST_COPY = 10


def identity(monster: Json) -> str:
    return f"{monster['name'].value} ({monster['source'].value})".lower()


def _untagged(tag: re.Match[str]) -> str:
    name, parts = tag[1], [*tag[2].split("|"), "", "", "", ""]
    if name in ("atk", "atkr"):
        return " or ".join(way for way in ("Melee", "Ranged") if way[0].lower() in parts[0]) + " Attack:"
    if name == "recharge":
        return f"(Recharge {parts[0]}-6)" if parts[0] not in ("", "6") else "(Recharge 6)"
    first = parts[0].title() if name == "actSave" else parts[0].removeprefix("+")
    return parts[_SHOWN.get(name, 2)] or _TAGS.get(name, "{}").format(first).replace("+-", "-")


def _without_tags(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_tags(each) for key, each in value.items() if not key.endswith("Tags")}
    if isinstance(value, list):
        return list(map(_without_tags, value))
    return _TAG.sub(_untagged, _TAG.sub(_untagged, value)) if isinstance(value, str) else value


def _qualified(value: Json, key: str) -> str:
    """Return a value that may be a list, or stand under its own key again with a remark."""
    if value.has():
        return f"{_qualified(value[key] or value['special'], key)} ({words(value['note'])})".removesuffix(" ()")
    return "; ".join(_qualified(each, key) for each in value.each()) if isinstance(value.value, list) else words(value)


def _alignment(value: Json) -> str:
    """Three letters or more are all that it may be: `L NX C NY E` is any but good."""
    if any(each.has() for each in value.one_or_each()):
        return " or ".join(_alignment(each["alignment"] or each["special"]) for each in value.one_or_each())
    letters = [words(each) for each in value.one_or_each()]
    if len(letters) < 3:
        return " ".join(ALIGNMENTS.get(letter, letter) for letter in letters)
    if len(letters) == 5:
        return "any " + " ".join(f"non-{ALIGNMENTS[letter]}" for letter in "LCGE" if letter not in letters)
    only = (one for one, other in ("LC", "CL", "GE", "EG") if one in letters and other not in letters)
    return f"any {ALIGNMENTS[next(only, 'N')]}"


def _spellcasting(value: Json) -> dict[str, str]:
    """Its lists of spells stand under how often they are cast, and some under a count or a level as well."""
    lists = [paragraphs(value["headerEntries"])]
    for often, spells in value.items():
        for count, names in spells.items() if spells.has() else [("", spells)]:
            names = names["spells"] if names.has() else names
            if isinstance(names.value, list) and often not in ("headerEntries", "footerEntries", "hidden"):
                lists.append(f"Spells: {', '.join(map(paragraphs, names.each()))} ({f'{often} {count}'.strip()})")
    return {"name": "Spellcasting", "desc": "\n\n".join([*lists, paragraphs(value["footerEntries"])])}


def _whole(monster: Json, originals: dict[str, Json], depth: int = _DEEPEST_COPY) -> dict[str, object]:
    """Return its fields over those of the creature that it is a copy of, changed as its `_mod` says."""
    own, copy = {key: each.value for key, each in monster.items() if key != "_copy"}, monster["_copy"]
    if not copy:
        return own
    if not depth or identity(copy) not in originals:
        raise Refusal(f"it is a copy of {words(copy['name'])}, whose numbers are not in this file")
    own = _whole(originals[identity(copy)], originals, depth - 1) | own
    for key, change in ((key, change) for key, changes in copy["_mod"].items() for change in changes.one_or_each()):
        if (mode := words(change["mode"] if change.has() else change)) == "remove":
            own.pop(key, None)
        elif change.has() and mode in ("appendArr", "prependArr", "insertArr", "replaceArr", "removeArr"):
            new = change["items"].one_or_each()
            gone = [words(each) for each in (change["replace"] or change["names"]).one_or_each()]
            gone += map(words, new if mode == "removeArr" else [])
            kept = [each for each in Json(own.get(key), key).one_or_each() if words(each) not in gone]
            own[key] = [each.value for each in kept + (new if mode != "removeArr" else [])]
        else:
            own[f"variant by _mod: {mode}"] = change.value
    return own | {"variant by _templates": (copy["_templates"] or copy["_trait"]).value}


def creature(monster: Json, originals: dict[str, Json]) -> Creature:
    monster = Json(_without_tags(_whole(monster, originals)))
    own = {key: each.value for key, each in monster.items() if key != "spellcasting"}
    for key in "type", "cr", "vulnerable", "resist", "immune", "conditionImmune":
        own[key] = words(monster[key][key]) if key == "type" and monster[key].has() else _qualified(monster[key], key)
    own |= {key: words(monster[key]).removeprefix("special ") for key in ("ac", "hp")}
    own["size"] = " or ".join(size.title() for size in SIZES if size[0].upper() in words(monster["size"]))
    own["trait"] = [*map(_spellcasting, monster["spellcasting"].each()), *(t.value for t in monster["trait"].each())]
    return creature_of(Fields(Json(own | {"alignment": _alignment(monster["alignment"])})))
