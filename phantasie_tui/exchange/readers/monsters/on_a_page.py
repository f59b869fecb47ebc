"""The stat blocks of a page: those in the YAML of Obsidian's Fantasy Statblocks, and those that are written out."""

import re
from collections.abc import Sequence

from ....rules.model.refusal import Refusal
from ...parsing.creature import Creature
from ...parsing.document import Document
from ...parsing.json_fields import Json
from ...parsing.markdown import Block
from .. import monster_signs
from . import fifth_text, old_school_text, rows
from .fields import Fields, creature_of, words
from .lines import Line, StatBlock, heading_over, lines_of, without_links

_LICENCE = re.compile(r"Open Gam(?:e|ing) Licen[sc]e|\bCC[- ]BY[-A-Z]{0,9}(?: [0-9]\.0)?|\bORC License")
_OWN_HEADINGS = re.compile(r"action|trait|variant|description|lair|regional|tactic|lore|combat|special", re.IGNORECASE)
_OF_A_SHEET = re.compile(r"^#.*\b(?:level|lvl) ?[0-9]|character sheet|max ?hp", re.IGNORECASE | re.MULTILINE)
_IN_FRONT_MATTER = re.compile(r"""^statblock: *+(?!["']?(?:inline|false))|^stats: *\[""", re.MULTILINE)


def take(document: Document, blocks: list[Block]) -> list[Block]:
    in_front = [block for block in blocks if block.kind == "front matter" and _IN_FRONT_MATTER.search(block.source)]
    taken = [one for one in blocks if (one.language == "statblock" or one in in_front) and _read_yaml(document, one)]
    in_yaml = list(document.findings.creatures)
    tables = [block for block in blocks if block.kind == "table" and monster_signs.header_in(block.pieces[0].source)]
    taken += [table for table in tables if rows.take(document, table.rows)]
    taken += _read_written(document, lines_of(document.text, (each for each in blocks if each not in tables)), in_yaml)
    for fence in (block for block in blocks if block.kind == "fence" and block.language != "statblock"):
        if monster_signs.has_figures(fence.source) or monster_signs.may_be_old_school(fence.source):
            document.findings.resembles("a stat block", fence.first, "it stands in a code fence")
    walks = [each.speed for each in document.findings.creatures if each.school == "old" and not each.flies]
    if 2 * sum(speed > 2 for speed in walks) > len(walks) > 2:  # armour class does not always tell how speeds are given
        document.findings.note("most of its speeds are 90' or more, so a man's was taken to be 120'")
        for creature in document.findings.creatures:
            creature.speed /= 3
    if licence := document.findings.creatures and _LICENCE.search(document.text):
        for creature in document.findings.creatures:
            creature.licence = creature.licence or licence[0]
    return taken


def _read_yaml(document: Document, block: Block) -> bool:
    from ...parsing.yaml_text import parse

    findings, name = document.findings, heading_over(block) or document.name
    source = without_links(block.source).replace("\xa0", " ")  # the plugin too takes the links out first
    stated = re.search(r"^name: *(\S.*)", source, re.MULTILINE)
    with findings.attempt(stated[1].strip("\"' ") if stated else name, block.first):
        fields = Fields(Json(parse(source)))
        original = words(fields["monster creature extends"])
        is_a_person = "humanoid" in words(fields["type"]).lower() and _OF_A_SHEET.search(document.text)
        if original and not (fields["ac"] and fields["hp"]):
            findings.resembles("a stat block", block.first, f"its numbers are those of {original}, which is elsewhere")
        elif not re.search("[0-9]", source):
            findings.resembles("a stat block", block.first, "it has no numbers")
        elif (is_a_person or fields["class player"]) and not fields["cr challenge challengerating"]:
            findings.resembles("a stat block", block.first, "it is a character's sheet, with no challenge rating")
        else:
            creature = creature_of(fields, name)
            creature.doubts += [f"what it takes over from {original} is not in this block"] if original else []
            findings.add(creature, block.first, " ".join(re.findall(r"^(?:ac|hp|cr|level):.*", source, re.MULTILINE)))
            return True
    return False


def _stat_blocks(text: str, lines: Sequence[Line]) -> list[StatBlock]:
    """Return them in order. Of two readings of the same lines, one that lacks no part is taken."""
    found = list(fifth_text.stat_blocks(lines)) if monster_signs.may_be_fifth(text) else []
    found += old_school_text.stat_blocks(lines) if monster_signs.may_be_old_school(text) else []
    kept, used = [], set[int]()
    for block in sorted(found, key=lambda block: bool(block.lacks)):
        if block.numbers.start not in used:
            kept.append(block._replace(start=block.numbers.start) if block.start in used else block)
            used.update(range(block.start, block.numbers.stop))
    return sorted(kept, key=lambda block: block.start)


def _read_written(document: Document, lines: Sequence[Line], in_yaml: list[Creature]) -> set[Block]:
    """Read each stat block that the page's YAML does not give too, and return the blocks that hold nothing else."""
    findings, found, read = document.findings, _stat_blocks(document.text, lines), set[int]()
    names, sizes = {each.name.casefold() for each in in_yaml}, {(each.hit_points, each.armour) for each in in_yaml}
    for block, end in zip(found, [*(each.start for each in found[1:]), len(lines)], strict=False):
        first = lines[block.numbers.start]
        name = block.name or heading_over(first.block) or document.name
        if name.casefold() in names or (in_yaml and block.lacks):
            continue
        if block.lacks:
            findings.resembles("a stat block", first.number, f"it has no {block.lacks}")
            continue
        with findings.attempt(name, lines[block.start].number):
            if len(first.text) > 20_000:
                raise Refusal("its line is longer than the limit of 20,000 characters: break it up")
            creature, own = block.read(lines, block, name, _own_end(lines, block, name, end))
            if (creature.hit_points, creature.armour) not in sizes:
                creature.doubts += ["no name stands just above it"] * bool(re.search("^$|( [a-z,]+){5}", block.name))
                findings.add(creature, first.number, " ".join(lines[n].text for n in block.numbers[:3]))
                read.update(own)
    known = {lines[block.numbers.start].block.headings[-1:] for block in found}
    others = (line.block for n, line in enumerate(lines) if n not in read and line.block.headings[-1:] not in known)
    if not in_yaml and (unread := [each for each in dict.fromkeys(others) if monster_signs.has_figures(each.source)]):
        more = f" ({len(unread) - 1:,} more follow)" if unread[1:] else ""
        findings.resembles("a stat block", unread[0].first, f"its layout is not one that we know{more}")
    return {line.block for line in lines} - {line.block for n, line in enumerate(lines) if n not in read}


def _own_end(lines: Sequence[Line], block: StatBlock, name: str, end: int) -> int:
    """Return where the creature ends: at a heading about something else, or with the box that holds its actions."""
    level, box, has_actions = lines[block.start].block.level or 6, lines[block.numbers.start].block, False
    for n in range(block.numbers.stop, end):
        line = lines[n]
        is_own = line.block.level > level or _OWN_HEADINGS.search(line.text) or name.lower() in line.text.lower()
        is_outside = (box.quote and not line.block.quote) or (box.kind == "html" != line.block.kind)
        if (line.heading and not is_own) or (has_actions and is_outside):
            return n
        has_actions = has_actions or (line.text.lower() == "actions" and not is_outside)
    return end
