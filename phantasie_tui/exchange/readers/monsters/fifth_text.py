"""Reads fifth-edition stat blocks from Markdown or plain text, in the layout of 2014 or of 2024."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from ....rules.model.refusal import Refusal
from ...parsing.creature import SIZES, Creature, Feature, Section
from .fifth import SCORES, creature_of
from .lines import Line, StatBlock, is_a_title, may_be_a_name, prose, tidy_name
from .numbers import Labels

_LABELS = Labels(
    """Armor Class|Armour Class|AC; Hit Points|HP; Initiative; Speed; Saving Throws|Saves; Skills; Gear;
    Damage Vulnerabilities|(?:Damage )?Vulnerabilit(?:y|ies); Damage Resistances|(?:Damage )?Resistances?;
    Condition Immunities|Condition Immunity; Damage Immunities|(?:Damage )?Immunit(?:y|ies); Senses; Languages|Language;
    Challenge|CR; Proficiency Bonus|Proficiency""",
    r"\b(?:{})(?:(?<=Challenge) Rating)?\b[:.]?",
)
_OPENING = re.compile(r"(?:(armou?r class|ac)|(hit points|hp)|(speed))[:.\s]+(?:[0-9]|fly|swim|walk)", re.IGNORECASE)
_SCORE = re.compile(r"\b(s ?tr|d ?ex|c ?on|i ?nt|w ?is|c ?ha)(?:ength|terity|stitution|elligence|dom|risma)?\b", re.I)
_TYPE = re.compile(rf"\[?(?:{'|'.join(SIZES)}|titanic)\b(?:[],]? \S|$)", re.IGNORECASE)
_SECTION = re.compile(
    r"(?i)(?:special )?(?:traits|abilities|features)|actions?|((?:bonus |re|legendary |lair )action)s?"
    r"|(mythic|villain) actions"
)
_FEATURE = re.compile(r"((?:[^.:()]|\([^()]*\)){1,100})([.:])(?:\s+|$)")
_NO_FEATURE = re.compile(r"(hit|miss|failure|success|trigger|response|at will|cantrips?|melee|ranged|dc)\b|[0-9]", re.I)
_THIRD_EDITION = re.compile(r"flat-footed|\bFort:? \+[0-9]|\bFortitude:? [0-9]")
_OTHER_SCHOOL = re.compile(r"^Hit Dice|\b(?:ATK|LV|WIL)\b")
_CHALLENGE = re.compile(r"\b(?:Challenge|CR)\b", re.IGNORECASE)
_NEAR, _LONGEST_HEAD = 4, 80  # lines


def stat_blocks(lines: Sequence[Line]) -> Iterator[StatBlock]:
    openings = _openings(lines)
    starts = [_start(lines, at, earlier + 2) for earlier, at in pairwise([-2, *openings])]
    for start, at, end in zip(starts, openings, [*starts[1:], len(lines)], strict=False):
        named = start < at and (not _is_a_type(lines[start]) or any(map(_is_a_type, lines[start + 1 : at])))
        numbers = range(at, at + _end_of_head(lines[at:end]))
        scores = {name.lower() for n in numbers for name in _SCORE.findall(lines[n].text)}
        name = tidy_name(lines[start].text) if named else ""
        is_ranked = any(_is_a_type(line) or _CHALLENGE.search(line.text) for line in lines[start : numbers.stop])
        lacks = "scores, such as STR 8" if len(scores) < 4 else "" if is_ranked else "size and no challenge rating"
        yield StatBlock(start, name, numbers, _read, lacks)


def _openings(lines: Sequence[Line]) -> list[int]:
    """Return where each block's numbers begin: two of armour class, hit points and speed, or the scores above them."""
    texts = [line.text for line in lines]  # a web page may put each value on the line under its label
    matches = (_OPENING.match(f"{text[:30]} {below[:9]}") for text, below in pairwise([*texts, ""]))
    found = {at: match.lastindex for at, match in enumerate(matches) if match}
    openings: list[int] = []
    for at, which in found.items():
        others = {found.get(near) for near in range(at + 1, at + _NEAR + 1)} - {None, which}
        follows = openings and at - openings[-1] <= _NEAR and found[openings[-1]] != which
        if others and not follows and not any(map(_OTHER_SCHOOL.search, texts[at : at + 2])):
            openings.append(at)
    for n, at in enumerate(openings):
        above = range(at - 1, max(0, at - 30) - 1, -1)
        top = min(takewhile(lambda line: not re.search(r"[^\W\d]", _SCORE.sub("", texts[line])), above), default=at)
        openings[n] = top if len(_SCORE.findall(" ".join(texts[top:at]))) == len(SCORES) else at
    return openings


def _is_a_type(line: Line) -> bool:
    return bool(_TYPE.match(line.text)) and not line.heading and len(line.text) < 120


def _start(lines: Sequence[Line], at: int, least: int) -> int:
    """Return the line of the name, which is over the size and type."""
    above = range(at - 1, max(least, at - _NEAR - 1) - 1, -1)
    kind = next((n for n in above if _is_a_type(lines[n])), at)
    return next((n for n in above if n < kind and may_be_a_name(lines[n]) and not _is_no_name(lines[n].text)), kind)


def _is_no_name(text: str) -> bool:
    if label := _LABELS.pattern.match(text):
        return text[label.end() :].strip()[:1].isdecimal() or _LABELS.name(label) == "Armor Class"
    return text.lower() in ("legacy", "legacy learn more")


