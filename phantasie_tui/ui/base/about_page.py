"""The page about a name, and where a link leads."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, Protocol

from ...commands.language.builder import CommandText, command
from ...referee import Outcome
from ...rules.model.campaign import KINDS
from ...rules.model.records import Entry, Individual, Record
from ...rules.model.refusal import Refusal, cited
from ...rules.names.spellings import LINKED
from ...story.about import about
from ...story.links import Link
from ..session.session import Session
from ..widgets.picker import Choice, Option
from .page_screen import Page

_NEW = {"Person": "individual", "Place": "area", "Thread": "", "Journal entry": "journal", "Magic item": "magic-item"}


class Screen(Protocol):
    """What these pages need of a screen."""

    session: Session

    def run(self, text: CommandText) -> Outcome: ...
    def pick(self, choice: Choice[Any]) -> None: ...
    def open_record(self, record: Record) -> None: ...


def page_about(screen: Screen, kind: str, name: str, lines: Sequence[str] = ()) -> Page:
    """Give `lines` if a command has made them already."""
    record = screen.session.campaign.shelf(KINDS[kind]).get(name)
    if not isinstance(record, LINKED):
        raise Refusal(f"No {kind} is called {cited(name)}")
    label = "Numbers" if isinstance(record, Individual) else "Write" if isinstance(record, Entry) else "Edit"
    help = f"Enter opens {record.name} in the editor. Esc goes back."
    lines = lines or about(screen.session.referee, record).lines
    offers = {"enter": (label, partial(screen.open_record, record))}
    return Page("About", lines, help, offers, is_prose=True, subject=(kind, record.name))


def follow(screen: Screen, link: Link) -> Page | None:
    """Return the page that a link leads to. For a link to nothing, offer to make its record."""
    if link.kind:
        return page_about(screen, link.kind, link.name)

    def make(kind: str) -> None:
        screen.run(command("create {} {}", CommandText(kind), link.name) if kind else command("thread {}", link.name))
        screen.open_record(screen.session.campaign.shelf(KINDS[kind or "journal"])[link.name])

    options = [Option(label, kind) for label, kind in _NEW.items()]
    screen.pick(Choice(f"Make {link.name}", options, make, "What is it? Enter makes it, and opens its editor."))
    return None
