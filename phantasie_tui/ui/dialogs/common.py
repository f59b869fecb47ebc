"""The questions that several screens ask, each ending in a command."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...commands.language.builder import CommandText, command, item_token
from ...rules.bookkeeping import lists
from ...rules.bookkeeping.places import Place
from ...rules.bookkeeping.purse import purse_in
from ...rules.figures.bodies import Body
from ...rules.model.dice import DieWanted
from ...rules.model.quantities import plain_number, read_whole
from ...rules.model.records import Item
from ...rules.model.refusal import Refusal, RuleRefusal
from ...text import sheets, wording
from ..base.campaign_screen import CampaignScreen
from ..base.page_screen import Offer, Page
from ..widgets.picker import HOW_TO_FILTER, Choice, LetterChoice, MultiChoice, Option
from ..widgets.prompt import Question


class MenuItem(NamedTuple):
    label: str
    help: str  # for the top line, while it has the cursor
    action: Callable[[], object]
    note: str = ""  # at the right of its row


def menu(screen: CampaignScreen, title: str, items: Sequence[MenuItem], by_letter: bool = False) -> None:
    options = [Option(item.label, item, item.note) for item in items]
    kind = LetterChoice if by_letter else Choice
    screen.pick(kind(title, options, lambda item: item.action(), lambda item: item.help or HOW_TO_FILTER))


def ask(
    screen: CampaignScreen, label: str, help: str, start: CommandText | Callable[[str], CommandText], text: str = ""
) -> None:
    """Run the command that the answer ends, or the one that a function makes of it."""

    def answered(answer: str) -> None:
        answer = answer.strip()
        whole = start(answer) if callable(start) else command("{} {}", start, CommandText(answer))

        def ask_again() -> None:
            if screen.is_active:
                ask(screen, label, help, start, answer)

        screen.run_any(whole, refused_later=ask_again)

    screen.ask(Question(label, answered, help, text))


def ask_how_many(
    screen: CampaignScreen, place: Place, item: Item | None, answered: Callable[[CommandText], object]
) -> None:
    """Ask how many of an item, or with none how much of the place's money. All of it is offered."""
    most = str(item.count) if item else plain_number(purse_in(screen.campaign, place))
    label = f"How {'many' if item else 'much'}:"
    screen.ask(Question(label, lambda amount: answered(CommandText(amount.strip())), f"There is {most}.", most))


def state_of(body: Body) -> str:
    return f"{body.life_force}/{body.max_life_force}" if body.alive else "dead"


def pick_several(
    screen: CampaignScreen,
    title: str,
    bodies: Sequence[Body],
    picked: Callable[[CommandText], object],
    more: Sequence[str] = (),
    note: Callable[[Body], str] = state_of,
    objection: Callable[[list[CommandText]], str] | None = None,
) -> None:
    """`picked` gets them as a command writes WHO. `more` are keywords to offer too."""
    options = [Option(body.name, command("{}", body.name), note(body)) for body in bodies]
    options += [Option(f"All {word}" if word != "here" else "The place itself", CommandText(word)) for word in more]
    choice = MultiChoice(title, options, lambda chosen: picked(command("{}", chosen)))
    choice.objection = objection
    screen.pick(choice)


def pick_individual(screen: CampaignScreen, title: str, picked: Callable[[str], object], but: str = "") -> None:
    campaign = screen.campaign
    options = [Option(body.name, body.name, "at the table") for body in lists.seated(campaign)]
    others = (who for who in campaign.individuals.sorted() if not campaign.seat(who.name))
    options += [Option(who.name, who.name, who.species) for who in sorted(others, key=lambda who: not who.player)]
    options = [option for option in options if option.value != but]
    if not options:
        raise Refusal(f"There is nobody to choose: {screen.key_for('screen_people')} makes individuals")
    screen.pick(Choice(title, options, picked))


def act(screen: CampaignScreen, name: str, action: CommandText, faces: Sequence[str] = ()) -> None:
    """Run an action. A player who throws his own dice is asked for each, and nothing happens until the last."""
    who = screen.campaign.individuals.get(name)
    text = command("{} rolls {}" if faces else "{}", action, CommandText(" ".join(faces)), by=name)
    try:
        screen.run(text, ask=bool(who and who.own_dice))
    except RuleRefusal:
        screen.session.overrule = lambda: act(screen, name, command("{} anyway", action), faces)
        raise
    except DieWanted as wanted:
        die, given = wanted.die, [str(face or "?") for face in wanted.rolls]
        label = f"d{die.high}"
        label += "" if die.need is None else f", needs {die.need} or less"
        so_far = f" So far: {' '.join(map(str, wanted.fallen))}." if wanted.fallen else ""

        def answered(text: str) -> None:
            face = str(read_whole(text, "That die", die.low, die.high)) if text.strip() else "?"
            act(screen, name, action, [*given, face])

        help = f"Type {name}'s throw, or Enter to roll it.{so_far}"
        screen.ask(Question(f"{label} ({die.purpose}):", answered, help))


def equip(screen: CampaignScreen, name: str) -> None:
    items = screen.campaign.individuals[name].inventory
    lines = sorted(range(len(items)), key=lambda n: (not (items[n].type or items[n].magic_item), items[n].equipped))
    if not lines:
        raise Refusal(f"{name} carries nothing to equip")

    def toggle(line: int) -> None:
        screen.run(command("unequip {}" if items[line].equipped else "equip {}", item_token(items, line), by=name))

    notes = [f"{item.points} points, type {item.type}" if item.type else "" for item in items]
    options = [Option(wording.item_at_length(items[n]), n, notes[n]) for n in lines]
    screen.pick(
        Choice(
            f"{name} equips", options, toggle, "Enter equips it, or puts it away. Only armour takes time, in a fight."
        )
    )


def show_sheet(screen: CampaignScreen, name: str) -> None:
    from .identifying import finds, pick_a_find

    campaign = screen.campaign
    facing, seated = lists.opponent_of(campaign, name), [body.name for body in lists.seated(campaign)]
    offers: dict[str, Offer] = {}
    if name in seated and len(seated) > 1:
        defender, following = lists.defender(campaign), seated[(seated.index(name) + 1) % len(seated)]
        if facing and defender and defender.name == name:
            following = facing.name
        offers["tab"] = following, lambda: show_sheet(screen, following)
    if finds(campaign, name):
        offers["i"] = "Identify", lambda: pick_a_find(screen, name)
    offers["x"] = "Write to a file", lambda: _write_sheet(screen, name)
    help = "Each combat number is shown as its sum, term by term."
    screen.show_page(Page("Sheet", sheets.sheet(campaign, name, facing.name if facing else None), help, offers))


def _write_sheet(screen: CampaignScreen, name: str) -> None:
    from .completing import PathQuestion  # which the first frame does without

    def write(path: str) -> None:
        screen.run(command("sheet {} to {}", name, path.strip()))

    help = "His player's copy, with none of your secrets. End it in .html, .md or .txt."
    stem = "-".join(re.findall(r"\w+", name.lower())) or "sheet"
    screen.ask(PathQuestion("Write the sheet to:", write, help, f"{stem}.html"))


def export_log(screen: CampaignScreen) -> None:
    from .completing import PathQuestion

    help = "A new file for the whole log, as Markdown."
    screen.ask(
        PathQuestion(
            "Write the log to:", lambda path: screen.run_any(command("log to {}", path)), help, "phantasie-log.md"
        )
    )
