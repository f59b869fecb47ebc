"""What the old-school formats share. Each gives a creature's values by label, and the prose about it."""

import re
from collections.abc import Mapping
from typing import Literal

from ....rules.model.dice import find_dice
from ...parsing.creature import Creature, Feature
from . import numbers
from .numbers import DICE, HIT_DIE, MOST_HIT_POINTS, first_number, mean_of, unreadable, within, without_typography
from .old_school_attacks import UNCOUNTED, damage_of_a_round, read_powers

Game = Literal["old school", "Shadowdark", "Cairn"]
PACE = re.compile(r"\b(?:(double|triple) )?(close|near|far|none)\b", re.IGNORECASE)
_PACES = {"none": 0, "close": 0.5, "near": 1, "double": 2, "triple": 3, "far": 3}  # as shares of a man's
_REACH_AND_BONUS = re.compile(r"\((?:close|near|far|double|/| )+\)|(?<![0-9]) \+[0-9]+(?= ?(?:\(|melee|missile))")
_UNARMOURED = 11  # ascending
_SUM_OF_BOTH_CLASSES = 19  # a descending armour class and its ascending one add up to this
_ANY_WEAPON, _A_TOUCH = "1d6", "1d4"
_HIT_POINTS_A_PROTECTION = 1.5  # which brings Cairn's bestiary near its namesakes in Old-School Essentials
_FEET_A_METRE = 10 / 3
_WALK, _WALK_A_TURN, _WALK_IN_INCHES = 40, 120, 12


def creature_of(name: str, lines: Mapping[str, str], lore: str, features: list[Feature], game: Game) -> Creature:
    lines = {label: without_typography(text).strip() for label, text in lines.items() if text.strip()}
    creature = Creature(numbers.checked_name(name), "old", 0, 0, particulars=lines, lore=lore, features=features)
    attacks, damage = (lines.get(label, "").lower().replace("×", "x")[:500] for label in ("Attacks", "Damage"))
    creature.flies = "fly" in lines.get("Movement", "").lower()
    if not attacks + damage:
        actions = [f"{each.name} {each.text[:200]}".lower() for each in features if each.section == "action"][:20]
        attacks = " or ".join(re.sub(r"\b1?d20\b|[,;]|\b(?:or|and)\b", "", action) for action in actions)
        creature.doubts += ["its strongest action was taken as its whole round"] * (len(actions) > 1)
    if game == "Cairn":
        _read_cairn(creature, lines, f"{attacks} {damage}")
    else:
        if game == "Shadowdark":
            _read_shadowdark(creature, lines)
            damage = damage if any(find_dice(damage)) else ""  # `D 0` is its dexterity
        else:
            counts_up = "Init" in lines  # as in Dungeon Crawl Classics, where a man goes 30'
            descends = _read_armour(creature, lines.get("Armor Class", ""), counts_up)
            _read_hit_dice(creature, lines.get("Hit Dice", ""), lines.get("Hit Points", ""))
            _read_movement(creature, lines.get("Movement", "").lower(), descends, counts_up)
        creature.damage = damage_of_a_round(_REACH_AND_BONUS.sub("", attacks), damage)
        if UNCOUNTED.search(numbers.with_dice_marked(attacks)):
            creature.doubts.append(f'of "{attacks[:80]}", some dice may be miscounted')
    creature.wields = bool(numbers.WEAPONS.search(attacks + damage))
    creature.alignment = re.sub("^(?:chaotic|c|[cln]e)$", "evil", lines.get("Alignment", "").lower())
    creature.fearless = bool(re.match("12(?! )", lines.get("Morale", "")))
    about = " ".join([lore, *(f"{feature.name}: {feature.text}" for feature in features)])[:5000]
    read_powers(creature, f"{attacks}, {damage}, {lines.get('Special', '').lower()}", without_typography(about).lower())
    is_armed = "weapon" in attacks + damage or not attacks + damage
    if not creature.damage and (is_armed or any(gift.kind != "regeneration" for gift in creature.gifts)):
        creature.damage = mean_of(dice := _ANY_WEAPON if is_armed else _A_TOUCH)
        creature.doubts.append(f"it gives no damage, so {dice} was taken")
    return creature


def _read_shadowdark(creature: Creature, lines: Mapping[str, str]) -> None:
    """Its armour class always counts upwards, and its hit points are about those of a die for each level."""
    creature.armour = max(0, first_number("armour class", lines.get("Armor Class", ""), "AC 13", 50) - _UNARMOURED)
    creature.hit_points = max(1, first_number("hit points", lines.get("Hit Points", ""), "HP 15", MOST_HIT_POINTS))
    creature.rank = f"LV {lines.get('LV', '?')[:9]}"
    if pace := PACE.search(lines.get("Movement", "")):
        creature.speed = _PACES[(pace[1] or pace[2]).casefold()]


