"""A stat block that is kept as keys and values, in JSON or YAML. Programs spell the same few labels in many ways."""

import re

from ....rules.model.dice import find_dice
from ....rules.model.refusal import Refusal
from ...parsing.creature import Creature, Feature, Section
from ...parsing.json_fields import Json
from ..monster_signs import folded
from . import fifth, old_school
from .numbers import Labels

# After each label stand its keys, best first, in lower case and with nothing between their words.
_LABELS = Labels(
    """Armor Class|armorclass armourclass ac; Armor|armor armour; Hit Points|hitpoints hp maxhitpoints hitprotection;
    Hit Dice|hitpointsroll hitdice hd; LV|level lv; Speed|speedjson speed speeds movement move mv;
    Attacks|attacktext attacks noattacks attack atk att; Damage|damage dmg; To Hit|thac0 thaco attackbonus;
    Saving Throws|savingthrows savthrows saves save saveas;
    Skills|skillsjson skills skill skillsaves skillbonuses proficiencies;
    Damage Vulnerabilities|damagevulnerabilities vulnerabilities vulnerable damagevulnerabilitiesdisplay;
    Damage Resistances|damageresistances resistances resist resistant damageresistancesdisplay;
    Damage Immunities|damageimmunities immunities immune damageimmunitiesdisplay;
    Condition Immunities|conditionimmunities conditionimmune conditionimmunitiesdisplay;
    Senses|senses; Languages|languagesdesc asstring languages;
    Challenge|challengeratingtext challengerating challengeratingdecimal challenge cr;
    No. Appearing|noappearing numberappearing; Morale|morale moral ml; Alignment|alignment align al;
    Treasure Type|treasure treasuretype; XP|xp"""
)
_KEYS = {label: keys.partition("|")[2] for label, keys in _LABELS.spellings.items()}
_SECTIONS: dict[Section, str] = {
    "trait": "specialabilities specials traits trait abilities",
    "action": "actions action",
    "bonus action": "bonusactions bonus",
    "reaction": "reactions reaction",
    "legendary action": "legendaryactions legendary mythicactions mythic",
    "lair action": "lairactions regionaleffects",
}
_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_GROUPS = {"abilityscores", "abilities", "stats", "attributes", "resistancesandimmunities", "languages"}
_BEARS_ON_PLAY = re.compile("resist|immun|vulner|attack|action|spell|damage|regenerat|variant|versions|trait|power")
_OTHER_GAMES = re.compile(r"pathfinder|pf[12]e?\b|13th age|\bfate\b|daggerheart|savage|bunkers", re.IGNORECASE)


class Fields:
    """An object's values by any spelling of their keys. `unread` holds those that nobody has asked for."""

    def __init__(self, value: Json) -> None:
        pairs = value.value.items() if isinstance(value.value, dict) else value.items()
        self._keys = {folded(key): (value, key) for key, each in pairs if each not in (None, "null", "", [])}
        for group in _GROUPS.intersection(self._keys):
            if (inner := value[self._keys[group][1]]).has():
                del self._keys[group]
                self._keys = Fields(inner)._keys | self._keys
        self.unread = dict(self._keys)

    def __getitem__(self, spellings: str) -> Json:
        keys = spellings.split()
        if self._keys.keys().isdisjoint(keys):
            return Json(None, keys[0])
        (holder, key), *_ = [self.unread.pop(key, self._keys[key]) for key in keys if key in self._keys]
        return holder[key]


