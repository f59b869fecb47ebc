"""Draws from random tables, in words."""

from typing import assert_never

from ...rules import events
from ...rules.model.house_rules import Rules
from ...rules.model.refusal import capitalized
from ...rules.model.table import Drawn
from .. import wording


def things_in(drawn: Drawn, rules: Rules) -> list[str]:
    """Return `Goblin x3`, `Dagger` and `12 silver`."""
    money = [f"{drawn.money:,} {rules.money_name}"] if drawn.money else []
    return [*(entry.removesuffix(" x1") for entry in (*drawn.who, *drawn.items)), *money]


def sentence(event: events.RandomTableEvent, rules: Rules) -> str:
    match event:
        case events.TableDrawn(table, results, brought):
            table += f" at {event.modifier:+}" if event.modifier else ""
            lines = [
                f"{table}{'' if throw is None else f' rolls {throw}'}: {capitalized(text) or '-'}"
                for throw, text in results
            ]
            things = things_in(brought, rules)
            return "\n".join([*lines, f"It brings {wording.series(things, 12)}."] if things else lines)
        case events.TableFailed(fault):
            return f"{fault}. Nothing was drawn."
        case events.Laid(items, money):
            laid = Drawn(items=tuple(f"{item.name} x{item.count}" for item in items), money=money)
            return f"Laid on the floor: {wording.series(things_in(laid, rules), 12)}."
        case events.Met(entries):
            return f"Now here, and not in a list: {wording.series([e.removesuffix(' x1') for e in entries], 12)}."
        case events.CannotCome(who):
            return f"{who} cannot turn up, being dead or at the table already."
        case events.NobodyWandered(area):
            return f"Nobody comes wandering in {area}."
        case _:
            assert_never(event)
