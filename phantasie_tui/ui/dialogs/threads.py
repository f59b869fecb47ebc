"""The questions behind the keys that open and resolve a thread."""

from functools import partial

from ...commands.language.builder import CommandText, command
from ...fields.forms import Name
from ...rules.model import moments
from ...rules.model.records import Entry
from ...rules.model.refusal import Refusal
from ..base.campaign_screen import CampaignScreen
from ..widgets.prompt import Question
from .common import MenuItem, ask, menu


def open_thread(screen: CampaignScreen, at_hand: Entry | None) -> None:
    def named(answer: str) -> None:
        name = Name().read(answer.strip() or (at_hand.name if at_hand else ""), "A thread's name", None)
        entry = screen.campaign.shelf(Entry).get(name) or Entry(name)
        help = f"Such as {moments.EXAMPLES}. Blank is never."
        screen.ask(Question("Due:", partial(dated, entry), help, entry.due if entry.state == "open" else ""))

    def dated(entry: Entry, answer: str) -> None:
        when, campaign = answer.strip() or "never", screen.campaign
        is_kept = entry.state == "open" and when == entry.due  # even if it is overdue
        if when.lower() != "never" and not is_kept:
            moments.moment_to_come(when, campaign.table.clock, campaign.rules)
        due = CommandText("" if is_kept else f" due {when}")

        def priced(worth: str) -> CommandText:
            return command("thread {}{} worth {}", entry.name, due, CommandText(worth or "0"))

        help = "The experience that is split when it is done. Blank is none."
        ask(screen, "Worth:", help, priced, str(entry.worth or ""))

    blank = f" Blank takes {at_hand.name}." if at_hand else ""
    screen.ask(Question("Thread:", named, f"A promise, debt, quest or clue.{blank}"))


def move_deadline(screen: CampaignScreen, name: str) -> None:
    help, due = f"Such as {moments.EXAMPLES}, or never.", screen.campaign.shelf(Entry)[name].due
    ask(screen, f"{name} is due:", help, command("thread {} due", name), due)


def resolve(screen: CampaignScreen, thread: Entry) -> None:
    if thread.state != "open":
        raise Refusal(f"{thread.name} is no open thread: {screen.key_for('thread')} opens one")
    pays = f"The party splits {thread.worth} experience." if thread.worth and not thread.paid else "It pays nothing."
    done = MenuItem("Done", pays, partial(screen.run, command("resolve {}", thread.name)))
    failed = MenuItem("Failed", "It pays nothing.", partial(screen.run, command("resolve {} failed", thread.name)))
    menu(screen, f"Resolve {thread.name}", [done, failed])