def words(value: Json) -> str:
    """Return text, a list or a table as one line, such as `walk 30, fly 60`. An object with a name is that name."""
    if value.value is None or (isinstance(value.value, str) and not value.value.startswith(("[", "{"))):
        return value.text("")
    if isinstance((value := value.unpacked(or_text=True)).value, list):
        return ", ".join(filter(None, map(words, value.each())))
    if not isinstance(value.value, dict):
        return "" if value.value is False else value.text("")
    fields = Fields(value)
    parts = fields["name proficiency"], fields["value modifier ac average number"]
    if main := [words(part) for part in parts if part]:
        remark = words(fields["notes formula from condition"]).strip("()")
        return " ".join(main).removeprefix("Skill: ") + (f" ({remark})" if remark else "")
    pairs = ((key.replace("_", " "), each) for key, each in value.items() if each and each.value is not False)
    return ", ".join(key if each.value is True else f"{key} {words(each)}" for key, each in pairs)


def creature_of(fields: Fields, name: str = "") -> Creature:
    """Return the creature of whichever game its fields belong to. `name` is for one that gives none."""
    name, layout = words(fields["name"]) or name, words(fields["layout"]).lower()
    if _OTHER_GAMES.search(layout) or fields["abilitymods"]:
        raise Refusal(f"it is written for {layout or 'Pathfinder'}, whose numbers are not read")
    lines = {label: text for label, keys in _KEYS.items() if (text := words(fields[keys]))}
    features = _features(fields)
    lore = paragraphs(fields["description desc flavourtext flavortext"], fields["dragontable"])
    listed = fields["stats attributes"].each()
    scores = [fields[f"{score} {score[:3]} abilityscore{score}"] for score in _SCORES]
    if game := _old_school_game(lines, layout, fields, has_scores=len(listed) == len(_SCORES) or any(scores)):
        lines["Movement"], lines["STR"] = lines.pop("Speed", ""), words(listed[0] if listed else scores[0])
        creature = old_school.creature_of(name, lines, lore, features, game)
    else:
        if len(listed) != len(_SCORES) and not any(scores):
            raise Refusal(f"it has {len(listed) or 'no'} scores, and needs the six from strength to charisma")
        given = zip(fifth.SCORES, scores if any(scores) else listed, strict=True)
        whole = {score: number.whole() for score, number in given}
        creature = fifth.creature_of(name, _lines_of_fifth(fields, lines), whole, features, lore)
    creature.source, creature.licence = words(fields["source"]), words(fields["license licence"])
    for spelled, (holder, key) in fields.unread.items():
        has_dice = isinstance((value := holder[key]).value, str | list) and any(find_dice(str(value.value)[:500]))
        if (has_dice or _BEARS_ON_PLAY.search(spelled)) and (text := "yes" if value.value is True else words(value)):
            creature.unknown[Json(value.path).text("")] = text
    return creature


def _old_school_game(lines: dict[str, str], layout: str, fields: Fields, has_scores: bool) -> old_school.Game | None:
    speed = lines.get("Speed", "")  # which Shadowdark gives as near or far
    if "cairn" in layout or fields["wil willpower"]:
        return "Cairn"
    by_level = ("LV" in lines or old_school.PACE.match(speed)) and not re.search("[0-9]", speed)
    if "shadowdark" in layout or (by_level and "Challenge" not in lines):
        return "Shadowdark"
    is_old = "To Hit" in lines or "Morale" in lines or (not has_scores and "Hit Dice" in lines and "5e" not in layout)
    return "old school" if is_old and "Challenge" not in lines else None


def _lines_of_fifth(fields: Fields, lines: dict[str, str]) -> dict[str, str]:
    """Put together the lines that some programs keep in pieces."""
    subtype, dice = words(fields["subtype"]), lines.pop("Hit Dice", "")
    kind = f"{words(fields['size'])} {words(fields['type meta'])}" + (f" ({subtype})" if subtype else "")
    speeds = (f"{mode} {words(fields[mode])}" for mode in ("walk", "fly", "swim", "climb", "burrow") if fields[mode])
    ranges = {sense: fields[f"{sense}range"].number(0) for sense in ("darkvision", "blindsight", "truesight")}
    senses = [lines.get("Senses"), *(f"{sense} {feet:g} ft." for sense, feet in ranges.items() if feet)]
    senses += [f"passive Perception {passive}"] if (passive := words(fields["passiveperception passive"])) else []
    lines["Hit Points"] = f"{lines.get('Hit Points', '')} ({dice})".removesuffix("()")
    kind = f"{kind}, {lines.pop('Alignment', '')}".strip(", ")
    return {"Type": kind, "Speed": ", ".join(speeds), **lines, "Senses": ", ".join(filter(None, senses))}


