"""A sheet for printing, and its three forms: text, Markdown and a page of HTML. Every string in it is plain text."""

import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .markdown import in_markdown
from .wording import lines_of, sanitize

_WIDTH = 78


class Table(NamedTuple):
    heads: tuple[str, str, str]
    rows: Sequence[tuple[str, str, str]]


class Entry(NamedTuple):
    name: str
    facts: str = ""
    prose: str = ""
    depth: int = 0  # in containers


class Section(NamedTuple):
    title: str
    entries: Sequence[Entry]


class Paper(NamedTuple):
    title: str
    subtitle: str
    prose: str
    vitals: Sequence[tuple[str, str]]
    tables: Sequence[Table]
    sections: Sequence[Section]
    foot: str


def _paragraphs(text: str) -> list[str]:
    return [line.strip() for line in map(sanitize, lines_of(text)) if line.strip()]


def as_text(paper: Paper) -> str:
    def filled(text: str, first: str = "", later: str = "") -> list[str]:
        return textwrap.wrap(sanitize(text), _WIDTH, initial_indent=first, subsequent_indent=later or first)

    lines = [sanitize(paper.title), *filled(paper.subtitle)]
    lines += [row for line in _paragraphs(paper.prose) for row in filled(line)]
    lines += ["", *(f"{label:<17}{sanitize(value)}" for label, value in paper.vitals)]
    for table in paper.tables:
        lines.append("")
        for label, number, rest in table.heads, *table.rows:
            start = f"{label:<17}{number:>5}  "
            lines += filled(rest, start, " " * len(start)) or [start.rstrip()]
    for section in paper.sections:
        lines += ["", section.title]
        for entry in section.entries:
            indent = "  " * min(entry.depth + 1, 10)
            lines += filled(": ".join(filter(None, [entry.name, entry.facts])), indent, indent + "    ")
            lines += [row for line in _paragraphs(entry.prose) for row in filled(line, indent + "    ")]
    return "\n".join([*lines, "", sanitize(paper.foot), ""])


def as_markdown(paper: Paper) -> str:
    def row(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(in_markdown, cells))} |"

    lines = [f"# {in_markdown(paper.title)}", ""]
    for line in paper.subtitle, *_paragraphs(paper.prose):
        lines += [in_markdown(line), ""]
    lines += [f"- **{label}:** {in_markdown(value)}" for label, value in paper.vitals]
    for table in paper.tables:
        lines += ["", row(table.heads), "|---|--:|---|", *map(row, table.rows)]
    for section in paper.sections:
        lines += ["", f"## {section.title}", ""]
        for entry in section.entries:
            facts = f": {in_markdown(entry.facts)}." if entry.facts else ""
            prose = "".join(f" {in_markdown(line)}" for line in _paragraphs(entry.prose))
            lines.append(f"{'  ' * entry.depth}- **{in_markdown(entry.name)}**{facts}{prose}")
    return "\n".join([*lines, "", in_markdown(paper.foot), ""])


_STYLE = """
@page { margin: 11mm }
* { box-sizing: border-box }
body { font: 11pt/1.28 Georgia, "Times New Roman", serif; color: #000; background: #fff;
  max-width: 190mm; margin: 1.5em auto; padding: 0 1em; overflow-wrap: anywhere }
h1 { font-size: 2em; line-height: 1.1; margin: 0 .4em 0 0; display: inline }
header { border-bottom: 2px solid; padding-bottom: .3em }
header p { margin: .2em 0 0; font-style: italic }
dl { display: flex; flex-wrap: wrap; gap: .4em; margin: .6em 0 }
dl div { flex: auto; border: 1px solid; border-radius: 3px; padding: .15em .5em }
dt { font-size: .85em }
dd { margin: 0; font-size: 1.15em; font-weight: bold }
.tables { display: flex; flex-wrap: wrap; gap: .6em 1.4em; align-items: flex-start }
table { border-collapse: collapse; flex: auto }
table:first-child { flex: 1 1 19em }
th, td { padding: .05em .5em .05em 0; text-align: right; vertical-align: top; white-space: nowrap }
th { border-bottom: 1px solid }
td { border-bottom: 1px solid #ccc }
td:nth-child(2) { font-weight: bold }
tr > :first-child, table:first-child tr > :last-child { text-align: left }
table:first-child td:last-child { white-space: normal; width: 100% }
main { columns: 21em; column-gap: 1.4em; margin-top: .7em }
h2 { font-size: 1.15em; margin: .5em 0 .2em; border-bottom: 1px solid; break-after: avoid }
h2:first-child { margin-top: 0 }
main p { margin: 0 0 .25em; padding-left: 1em; text-indent: -1em; break-inside: avoid }
footer { margin-top: .6em; font-size: .85em; text-align: right }
"""
# The largest type, in points, at which so many lines of the lists fit one sheet of A4 or Letter with room to spare.
_TYPE_SIZES = ((10.5, 50), (9.5, 70), (8.5, 125), (7.5, 175), (7, 210))
_SMALLEST_TYPE = 6.5
_LINE = 42  # letters to a line of a column, at the least


def _type_size(paper: Paper) -> float:
    entries = [entry for section in paper.sections for entry in section.entries]
    lines = sum(1.2 + len(entry.name + entry.facts + entry.prose) // _LINE for entry in entries)
    lines += 2 * len(paper.sections) + len(paper.prose) / _LINE + 3 * len(_paragraphs(paper.prose))
    return next((size for size, most in _TYPE_SIZES if lines <= most), _SMALLEST_TYPE)


def as_html(paper: Paper) -> str:
    import html  # only here, since its table of entities takes half a megabyte

    def tag(name: str, text: str) -> str:
        return f"<{name}>{html.escape(sanitize(text))}</{name}>" if text or name == "td" else ""

    def table(table: Table) -> str:
        rows = [[tag("th", head) for head in table.heads], *([tag("td", cell) for cell in row] for row in table.rows)]
        return "\n".join(["<table>", *(f"<tr>{''.join(row)}</tr>" for row in rows), "</table>"])

    def entry(entry: Entry) -> str:
        inset = f' style="margin-left: {min(entry.depth, 6)}em"' if entry.depth else ""
        parts = tag("b", entry.name), tag("span", entry.facts and f"{entry.facts}.")
        return f"<p{inset}>{' '.join(filter(None, [*parts, tag('i', ' '.join(_paragraphs(entry.prose)))]))}</p>"

    printed = f"@media print {{ body {{ font-size: {_type_size(paper)}pt; max-width: none; margin: 0; padding: 0 }} }}"
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        tag("title", paper.title),
        f"<style>{_STYLE}{printed}\n</style>\n</head>\n<body>",
        f"<header>{tag('h1', paper.title)} {tag('span', paper.subtitle)}",
        *(tag("p", line) for line in _paragraphs(paper.prose)),
        "</header>\n<dl>",
        *(f"<div>{tag('dt', label)}{tag('dd', value)}</div>" for label, value in paper.vitals),
        '</dl>\n<div class="tables">',
        *map(table, paper.tables),
        "</div>\n<main>",
        *(line for section in paper.sections for line in (tag("h2", section.title), *map(entry, section.entries))),
        f"</main>\n{tag('footer', paper.foot)}\n</body>\n</html>\n",
    ]
    return "\n".join(lines)


FORMS: dict[str, Callable[[Paper], str]] = {
    ".txt": as_text,
    ".md": as_markdown,
    ".markdown": as_markdown,
    ".html": as_html,
    ".htm": as_html,
}
