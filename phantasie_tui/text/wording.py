"""Small values in words: times, lists of things, and any text made safe for a terminal."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import groupby

from ..rules.bookkeeping.purse import in_coins
from ..rules.model.house_rules import Rules
from ..rules.model.known_names import numbered
from ..rules.model.quantities import DAY, HOUR, MINUTE, SECOND, UNITS, plain_number
from ..rules.model.records import Item
from ..rules.model.table import Timer
from ..rules.model.values import Numbers

_VISIBLE = (
    {code: 0x2400 + code for code in range(32)}
    | {ord("\t"): ord(" "), 0x7F: 0x2421}
    | dict.fromkeys([*range(0x80, 0xA0), 0x2028, 0x2029, *range(0x202A, 0x202F), *range(0x2066, 0x206A)], 0xFFFD)
    | dict.fromkeys(range(0xD800, 0xE000), 0xFFFD)
)


def sanitize(text: str) -> str:
    """Make text one line with no escape sequence in it. Control characters become their pictures, such as ␛."""
    return text if text.isprintable() else text.translate(_VISIBLE)


def lines_of(text: str) -> list[str]:
    return text.replace("\r\n", "\n").split("\n")


def time(length: int) -> str:
    """Write a length of time, such as 4.5s or 1h30m, which a command reads back."""
    words = []
    for unit, size in UNITS.items():
        if unit == "s" and length:
            words.append(f"{plain_number(Decimal(length) / SECOND)}s")
        elif length >= size:
            words.append(f"{length // size}{unit}")
            length %= size
    return "".join(words) or "0s"


@lru_cache(maxsize=256)
def short_time(length: int) -> str:
    """Write a length of time in six letters at most. It is rounded to the nearest, and never cut."""
    grains = (100 * DAY, DAY), (DAY, HOUR), (10 * MINUTE, MINUTE), (MINUTE, SECOND)
    grain = next((grain for least, grain in grains if length >= least), 1)
    return time((length + grain // 2) // grain * grain)


def minute(moment: int) -> str:
    return f"Day {moment // DAY + 1} {moment % DAY // HOUR:02}:{moment % HOUR // MINUTE:02}"


def clock(moment: int) -> str:
    return f"{minute(moment)}:{moment % MINUTE // SECOND:02}.{moment % SECOND}"


def for_time(length: int | None) -> str:
    return f" for {time(length)}" if length else ""


def on(targets: Sequence[str]) -> str:
    return f" on {series(targets)}" if targets else ""


def hyphenated(key: str) -> str:
    return key.replace("_", "-")


def with_article(name: str) -> str:
    return f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}"


def series(words: Iterable[str], most: int = 12) -> str:
    every = list(words)
    if len(every) > most:
        every[most - 1 :] = [f"{len(every) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(every[:-1]), *every[-1:]]))


def in_runs(names: Iterable[str]) -> list[str]:
    """Return names with each run of three or more copies as one: Goblin 1 to 5."""

    def run_of(placed: tuple[int, str]) -> object:
        stem, number = numbered(placed[1])
        return (stem, number - placed[0]) if number else placed

    told = []
    for _, members in groupby(enumerate(names), run_of):
        run = [name for _, name in members]
        told += [f"{run[0]} to {numbered(run[-1])[1]}"] if len(run) > 2 else run
    return told


def number_of(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def item(thing: Item) -> str:
    return f"{thing.count} {thing.name}" if thing.count > 1 else thing.name


def things(items: Iterable[Item]) -> str:
    return series(map(item, items))


def money(amount: Decimal, rules: Rules) -> str:
    return f"{plain_number(amount)} {rules.money_name}"


def purse(loose: Decimal, items: Iterable[Item], rules: Rules) -> str:
    """Write a whole purse. Its coins are listed among the things too, so it says how much of it they are."""
    coins = in_coins(items, rules)
    return money(loose + coins, rules) + (f" ({plain_number(coins)} in coins)" if coins else "")


def goods(items: Iterable[Item], cash: Decimal, rules: Rules) -> str:
    return series([*map(item, items), *([money(cash, rules)] if cash else [])])


def item_at_length(thing: Item) -> str:
    notes = [
        "unidentified" if thing.identity == "unidentified" else "",
        "equipped" if thing.equipped else "",
        number_of(thing.charges, "portion" if thing.fare else "charge") if thing.charges is not None else "",
        thing.lid,
        "hidden" if thing.hidden else "",
    ]
    return item(thing) + (f" ({', '.join(filter(None, notes))})" if any(notes) else "")


def changes(numbers: Numbers) -> str:
    given = ((key, getattr(numbers, key)) for key in numbers.__struct_fields__)
    return ", ".join(f"{key.replace('_', ' ')} {amount:+}" for key, amount in given if amount)


def percentages(resists: Mapping[str, int]) -> str:
    return ", ".join(f"{sphere} {percent}%" for sphere, percent in resists.items())


def timer_effects(timer: Timer) -> str:
    parts = [
        changes(timer.numbers),
        "helpless" if timer.helpless else "",
        f"held by {timer.holder}" if timer.holder else "held" if timer.held else "",
        "unharmed by blows" if timer.unharmed else "",
        "hears nothing" if timer.deaf else "",
        "cannot cast" if timer.dumb else "",
        "flies" if timer.flies else "",
        f"speed {timer.speed}" if timer.speed != 100 else "",
        f"resists {percentages(timer.resists)}" if timer.resists else "",
        f"life force {timer.life} every {time(timer.every)}" if timer.life else "",
        "until hurt" if timer.ends_on_damage else "",
        "secret" if timer.secret else "",
        "" if timer.kind == "light" else timer.special,
    ]
    return ", ".join(filter(None, parts))


def timer_at_length(timer: Timer, now: int, with_targets: bool = True) -> str:
    left = time(max(0, (timer.ends or 0) - now))
    if timer.kind == "wall":
        when = "stays broken" if timer.ends is None else f"grows back in {left}"
        return f"{timer.name} at {series(timer.cells, 4)} {when}"
    if timer.kind in ("event", "wander", "weather"):
        return f"{timer.name} in {left}" + (f", then every {time(timer.every)}" if timer.every else "")
    title = f"{timer.name} on {series(timer.targets, 4)}" if timer.targets and with_targets else timer.name
    title += f" at {series(timer.cells, 4)}" if timer.cells else ""
    title += f" in {timer.area}" if timer.fills and with_targets and not timer.targets else ""
    parts = [
        "recharging" if timer.kind == "recharge" else timer_effects(timer),
        "" if timer.ends is None else f"{left} left",
    ]
    return f"{title}: {', '.join(filter(None, parts))}" if any(parts) else title


def percent(chance: float) -> str:
    """Write a chance. What can happen is never shown as 0%, nor what can fail as 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{int(chance * 100 + 0.5)}%"


def wound_word(life_force: int, maximum: int) -> str:
    if life_force <= 0:
        return "dead"
    if life_force >= maximum:
        return "unhurt"
    return ("close to death", "badly wounded", "wounded", "scratched")[life_force * 4 // maximum]
