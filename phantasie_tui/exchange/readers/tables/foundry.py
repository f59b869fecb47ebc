"""Reads Foundry VTT's RollTables. A result's `range` is what Foundry throws on, and its `weight` is often stale."""

import re
from itertools import pairwise

from ....rules.model import limits
from ....rules.model.refusal import Refusal
from ....rules.model.secret_text import MARK
from ...parsing.document import Document
from ...parsing.json_fields import Json
from ...parsing.markup import from_html
from .draft import Draft, Result, add_tables, row_text
from .ranges import from_formula, title_and_dice

_ENRICHED = re.compile(
    r"(?:\[\[(?P<roll>(?:[^][]|\[[^][]{0,50}\]){1,300})\]\]|[@&](?P<link>[A-Za-z]{1,20})\[(?P<to>[^][]{0,300})\])"
    r"(?:\{(?P<label>[^{}]{0,300})\})?|(?P<brace>[{}])"
)
_COMMAND = re.compile(r"^ */(?:gm|b|blind|s|self|p|public)?r(?:oll)? |#.*")
_OWN_ID = re.compile(r"RollTable\.(\w+)")  # an export has no _id, but says where it came from
_ID = re.compile("[A-Za-z0-9]{16}")
_SECTION = re.compile(r"(</?section\b[^<>]*>)")
_MOST_OVERLAPPING = 500


def read(document: Document) -> None:
    drafts = []
    for table in document.json.objects_with("results"):
        name = from_html(given) if isinstance(given := table["name"].value, str) else table.path or "A table"
        if table.has("name") or table.has("formula"):
            with document.findings.attempt(name):
                drafts.append(_draft(table, document))
                own = table["_id"].text("") or "".join(_OWN_ID.findall(str(table["_stats"].value))[:1])
                document.linkable[own.lower()] = drafts[-1]
    add_tables(drafts, document)


def _draft(table: Json, document: Document) -> Draft:
    formula, name = table["formula"].text("").strip(), " ".join(table["name"].text("").split())
    dice, description = re.sub("^1d", "d", from_formula(formula)), _words(table["description"].text(""), None)
    if table["_id"] and any(_ID.fullmatch(str(result.value)) for result in table["results"].each()):
        raise Refusal("it has only the ids of its results: export it from Foundry, with Export Data")
    draft = Draft(name, dice, description=description, source=formula, is_exact=True)
    for n, result in enumerate(table["results"].each(), 1):
        with document.findings.attempt(f"{name[:60]}, row {n}"):
            draft.results.append(_result(result, table["formula"].value == "", draft))
    if draft.spans and (unranged := [n for n, result in enumerate(draft.results, 1) if not result.span]):
        raise Refusal(f"row {unranged[0]} has no range, and others have one")
    _join_overlaps(draft)
    if not dice and re.search("[dD@]", formula):
        draft.problems.append((f"its formula {formula} cannot be thrown here, so its odds may differ", 0))
    if table["replacement"].value is False:
        draft.notes.append("Foundry draws it without replacement, but here a row can come again, even one drawn there")
    return draft


def _result(result: Json, by_weight: bool, draft: Draft) -> Result:
    if isinstance(result.value, str):
        return Result(None, _words(result.text(), draft))
    if not any(result.has(key) for key in ("name", "text", "description")):
        raise Refusal("it has no text, name or description")
    given = [_words(result[key].text(""), draft) for key in ("name", "text", "description")]
    text = ": ".join(dict.fromkeys(filter(None, given)))
    keys = "documentCollection", "collection", "documentId", "resultId", "documentUuid"
    address = ".".join(filter(None, (result[key].text("") for key in keys)))
    if result["type"].value not in ("text", 0) and ("RollTable" in address or result["type"].value in ("pack", 2)):
        shelf, own = "RollTable" if "RollTable" in address else "Compendium", re.split(r"\W", address)[-1]
        text = f"@{shelf}[{own}]{{{{{given[0] or given[1]}}}}}"  # for links.py to follow
    ends = [] if by_weight else [end.whole() for end in result["range"].each()]  # with no formula, Foundry remakes them
    if not ends:
        if not 0 < (weight := result["weight"].whole(1)) <= limits.WHOLE_NUMBER:
            raise result["weight"].wrong(f"from 1 to {limits.WHOLE_NUMBER:,}")
        return Result(None, text, weight=weight)
    if len(ends) != 2 or not -limits.WHOLE_NUMBER <= ends[0] <= ends[1] <= limits.WHOLE_NUMBER:
        raise Refusal(f"{result['range'].path} should be two numbers, the lower first")
    return Result((ends[0], ends[1]), text)


def _join_overlaps(draft: Draft) -> None:
    """Foundry gives every result whose range holds the throw, so those that overlap become one row."""
    draft.results.sort(key=lambda result: result.span or ())
    results, spans = draft.results, draft.spans
    if len(spans) <= _MOST_OVERLAPPING and any(earlier[1] >= later[0] for earlier, later in pairwise(spans)):
        draft.notes.append("some ranges overlap, and their results are given together, as in Foundry")
        draft.results = []
        for start, end in pairwise(sorted({edge for low, high in spans for edge in (low, high + 1)})):
            if texts := [each.text for each, (low, high) in zip(results, spans, strict=True) if low <= start <= high]:
                draft.results.append(Result((start, end - 1), "; ".join(texts)))


def _words(markup: str, draft: Draft | None) -> str:
    """Return the words of HTML with Foundry's links and rolls. Those of a draft's row are in our notation."""

    def written(found: re.Match[str]) -> str:
        if draft and (dice := from_formula(_COMMAND.sub("", found["roll"] or ""))):
            return f"{found['label']} ({{{dice}}})" if title_and_dice(found["label"] or "")[0] else f"{{{dice}}}"
        words = found["brace"] or found["label"] or _unlabelled(found, draft)
        return row_text(words) if draft else words

    return _ENRICHED.sub(written, from_html(_with_secrets_marked(markup)))


def _with_secrets_marked(markup: str) -> str:
    pieces, opened = _SECTION.split(markup), list[bool]()
    for n in range(1, len(pieces), 2):
        was_secret = any(opened)
        opened = opened[:-1] if pieces[n][1] == "/" else [*opened, bool(re.search(r"class=[^=]*\bsecret\b", pieces[n]))]
        pieces[n] += MARK * (was_secret != any(opened))
    return "".join(pieces)


def _unlabelled(found: re.Match[str], draft: Draft | None) -> str:
    if found["roll"]:
        if draft and _COMMAND.match(found["roll"]):
            draft.notes.append("some rolls cannot be thrown here as Foundry throws them, and stay text")
        verb, _, rest = found["roll"].partition(" ") if found["roll"].startswith("/") else ("", "", found["roll"])
        rest = re.sub(r"\b\w+=", "", rest)
        is_named_next = re.match(r" (?:saving throw|save|check)", found.string[found.end() : found.end() + 20])
        return f"{rest} {verb[1:]}" if verb in ("/save", "/check") and not is_named_next else rest
    if found["link"].lower() == "reference":
        return re.sub(r"^\w+=| \w+=\S*", "", found["to"])
    if found["link"].islower():  # a module's own, since Foundry's kinds of document have a capital
        return f"{found['link']} [{found['to']}]"
    if draft:
        draft.notes.append("some links have no label, and what they lead to is not in the file: their ids were kept")
    return f"[{found['to']}]"
