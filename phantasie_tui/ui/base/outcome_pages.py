"""The outcomes that get a page of their own, with an offer of what comes next: an arrival, a draw, a new dungeon."""

from collections.abc import Callable, Iterable
from functools import partial, reduce
from itertools import dropwhile
from typing import Protocol

from ...commands.language.builder import CommandText, command
from ...referee import Outcome
from ...rules import events
from ...rules.model import roads
from ...rules.model.campaign import Campaign
from ...rules.model.refusal import capitalized
from ...rules.model.table import Drawn
from ...rules.people import attitudes
from ...text import reports, wording
from ...text.sheets import Alarm, Aloud, Heading
from ..keys.actions import ScreenName
from ..session.forecasts import LiveForecast
from ..session.session import Session
from ..widgets.picker import Choice
from .page_screen import Offer, Page


class Screen(Protocol):
    """What these pages need of a screen."""

    session: Session

    @property
    def name(self) -> str | None: ...
    def go_to(self, name: ScreenName) -> "Screen": ...
    def run(self, text: CommandText) -> Outcome: ...
    def run_any(self, text: CommandText) -> None: ...
    def pick(self, choice: Choice[CommandText]) -> None: ...
    def select(self, name: str) -> None: ...
    def stepped(self, outcome: Outcome) -> None: ...
    def shows_the_arrival(self) -> bool: ...
    def show_page(self, page: Page) -> None: ...


def show(screen: Screen, text: CommandText, outcome: Outcome) -> bool:
    """Put up the page for an outcome. Returns whether it has one."""
    if outcome.verb == "playtest":  # its figures are still to come, and the map shows them
        screen.go_to("map")
        return True
    if outcome.verb == "stock":
        help = f"{screen.session.keymap.first('undo')} takes it all back." if outcome.logged else ""
        screen.show_page(Page("Stocked", outcome.text, help))
        return True
    return _dungeon(screen, outcome) or _arrival(screen, outcome) or _draw(screen, text, outcome)


def seat_the_hostile(screen: Screen) -> None:
    screen.run(command("seat {} to enemies", list(dict.fromkeys(attitudes.hostile(screen.session.campaign)))))


def _dungeon(screen: Screen, outcome: Outcome) -> bool:
    entrances, session = outcome.data.get("entrances"), screen.session
    if not entrances:
        return False

    def go_in() -> None:
        table = screen.go_to("table")
        table.stepped(session.referee.run(command("enter {}", entrances[0])))
        table.go_to("grid" if session.campaign.area.grid else "table")
        if not session.campaign.seats:
            session.say(f"Nobody is at the table yet: {session.keymap.first('add')} adds the party.")
        elif foes := attitudes.hostile(session.campaign):
            session.say(f"{session.keymap.first('seat')} seats {wording.series(foes, 3)}.")
        else:
            session.say(f"The party is in {entrances[0]}.")

    def stock() -> None:
        from .stock_choice import stock_choice

        chart = screen.go_to("map")
        chart.select(entrances[0])
        chart.pick(stock_choice(None, rooms, chart.run_any))

    from ...rules.world.furnishing import is_empty  # which the first frame does without

    areas = session.campaign.areas
    rooms = [areas[name] for kind, name in outcome.data["records"] if kind == "area" and name in areas]
    offers: dict[str, Offer] = {"enter": ("Go in", go_in)}
    if outcome.verb != "adventure" and any(map(is_empty, rooms)):  # a shipped one leaves rooms empty on purpose
        offers["s"] = "Stock the empty rooms", stock
    fight = " The fight comes along." if session.campaign.table.here.fighting else ""
    area = session.campaign.areas.get(entrances[0])
    help = f"Enter puts the party in the first room{', on its grid' if area and area.grid else ''}.{fight}"
    screen.show_page(Page("Imported", outcome.text, help, offers))
    return True


def is_a_new_scene(outcome: Outcome) -> bool:
    return any(isinstance(event, events.Arrived | events.WanderersCame) for event in outcome.events)


def _told(happened: Iterable[events.Event], campaign: Campaign) -> list[str]:
    """Return the lines of all but the arrivals, without the hints for scripts."""
    from ...text import log_lines  # which the first frame does without

    told = log_lines.tell([event for event in happened if not isinstance(event, events.Arrived)], campaign.rules)
    return [reduce(str.removesuffix, told.hints, line) for line in told.lines]


def on_the_way(outcome: Outcome, campaign: Campaign) -> list[str]:
    """Return what an arrival tells besides the place itself."""
    return _told(outcome.events, campaign)


def _described(arrival: events.Arrived, heading: str) -> list[str]:
    area = arrival.area
    said = (area.description if arrival.at_length else area.short_description).strip()
    lines = ["", Heading(heading), *map(Aloud, wording.lines_of(said))] if said else []
    if arrival.at_length and area.notes.strip():
        lines += ["", Heading("Referee's notes"), *wording.lines_of(area.notes.strip())]
    return lines