def paragraphs(*values: Json) -> str:
    """Return texts as paragraphs. In 5etools they may be lists and tables of more entries."""
    parts = []
    for each in (each for value in values for each in value.one_or_each()):
        inner = [each[key] for key in ("entry", "entries", "items", "rows") if each.has(key)]
        parts.append(f"{words(each['name'])} {paragraphs(*inner)}".strip() if inner else words(each))
    return "\n\n".join(filter(None, parts))


def _features(fields: Fields) -> list[Feature]:
    found = []
    for section, keys in _SECTIONS.items():
        for value in (fields[f"{key}json {key}"].unpacked() for key in keys.split()):
            if isinstance(value.value, str):
                from . import fifth_text, lines  # which load the parser of Markdown

                named, rest, _ = fifth_text.features_in(lines.lines_of(value.text("")), section)
                found += named or [Feature(section.title(), lines.prose(rest), section)] * bool(rest)
            elif value:
                found += (_feature(each, section) for each in value.each())
    lists = [
        "\n\n".join(f"{key}: {words(names)}" for key, names in each.items()) if each.has() else words(each)
        for each in (*fields["spellsnotes"].one_or_each(), *fields["spells"].one_or_each())
    ]
    return [Feature("Spellcasting", "\n\n".join(lists).strip()), *found] if any(lists) else found


def _feature(value: Json, section: Section) -> Feature:
    """Put back into the name and the text what a database has taken out of them."""
    if isinstance(value.value, list) and len(pair := value.each()) > 1:  # YAML cuts an unquoted text at its commas
        return Feature(words(pair[0]), ", ".join(map(words, pair[1:])), section)
    if not value.has():
        return Feature(words(value).partition(".")[0][:40], words(value), section)
    feature = Fields(value)
    name, text = words(feature["name"]).strip("."), paragraphs(feature["desc description content text entries"])
    if not text and (bonus := feature["attackbonus"]):
        parts = (next(iter(part["from"]["options"].each()), part) for part in feature["damage"].each())
        hits = " plus ".join(f"{part['damage_dice'].text()} {words(part['damage_type'])} damage" for part in parts)
        text = f"Melee Weapon Attack: {bonus.whole():+} to hit. Hit: {hits}."
    elif not text and feature["damage"]:
        text = f"({words(feature['damage'])})"
    spells = map(words, casting["spells"].each()) if (casting := feature["spellcasting"]) else ()
    if unnamed := [spell for spell in spells if spell.lower() not in text.lower()]:
        text += f"\n\nSpells: {', '.join(unnamed)}"
    stated = words(feature["actiontype"]).lower().replace("_", " ")
    usage = "" if "(" in name and re.search("recharge|/day", name.lower()) else _usage(feature)
    return Feature(name + (f" ({usage})" if usage else ""), text, next((s for s in _SECTIONS if s == stated), section))


def _usage(feature: Fields) -> str:
    usage = feature["usage usagelimits"]
    if isinstance(usage.value, str):
        return usage.text("").strip("()")
    limits = Fields(usage) if usage else feature
    kind, number = words(limits["type" if usage else "usestype"]).lower(), limits["minvalue times param usesparam"]
    if "rest" in kind:
        return "Recharges after a Rest"
    if "recharge" in kind:
        return "Recharge 6" if (least := number.whole(5)) == 6 else f"Recharge {least}-6"
    return f"{number.whole(1)}/Day" if "day" in kind else ""
