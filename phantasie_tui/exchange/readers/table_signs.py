"""Whether a file may hold random tables, or tables in Markdown. These tests are cheap, and load no reader."""

import re

from ...rules.model.dice import find_dice

RULE = re.compile(r"^(?=[^|\n]*+\|)(?=[^-\n]*+-)[-|:+> \t\xa0]++$", re.MULTILINE)
_RANGE_OR_ID = re.compile(r"^[-*•> \t]*+[0-9]{1,3} ?[-–—] ?[0-9]|^\^|<tr", re.MULTILINE)
_TITLES = re.compile("roll|weight|chance|odds|frequency|probability", re.IGNORECASE)
_NUMBERED = re.compile(r"^[-−*•|\"> \t,;]*+[0-9]", re.MULTILINE)


def has_ruled_table(text: str) -> bool:
    return "|" in text and bool(RULE.search(text))


def may_be_a_page(text: str) -> bool:
    return has_ruled_table(text) or bool(_RANGE_OR_ID.search(text)) or any(find_dice(text))


def may_be_numbered(text: str) -> bool:
    return bool(_NUMBERED.search(text, 0, 3000) or _TITLES.search(text, 0, 100)) or any(find_dice(text[:300]))


def has_our_labels(text: str) -> bool:
    return bool(re.search(r"(?im)\A\s*+(?:name|dice|description|also) *:|^rows *: *$", text))


def has_our_rows(text: str) -> bool:
    return has_our_labels(text) and bool(re.search(r"(?im)^ *+(?:rows|dice|also) *+:", text))