def _arrival_lines(outcome: Outcome, campaign: Campaign) -> list[str]:
    """What needs a decision comes first, then the text to read aloud, the notes, and the earlier legs of a long way."""
    start = max((n for n, event in enumerate(outcome.events) if isinstance(event, events.Went)), default=0)
    earlier, last_leg = outcome.events[:start], outcome.events[start:]
    arrival = next((event for event in reversed(last_leg) if isinstance(event, events.Arrived)), None)
    here = [f"{entry} ({reports.standing(campaign, entry)})" for entry in attitudes.at_hand(campaign)]
    ways = [reports.way_in_brief(way, short=False) for way in arrival.ways] if arrival else []
    facts = [f"{label}: {wording.series(what, 12)}." for label, what in (("Here", here), ("Exits", ways)) if what]
    traps = tuple(_told((event for event in last_leg if isinstance(event, events.TrapSprung)), campaign))
    befell = _told((event for event in last_leg if not isinstance(event, events.Went | events.TrapRisked)), campaign)
    lines = [" ".join(facts), *(Alarm(line) if line.startswith(traps) else line for line in befell)]
    lines += _described(arrival, "Read aloud") if arrival else []
    if on_earlier_legs := _told(earlier, campaign):
        lines += ["", Heading("On the way"), *on_earlier_legs]
    for passed in (event for event in earlier if isinstance(event, events.Arrived)):
        lines += _described(passed, passed.area.name)
    return list(dropwhile(lambda line: not line, lines))


def _arrival(screen: Screen, outcome: Outcome) -> bool:
    """An arrival gets a page only where the table cannot show it all."""
    if not is_a_new_scene(outcome):
        return False
    arrivals = [event for event in outcome.events if isinstance(event, events.Arrived)]
    campaign, arrival = screen.session.campaign, arrivals[-1] if arrivals else None
    foes, others = attitudes.hostile(campaign), attitudes.peaceful(campaign)
    is_news = foes or others or (arrival and arrival.at_length)
    if not (is_news or screen.name == "map"):
        return False
    table = screen.go_to("grid" if screen.name == "grid" and roads.grid_here(campaign) else "table")
    if table is not screen:
        table.stepped(outcome)
    trap = next((event for event in outcome.events if isinstance(event, events.TrapSprung)), None)
    if not is_news or (table.shows_the_arrival() and not any(passed.at_length for passed in arrivals[:-1])):
        if trap:
            screen.session.say(f"{trap.who} springs {trap.name}!")
        return True
    offers: dict[str, Offer] = {"enter": ("Seat them", partial(seat_the_hostile, table))} if foes else {}
    help = f"Enter seats {wording.series(foes, 3)}. Esc leaves them be." if foes else ""
    if others and not foes:
        key = screen.session.keymap.first("people_here")
        help = f"{key} deals with {wording.series(others, 2)}. Enter or Esc goes back."
    if trap:
        help = f"{trap.who} springs {trap.name}! {help}"
    title = roads.title_of_here(campaign)
    table.show_page(Page(title, _arrival_lines(outcome, campaign), help, offers, is_prose=True))
    return True


def what_comes(campaign: Campaign, drawn: Drawn, most: int = 4) -> str:
    from ...text.events.random_tables import things_in  # which the first frame does without

    return f"It brings {wording.series(things_in(drawn, campaign.rules), most)}."


def _draw(screen: Screen, text: CommandText, outcome: Outcome) -> bool:
    event = next((event for event in outcome.events if isinstance(event, events.TableDrawn)), None)
    if event is None:
        return False
    offers: dict[str, Offer] = {}
    campaign, help = screen.session.campaign, "The players see none of this."

    def bring(ending: str) -> Callable[[], object]:
        return lambda: screen.go_to("table").run(command("bring {}", CommandText(ending)))

    if drawn := campaign.table.drawn:
        offers["enter"] = "Bring in" if drawn.who else "Lay on the floor", bring("")
        help = "Enter lays it on the floor here. Esc leaves it for later."
    if drawn and drawn.who:
        offers["f"] = "Fight them", bring("to enemies")
        help = "Enter brings them here, and seats the hostile. Esc leaves them for later."
    told = outcome.for_console
    if outcome.verb == "draw":  # the page has the table's name at its top, so the results go bare
        told = [capitalized(result) or "-" for _, result in event.results]
        told += [what_comes(campaign, drawn, most=30)] if drawn else []
        offers["space"] = "Again", partial(screen.run, text)
    if event.strangers:
        offers["s" if drawn else "enter"] = "Keep", lambda: screen.go_to("table").run(command("stranger"))
    lines = [line for each in told for line in (*wording.lines_of(each), "")]
    forecast = _forecast_of_draw(screen.session) if drawn and drawn.who else None
    screen.show_page(Page(event.table, lines, help, offers, forecast=forecast))
    return True


def _forecast_of_draw(session: Session) -> LiveForecast:
    campaign, forecast = session.campaign, LiveForecast(session.background)

    def fight() -> Campaign:
        from ...forecast.staging import against_draw  # in the forecast's thread, where no key waits for it

        return against_draw(campaign)

    forecast.start(fight, campaign, fresh=not campaign.table.here.fighting)
    return forecast
