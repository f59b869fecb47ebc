"""What the referee writes: records, house rules and notes, in words."""

from typing import assert_never

from ...rules import events


def sentence(event: events.EditingEvent) -> str:
    match event:
        case events.Created(what, name):
            return f"New {what}: {name}."
        case events.ManyCreated(what, count):
            return f"New {what} records: {count:,}."
        case events.Rewritten(name, fields):
            return f"{name} is rewritten: {', '.join(fields)}."
        case events.Deleted(what, name):
            return f"The {what} {name} is deleted."
        case events.Renamed(name, new, others):
            return f"{name} is now {new}." + (f" Other files changed to match: {others}." if others else "")
        case events.FieldSet(name, field, text):
            return f"{name}: {field} is now {text}." if text else f"{name}: {field} is changed."
        case events.LineAdded(name, field, text):
            return f"{name}: {field} gains {text}."
        case events.LineDeleted(name, field, text):
            return f"{name}: {field} loses {text}."
        case events.LineSplit(name):
            return f"Only one {name} holds those things, so the rest stand on a line of their own."
        case events.HouseRuleSet(name, text):
            return f"House rule: {name} is {text}."
        case events.Noted(text):
            return f"Noted: {text}"
        case events.Remarked(text):
            return text if text.endswith(("?", ".")) else f"{text}."
        case _:
            assert_never(event)
