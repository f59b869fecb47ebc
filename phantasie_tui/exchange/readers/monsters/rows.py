"""Reads a spreadsheet, a CSV or a page's table with a creature to each row. Its columns are a JSON object's fields."""

from collections.abc import Sequence
from itertools import filterfalse

from ....rules.model.refusal import Refusal
from ...parsing import cells
from ...parsing.document import Document
from ...parsing.findings import Findings
from ...parsing.json_fields import Json
from ..monster_signs import are_a_creatures, folded, header_in
from ..price_list.goods import remark_in
from ..prose import keep_whole
from .fields import Fields, creature_of, words
from .fifth import SCORES

_LEAST_ROUND, _ROUND_A_CHALLENGE = 4, 5  # near the damage of the fifth edition's own creatures


def read(document: Document) -> None:
    mark = max(cells.DELIMITERS, key=header_in(document.text).count)
    if not take(document, cells.table(document.text.split("\n"), mark)):
        keep_whole(document)


def take(document: Document, rows: Sequence[cells.Row]) -> bool:
    """Read the rows under a creature's header, and return whether the table holds nothing else."""
    top = next((n for n, row in enumerate(rows) if are_a_creatures(row.cells)), 0)
    found, header, line = Findings(document.findings.file), rows[top].cells, rows[top].line
    titles = [one if one and one not in header[:n] else f"{one} column {n + 1}" for n, one in enumerate(header)]
    known, scores = set(map(folded, titles)), {}
    if known & {"cr", "challenge", "challengerating"} and not known & {"str", "strength", "stats"}:
        scores = dict.fromkeys(SCORES, "10")
        found.note("it has no columns of scores, so each was taken as 10", line)
    for row in filterfalse(remark_in, rows[top + 1 :]):
        given = {title.strip(): cell for title, cell in zip(titles, row.cells, strict=False) if cell.strip("-–—")}
        fields = Fields(Json(given | scores))
        name = words(fields["name monstername creaturename monster creature"])
        with found.attempt(name or "a row", row.line):
            if len(row.cells) > len(titles):
                raise Refusal(f"it has {len(row.cells)} cells under {len(titles)} titles: put quotes round a comma")
            found.add(creature := creature_of(fields, name), row.line, row.text)
            creature.unknown |= {key: given[key] for _, key in fields.unread.values() if key in given}
            if creature.school == "fifth" and not creature.damage:
                creature.damage = min(_LEAST_ROUND + _ROUND_A_CHALLENGE * creature.challenge, creature.hit_points)
                found.note("where no column of actions gives a blow, it was taken from the challenge rating", line)
    if not found.creatures:  # as of a party's roster
        why = found.problems[0].partition("left out: ")[2] if found.problems else "it has none"
        document.findings.resembles("a bestiary", line, f"it lists creatures that cannot be read ({why})")
        return False
    document.findings.take(found)
    return len(found.creatures) == len(rows) - 1