def _read(lines: Sequence[Line], block: StatBlock, name: str, end: int) -> tuple[Creature, range]:
    above, below = lines[block.start + bool(block.name) : block.numbers.start], lines[block.numbers.stop : end]
    head = "\n".join(lines[n].text for n in block.numbers)
    if _THIRD_EDITION.search(head):
        raise Refusal("it is written for the third or fourth edition or Pathfinder, whose numbers are not read")
    labelled, scores = _labelled(" ".join(line.text for line in above if _is_no_name(line.text)) + "\n" + head)
    kind = next((line for line in above if _is_a_type(line)), above[-1] if above else None)
    features, rest, count = features_in(below)
    labelled = {"Type": kind.text.replace("\t", ", ") if kind else "", **labelled}
    creature = creature_of(name, labelled, scores, features, prose([*(one for one in above if one is not kind), *rest]))
    creature.source = source[1] if (source := re.search(r"\bSource: (.{1,200})", prose(below))) else ""
    return creature, range(block.start, block.numbers.stop + count)


def _end_of_head(block: Sequence[Line]) -> int:
    rated = scored = False
    for n, line in enumerate(block[:_LONGEST_HEAD]):
        # `Speed Burst. It runs.` is a trait, and `Speed 30 ft.` is a label's line.
        lead = _FEATURE.match(line.text)
        is_trait = lead and lead[2] == "." and is_a_title(lead[1]) and line.text[lead.end() :]
        ends = rated or _SECTION.fullmatch(line.text.strip(":")) or _feature_name(line)
        label = _LABELS.pattern.match(line.text)
        goes_on = (label and (not is_trait or label[0].endswith("."))) or re.match(r"[-+(0-9]|XP|PB", line.text)
        if scored and ends and not goes_on:
            return n
        scored = scored or bool(re.search(r"\b(c ?ha|charisma)\b", line.text, re.IGNORECASE))
        rated = rated or (scored and bool(_CHALLENGE.search(line.text)))
    return min(len(block), _LONGEST_HEAD)


def _labelled(head: str) -> tuple[dict[str, str], dict[str, int]]:
    """Return the lines by label, and the six scores, which stand between two of them."""
    labels = [m for m in _LABELS.pattern.finditer(head) if m[0][0].isupper() or head[m.start() - 1] == "\n"]
    first_score = next((m.start() for m in _SCORE.finditer(head) if m[1].lower().replace(" ", "") == "str"), 0)
    scores_end = next((label.start() for label in labels if label.start() > first_score), len(head))
    found: dict[str, str] = {}
    for label, text in _LABELS.values(head[:first_score].ljust(scores_end) + head[scores_end:], labels):
        # The heads of the scores' columns stand at the end of the line above them.
        found.setdefault(label, re.sub(r"(?i)( (mod|save|ability|score)){1,12}$", "", " ".join(text.split())))
    return found, _scores(head[first_score:scores_end])


def _scores(text: str) -> dict[str, int]:
    """Read scores that follow their names one by one, or stand in a row under them."""
    text = re.sub(r"\([^()]*\)|[-+] ?[0-9]+", " ", text)
    names = [name.lower().replace(" ", "") for name in _SCORE.findall(text)]
    each = [re.search(r"[0-9]{1,6}", after) for after in _SCORE.split(text)[2::2]]
    numbers = [found[0] for found in each if found] if all(each) else re.findall(r"[0-9]{1,6}", text)
    if sorted(names) != sorted(SCORES) or len(numbers) != len(SCORES):
        raise Refusal(f"its scores have {len(names)} names and {len(numbers)} numbers, and need six of each")
    return dict(zip(names, map(int, numbers), strict=True))


def _feature_name(line: Line) -> str:
    if line.bold_start:
        return "" if _NO_FEATURE.match(line.bold_start) and len(line.bold_start) < 20 else line.bold_start
    match = _FEATURE.match(line.text)
    if not match or _NO_FEATURE.match(match[1]):
        return ""
    attacks = re.match(r"(?:Melee|Ranged) ", line.text[match.end() :])
    titled = is_a_title(match[1]) and (match[2] == "." or "Saving Throw" not in match[1])
    return match[1].strip() if titled or (attacks and match[1][0].isupper()) else ""


def features_in(lines: Sequence[Line], section: Section | None = "trait") -> tuple[list[Feature], list[Line], int]:
    """Return the named paragraphs, the lines that belong to none, and the line at which the last one ends."""
    found: list[tuple[str, Section, list[Line]]] = []
    lore: list[Line] = []
    current, count = lore, 0
    for n, line in enumerate(lines):
        if heading := _SECTION.fullmatch(line.text.strip(":")):
            usual = "legendary action" if heading[2] else "action" if "action" in heading[0].lower() else "trait"
            section, current = (heading[1] or usual).lower(), lore  # type: ignore[assignment]
            continue
        section = None if line.heading else section
        name = _feature_name(line) if section else ""
        # Of wrapped lines, one that begins `Strength. The` goes on with the sentence before it.
        in_mid_sentence = current is not lore and not re.search(r"[.):]$", current[-1].text)
        is_sure = line.bold_start or line.after_a_gap or "Attack" in line.text or (found and "Spell" in found[-1][0])
        if name and section and (is_sure or not in_mid_sentence):
            current = [line._replace(text=line.text[len(name) :].lstrip(" .:") or " ")]
            found.append((name, section, current))
        else:
            current = current if section else lore
            current.append(line)
        if current is not lore and (len(current) == 1 or (count == n and not line.after_a_gap)):
            count = n + 1
    return [Feature(name, prose(text), section) for name, section, text in found], lore, count
