"""Events put into words for the referee."""

from collections.abc import Callable, Iterable
from string import Formatter
from typing import Any

from ..fields.records import label_of
from ..rules.house import Rules
from ..rules.quantities import plain
from ..rules.step import Event
from . import reports, wording
from .sentences import DEEDS, RUN_ON, TEMPLATES, Facts
from .workings import check, roll


class Filler(Formatter):
    """Fills templates. The name after a colon says how a fact is written."""

    def __init__(self, rules: Rules) -> None:
        def money(amount: Any) -> str:
            return f"{plain(amount)} {rules.money_name}"

        def goods(facts: Facts) -> str:
            things = [wording.item(item) for item in facts["items"]]
            if facts["money"]:
                things.append(money(facts["money"]))
            return wording.series(things)

        self.styles: dict[str, Callable[[Any], str]] = {
            "a": lambda name: f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}",
            "bounties": lambda bounties: wording.series(f"{bounty.name} ({bounty.value})" for bounty in bounties),
            "changes": wording.changes,
            "check": check,
            "clock": lambda moment: wording.clock(moment, exact=False),
            "commas": ", ".join,
            "deed": DEEDS.__getitem__,
            "dice": lambda thrown: roll(thrown) if thrown.faces else "",
            "effects": wording.timer_effects,
            "goods": goods,
            "items": lambda items: wording.series(map(wording.item, items)),
            "label": lambda key: label_of(key).lower() if "_" in key else key.replace("-", " "),
            "money": money,
            "names": wording.series,
            "none": lambda _: "",
            "plain": plain,
            "roll": roll,
            "size": lambda amount: str(abs(amount)),
            "time": wording.time,
            "title": lambda key: key.replace("_", " ").capitalize(),
        }

    def format_field(self, value: Any, format_spec: str) -> str:
        return self.styles[format_spec](value) if format_spec in self.styles else format(value, format_spec)

    def _has_something_to_say(self, piece: str, facts: Facts) -> bool:
        """An optional piece stands or falls with its first fact. The style `none` tests a fact and hides it."""
        if not piece:
            return False
        _, key, style, _ = next(iter(self.parse(piece)))
        if not key or not facts[key]:
            return False
        return style == "none" or bool(self.format_field(facts[key], style or ""))

    def fill(self, template: str, facts: Facts) -> str:
        facts = facts | {"goods": facts}
        text = ""
        for n, piece in enumerate(template.split("|")):
            between_bars = n % 2 == 1
            if not between_bars or self._has_something_to_say(piece, facts):
                text += self.vformat(piece, (), facts)
        return text


def tell(events: Iterable[Event], rules: Rules) -> list[str]:
    lines: list[str] = []
    filler = Filler(rules)
    for kind, facts in events:
        if kind == "area":
            lines += reports.arrival(**facts)
            continue
        template = TEMPLATES[kind]
        text = filler.fill(template if isinstance(template, str) else template(facts), facts)
        if kind in RUN_ON and lines:
            lines[-1] += f" {text}"
        else:
            lines += filter(None, wording.lines_of(text))
    return lines
