"""What the fifth edition's formats share. Each gives the lines of a stat block by label, and its features."""

import re
from collections.abc import Mapping

from ...parsing.creature import SIZES, Creature, Feature
from ...parsing.findings import excerpt
from . import numbers
from .attacks import DAMAGE_TYPES, read_features

SCORES = ("str", "dex", "con", "int", "wis", "cha")
ALIGNMENTS = {"L": "lawful", "C": "chaotic", "N": "neutral", "G": "good", "E": "evil", "U": "unaligned", "A": "any"}
_HIGHEST_MODIFIER = 7  # every creature has some score above this
_WALK = 30  # feet a round, for a man
_SIZE_OF_HIT_DIE = {"4": 0, "6": 1, "8": 2, "10": 3, "12": 4, "20": 5}
_HIT_POINTS_A_CHALLENGE, _FEWEST_A_CHALLENGE, _MOST_DAMAGE = 18, 6, 15  # the last too is for each point
_RESISTED = (*DAMAGE_TYPES.split(), "charmed", "poisoned")
_CONDITION = re.compile(r"\b(?:from|that|not|except|unless|while)\b[^,;]*|\bcold[- ](?:iron|forged|wrought)")
_ALIGNMENT = re.compile(r",(?=[^,]*\b(?:lawful|chaotic|neutral|good|evil|unaligned|any)\b)|,(?! or )(?=[^,]*$)", re.I)
_SCANNED = re.compile(r"(?:\([0-9lOS]{1,2}d|DC )[0-9lOS]{1,2}\b")
_RUN_IN = re.compile(r"(?<=\.)\s+([A-Z][\w ]{1,30})\. (?=(?:Melee|Ranged) [\w ]{0,20}Attack)")
_DEGREES = {"Vulnerabilities": "vulnerable", "Resistances": "resistant", "Immunities": "immune"}


