"""What an old-school creature does in a fight, read from its prose and its attacks: `2 x claw (1d4), 1 x bite`."""

import re

from ...parsing.creature import Creature, Gift, Harm
from .numbers import COUNT, DICE, HIT_DIE, mean_of, with_dice_marked

_AMOUNT = re.compile(rf"(?P<dice>{DICE})|(?<![0-9])(?P<low>[0-9]{{1,2}})-(?P<high>[0-9]{{1,3}})\b")
_MORE_DICE = re.compile(r"\+ ?(?=[0-9]*d[0-9])")  # which as often come each round after, or on a failed save
_FIXED = re.compile(r"(?:^|\()([0-9]{1,2})(?= ?(?:$|\)|\+|hp|points?\b))")
_TIMES = re.compile(rf"([0-9]{{1,2}}|{COUNT}(?= ))(?: to ({COUNT}))?(?![0-9d-])|.*?\bx ?([0-9]{{1,2}})\b(?!d)")
# Dice that are no blow, missile or breath, or that are thrown a number of times which is not read.
UNCOUNTED = re.compile(rf"(?:spit|gaze|whirlwind|(?:^|, ){DICE})[^,]*\({DICE}|{DICE}[^+,]* per (?!round|turn|hd|hit)")
_NO_BLOW = re.compile(r"breath|spray|spit\b|gaze|lightning|thrown|rock|boulder|spikes?\b|bow\b|sling|whirlwind")
_MISSILE = re.compile(r"\b(?:rock|boulder|bow|crossbow|sling|javelin|spikes?|spray|lightning)\b")
_ELEMENT = re.compile(
    r"\b(?:(?P<fire>fire|flames?|fiery|red dragon|scorching|steam|lava)|(?P<cold>cold|frost|ice|white dragon)"
    r"|(?P<lightning>lightning|blue dragon|electric(?:al|ity))|(?P<acid>acid|black dragon)"
    r"|(?P<poison>poisons?|poisonous|gas|chlorine|green dragon)|(?P<charmed>charm))\b"
)
_GIFTS = {"paralysis": "paraly", "petrifying": "petrif"}
_GIFTS |= {"life drain": "(energy|life|level) drain", "blood drain": "blood dr"}
_UNDEAD = r"(?:like|as with) (?:all|most|other) undead|^[^.]{0,150}\b(?:are|is) (?:[\w,]+ ){0,3}undead|\bundead:"
_BREATH_SIZE, _BREATH_FOR_EACH_DIE = 15, 4


def damage_in(text: str) -> str:
    """Return the first damage in the text, as dice or a number."""
    if not (match := _AMOUNT.search(with_dice_marked(_MORE_DICE.sub(" plus ", text)))):
        return fixed[1] if (fixed := _FIXED.search(text.strip())) else ""
    if match["dice"]:
        return match["dice"].strip("⟨⟩")
    low, high = sorted((int(match["low"]), int(match["high"])))
    return f"{low}d{high // low}" if 0 < low < high and high % low == 0 else f"1d{high - low + 1}{low - 1:+}"


def split_outside_brackets(text: str, at: str) -> list[str]:
    return [part.strip(" []") for part in re.split(rf"(?:{at})(?![^()]*\))", text) if part.strip(" []")]


def _times(part: str) -> float:
    match = _TIMES.match(re.sub(DICE, "", with_dice_marked(part)))
    return (mean_of(match[1] or match[3]) + mean_of(match[2] or match[1] or match[3])) / 2 if match else 1


def _listed(attacks: str) -> float:
    """Read `2 x claw (1d4), 1 x bite (1d6) or breath`, where each attack has its damage beside it."""
    rounds = [0.0]
    for choice in split_outside_brackets(attacks, r"\bor\b"):
        parts = split_outside_brackets(choice, r"[,;&]|\band\b|(?<=\)) ?\+")
        blows = [part for part in parts if not _NO_BLOW.search(part.partition("(")[0])]
        rounds.append(sum(_times(blow) * mean_of(damage_in(blow) or "0") for blow in blows))
    return max(rounds) or (0 if "breath" in attacks else mean_of(damage_in(attacks) or "0"))


