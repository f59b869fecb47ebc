"""Reading when something happens: a length of time such as `3d`, or a moment such as `day 3 23:59` or `dawn`.

An hour alone is the next such hour, and a day alone is its start. A day's midnight is the one that ends it.
"""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from . import limits
from .house_rules import Rules
from .quantities import DAY, HOUR, MINUTE, SECOND, plain_number, tenths
from .refusal import Refusal, cited

HOURS_BY_NAME = ("dawn", "noon", "dusk", "midnight")
EXAMPLES = "4.5s, 3d, 23:59, dawn or day 3 23:59"

_LEAD = re.compile(r"^(?:at|until|till|in|on|by|for) ")
_LENGTH = re.compile(r"(?:[0-9.]+ ?[dhms] ?)+")
_MOMENT = re.compile(
    r"(?:day ?(?P<day>[0-9]{1,20})(?: ?,)?(?: (?:at )?|$))?(?:(?P<named>dawn|noon|dusk|midnight)|"
    r"(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?::(?P<second>[0-5][0-9](?:\.[0-9])?))?)?"
)


class _When(NamedTuple):
    day: int | None = None  # counted from 0
    hour: int | str = 0  # tenths after midnight, or one of HOURS_BY_NAME
    length: int | None = None


def _bare(text: str) -> str:
    return _LEAD.sub("", " ".join(text.lower().split()))


def looks_like_one(text: str) -> bool:
    """Return whether words have the shape of a length or a moment, whatever their numbers."""
    words = _bare(text)
    return bool(words and (_LENGTH.fullmatch(words) or _MOMENT.fullmatch(words)))


@lru_cache(maxsize=1024)
def _read(text: str) -> _When:
    if not looks_like_one(text):
        raise Refusal(f"{cited(text)} is not a time: write it like {EXAMPLES}")
    if not (parts := _MOMENT.fullmatch(_bare(text))):
        return _When(length=tenths(_bare(text)))
    day = int(parts["day"]) - 1 if parts["day"] else None
    if day is not None and not 0 <= day < limits.DAYS:
        raise Refusal(f"The day must be from 1 to the limit of {limits.DAYS:,}, not {parts['day']}")
    hour, minute, second = (Decimal(parts[key] or 0) for key in ("hour", "minute", "second"))
    if hour > 23 or minute > 59:
        raise Refusal(f"{cited(text)} is not a time of day: the clock runs from 00:00 to 23:59")
    return _When(day, parts["named"] or int(hour * HOUR + minute * MINUTE + second * SECOND))


def check(text: str) -> None:
    if text:
        _read(text)


def names_its_day(text: str) -> bool:
    """Return whether words mean the same moment whenever they are read."""
    return _read(text).day is not None


def moment_of(text: str, now: int, rules: Rules) -> int:
    day, hour, length = _read(text)
    if length is not None:
        return now + length
    if isinstance(hour, str):
        hour = tenths({"dawn": rules.dawn, "noon": "12h", "dusk": rules.dusk, "midnight": "24h"}[hour])
    return now + ((hour - now) % DAY or DAY) if day is None else day * DAY + hour


def moment_to_come(text: str, now: int, rules: Rules) -> int:
    moment = moment_of(text, now, rules)
    if _read(text).length == 0:
        raise Refusal(f"{cited(text)} is no time at all: give at least 0.1s")
    if moment <= now:
        how = "in the past" if moment < now else "now"
        raise Refusal(f"{cited(_bare(text))} is {how}: give a time after {written(now - now % SECOND)}")
    return moment


def written(moment: int) -> str:
    """Write a moment exactly, in words that name its day."""
    text = f"day {moment // DAY + 1} {moment % DAY // HOUR:02}:{moment % HOUR // MINUTE:02}"
    if seconds := moment % MINUTE:
        text += f":{'0' if seconds < 10 * SECOND else ''}{plain_number(Decimal(seconds) / SECOND)}"
    return text
