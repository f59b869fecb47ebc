"""Links as Obsidian writes them: [[Name]], [[Name|words]] and [[Name#part]]."""

import re

# In a table's cell, the bar has a backslash before it.
WRITTEN_LINK = re.compile(r"\[\[(?P<target>[^][|\n]*?)(?:\\?\|(?P<words>[^][]*))?\]\]")
_CUT_SHORT = re.compile(r"\[\[[^][|\n]*\|")


def name_in(link: re.Match[str]) -> str:
    return link["target"].partition("#")[0].strip()


def words_of(link: re.Match[str]) -> str:
    """Return what is read in a link's place."""
    return link["words"].strip() if link["words"] is not None else name_in(link) or link["target"].lstrip("#^")


def without_link_marks(text: str) -> str:
    """Return a text with each link's words in its place. One that is never closed loses its name all the same."""
    count = text.count("[[")
    while count:
        text, count = WRITTEN_LINK.subn(words_of, text)
    return _CUT_SHORT.sub("", text) if "[[" in text else text
