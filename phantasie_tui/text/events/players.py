"""What the referee says and hands to the players, in words."""

from textwrap import shorten
from typing import assert_never

from ...rules import events
from ...rules.model.written_links import without_link_marks
from ..wording import series


def sentence(event: events.PlayerEvent) -> str:
    match event:
        case events.Said(text):
            return f"To everyone: {text}"
        case events.Whispered(who, text):
            return f"To {who} alone: {text}"
        case events.HandedOut(title, to, held_back):
            kept = [f"Held back: {shorten(without_link_marks(secret), 200, placeholder='…')}" for secret in held_back]
            return "\n".join([f"{title} is handed to {series(to) if to else 'everyone'}.", *kept])
        case events.TakenBack(title, holders):
            return f"{title} is taken back from {series(holders) if holders else 'everyone'}."
        case _:
            assert_never(event)
