"""Putting a campaign's own numbers into a topic.

| In the rule book | Becomes |
| `{grid.stride}` | That house rule's value |
| `{spell_points?A|B}`, `{damage_roll=full?A|B}` | A if the rule is on, above 0 or has that value, and otherwise B |
| `{each coins}` at the start of a line | The line once for each entry, with its `{key}` and `{value}` |
"""

import re
from decimal import Decimal
from typing import Any

from msgspec import Struct

from ...rules.model.house_rules import Condition, Rules, SizeClass
from ...rules.model.quantities import plain_number
from ...rules.model.values import Numbers
from .. import wording

_VALUE = re.compile(r"\{([\w.]+)\}")
_CHOICE = re.compile(r"\{([\w.]+)(?:=([\w-]+))?\?((?:[^{}|]|\{[\w.]+\})*)\|((?:[^{}|]|\{[\w.]+\})*)\}")
_EACH = re.compile(r"\{each (\w+)\}(.*)")


def value_of(rules: Rules, name: str) -> Any:
    value: Any = rules
    for key in name.split(".", 1):
        value = value[key] if isinstance(value, dict) else getattr(value, key)
    return value


def in_words(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case Decimal():
            return plain_number(value)
        case Numbers():
            return wording.changes(value) or "no change"
        case Condition():
            return _condition(value)
        case SizeClass():
            return f"up to {value.up_to:,} lb, natural damage {value.natural_damage}"
        case tuple():
            return wording.series(map(in_words, value))
        case Struct():
            return ", ".join(f"{key} {in_words(getattr(value, key))}" for key in value.__struct_fields__)
        case _:
            return str(value)


def _condition(it: Condition) -> str:
    parts = [
        wording.changes(Numbers(it.strikeroll, it.maneuverability, it.damage, it.protection)),
        "held" if it.held else "",
        "helpless" if it.helpless else "",
        "unharmed by blows" if it.unharmed else "",
        "hears nothing" if it.deaf else "",
        "cannot cast" if it.dumb else "",
        f"speed {it.speed}" if it.speed != 100 else "",
    ]
    return ", ".join(filter(None, parts)) or "nothing"


def house_rules_in(markdown: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"\{(?:each )?(?!key\}|value\})([\w.]+)[}?=]", markdown)))


def chosen(markdown: str, rules: Rules) -> str:
    """Return the text with only those of its alternatives that hold."""

    def choose(choice: re.Match[str]) -> str:
        value = value_of(rules, choice[1])
        return choice[3] if (value == choice[2] if choice[2] else value) else choice[4]

    return _CHOICE.sub(choose, markdown)


def repeated(line: str, rules: Rules) -> list[tuple[str, dict[str, object]]]:
    """Return the line as often as it stands, each time with what its `{key}` and `{value}` are."""
    if each := _EACH.fullmatch(line):
        return [(each[2], {"key": key, "value": value}) for key, value in value_of(rules, each[1]).items()]
    return [(line, {})]


def filled(text: str, rules: Rules, entry: dict[str, object]) -> str:
    """Put in the values. That comes last, so that a name of the referee's own is never read as a mark."""
    return _VALUE.sub(lambda name: in_words(entry[name[1]] if name[1] in entry else value_of(rules, name[1])), text)
