"""The public log, read back from the steps by what the players may know now."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import NamedTuple

from ..rules.model.campaign import Campaign, remembered
from ..rules.model.refusal import capitalized
from ..rules.model.secret_text import public_text
from ..rules.model.shelf import fold
from ..storage.history.talk import Remark
from ..storage.log_entry import LogEntry, Mention, PublicLine, oldest_covered_by
from ..text import wording
from ..text.talk import aloud
from .appearances import public_name
from .public_lines import ABSENT, GONE, RENAMED
from .public_words import SAID, WHISPERED
from .view_types import LOG_LINES, Tone, ViewLine

_TONES: dict[object, Tone] = {SAID: "said", WHISPERED: "private"}


def public_log(campaign: Campaign, steps: Sequence[LogEntry], me: str, talk: Iterable[Remark]) -> tuple[ViewLine, ...]:
    """Return the end of a player's log. `talk` comes newest first."""
    return tuple(islice(_newest_first(campaign, steps, me, iter(talk)), LOG_LINES))[::-1]


def lines_of(campaign: Campaign, steps: Sequence[LogEntry], me: str) -> list[ViewLine]:
    """Return all that these steps tell a player, newest first."""
    return list(_newest_first(campaign, steps, me, iter(())))


def _newest_first(campaign: Campaign, steps: Sequence[LogEntry], me: str, talk: Iterator[Remark]) -> Iterator[ViewLine]:
    reader, remark = _LookingBack(campaign, me), next(talk, None)
    for number, lines in chain(_as_they_stand(steps), [(0, [])]):
        while remark and remark.after >= number:
            yield from reader.hear(remark)
            remark = next(talk, None)
        if lines:
            yield from reversed(reader.read(lines))


def _as_they_stand(steps: Sequence[LogEntry]) -> Iterator[tuple[int, Sequence[PublicLine]]]:
    """Yield the number and the lines of each step, newest first, as corrections and rerolls have left them."""
    replaced_from = None
    for step in reversed(steps):
        if replaced_from is not None and step.number >= replaced_from:
            continue
        replaced_from = oldest_covered_by(step)
        if not step.correction:
            yield step.number, step.public
            continue
        own = {each.number: each.public for each in steps if step.correction.first <= each.number < step.number}
        played = {each.number: each.public for each in step.correction.steps}
        is_told_afresh = played.get(step.correction.number, []) is not None  # or the correction's own lines say it all
        yield step.number, [line for line in step.public if not is_told_afresh or _is_of_the_notice(line)]
        for number, lines in reversed(played.items()):
            yield number, own.get(number, []) if lines is None else lines


def _is_of_the_notice(line: PublicLine) -> bool:
    """Return False for those lines of a correction that the steps which it played again have too."""
    return line.only_for not in (GONE, RENAMED) and line.parts[:1] not in ([SAID], [WHISPERED])


class _Known(NamedTuple):
    key: str  # the individual's folded name today, or "" once deleted
    shown: str  # "" while hidden


@remembered
def _worded(campaign: Campaign, reader: str) -> dict[int, tuple[PublicLine, str]]:
    """The lines that have been put into words, by their ids. All read the same words, but for one who is hidden."""
    return {}


@remembered
def _told_to_all(campaign: Campaign, reader: str) -> dict[int, tuple[Sequence[PublicLine], list[ViewLine]]]:
    """Likewise the whole of each step that has no line for some alone."""
    return {}


class _LookingBack:
    """Goes back through the steps, keeping track of whom each name then meant."""

    def __init__(self, campaign: Campaign, me: str) -> None:
        self._campaign, self._me = campaign, me
        self._known: dict[str, _Known] = {}
        who = campaign.individuals.by_key.get(me)
        reader = me if who and who.hidden else ""
        self._worded, self._told_to_all = _worded(campaign, reader), _told_to_all(campaign, reader)

    def read(self, lines: Sequence[PublicLine]) -> list[ViewLine]:
        if id(lines) in self._told_to_all:
            return self._told_to_all[id(lines)][1]
        told = self._read(lines)
        if not any(line.only_for for line in lines):
            self._told_to_all[id(lines)] = lines, told
        return told

    def _read(self, lines: Sequence[PublicLine]) -> list[ViewLine]:
        for line in lines:
            if line.only_for in (GONE, RENAMED):
                old, *new = _mentions(line)
                self._known[fold(old.name)] = self._whom(new[0]) if new else _Known("", public_text(old.shown))
        told, absent = [], False
        for line in lines:
            if line.only_for == ABSENT:
                absent = self._is_about_me(line)
            elif self._is_for_me(line, absent) and (text := self._words_once(line)):
                told.append(ViewLine(text, _TONES.get(line.parts[0], "private" if line.only_for else "")))
        for line in lines:
            if line.only_for == RENAMED:  # until then, the new name was another's
                self._known[fold(_mentions(line)[1].name)] = _Known("", "")
        return told

    def hear(self, remark: Remark) -> list[ViewLine]:
        speaker = Mention(remark.who, "")
        if remark.notice:
            return self.read(remark.notice)
        if remark.kind != "message":
            text = aloud(remark, self._whom(speaker).shown or public_text(remark.who))
            return [ViewLine(text, "roll" if remark.kind == "roll" else "said")]
        if not self._is_me(speaker):
            return []
        return [ViewLine(f"You, to the referee: {wording.sanitize(remark.text)}", "private")]

    def _whom(self, mention: Mention) -> _Known:
        key = fold(mention.name)
        if key not in self._known:
            who = self._campaign.individuals.by_key.get(key)
            if who is None:  # the file was deleted by hand, perhaps of someone hidden
                self._known[key] = _Known("", "")
            else:
                is_hidden = who.hidden and key != self._me
                self._known[key] = _Known(key, "" if is_hidden else public_name(self._campaign, who))
        return self._known[key]

    def _is_me(self, mention: Mention) -> bool:
        return bool(self._me) and self._whom(mention).key == self._me

    def _is_about_me(self, line: PublicLine) -> bool:
        return any(map(self._is_me, _mentions(line)))

    def _is_for_me(self, line: PublicLine, absent: bool) -> bool:
        if line.only_for:
            return line.only_for not in (GONE, RENAMED) and self._is_me(Mention(line.only_for, ""))
        return not absent or self._is_about_me(line)

    def _words_once(self, line: PublicLine) -> str:
        if id(line) not in self._worded:
            self._worded[id(line)] = line, self._words(line)  # the line is kept, so that no other gets its id
        return self._worded[id(line)][1]

    def _words(self, line: PublicLine) -> str:
        """Put a line into words.

        The hidden drop out of a list of names. A line that is left without its subject says nothing.
        """
        text = ""
        for kind, run in groupby(line.parts, type):
            if kind is str:
                text += "".join(public_text(str(part)) for part in run)
                continue
            shown = [name for part in run if isinstance(part, Mention) and (name := self._whom(part).shown)]
            names = shown[0] if len(shown) == 1 else wording.series(shown)
            if not names:
                return ""
            text += capitalized(names) if not text or text.endswith((". ", "! ")) else names
        return text.rstrip()


def _mentions(line: PublicLine) -> list[Mention]:
    return [part for part in line.parts if isinstance(part, Mention)]
