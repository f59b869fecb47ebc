"""The public log, read back from the steps by what the players may know now."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from ..rules.campaign import Campaign, fold
from ..storage.log_entry import LogEntry, Mention, PublicLine
from ..text import wording
from .appearances import public_name
from .public_lines import ABSENT, GONE, RENAMED
from .public_words import SAID, WHISPERED
from .shown import LOG_LINES, Line, Tone

_TONES: dict[object, Tone] = {SAID: "said", WHISPERED: "private"}


class Aside(NamedTuple):
    """A player's own line or roll. It is no step, and lasts only as long as the console runs."""

    after_step: int
    line: Line
    only_for: str = ""  # a folded name


def public_log(campaign: Campaign, steps: Sequence[LogEntry], me: str, asides: Sequence[Aside]) -> tuple[Line, ...]:
    return tuple(islice(_newest_first(campaign, steps, me, asides), LOG_LINES))[::-1]


def _newest_first(campaign: Campaign, steps: Sequence[LogEntry], me: str, asides: Sequence[Aside]) -> Iterator[Line]:
    reader = _LookingBack(campaign, me)
    waiting = [aside for aside in asides if aside.only_for in ("", me)]
    for step in reversed(steps):
        while waiting and waiting[-1].after_step >= step.number:
            yield waiting.pop().line
        if step.public:
            yield from reversed(reader.read(step.public))
    yield from (aside.line for aside in reversed(waiting))


class _Known(NamedTuple):
    key: str  # his folded name today, or "" if he is no more
    shown: str  # "" while he is hidden


class _LookingBack:
    """Goes back through the steps, keeping track of whom each name then meant."""

    def __init__(self, campaign: Campaign, me: str) -> None:
        self._campaign, self._me = campaign, me
        self._known: dict[str, _Known] = {}

    def read(self, lines: Sequence[PublicLine]) -> list[Line]:
        for line in lines:
            if line.only_for in (GONE, RENAMED):
                old, *new = _mentions(line)
                self._known[fold(old.name)] = self._whom(new[0]) if new else _Known("", old.shown)
        told, absent = [], False
        for line in lines:
            if line.only_for == ABSENT:
                absent = self._is_about_me(line)
            elif self._is_for_me(line, absent) and (text := self._words(line)):
                told.append(Line(text, _TONES.get(line.parts[0], "private" if line.only_for else "")))
        return told

    def _whom(self, mention: Mention) -> _Known:
        key = fold(mention.name)
        if key not in self._known:
            who = self._campaign.individuals.by_key.get(key)
            if who is None:  # his file was deleted by hand, and he may have been hidden by then
                self._known[key] = _Known("", "")
            else:
                self._known[key] = _Known(
                    key, "" if who.hidden and key != self._me else public_name(self._campaign, who)
                )
        return self._known[key]

    def _is_me(self, mention: Mention) -> bool:
        return bool(self._me) and self._whom(mention).key == self._me

    def _is_about_me(self, line: PublicLine) -> bool:
        return any(map(self._is_me, _mentions(line)))

    def _is_for_me(self, line: PublicLine, absent: bool) -> bool:
        if line.only_for:
            return line.only_for not in (GONE, RENAMED) and self._is_me(Mention(line.only_for, ""))
        return not absent or self._is_about_me(line)

    def _words(self, line: PublicLine) -> str:
        """Put a line into words.

        The hidden drop out of a list of names. A line that is left without its subject says nothing.
        """
        text = ""
        for kind, run in groupby(line.parts, type):
            if kind is str:
                text += "".join(map(str, run))
                continue
            shown = [name for part in run if isinstance(part, Mention) and (name := self._whom(part).shown)]
            names = shown[0] if len(shown) == 1 else wording.series(shown)
            if not names:
                return ""
            text += names[0].upper() + names[1:] if not text or text.endswith((". ", "! ")) else names
        return text


def _mentions(line: PublicLine) -> list[Mention]:
    return [part for part in line.parts if isinstance(part, Mention)]
