"""Reading when something happens: a length of time such as `3d`, or a moment such as `day 3 23:59` or `dawn`."""

import re
from decimal import Decimal

from . import limits
from .quantities import DAY, HOUR, MINUTE, SECOND, plain_number, tenths
from .refusal import Refusal, cited

HOURS_BY_NAME = ("dawn", "noon", "dusk", "midnight")
EXAMPLES = "3d, 23:59, dawn or day 3 23:59"

_MOMENT = re.compile(
    r"(?:day ?(?P<day>[0-9]{1,20}),? ?)?(?:at )?(?:(?P<named>dawn|noon|dusk|midnight)|"
    r"(?<![0-9])(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?::(?P<second>[0-5][0-9](?:\.[0-9])?))?)?"
)


def _parts(text: str) -> re.Match[str] | None:
    """Return the parts of a moment, or None for a length of time. Anything else is refused."""
    words = " ".join(text.lower().split())
    if not words or not (parts := _MOMENT.fullmatch(words)):
        if not re.fullmatch(r"(?:[0-9.]+ ?[dhms] ?)+", words):
            raise Refusal(f"{cited(text)} is not a time: write it like {EXAMPLES}")
        tenths(words)
        return None
    if parts["day"] and not 1 <= int(parts["day"]) <= limits.DAYS:
        raise Refusal(f"The day must be from 1 to the limit of {limits.DAYS:,}, not {parts['day']}")
    if parts["hour"] and (int(parts["hour"]) > 23 or int(parts["minute"]) > 59):
        raise Refusal(f"{cited(text)} is not a time of day: the clock runs from 00:00 to 23:59")
    return parts


def check(text: str) -> None:
    if text:
        _parts(text)


def names_its_day(text: str) -> bool:
    """Return whether words mean the same moment whenever they are read."""
    return bool((parts := _parts(text)) and parts["day"])


def moment_of(text: str, now: int, dawn: int, dusk: int) -> int:
    """Return the moment that words mean. An hour alone is the next such, and a day alone is its start.

    A day's midnight is the one that ends it.
    """
    if not (parts := _parts(text)):
        return now + tenths(text)
    if parts["named"]:
        of_day = {"dawn": dawn, "noon": 12, "dusk": dusk, "midnight": 24}[parts["named"]] * HOUR
    else:
        of_day = int(parts["hour"] or 0) * HOUR + int(parts["minute"] or 0) * MINUTE
        of_day += int(Decimal(parts["second"] or 0) * SECOND)
    if parts["day"]:
        return (int(parts["day"]) - 1) * DAY + of_day
    return now + ((of_day - now) % DAY or DAY)


def moment_to_come(text: str, now: int, dawn: int, dusk: int) -> int:
    moment = moment_of(text, now, dawn, dusk)
    if moment <= now:
        how = "is in the past" if moment < now else "is no time from now"
        raise Refusal(f"{text} {how}: it is {written(now - now % MINUTE)}, so give a later time")
    if moment >= limits.DAYS * DAY:
        raise Refusal(f"{text} is past the limit of {limits.DAYS:,} days")
    return moment


def written(moment: int) -> str:
    """Write a moment exactly, in words that name its day."""
    text = f"day {moment // DAY + 1} {moment % DAY // HOUR:02}:{moment % HOUR // MINUTE:02}"
    if seconds := moment % MINUTE:
        text += f":{'0' if seconds < 10 * SECOND else ''}{plain_number(Decimal(seconds) / SECOND)}"
    return text
