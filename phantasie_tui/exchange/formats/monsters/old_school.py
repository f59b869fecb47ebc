"""What the old-school formats share. Each gives a creature's values by label, and the prose about it."""

import re
from collections.abc import Mapping

from ....rules.refusal import Refusal
from ..creature import Creature, Gift, Harm
from .numbers import DICE, MOST_HIT_POINTS, WEAPONS, checked_name, first_word_of, mean_of, plain, unreadable, within

_UNARMOURED = 11  # ascending
_MIRROR = 19  # a descending armour class and its ascending one add up to this
_HIT_DIE = 4.5
_ANY_WEAPON, _A_TOUCH = "1d6", "1d4"
_WALK, _WALK_A_TURN, _WALK_IN_INCHES = 40, 120, 12
_AMOUNT = re.compile(
    rf"(?<![0-9])(?:(?P<dice>{DICE})|\bd(?P<die>[0-9]{{1,3}})|(?P<low>[0-9]{{1,2}})-(?P<high>[0-9]{{1,3}})\b)"
)
_FIXED = re.compile(r"(?:^|\()([0-9]{1,2})(?= ?(?:$|\)|\+|hp|points?\b))")
_NO_BLOW = re.compile(r"breath|spray|spit\b|gaze|lightning|thrown|rock|boulder|spikes?\b|bow\b|sling|whirlwind")
_MISSILES = ("rock", "boulder", "bow", "crossbow", "sling", "javelin", "spikes?", "spray", "lightning")
_ELEMENTS = {
    "fire": "fire|flames?|fiery|red dragon|scorching|steam|lava",
    "cold": "cold|frost|ice|white dragon",
    "lightning": "lightning|blue dragon|electric(?:al|ity)",
    "poison": "poisons?|poisonous|gas|chlorine|green dragon",
    "acid": "acid|black dragon",
    "charmed": "charm",
}
_GIFTS = {"paralysis": r"paraly", "petrifying": r"petrif", "life drain": r"energy drain", "blood drain": r"blood drain"}
_UNDEAD = r"(?:like|as with) (?:all|most|other) undead|^[^.]{0,150}\b(?:are|is) (?:[\w,]+ ){0,3}undead|\bundead:"
_BREATH_SIZE, _BREATH_FOR_EACH_DIE = 15, 4


def creature_of(name: str, lines: Mapping[str, str], lore: str) -> Creature:
    lines = {label: plain(text).strip() for label, text in lines.items() if text.strip()}
    creature = Creature(checked_name(name.replace("*", "")), "old", 0, 0, particulars=lines, lore=lore)
    descends = _read_armour(creature, lines.get("Armor Class", ""))
    _read_hit_dice(creature, lines.get("Hit Dice", ""), lines.get("Hit Points", ""))
    _read_movement(creature, lines.get("Movement", "").lower(), descends)
    attacks, damage = (lines.get(label, "").lower().replace("×", "x")[:500] for label in ("Attacks", "Damage"))
    creature.damage = _paired(attacks, damage) if damage else _listed(attacks)
    if not creature.damage and ("weapon" in attacks + damage or not attacks + damage):
        creature.damage = mean_of(_ANY_WEAPON)
        creature.doubts.append(f"it gives no damage, so {_ANY_WEAPON} was taken")
    creature.wields = bool(WEAPONS.search(attacks + damage))
    alignment = lines.get("Alignment", "").lower()
    creature.alignment = {"c": "evil", "ce": "evil", "le": "evil", "ne": "evil"}.get(alignment, alignment)
    creature.alignment = creature.alignment.replace("chaotic", "evil") if " " not in alignment else alignment
    creature.fearless = lines.get("Morale", "").startswith("12") and not lines["Morale"].startswith("12 ")
    _read_powers(creature, f"{attacks}, {damage}, {lines.get('Special', '').lower()}", plain(lore[:5000]).lower())
    if not creature.damage and any(gift.kind != "regeneration" for gift in creature.gifts):
        creature.damage = mean_of(_A_TOUCH)
        creature.doubts.append(f"its touch does no damage there, and {_A_TOUCH} was taken")
    return creature


def _read_armour(creature: Creature, text: str) -> bool:
    """Read `7 [12]`, `15 (11)` or `6`, and return whether the game counts downwards."""
    match = re.match(r"(-?[0-9]{1,4})(?: ?(?:\[|\(|/) ?(-?[0-9]{1,2})\b)?", text)
    if not match and re.search("always be hit|no hit roll", text.lower()):
        return False
    if not match:
        raise unreadable("armour class", text, "AC 7 [12]")
    first, second = int(match[1]), int(match[2]) if match[2] else None
    both = second is not None and first + second in (_MIRROR, _MIRROR + 1)
    descends = first < _UNARMOURED - 1
    ascending = max(first, second or 0) if both else _MIRROR - first if descends else first
    creature.armour = max(0, int(within("armour class", ascending, 0, 50)) - _UNARMOURED)
    if descends and not both:
        creature.doubts.append(f"armour class {first} was taken as descending, like {ascending} ascending")
    return both or descends


