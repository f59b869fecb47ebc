"""The questions that several screens ask, each ending in a command."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ...commands.language.tokens import quote
from ...referee import Outcome
from ...rules import events, lists, targeting, travel
from ...rules.campaign import Campaign, fold
from ...rules.dice import DieWanted
from ...rules.individuals import Body
from ...rules.places import Place
from ...rules.quantities import read_whole
from ...rules.records import Item
from ...rules.refusal import Refusal, RuleRefusal
from ...text import sheets, wording
from ..widgets.pager import Offer, Pager
from ..widgets.picker import MultiPicker, Option, Picker
from ..widgets.prompt import PathPrompt, Prompt

if TYPE_CHECKING:
    from ..console import Console

Entry = tuple[str, str, Callable[[], object]]  # label, help, and what choosing it does


def menu(console: Console, title: str, entries: Sequence[Entry], notes: Sequence[str] = ()) -> None:
    options = [Option(entry[0], entry, notes[n] if notes else "") for n, entry in enumerate(entries)]
    Picker(console, title, options, lambda entry: entry[2](), lambda entry: entry[1]).open()


def ask(console: Console, label: str, help: str, command: str | Callable[[str], str], text: str = "") -> None:
    """Run the command that the answer ends, or the one that a function makes of it."""

    def answered(answer: str) -> None:
        console.do(f"{command} {answer.strip()}" if isinstance(command, str) else command(answer.strip()))

    Prompt(console, label, answered, help, text).open()


def state_of(body: Body) -> str:
    return f"{body.life_force}/{body.max_life_force}" if body.alive else "dead"


def pick_several(
    console: Console, title: str, bodies: Sequence[Body], picked: Callable[[str], object], more: Sequence[str] = ()
) -> None:
    """`picked` gets them as a command writes WHO. `more` are keywords to offer too."""
    options = [Option(body.name, quote(body.name), state_of(body)) for body in bodies]
    options += [Option(f"All {word}" if word != "here" else "The place itself", word) for word in more]
    MultiPicker(console, title, options, lambda chosen: picked(", ".join(chosen))).open()


def pick_individual(console: Console, title: str, picked: Callable[[str], object], but: str = "") -> None:
    campaign = console.campaign
    options = [Option(body.name, body.name, "at the table") for body in lists.seated(campaign)]
    others = (who for who in campaign.individuals.sorted() if not campaign.seat(who.name))
    options += [Option(who.name, who.name, who.species) for who in sorted(others, key=lambda who: not who.player)]
    options = [option for option in options if option.value != but]
    if not options:
        raise Refusal(f"There is nobody to choose: {console.keymap.first('screen_people')} makes individuals")
    Picker(console, title, options, picked).open()


def item_token(items: Sequence[Item], line: int) -> str:
    """Exactly this line, as a command names it."""
    alike = [n for n, item in enumerate(items) if fold(item.name) == fold(items[line].name)]
    return quote(items[line].name) + (f"#{alike.index(line) + 1}" if len(alike) > 1 else "")


def place_token(campaign: Campaign, place: Place) -> str:
    """Exactly this place, as a command names it."""
    if place.path:
        return f"{item_token(place.outside.items(campaign), place.path[-1])} in {place_token(campaign, place.outside)}"
    return f"{'area ' * place.is_area}{quote(place.owner)}"


def act(console: Console, name: str, command: str, faces: Sequence[str] = ()) -> None:
    """Run an action. A player who throws his own dice is asked for each, and nothing happens until the last."""
    rolls = f" rolls {' '.join(faces)}" if faces else ""
    who = console.campaign.individuals.get(name)
    try:
        console.do(command + rolls, by=name, ask=bool(who and who.own_dice))
    except RuleRefusal:
        console.overrule = lambda: act(console, name, f"{command} anyway", faces)
        raise
    except DieWanted as wanted:
        die = wanted.die
        label = (
            f"d{die.high}" if die.low == 1 else f"{die.low} to {die.high}, as d{die.high - die.low + 1}+{die.low - 1}"
        )
        label += "" if die.need is None else f", needs {die.need} or less"
        so_far = f" So far: {' '.join(map(str, wanted.fallen))}." if wanted.fallen else ""

        def answered(text: str) -> None:
            face = str(read_whole(text, "That die", die.low, die.high)) if text.strip() else "?"
            act(console, name, command, [*faces, face])

        Prompt(
            console, f"{label} ({die.purpose}):", answered, f"Type {name}'s throw, or Enter to roll it.{so_far}"
        ).open()


def equip(console: Console, name: str) -> None:
    items = console.campaign.individuals[name].inventory
    lines = sorted(range(len(items)), key=lambda n: (not (items[n].type or items[n].magic_item), items[n].equipped))
    if not lines:
        raise Refusal(f"{name} carries nothing to equip")

    def toggle(line: int) -> None:
        console.do(f"{'unequip' if items[line].equipped else 'equip'} {item_token(items, line)}", by=name)

    notes = [f"{item.points} points, type {item.type}" if item.type else "" for item in items]
    options = [Option(wording.item_at_length(items[n]), n, notes[n]) for n in lines]
    Picker(console, f"{name} equips", options, toggle, "Enter equips it, or puts it away. That takes no time.").open()


def show_sheet(console: Console, name: str) -> None:
    campaign = console.campaign
    facing, seated = targeting.opponent_of(campaign, name), [body.name for body in lists.seated(campaign)]
    offers: dict[str, Offer] = {}
    if name in seated and len(seated) > 1:
        following = (
            facing.name if facing and name == _defender(campaign) else seated[(seated.index(name) + 1) % len(seated)]
        )
        offers["tab"] = following, lambda: show_sheet(console, following)
    help = "Each combat number is shown as its sum, term by term."
    Pager(console, "Sheet", sheets.sheet(campaign, name, facing.name if facing else None), help, offers).open()


def _defender(campaign: Campaign) -> str:
    defender = lists.defender(campaign)
    return defender.name if defender else ""


def without_command_hint(line: str) -> str:
    """A script is told which command comes next. Here the top line names the key."""
    return re.sub(r" The command (seat|finish) [^.]*\.$", "", line)


def show_arrival(console: Console, outcome: Outcome) -> bool:
    """A new place is read out in full, with an offer to seat whoever is there. Returns whether it was."""
    waiting = travel.waiting(console.campaign)
    arrival = next((event for event in reversed(outcome.events) if isinstance(event, events.Arrived)), None)
    wanderers = any(isinstance(event, events.WanderersCame) for event in outcome.events)
    if not ((arrival and (arrival.at_length or waiting)) or (wanderers and waiting)):
        return False
    offers: dict[str, Offer] = {"enter": ("Seat them", lambda: console.do("seat"))} if waiting else {}
    help = f"Enter seats {wording.series(waiting, 3)}. Esc leaves them be." if waiting else ""
    console.go_to("table")
    lines = [line for text in outcome.text for line in (without_command_hint(text), "")]
    Pager(console, console.campaign.area.name, lines, help, offers).open()
    return True


def export_log(console: Console) -> None:
    help = "A new file for the whole log, as Markdown."
    PathPrompt(
        console, "Write the log to:", lambda path: console.do(f"log to {quote(path)}"), help, "phantasie-log.md"
    ).open()