def _read_cairn(creature: Creature, lines: Mapping[str, str], attacks: str) -> None:
    """Wounds go on from its HP into its STR, so both count. It strikes once, and of `d6+d6` keeps the higher."""
    protection = first_number("hit protection", lines.get("Hit Points", ""), "4 HP", 100)
    might = max(1, first_number("strength", lines.get("STR", "10"), "12 STR", 50) / 10)
    creature.hit_points, creature.rank = max(1, _HIT_POINTS_A_PROTECTION * protection * might**2), f"{protection} HP"
    creature.armour = 2 * first_number("armour", lines.get("Armor", "0"), "1 Armor", 9)  # leather is 1, and plate 3
    blows = (dice.handfuls for dice, _, _ in find_dice(attacks) if dice.handfuls)
    means = (mean_of(f"{min(9, sum(each.count for each in dice))}d{dice[0].sides}kh1") for dice in blows)
    creature.damage = might * max(means, default=0)


def _read_armour(creature: Creature, text: str, counts_up: bool) -> bool:
    """Read `7 [12]`, `15 (11)` or `6`, and return whether the game counts downwards."""
    match = re.match(r"(-?[0-9]{1,4})(?: ?(?:\[|\(|/) ?(-?[0-9]{1,2})\b)?", text)
    if not match and re.search("always be hit|no hit roll", text.lower()):
        return False
    if not match:
        raise unreadable("armour class", text, "AC 7 [12]")
    first, second = int(match[1]), int(match[2]) if match[2] else None
    both = second is not None and first + second in (_SUM_OF_BOTH_CLASSES, _SUM_OF_BOTH_CLASSES + 1)
    descends = first < _UNARMOURED - 1 and not counts_up
    ascending = max(first, second or 0) if both else _SUM_OF_BOTH_CLASSES - first if descends else first
    creature.armour = max(0, int(within("armour class", ascending, 0, 50)) - _UNARMOURED)
    if descends and not both:
        creature.doubts.append(f"armour class {first} was taken as descending, like {ascending} ascending")
    return both or descends


def _read_hit_dice(creature: Creature, text: str, stated: str) -> None:
    """Read `2+2`, `3d8+3`, `1/2 (1d4 hit points)` or `1 hp`. `9 (+8)` is nine dice and a bonus to hit."""
    bare = numbers.with_dice_marked(re.sub("[-—]+", "-", text.lower().replace("*", "")))
    in_points = re.match(rf"(?:[0-9/]{{1,3}} ?\()?({DICE}|[0-9]{{1,5}}) ?(?:hp|hit points?)", bare)
    bare = re.sub(r"(?<=[0-9]), (?=[0-9]+(?:,|$))", "/", bare)
    count = re.match(r"([0-9]{1,5}(?:\.[0-9])?)(?:(?<=^1)/([248])\b(?!/))?(?: ?([-+/]|to) ?([0-9]{1,3}))?", bare)
    if given := in_points if in_points and ("(" not in in_points[0] or "/" in bare) else re.match(f"({DICE})", bare):
        mean = mean_of(given[1])
    elif count:
        number, more = float(count[1]) / int(count[2] or 1), 0 if count[3] == "/" else int(count[4] or 0)
        if count[3] == "/":
            creature.doubts.append("it comes in several sizes, and the first was taken")
        elif count[3] == "to" or (count[3] == "-" and more > number):
            number, more = (number + more) / 2, 0
            creature.doubts.append(f"its hit dice vary, so {number:g} was taken")
        mean = max(1, number * HIT_DIE + (-more if count[3] == "-" else more))
    elif points := re.match(r"[0-9]{1,5}", stated):
        mean = int(points[0])
    else:
        raise unreadable("hit dice", text, "HD 2+2")
    creature.hit_points = within("hit points", mean, 1, MOST_HIT_POINTS)
    creature.rank = f"HD {text.lower().replace('*', '').partition('(')[0].partition(', ')[0].strip()[:20]}"


def _read_movement(creature: Creature, text: str, descends: bool, goes_30: bool) -> None:
    """A man goes 40' in Basic Fantasy, 120' (40') in the games that count downwards, and 12 in the oldest."""
    unbracketed = re.sub(r"\((?![^()]*fly)[^()]*\)|\[[^][]*\]", "", text)
    if re.search("[0-9] ?(?:'|ft)", unbracketed):  # `30ft 9m 6sq` is one speed, and on a grid a man goes 30'
        goes_30 = goes_30 or "sq" in text
        unbracketed = re.sub(r"[0-9.]{1,5} ?(?:m\b|sq)|[a-z][-+][0-9]", "", unbracketed)
    unit = _FEET_A_METRE if re.search(r"[0-9] ?m\b", unbracketed) else 1
    speeds = [int(number) * unit for number in re.findall(r"[0-9]{1,3}", unbracketed)]
    if speeds:
        in_feet = unit > 1 or "'" in text or "ft" in text or speeds[0] > 3 * _WALK_IN_INCHES
        thirds = re.match(r"\D*([0-9]{1,3})['m]? ?\(([0-9]{1,3})", text)
        by_turn = descends and (not thirds or int(thirds[1]) == 3 * int(thirds[2]))
        usual = (_WALK_A_TURN if by_turn else _WALK) if in_feet else _WALK_IN_INCHES
        creature.speed = (max(speeds) if creature.flies or "unarmo" in text else speeds[0]) / (30 if goes_30 else usual)