def creature_of(name: str, lines: dict[str, str], scores: dict[str, int], named: list[Feature], lore: str) -> Creature:
    """Return the creature, or refuse one whose armour class, hit points or scores cannot be read."""
    lines = {label: numbers.plain(text) for label, text in lines.items() if text.strip()}
    if are_modifiers := max(scores.values()) <= (10 if min(scores.values()) < 0 else _HIGHEST_MODIFIER):
        scores = {score: max(1, 10 + 2 * modifier) for score, modifier in scores.items()}
    for score in SCORES:
        numbers.within(score.upper(), scores[score], 0, 50)
    armour_class = numbers.first_number("armour class", lines.get("Armor Class", ""), "Armor Class 13", 50)
    given = numbers.with_dice_marked(lines.get("Hit Points", ""))
    if not (points := re.match(rf"\(?({numbers.DICE})|[0-9]{{1,9}}(?:,[0-9]{{3}})?", given)):
        raise numbers.unreadable("hit points", lines.get("Hit Points", ""), "Hit Points 7 (2d6)")
    life = numbers.mean_of(points[1] or points[0].replace(",", ""))
    creature = Creature(
        numbers.checked_name(name),
        "fifth",
        numbers.within("hit points", life, 1, numbers.MOST_HIT_POINTS),
        max(0, armour_class - 10 - (scores["dex"] - 10) // 2),
        scores=scores,
        senses=lines.get("Senses", ""),
        lore=lore,
        features=[part for feature in named for part in _mended(feature)],
        particulars={**lines, "Scores": ", ".join(f"{score.upper()} {scores[score]}" for score in SCORES)},
    )
    creature.doubts += ["its scores were taken as modifiers, so +2 is 14"] * are_modifiers
    for label, other_forms in ("Armor Class", ""), ("Hit Points", r"|\([^()]*\),? (or )?[0-9]"):
        if re.match(rf"[0-9]+ ?(\+|plus{other_forms})", lines[label], re.IGNORECASE):
            creature.doubts.append(f'of {label} "{excerpt(lines[label], 50)}", only the first number was taken')
    _read_type(creature, lines)
    _read_challenge(creature, lines.get("Challenge", ""))
    _read_speed(creature, lines.get("Speed", ""))
    _read_senses(creature, lines)
    read_features(creature)
    if life < _FEWEST_A_CHALLENGE * creature.challenge or creature.damage > _MOST_DAMAGE * (creature.challenge + 2):
        creature.doubts.append(f"{creature.rank} does not fit {life:g} hit points and {creature.damage:g} damage")
    if (dice := re.search(numbers.DICE, given)) and not 1 / 2 < (life + 2) / (numbers.mean_of(dice[0]) + 2) < 3:
        creature.doubts.append(f"its {life:g} hit points do not fit its hit dice")
    return creature


def _mended(feature: Feature) -> list[Feature]:
    """Undo what copying from print does: an attack that has run into the paragraph above it, and `l6d8` for `16d8`."""
    text = _SCANNED.sub(lambda found: found[0].translate(str.maketrans("lOS", "105")), numbers.plain(feature.text))
    parts = [numbers.plain(feature.name).strip(" .:")[:100] or "Unnamed", *_RUN_IN.split(text)]
    return [Feature(name, words, feature.section) for name, words in zip(parts[::2], parts[1::2], strict=True)]


def _read_senses(creature: Creature, lines: Mapping[str, str]) -> None:
    """Read what it perceives, and what it is proof against."""
    passive = re.search(r"passive[ _]perception:? ([0-9]{1,2})", creature.senses.lower())
    skill = re.search(r"perception:? \+?([0-9]{1,2})", lines.get("Skills", "").lower())
    bonus = min(int(skill[1]), 30) if skill else (creature.scores["wis"] - 10) // 2
    creature.passive_perception = min(int(passive[1]), 40) if passive else 10 + bonus
    for label, degree in _DEGREES.items():
        said = f"{lines.get(f'Damage {label}')}; {lines.get(f'Condition {label}')}".lower()
        words = set(re.findall(r"[a-z]+", _CONDITION.sub("", said)))
        creature.resistances |= {word: degree for word in _RESISTED if word in words}
    creature.fearless = "frightened" in f"{lines.get('Condition Immunities')} {lines.get('Damage Immunities')}".lower()


def _read_type(creature: Creature, lines: Mapping[str, str]) -> None:
    """Read `Small humanoid (goblinoid), neutral evil`."""
    kind, alignment, *_ = *_ALIGNMENT.split(re.sub(r"\([^()]*\)", "", lines.get("Type", "")[:300]), maxsplit=1), ""
    creature.type, creature.alignment = " ".join(kind.split()), alignment.strip().lower()
    if re.fullmatch("[lnc][gne]", creature.alignment):
        creature.alignment = " ".join(ALIGNMENTS[letter] for letter in creature.alignment.upper())
    if size := re.search(rf"\b({'|'.join(SIZES)})\b", kind.lower().replace("titanic", SIZES[-1])):
        creature.size = SIZES.index(size[1])
    elif (die := re.search(r"[0-9]d([0-9]+)", lines.get("Hit Points", ""))) and die[1] in _SIZE_OF_HIT_DIE:
        creature.size = _SIZE_OF_HIT_DIE[die[1]]
    else:
        creature.doubts.append("it has no size, so medium was taken")


def _read_challenge(creature: Creature, text: str) -> None:
    if match := re.match(r"1/([248])\b|[0-9]{1,6}(?:\.[0-9]+)?|\.[0-9]+", text):
        creature.challenge = numbers.within("challenge", 1 / int(match[1]) if match[1] else float(match[0]), 0, 50)
    else:
        creature.challenge = min(30, 4 * creature.hit_points // _HIT_POINTS_A_CHALLENGE / 4)
        creature.doubts.append(f"it has no challenge rating, so {creature.challenge:g} was taken from its hit points")
    creature.rank = f"CR {creature.challenge:g}"


def _read_speed(creature: Creature, text: str) -> None:
    """Take the faster of walking and flying. A swimmer that does neither keeps its own speed."""
    text = re.sub(r"([0-9]+)(?: ?ft\.?)? (fly|swim|climb|burrow)(?= ?(?:[,;(]|$))", r"\2 \1", text.lower())
    found = re.findall(r"(?:\b([a-z]{1,9}):? ?)?([0-9]{1,3})", text)
    speeds = {mode: int(feet) for mode, feet in reversed(found)}
    creature.flies = speeds.get("fly", "fly" in text) > 0  # with no figure, it flies as fast as it walks
    if re.fullmatch("[1-9]", text):
        creature.doubts.append(f"its speed of {text} has no unit, so a man's was taken")
    elif speeds:
        creature.speed = (max(speeds.get(mode, 0) for mode in ("", "walk", "fly")) or max(speeds.values())) / _WALK
