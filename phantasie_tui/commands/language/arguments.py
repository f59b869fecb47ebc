"""Reading a command token by token.

Completion comes from the same reading: on a line that stops short, whatever the command asks for next is noted
in `offers`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, TypeVar, cast

from ...fields import names
from ...fields.forms import Name
from ...rules.model import limits
from ...rules.model.dice import expression, in_plain_signs, is_made_of_dice
from ...rules.model.quantities import read_decimal, read_whole, tenths
from ...rules.model.refusal import Refusal, capitalized, cited
from .tokens import Token, quote_if_needed

if TYPE_CHECKING:  # it brings in every field, which the first frame does without
    from .meanings import Meant

LONGEST_NAME = 6  # words, of a name that goes unquoted
Word = TypeVar("Word", bound=str)


class ReadToTheEnd(Exception):
    """Stops a command that is only being read for completion, before it does anything."""


def _is_a_name(words: str, pools: Sequence[Sequence[str]]) -> bool:
    one = names.singular(words, *pools)
    return any(names.exact(one, pool) for pool in pools)


def _continues_dice(last: str, word: str) -> bool:
    """Whether a sign joins two words, and the second is made of what dice are made of."""
    last, word = in_plain_signs(last), in_plain_signs(word)
    joined = last.endswith(("+", "-", "x", "(")) or word.startswith(("+", "-", "x", ")"))
    return joined and is_made_of_dice(word)


class Arguments:
    def __init__(
        self,
        text: str,
        tokens: list[Token],
        usage: str = "",
        after_verb: int = 0,
        *,
        lenient: bool = False,
        completing: bool = False,
    ) -> None:
        """Start reading a command's arguments.

        `lenient` lets a name with spaces go unquoted. It is the second try, since it could misread a number.
        """
        if not completing and re.search("[\ud800-\udfff]", text):
            raise Refusal("That holds bytes that are not text: set the terminal or the script to UTF-8")
        self.offers: list[str] = []
        self.at = 0
        self.ended = False
        self._after_verb = after_verb
        self._meanings: dict[tuple[int, int], tuple[str, Meant]] = {}  # by span of the text, with what goes before
        self._text, self._tokens, self._usage = text, tokens, usage
        self.lenient, self._completing = lenient, completing

    def wrong(self, what: str) -> Refusal:
        return Refusal(f"{what}. It goes: {self._usage}")

    def peek(self, ahead: int = 0) -> Token | None:
        return self._tokens[self.at + ahead] if self.at + ahead < len(self._tokens) else None

    def goes_on(self) -> bool:
        """Whether there is a token after the next, or one is being typed."""
        return self.peek(1) is not None or (self._completing and self.peek() is not None)

    @property
    def wants_offers(self) -> bool:
        """Whether the line is being completed, and has been read to its end."""
        return self._completing and not self.peek()

    def offer(self, *pools: Sequence[str]) -> None:
        if self.wants_offers:
            self.offers += [quote_if_needed(option) for pool in pools for option in pool]

    def more(self, *offers: Sequence[str], before: Sequence[str] = ()) -> bool:
        """Whether an optional part follows, ahead of any keyword in `before`."""
        self.offer(*offers)
        token = self.peek()
        return token is not None and token.keyword not in before

    def take(self, what: str) -> Token:
        token = self.peek()
        if token is None or token.keyword == ",":
            raise self.wrong(f"{capitalized(what)} is missing")
        if token.unclosed:
            raise Refusal(f"A quote is not closed in {token.text[:40]}")
        self.at += 1
        return token

    def accept(self, *keywords: str) -> str:
        """Take the next token if it is one of these keywords."""
        self.offer([keyword for keyword in keywords if keyword != ","])
        token = self.peek()
        if token and token.keyword in keywords:
            self.at += 1
            return token.keyword
        return ""

    def expect(self, *keywords: str) -> str:
        if found := self.accept(*keywords):
            return found
        token = self.peek()
        wanted = " or ".join(f'"{keyword}"' for keyword in keywords)
        raise self.wrong(f"{wanted} should stand where {cited(token.text)} does" if token else f"{wanted} is missing")

    def name_token(self, what: str, *pools: Sequence[str]) -> Token:
        """The next name, as typed."""
        self.offer(*pools)
        for length in range(LONGEST_NAME, 1, -1) if self.lenient else ():
            run = self._tokens[self.at : self.at + length]
            joined = " ".join(token.text for token in run)
            if len(run) == length and _is_a_name(joined.partition("#")[0], pools):
                self.at += length
                return Token(joined, run[0].start, run[-1].end)
        return self.take(f"the {what}")

    def name(self, what: str, *pools: Sequence[Word]) -> Word:
        token = self.name_token(what, *pools)
        name = cast(Word, names.choose(token.text, what, *pools))
        self.resolve(token, name)
        return name

    def resolve(self, first: Token, meant: Meant, last: Token | None = None) -> None:
        """Note what some tokens turned out to mean."""
        start, end = first.start, (last or first).end
        self._meanings = {span: each for span, each in self._meanings.items() if not start <= span[0] < end}
        self._meanings[start, end] = "", meant

    def resolve_unsaid(self, meant: Meant, keyword: str = "") -> None:
        """Note what the line left unsaid here."""
        here = self._tokens[self.at - 1].end if self.at else self._after_verb
        self._meanings[here, here] = f" {keyword} " if keyword else " ", meant

    def last_taken(self) -> Token:
        return self._tokens[self.at - 1]

    def resolved(self, spell: Callable[[Meant], str]) -> str:
        """Return the arguments with every name in full, and with nothing left unsaid."""
        text = self._text[: self._tokens[-1].end if self._tokens else self._after_verb]
        for start, end in sorted(self._meanings, reverse=True):
            lead, meant = self._meanings[start, end]
            text = text[:start] + lead + spell(meant) + text[end:]
        return text[self._after_verb :].strip()

    def words(self, what: str, *before: str) -> str:
        """Every word up to a comma or one of the keywords `before`, so that `Store Files` needs no quotes."""
        words = [self.take(what).text]
        while self.more(before, before=(*before, ",")):
            words.append(self.take(what).text)
        return " ".join(words)

    def new_name(self, what: str, *before: str) -> str:
        """A name that need not exist."""
        return Name().read(self.words(what, *before), "A name", None)

    def number_follows(self) -> bool:
        token = self.peek()
        return bool(token and re.fullmatch(r"[+−-]?[0-9.]+(e[+-]?[0-9]+)?|nan|inf", token.keyword))

    def whole(self, what: str, low: int = 0, high: int = limits.WHOLE_NUMBER) -> int:
        return read_whole(self.take(what).text, what.capitalize(), low, high)

    def signed(self, what: str) -> int:
        return self.whole(what, -limits.WHOLE_NUMBER)

    def times(self, what: str, most: int) -> int | None:
        """The count of an `x3`, if one follows."""
        token = self.peek()
        if not (token and re.match(r"[x×][-0-9]", token.keyword)):
            return None
        return read_whole(self.take(what).text[1:], what.capitalize(), 1, most)

    def money(self, what: str, signed: bool = False) -> Decimal:
        text = self.take(what).text
        negative = signed and text.startswith(("-", "−"))
        amount = read_decimal(text[1:] if negative else text, what.capitalize())
        return -amount if negative else amount

    def dice(self, what: str) -> int | str:
        """A number or dice. Only the lenient try reads across spaces, since `Goblin 2 +1` is a name and a number."""
        words = [self.take(what).text]
        while self.lenient and (token := self.peek()) and _continues_dice(words[-1], token.keyword):
            words.append(self.take(what).text)
        return expression(" ".join(words)).amount

    def time(self) -> int:
        token = self.take("the time")
        length = tenths(token.text)
        if not length:
            raise Refusal(f'"{token.text}" is no time at all: give at least 0.1s')
        return length

    def rest(self, what: str = "") -> str:
        """The rest of the line as it was typed, or the inside of one quoted token. `what` makes it required."""
        first, left = self.peek(), len(self._tokens) - self.at
        self.at = len(self._tokens)
        text = "" if first is None else first.text if first.quoted and left == 1 else self._text[first.start :].strip()
        if what and not text.strip():
            raise self.wrong(f"{what.capitalize()} is missing")
        return text

    def tokens_left(self) -> list[Token]:
        left, self.at = self._tokens[self.at :], len(self._tokens)
        return left

    def end(self) -> None:
        """Refuse any word that is left over. Every command calls this between reading and doing."""
        if token := self.peek():
            raise self.wrong(f"{cited(token.text)} is one word too many")
        if self._completing:
            raise ReadToTheEnd
        self.ended = True
