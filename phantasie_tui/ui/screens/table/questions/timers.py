"""The questions behind the keys for conditions, modifiers, timed events and waiting."""

from functools import partial

from .....commands.language.builder import CommandText, command
from .....rules.bookkeeping import lists, timers
from .....rules.figures.bodies import Body
from .....rules.model import moments
from .....rules.model.records import Entry
from .....rules.model.refusal import Refusal
from .....rules.model.table import SIDES, Timer
from .....rules.story.threads import Deadline
from .....text import wording
from ....base.campaign_screen import CampaignScreen
from ....dialogs import threads
from ....dialogs.common import ask, pick_several
from ....widgets.picker import Choice, Option
from ....widgets.prompt import Question


def modifier(screen: CampaignScreen, first: Body | None) -> None:
    bodies = sorted((b for b in lists.seated(screen.campaign) if b.alive), key=lambda body: body is not first)
    if not bodies:
        raise Refusal("Nobody living is at the table to put a modifier on")

    def effects(name: str, who: CommandText) -> None:
        help = "Such as: strike -5 man -2 damage 3 prot 5 helpless life -1 every 10s for 1m"
        ask(screen, f"{name} does:", help, command("modifier {} on {}", name, who))

    def named(name: str) -> None:
        pick_several(screen, f"{name} on", bodies, partial(effects, name.strip()), [*SIDES, "here"])

    def for_how_long(name: str, who: CommandText) -> None:
        def lasting(time: str) -> CommandText:
            return command("condition {} on {} {}", name, who, CommandText(time and f"for {time}"))

        ask(screen, f"{name} for:", "Such as 30s. Blank lasts until you end it.", lasting)

    def stock(name: str) -> None:
        pick_several(screen, f"{name} on", bodies, partial(for_how_long, name), [*SIDES, "here"])

    def explain(name: str) -> str:
        return f"{name}: {wording.timer_effects(timers.timer_for(screen.campaign.rules, name))}. Or type a new name."

    options = [Option(name, name) for name in screen.campaign.rules.conditions]
    screen.pick(Choice("A condition, or a modifier's name", options, stock, explain, named))


def event(screen: CampaignScreen) -> None:
    def named(name: str) -> None:
        def timed(when: str) -> CommandText:
            is_whole = when.lower().startswith("every") or moments.looks_like_one(when)
            return command("event {} {}" if is_whole else "event {} in {}", name.strip(), CommandText(when))

        if not name.strip():
            raise Refusal("An event needs a name, such as Patrol")
        ask(screen, f"{name} when:", 'Such as 10m, dawn or day 3 23:59. To repeat it, "every 10m".', timed)

    screen.ask(Question("Event's name:", named, "The clock will stop at its moment, so that you can react."))


def timer_token(screen: CampaignScreen, timer: Timer) -> CommandText:
    if timer.fills:
        return command("{} on here" if timer.area == screen.campaign.area.name else "{}", timer.name)
    return command("{} on {}", timer.name, timer.targets) if timer.targets else command("{}", timer.name)


def end(screen: CampaignScreen, timer: Timer) -> None:
    if isinstance(timer, Deadline):
        threads.resolve(screen, screen.campaign.shelf(Entry)[timer.name])
    else:
        screen.run(command("end {}", timer_token(screen, timer)))


def retime(screen: CampaignScreen, timer: Timer) -> None:
    if isinstance(timer, Deadline):
        threads.move_deadline(screen, timer.name)
        return
    left = "never" if timer.ends is None else wording.time(timer.ends - screen.campaign.table.clock)
    ask(
        screen,
        f"{timer.name} ends in:",
        "Such as 30s, or never.",
        command("retime {} to", timer_token(screen, timer)),
        left,
    )


def wait(screen: CampaignScreen) -> None:
    def waiting(text: str) -> CommandText:
        return command("rest") if text.lower() in ("r", "rest") else command("wait {}", CommandText(text))

    ask(screen, "Wait:", 'Such as 10m, dawn or day 3 12:00, or "rest" for a night of 8 hours.', waiting, "10m")
