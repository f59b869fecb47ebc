"""Finds old-school monsters: a line such as `AC 7 [12], HD 2+2, Att 1 x bite (1d6)`, or a block with a label a line.

Shadowdark's have a level in place of hit dice, and Cairn's are a line such as `4 HP, 1 Armor, 12 STR, spear (d8)`.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile

from ....rules.model.dice import find_dice
from ....rules.model.refusal import Refusal
from ...parsing.creature import Creature
from .fifth_text import features_in
from .lines import Line, StatBlock, heading_over, is_a_title, may_be_a_name, prose, tidy_name
from .numbers import Labels
from .old_school import PACE, Game, creature_of
from .old_school_attacks import split_outside_brackets

_LABELS = Labels(
    r"""Armor Class|Armour Class|A?AC; Hit Dice|HD; Hit Points|HP; To Hit|THAC0|Attack Bonus|AB; LV|LVL;
    Special(?: Attacks| Defen[cs]es)?|SA|SD|SP; S(?:TR)?(?= [-+][0-9]); Init(?= [-+][0-9]); Act(?= [0-9]d);
    Attacks|(?:No\.? of |# ?)?(?:Attacks?|Atks?|Att|AT); Damage|Damage/Attack|Dmg|Dam|Dm|D(?=:? [0-9]);
    Movement|Move|MV; No\.? (?:Appearing|Enc\.)|Number Appearing|NA; Save As|Saving Throws?|Saves?|SV; Morale|ML;
    Alignment|AL; Treasure Type|Treasure|Hoard Class|TT; CL/XP|Challenge Level/XP|XP""",
    r"(?<![\w/#])(?:{})(?:(?![a-z/])|(?=d[0-9]))[:.=]?",  # only bold type may part it from its value, as in `SVD8`
)
_ARMOUR = re.compile(r"\b(?:Armou?r Class|A?AC)[:.=\s]*-?[0-9]", re.IGNORECASE)
_HIT_DICE = re.compile(r"\b(?:Hit Dice|HD)[:.=\s]*[0-9]", re.IGNORECASE)
_VALUE = re.compile(r"\s*-?[0-9]")
_NEEDED = ("Armor Class", "Hit Dice")
_CAIRN_VALUE = re.compile(
    r"\b([0-9]{1,3}) ?(HP|Armou?r|STR|DEX|WIL|CHA)\b|\b(HP|Armou?r|STR|DEX|WIL):? ([0-9]{1,3})\b", re.IGNORECASE
)
_CAIRN = re.compile(rf"(?:(?:{_CAIRN_VALUE.pattern})[,;.]?\s*){{1,6}}", re.IGNORECASE)
_LEVEL_IN_NAME = re.compile(r",? [(\[](?:LVL?|Level) ?([0-9]{1,2})[)\]]$", re.IGNORECASE)
_GRADE = re.compile("lesser|least|greater|intermediate|minor|major|small|large|huge|young|adult|old|elder", re.I)
_MORE_VALUES = re.compile(r"\b[A-Z]{2,3} [-+]?[0-9]+,? [A-Z]{2,3} [-+]?[0-9]")  # under labels that are not known
_MOST_LINES = 30


def stat_blocks(lines: Sequence[Line]) -> Iterator[StatBlock]:
    for before, numbers in pairwise([range(0), *_runs_of_values(lines)]):
        text = "\n".join(lines[n].text for n in numbers)
        yield StatBlock(*_name(lines, numbers.start, before.stop), numbers, _read, "" if _cairn(text) else _lacks(text))


def _lacks(text: str) -> str:
    """A block of many labels is surely meant as one, so what it lacks is left to be named as a fault."""
    found = _labelled(text)
    fights = "Attacks" in found or "Damage" in found
    if not found.get("Hit Dice") and not (fights and ("Hit Points" in found or len(found) > 4)):
        return "hit dice"
    if "Armor Class" not in found and len(found) < 5:
        return "armour class"
    in_a_sentence = re.search(r"\b(?:Has|[a-z]+) (?:an? )?(?:AC|HD)\b", text) and (
        len(_labels_in(text)) < 3 or not fights
    )
    return "attack or movement" if len(found) < 3 or in_a_sentence else ""


def _read(lines: Sequence[Line], block: StatBlock, name: str, end: int) -> tuple[Creature, list[int]]:
    numbers, below = lines[block.numbers.start : block.numbers.stop], lines[block.numbers.stop : end]
    text, above = "\n".join(line.text for line in numbers), lines[block.start + 1 : block.numbers.start]
    if "flat-footed" in text:
        raise Refusal("it is written for the third edition or Pathfinder, whose numbers are not read")
    if all([*map(_LABELS.name, _labels_in(text))].count(needed) > 1 for needed in _NEEDED):
        raise Refusal("several creatures share its line: give each a line of its own")
    found = _cairn(text) or _labelled(text)
    if re.search(r"\S(?:\t| {3})\s*[-0-9]", found.get("Armor Class", "")):
        raise Refusal("its table has a column for each of several creatures: give each a block of its own")
    if level := _LEVEL_IN_NAME.search(name):
        name, found = name[: level.start()], {"LV": level[1], **found}
    elif _GRADE.fullmatch(name):
        name = f"{name} {heading_over(lines[block.start].block)}".strip()
    bullets = takewhile(lambda line: line.block.kind == "list" and not line.block.pieces[0].mark[:1].isdigit(), below)
    by_level = ("LV" in found or PACE.match(found.get("Movement", ""))) and "Hit Points" in found
    game: Game = "Cairn" if _cairn(text) else "Shadowdark" if by_level and "Hit Dice" not in found else "old school"
    features, lore, count = features_in(below) if game == "Shadowdark" else ([], below, len(list(bullets)))
    creature = creature_of(name, found, prose([*above, *lore]).removesuffix("@@").strip(), features, game)
    creature.particulars = {"As written": prose(numbers)}
    among_prose = re.search(r"[a-z][.!?] [A-Z]", text) and not _LABELS.pattern.match(text)
    first = block.start if len(above) < 2 else block.numbers.start
    return creature, [] if among_prose else list(range(first, block.numbers.stop + count))


def _cairn(text: str) -> dict[str, str]:
    """Return the values of a line of Cairn's, and under Name what stands before them. Any other line has none."""
    run = _CAIRN.search(text)
    if not run or _ARMOUR.search(text):
        return {}
    found = {(value[2] or value[3]).upper(): value[1] or value[4] for value in _CAIRN_VALUE.finditer(run[0])}
    name, attacks = re.split(r"[.!?] (?=\S)", text[: run.start()])[-1].strip(" \t:,.-—("), text[run.end() :]
    fights = re.match(r"[^.]{1,80}\( ?[0-9]?d[0-9]", attacks) and (len(found) > 1 or run[0].endswith(", "))
    if "HP" not in found or not (fights or len(found) > 3) or (name and not is_a_title(name)):
        return {}
    later = (_CAIRN_VALUE.fullmatch(part.strip(" .")) for part in split_outside_brackets(attacks[:500], "[,;]"))
    found = {(value[2] or value[3]).upper(): value[1] or value[4] for value in later if value} | found
    armour = found.get("ARMOR") or found.get("ARMOUR", "")
    return {"Name": name, "Hit Points": found["HP"], "Armor": armour, "STR": found.get("STR", ""), "Attacks": attacks}


@lru_cache(maxsize=64)  # each line is asked about several times
def _labels_in(text: str) -> list[re.Match[str]]:
    """Return the labels, leaving out such words as "at" and "damage" where they are only words."""

    def is_a_label(match: re.Match[str]) -> bool:
        before, word = text[max(0, match.start() - 3) : match.start()], match[0].strip(":.=")
        if word in ("hp", "Hp", "D"):  # `HD 2 (9 hp)`, and the saving throws `SV D 12 W 13`
            return before.strip().endswith((",", ";")) or (not before and word != "D")
        if word in ("HD", "AC") and before.strip(" ")[-1:] not in "\n" and not _VALUE.match(text, match.end()):
            return False  # as in `1d6 per HD`
        opens = not before or before.strip(" ").endswith((",", ";", "\n", "\t", "(", ":"))
        if word.islower():
            return opens and (word in ("ac", "hd", "att", "atk", "dmg", "mv", "ml") or match[0].endswith(":"))
        marked = word.isupper() or word.startswith("#") or (match[0].endswith(":") and not before[:2].isalpha())
        return opens or marked or word in ("Att", "Atk", "Dam", "Dmg", "Mv", "Ml", "Sv", "Init")

    return list(filter(is_a_label, _LABELS.pattern.finditer(text)))


def _opens_with_a_label(line: Line) -> bool:
    match = _LABELS.pattern.match(line.text)
    if not match or line.text[0].islower():
        return False
    rest = line.text[match.end() :]
    marked = match[0].endswith(":") or rest.lstrip(" ").startswith("\t")
    return marked or (len(line.text) < 120 and not re.match(r" [a-z]+ [a-z]+ [a-z]+ ", rest))


def _runs_of_values(lines: Sequence[Line]) -> Iterator[range]:
    """Yield the runs of lines that hold one creature's values."""
    at = 0
    while at < len(lines):
        text, end = lines[at].text, at + 1
        may_open = _opens_with_a_label(lines[at]) or _ARMOUR.search(text) or _HIT_DICE.search(text) or "Init " in text
        seen = set(map(_LABELS.name, _labels_in(text))) if may_open else set()
        if _cairn(text):
            yield range(at, end)
        elif len(seen) > 1 or "Init" in seen or _opens_with_a_label(lines[at]):  # prose too may speak of armour class
            while end < min(len(lines), at + _MOST_LINES) and not lines[end].heading:
                more = set(map(_LABELS.name, _labels_in(lines[end].text)))
                if more & seen & set(_NEEDED) or not _goes_on(lines, end, len(more)):
                    break
                seen, end = seen | more, end + 1
            whole = "\n".join(line.text for line in lines[at:end])
            if seen >= set(_NEEDED) or (len(seen) > 2 and (_ARMOUR.search(whole) or _HIT_DICE.search(whole))):
                yield range(at, end)
        at = end


def _goes_on(lines: Sequence[Line], at: int, labels: int) -> bool:
    line, before = lines[at], lines[at - 1].text
    if _opens_with_a_label(line) or _LABELS.pattern.fullmatch(before):
        return True
    stands_alone = _ARMOUR.search(line.text) and _HIT_DICE.search(line.text) and "Init " not in before
    is_a_power = line.bold_start and line.block is not lines[at - 1].block  # in a list just below
    if stands_alone or is_a_power or re.search(r"\bLV [0-9]+$", before):
        return False
    unfinished = before.endswith((",", ";", " or", " x", "×")) or before.count("(") > before.count(")")
    between = at + 1 < len(lines) and len(line.text) < 60 and _opens_with_a_label(lines[at + 1])
    next_creature = between and (_ARMOUR.match(lines[at + 1].text) or _HIT_DICE.match(lines[at + 1].text))
    unfinished = unfinished or line.text.startswith(("(", "[")) or bool(labels and _labels_in(before)[1:])
    return not line.after_a_gap and bool(unfinished or labels > 1 or (between and not next_creature))


def _name(lines: Sequence[Line], at: int, least: int) -> tuple[int, str]:
    """Return the name and its line. It stands before the values, or above them with perhaps some prose between."""
    text = lines[at].text
    before = text[: next((match.start() for match in _labels_in(text)), 0)]
    name = re.split(r"[.!?] (?=\S)", before)[-1]
    name = next((cell for cell in reversed(name.split("\t")) if re.search(r"[^\W\d]{3}", cell)), name)  # in a table
    name = re.sub(r"^(?:[0-9]+(?:d[0-9]+)?[.)x×]? )+|\([0-9d+ -]+\)", "", name).strip(" \t:,.-—(")
    name = _cairn(text).get("Name", name) or (lines[at].bold_start if ". " in before else "")
    if name and not _MORE_VALUES.search(name):
        return at, "" if ";" in name else tidy_name(name)  # with a semicolon, it is the end of an unread value
    above = range(at - 1, max(least, at - _MOST_LINES) - 1, -1)
    fitting = [n for n in above if may_be_a_name(lines[n]) and not lines[n].text[0].islower()]
    opens = at - 1 if lines[at - 1].after_a_gap and not lines[at].after_a_gap else None  # the values' own paragraph
    likely = (n for n in fitting if lines[n].heading or is_a_title(lines[n].text) or n == opens)
    named = next(likely, fitting[0] if fitting else None)
    return (at, "") if named is None else (named, tidy_name(lines[named].text))


def _labelled(text: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for key, written in _LABELS.values(text, _labels_in(text)):
        value = written.replace("\n", " ").strip(" \t,;.")
        value = value.removesuffix(")") if value.count(")") > value.count("(") else value
        found[key] = f"{found[key]}, {value}" if key in found else value
    if "Attacks" not in found and "Damage" not in found:  # as in `HD 1, AC 7, sword 1d6`
        values = (value[:500] for key, value in found.items() if key in (*_NEEDED, "Hit Points", "Movement"))
        blows = [part for value in values for part in split_outside_brackets(value, "[,;]")[1:] if any(find_dice(part))]
        found |= {"Attacks": ", ".join(blows)} if blows else {}
    return found
