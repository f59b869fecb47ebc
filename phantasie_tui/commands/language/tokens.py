"""Cutting a command into tokens, and writing any text as one token."""

import re
from collections.abc import Container
from typing import NamedTuple

_QUOTED = r'"((?:[^"\\]++|\\.)*+)"'
_TOKEN = re.compile(rf'{_QUOTED}(#[0-9]{{1,9}})?|(,)|("[^"]*$|[^\s,]+)', re.DOTALL)
_ACTOR = re.compile(rf'\s*+(?:{_QUOTED}\s*+|([^":,]++)):', re.DOTALL)
_ESCAPES = {"n": "\n", "r": "\r", '"': '"', "\\": "\\"}
_ESCAPED = str.maketrans({plain: f"\\{letter}" for letter, plain in _ESCAPES.items()})


class Token(NamedTuple):
    text: str
    start: int
    end: int
    quoted: bool = False
    nth: int = 0  # from `wand#2`

    @property
    def keyword(self) -> str:
        """A quoted token is never a keyword."""
        return "" if self.quoted else self.text.lower()

    @property
    def unclosed(self) -> bool:
        return not self.quoted and self.text.startswith('"')


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[0]), text, flags=re.DOTALL)


def tokenize(line: str, start: int = 0) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(line, start):
        if match[1] is not None:
            tokens.append(Token(_unescape(match[1]), *match.span(), True, int((match[2] or "#0")[1:])))
        else:
            tokens.append(Token(match[0], *match.span()))
    return tokens


def actor_prefix(line: str) -> Token | None:
    """The `NAME:` that a line may begin with."""
    match = _ACTOR.match(line)
    if match is None:
        return None
    quoted = match[1] is not None
    return Token(_unescape(match[1]) if quoted else match[2].rstrip(), 0, match.end(), quoted)


def actor_and_tokens(text: str, verbs: Container[str]) -> tuple[Token | None, list[Token]]:
    actor = actor_prefix(text)
    if actor and not actor.quoted and " " in actor.text and actor.text.split()[0].lower() in verbs:
        actor = None  # a colon in the text of a note
    return actor, tokenize(text, actor.end if actor else 0)


def quote(text: str) -> str:
    """A token that means exactly this text."""
    return f'"{text.translate(_ESCAPED)}"'


def quote_if_needed(name: str) -> str:
    return name if re.fullmatch(r"[\w'!.+-]+", name) else quote(name)
