"""The words of a piece of Markdown or HTML, without its marks."""

import re
from functools import cache, lru_cache
from html.parser import HTMLParser
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_LONGEST = 5000  # past which a parser could keep a stop waiting
_MARKS = re.compile(r"[*_`\\<&~]|\]\(")
_PLAIN_EMPHASIS = re.compile(r"(?<![^\s(])(\*{1,3}|_{1,3})(\w(?<!_)[^*_`\\<&~[\n]*+)(?<!\s)\1(?=[\s.,:;)]|\Z)")
_AS_WRITTEN = re.compile(r"\[\[[^][\n]{1,200}\]\]|`dice[-+\w]{0,4}:[^`\n]{1,300}`|(?<=[0-9])\*(?=[0-9])")
_BLOCKS = re.compile(
    r"br|p|div|li|[uod]l|d[dt]|tr|table|hr|h[1-6]|section|blockquote|details|summary|center"
    r"|(?:fig)?caption|figure|pre|article|aside"
)
_INLINE = re.compile(r"[abius]|em|strong|span|small|su[bp]|code|font|img|mark|del|ins|thead|tbody|t[dh]|style|script")
_UNSEEN = "s", "del", "style", "script"


def _as_written(state: "StateInline", silent: bool) -> bool:
    """Keep Obsidian's links and dice, and the star of `2*3`, from being read as marks."""
    if not (found := _AS_WRITTEN.match(state.src, state.pos, state.posMax)):
        return False
    state.pending += "" if silent else found[0]
    state.pos = found.end()
    return True


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt().enable("strikethrough")
    parser.inline.ruler.after("text", "as_written", _as_written)
    return parser


def raised(text: str) -> str:
    """Return `5¹` for `5<sup>1</sup>`, which would otherwise come to 51."""
    return re.sub("<sup>([0-9]+)</sup>", lambda found: "".join("⁰¹²³⁴⁵⁶⁷⁸⁹"[int(n)] for n in found[1]), text)


def without_marks(text: str) -> str:
    """Return the words of inline Markdown, on as many lines. Comments, pictures and struck-out words are left out."""
    if not _MARKS.search(text):
        return text
    plain = _PLAIN_EMPHASIS.sub(r"\2", text)  # most marks are only this, and the parser is slow
    if not _MARKS.search(plain):
        return plain
    if len(text) > _LONGEST:
        return "\n".join(map(without_marks, text.split("\n"))) if "\n" in text else plain
    words, struck = [], 0
    for token in _parser().parseInline(raised(text))[0].children or ():
        tag = token.content.strip("</>").lower() if token.type == "html_inline" else ""
        struck = max(0, struck + (token.nesting if token.tag == "s" else 0))
        if tag in _UNSEEN:
            struck = 0 if "/" in token.content else 1
        elif tag:
            words.append(from_html(f"a{token.content}a")[1:-1] + "\n" * tag.count("\n"))
        elif token.type.endswith("break"):
            words.append("\n")
        elif token.type != "image" and not struck:
            words.append(token.content)
    return "".join(words)


def from_markdown(text: str) -> str:
    return " ".join(without_marks(text).split())


class _Words(HTMLParser):
    """A tag that HTML does not have, such as `<name>`, is somebody's text."""

    def __init__(self, text: str, bold: str = "") -> None:
        super().__init__()
        self.lines: list[tuple[int, list[str], str]] = [(0, [], "")]
        self._bold, self._unseen = bold, False
        closed, end, rest = text.rpartition("-->")
        text = closed + end + rest.replace("<!--", "&lt;!--")  # or the parser seeks the end of each anew
        self.feed(text.replace("<![", "&lt;![") + " ")  # some Pythons' parsers raise on a marked section
        self.close()

    def handle_data(self, data: str) -> None:
        for n, words in enumerate(() if self._unseen else data.split("\n")):
            if n:
                self.lines.append((self.getpos()[0] - 1 + n, [], ""))
            self.lines[-1][1].append(words)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen |= tag in _UNSEEN
        if _BLOCKS.fullmatch(tag):
            self.lines.append((self.getpos()[0] - 1, [], "#" if tag[1:].isdigit() else "-" * (tag == "li")))
        elif tag in ("b", "strong"):
            self.handle_data(self._bold)
        elif not _INLINE.fullmatch(tag):
            self.handle_data(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        self._unseen &= tag not in _UNSEEN
        if _BLOCKS.fullmatch(tag):
            self.lines.append((self.getpos()[0] - 1, [], ""))
        else:
            self.handle_data(self._bold if tag in ("b", "strong") else "\t" * (tag in ("td", "th")))


@lru_cache(maxsize=1)
def html_lines(text: str) -> list[tuple[int, str, str]]:
    """Return each line that a browser would show: how far down it begins, its words with `**` for bold, its mark."""
    return [(n, words, mark) for n, pieces, mark in _Words(text, "**").lines if (words := "".join(pieces).strip())]


def from_html(text: str) -> str:
    if "<" in text or "&" in text:
        text = " ".join("".join(pieces) for _, pieces, _ in _Words(text).lines)
    return " ".join(text.split())