def _read_hit_dice(creature: Creature, text: str, stated: str) -> None:
    """Read `2+2`, `3d8+3`, `1/2 (1d4 hit points)` or `1 hp`. `9 (+8)` is nine dice and a bonus to hit."""
    bare = text.lower().replace("*", "")
    in_points = re.match(rf"(?:[0-9/]{{1,3}} ?\()?({DICE}|[0-9]{{1,5}}) ?(?:hp|hit points?)", bare)
    dice = re.match(DICE, bare)
    count = re.match(r"([0-9]{1,5}(?:\.[0-9])?)(?:(?<=^1)/([248])\b(?!/))?(?: ?([-+/]|to) ?([0-9]{1,3}))?", bare)
    if in_points and ("(" not in bare or "/" in bare):
        mean = mean_of(in_points[1])
    elif dice:
        mean = mean_of(dice[0])
    elif count:
        number, more = float(count[1]) / int(count[2] or 1), int(count[4] or 0)
        if count[3] == "/":
            more = 0
            creature.doubts.append("it comes in several sizes, and the first was taken")
        elif count[3] == "to" or (count[3] == "-" and more > number):
            number, more = (number + more) / 2, 0
            creature.doubts.append(f"its hit dice vary, so {number:g} was taken")
        mean = max(1, number * _HIT_DIE + (-more if count[3] == "-" else more))
    elif points := re.match(r"[0-9]{1,5}", stated):
        mean = int(points[0])
    else:
        raise unreadable("hit dice", text, "HD 2+2")
    creature.hit_points = within("hit points", mean, 1, MOST_HIT_POINTS)
    creature.rank = f"HD {bare.partition('(')[0].strip()[:20]}"


def _read_movement(creature: Creature, text: str, descends: bool) -> None:
    """A man goes 40' in Basic Fantasy, 120' (40') in the games that count downwards, and 12 in the oldest."""
    creature.flies = "fly" in text
    unbracketed = re.sub(r"\([^()]*\)|\[[^][]*\]", "", text)
    speeds = [int(number) for number in re.findall(r"[0-9]{1,3}", unbracketed)]
    if speeds:
        in_feet = "'" in text or "ft" in text or speeds[0] > 3 * _WALK_IN_INCHES
        thirds = re.match(r"\D*([0-9]{1,3})'? ?\(([0-9]{1,3})", text)
        by_turn = descends and (not thirds or int(thirds[1]) == 3 * int(thirds[2]))
        usual = (_WALK_A_TURN if by_turn else _WALK) if in_feet else _WALK_IN_INCHES
        creature.speed = (max(speeds) if creature.flies or "unarmo" in text else speeds[0]) / usual


def _dice_in(text: str) -> str:
    """Return the first damage in the text, as dice or a number."""
    if match := _AMOUNT.search(text):
        if not match["low"]:
            return (match["dice"] or f"1d{match['die']}").replace(" ", "")
        low, high = int(match["low"]), int(match["high"])
        if low and high % low == 0 and high > low:
            return f"{low}d{high // low}"
        return f"1d{abs(high - low) + 1}{min(low, high) - 1:+}"
    return fixed[1] if (fixed := _FIXED.search(text.strip())) else ""


def _mean_in(text: str) -> float:
    multiplied = re.search(r"d[0-9]{1,3} ?x ?([0-9]{1,3}) ?(?:hp)?\)", text)  # as in (1d6 x 10)
    return mean_of(_dice_in(text) or "0") * (int(multiplied[1]) if multiplied else 1)


def _split(text: str, at: str) -> list[str]:
    """Split the text, but not inside round brackets."""
    return [part.strip(" []") for part in re.split(rf"(?:{at})(?![^()]*\))", text) if part.strip(" []")]


def _times(part: str) -> float:
    match = re.match(r"([0-9]{1,2})(?: to ([0-9]{1,2}))?(?![0-9d-])|.*?\bx ?([0-9]{1,2})\b(?!d)", part)
    return (int(match[1] or match[3]) + int(match[2] or match[1] or match[3])) / 2 if match else 1


def _listed(attacks: str) -> float:
    """Read `2 x claw (1d4), 1 x bite (1d6) or breath`, where each attack has its damage beside it."""
    rounds = [0.0]
    for choice in _split(attacks, r"\bor\b"):
        parts = _split(choice, r"[,;]|\band\b|(?<=\)) ?\+")
        blows = [part for part in parts if not _NO_BLOW.search(part.partition("(")[0])]
        rounds.append(sum(_times(blow) * _mean_in(blow) for blow in blows))
    thrown = _dice_in(attacks)
    return max(rounds) or (mean_of(thrown) if thrown and "breath" not in attacks else 0)