def damage_of_a_round(attacks: str, damage: str) -> float:
    """Return its best round's mean. Read `2 claws, 1 bite` beside `1d4 claw, 1d6 bite`, or `3` beside `1-3/1-3/1-6`."""
    if not damage:
        return _listed(attacks)
    pieces = split_outside_brackets(damage, r",|/(?= ?[0-9d])|\bor\b")
    parts = [(part, dice) for part in pieces if (dice := damage_in(part))]
    blows = [(part, mean_of(dice)) for part, dice in parts if not _NO_BLOW.search(part.partition("+")[0])]
    blows = blows or [(part, mean_of(dice)) for part, dice in parts if "breath" not in part]
    if not blows:
        return 0
    if not re.search(r"[a-z]", attacks):
        several = len(blows) > 1 and " or " not in damage
        return sum(mean for _, mean in blows) if several else _times(attacks) * blows[0][1]
    rounds = [0.0]
    for choice in split_outside_brackets(attacks, r"\bor (?=[0-9]\S* [a-z])"):
        total, named = 0.0, split_outside_brackets(choice, r"[,/]|\+ (?=[0-9])")
        for n, attack in enumerate(named):
            stems = [word[:3] for word in re.findall(r"[a-z]{3,}", attack.partition("(")[0]) if word != "giant"]
            fitting = [mean for part, mean in blows if any(stem in part for stem in stems)]
            harmless = any(stem in part for stem in stems for part in damage.split(",") if not damage_in(part))
            if not fitting and not harmless and not _NO_BLOW.search(attack.partition(" or ")[0].partition("+")[0]):
                fitting = [blows[n][1]] if n < len(blows) else []
            total += _times(attack) * max(fitting, default=0)
        rounds.append(total)
    return max(rounds) or blows[0][1]


def _element(text: str) -> str:
    return str(first.lastgroup) if (first := _ELEMENT.search(text.lower().replace("charm", ""))) else ""


def read_powers(creature: Creature, attacks: str, lore: str) -> None:
    """Fill in its gifts, breath, missiles, senses and immunities. Both texts are in lower case."""
    parts = split_outside_brackets(attacks, r"[,;]|\bor\b|(?<=\)) and\b")
    creature.gifts += [Gift(kind.title(), kind) for kind, sign in _GIFTS.items() if re.search(sign, attacks)]
    if re.search(r"(?:poison|venom)(?! gas| breath)", attacks):
        creature.gifts.append(Gift("Venom", "venom", creature.hit_points if creature.hit_points > HIT_DIE else 0))
    if "regenerat" in attacks + lore:
        creature.gifts.append(Gift("Regeneration", "regeneration"))
    if (breaths := [part for part in parts if "breath" in part]) and not any("petrif" in part for part in breaths):
        _read_breath(creature, breaths, lore)
    for part in parts:
        if (missile := _MISSILE.search(part)) and (dice := damage_in(re.sub(r"^\S+ spikes.*", "", part))):
            creature.missiles.append(Harm(missile[0].title(), dice, _element(part)))
    creature.senses = "darkvision" if re.search(r"\b(?:dark|infra)vision\b", lore) else ""
    creature.type = "undead" if re.search(_UNDEAD, lore) else ""
    for said in re.finditer(r"(?:immune to|unharmed by|unaffected by) ([^.;]{1,100})|\b(\w+) immune\.", lore):
        listed = re.split(r"\bbut|except|and (?:take|suffer)", said[1] or said[2])[0]
        creature.resistances |= {str(element.lastgroup): "immune" for element in _ELEMENT.finditer(listed)}


def _read_breath(creature: Creature, breaths: list[str], lore: str) -> None:
    hit_dice = min(99, max(1, round(creature.hit_points / HIT_DIE)))
    told = [feature.text.rpartition("DC ")[2] for feature in creature.features if "breath" in feature.name.lower()]
    given = (damage_in(part) for part in [*(part.rpartition("+ ")[2] for part in breaths), *told])
    about = " ".join(sentence for sentence in lore.split(". ") if "breath" in sentence)
    if not (element := _element(" ".join([*breaths, *reversed(creature.name.split(", "))]))):
        element = _element(about) or "fire"
        creature.doubts.append(f"its breath was taken to be {element}")
    dice, size = next(filter(None, given), f"{hit_dice}d8"), _BREATH_SIZE + _BREATH_FOR_EACH_DIE * hit_dice
    if re.search(r"per (?:hd|hit di)", " ".join(breaths)):
        dice = f"{hit_dice}d{dice.partition('d')[2] or 8}"
    name = next((feature.title for feature in creature.features if "breath" in feature.name.lower()), "Breath")
    creature.blasts.append(Harm(name, dice, element, 0, "cone", size, "dex", 10 + hit_dice // 2, True, "usual"))
