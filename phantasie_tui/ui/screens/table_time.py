"""The questions behind the timekeeper's keys."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...commands.language.tokens import quote
from ...rules import lists
from ...rules.individuals import Body
from ...rules.refusal import Refusal
from ...rules.table import SIDES, Timer
from ...text import wording
from ..dialogs.common import ask, pick_several
from ..widgets.prompt import Prompt

if TYPE_CHECKING:
    from ..console import Console


def modifier(console: Console, first: Body | None) -> None:
    bodies = sorted((b for b in lists.seated(console.campaign) if b.alive), key=lambda body: body is not first)
    if not bodies:
        raise Refusal("Nobody living is at the table to put a modifier on")

    def effects(name: str, who: str) -> None:
        help = "Such as: strike -5 man -2 damage 3 prot 5 helpless life -1 every 10s for 1m"
        ask(console, f"{name} does:", help, lambda text: f"modifier {quote(name)} on {who} {text}")

    def named(name: str) -> None:
        if not name.strip():
            raise Refusal("A modifier needs a name, such as Fog")
        pick_several(console, f"{name} on", bodies, partial(effects, name.strip()), SIDES)

    Prompt(console, "Modifier's name:", named, "Such as Fog or Poison. The same name on the same target renews.").open()


def event(console: Console) -> None:
    def named(name: str) -> None:
        def command(when: str) -> str:
            return f"event {quote(name.strip())} {'' if when.startswith(('every', 'in')) else 'in '}{when}"

        if not name.strip():
            raise Refusal("An event needs a name, such as Patrol")
        ask(console, f"{name} in:", 'Such as 10m. For a repeating event, type "every 10m".', command)

    Prompt(console, "Event's name:", named, "The clock will stop at its moment, so that you can react.").open()


def timer_token(timer: Timer) -> str:
    return quote(timer.name) + (f" on {', '.join(map(quote, timer.targets))}" if timer.targets else "")


def retime(console: Console, timer: Timer) -> None:
    left = "never" if timer.ends is None else wording.time(timer.ends - console.campaign.table.clock)
    ask(console, f"{timer.name} ends in:", "Such as 30s, or never.", f"retime {timer_token(timer)} to", left)


def wait(console: Console) -> None:
    help = 'A time such as 10m, or "rest" for a night of 8 hours.'
    ask(console, "Wait:", help, lambda text: "rest" if text.lower() in ("r", "rest") else f"wait {text}", "10m")