def _paired(attacks: str, damage: str) -> float:
    """Read `2 claws, 1 bite` beside `1d4 claw, 1d6 bite`, or `3` beside `1-3/1-3/1-6`."""
    parts = [(part, dice) for part in _split(damage, r",|/(?= ?[0-9d])|\bor\b") if (dice := _dice_in(part))]
    blows = [(part, mean_of(dice)) for part, dice in parts if not _NO_BLOW.search(part.partition("+")[0])]
    blows = blows or [(part, mean_of(dice)) for part, dice in parts if "breath" not in part]
    if not blows:
        return 0
    if not re.search(r"[a-z]", attacks):
        several = len(blows) > 1 and " or " not in damage
        return sum(mean for _, mean in blows) if several else _times(attacks) * blows[0][1]
    rounds = [0.0]
    for choice in _split(attacks, r"\bor (?=[0-9]\S* [a-z])"):
        total, named = 0.0, _split(choice, r"[,/]|\+ (?=[0-9])")
        for n, attack in enumerate(named):
            stems = [word[:3] for word in re.findall(r"[a-z]{3,}", attack.partition("(")[0]) if word != "giant"]
            fitting = [mean for part, mean in blows if any(stem in part for stem in stems)]
            harmless = any(stem in part for stem in stems for part in damage.split(",") if not _dice_in(part))
            if not fitting and not harmless and not _NO_BLOW.search(attack.partition(" or ")[0].partition("+")[0]):
                fitting = [blows[n][1]] if n < len(blows) else []
            total += _times(attack) * max(fitting, default=0)
        rounds.append(total)
    return max(rounds) or blows[0][1]


def _element(*texts: str) -> str:
    """Return the element that is named first, in the first text that names any."""
    for text in texts:
        if word := first_word_of(_ELEMENTS.values(), text.lower().replace("charm", "")):
            return next(element for element, words in _ELEMENTS.items() if re.fullmatch(words, word))
    return ""


def _read_powers(creature: Creature, attacks: str, lore: str) -> None:
    for kind, sign in _GIFTS.items():
        if re.search(sign, attacks):
            creature.gifts.append(Gift(kind.title(), kind))
    if re.search(r"(?:poison|venom)(?! gas)", attacks):
        creature.gifts.append(Gift("Venom", "venom", creature.hit_points if creature.hit_points > _HIT_DIE else 0))
    if re.search(r"regenerat", f"{attacks} {lore}"):
        creature.gifts.append(Gift("Regeneration", "regeneration"))
    parts = _split(attacks, r"[,;]|\bor\b")
    breaths = [part for part in parts if "breath" in part]
    if breaths and not any("petrif" in part for part in breaths):
        hit_dice = min(99, max(1, round(creature.hit_points / _HIT_DIE)))
        given = (_dice_in(part.rpartition("+ ")[2]) for part in breaths)
        about = " ".join(sentence for sentence in lore.split(". ") if "breath" in sentence)
        if not (element := _element(" ".join(breaths), creature.name)):
            element = _element(about) or "fire"
            creature.doubts.append(f"its breath was taken to be {element}")
        dice, size = next(filter(None, given), f"{hit_dice}d8"), _BREATH_SIZE + _BREATH_FOR_EACH_DIE * hit_dice
        if re.search(r"per (?:hd|hit di)", " ".join(breaths)):
            dice = f"{hit_dice}d{dice.partition('d')[2] or 8}"
        creature.blasts.append(Harm("Breath", dice, element, 0, "cone", size, "dex", 10 + hit_dice // 2, True, "usual"))
    for part in parts:
        if (missile := first_word_of(_MISSILES, part)) and (dice := _dice_in(re.sub(r"^\S+ spikes.*", "", part))):
            creature.missiles.append(Harm(missile.title(), dice, _element(part)))
    if re.search(r"\b(?:darkvision|infravision)\b", lore):
        creature.senses = "darkvision"
    if re.search(_UNDEAD, lore):
        creature.type = "undead"
    for sentence in re.findall(r"(?:immune to|unharmed by|unaffected by) ([^.;]{1,100})", lore):
        listed = re.split(r"\bbut|except|and (?:take|suffer)", sentence)[0]
        creature.resistances |= {each: "immune" for each, words in _ELEMENTS.items() if first_word_of([words], listed)}


def refuse_columns(lines: Mapping[str, str]) -> None:
    if re.search(r"\S(?:\t| {3})\s*[-0-9]", lines.get("Armor Class", "")):
        raise Refusal("its table has a column for each of several creatures: give each a block of its own")
