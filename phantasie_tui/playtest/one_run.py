"""One run through an adventure."""

from functools import partial

from ..rules.bookkeeping.purse import wealth
from ..rules.figures.bodies import body_of
from ..rules.grid.standing import stand_after_hand_edits
from ..rules.model.campaign import Campaign
from ..rules.model.changes import replace
from ..rules.model.progress import Progress
from ..rules.model.records import ZERO
from ..rules.model.refusal import Refusal
from ..rules.model.table import Group, Seat
from ..rules.people import seating
from ..rules.step import Step
from ..rules.world import travel
from ..rules.world.end_of_step import conclude
from ..text.wording import number_of
from . import moves
from .expedition import Expedition, Maker, party_of
from .policy import Policy, is_home
from .result import Death, Run
from .unreached import unreached

_DICE_A_RUN = 10**9


def play_through(campaign: Campaign, number: int, start: str = "", progress: Progress | None = None) -> Run:
    """Play the adventure once, from here or from an area. The dice follow from the campaign's seed and the number."""
    return explore(_setting_out(campaign, number, start), progress=progress)


def _setting_out(campaign: Campaign, number: int, start: str) -> Campaign:
    if not party_of(campaign):
        raise Refusal("A playtest needs a party: add players to the table first")
    timers = tuple(timer for timer in campaign.table.timers if timer.kind != "event")  # they only stop the clock
    step = Step(campaign.with_table(replace(campaign.table, dice=(number + 1) * _DICE_A_RUN, timers=timers)))
    stand_after_hand_edits(step)
    if start:
        _gather_in(step, start)
    conclude(step)
    return step.campaign


def _gather_in(step: Step, start: str) -> None:
    """Put the whole party in an area. Everyone else stays where he is."""
    if start not in step.campaign.areas:
        raise Refusal(f"No area is called {start}")
    party = party_of(step.campaign)
    for group in step.campaign.groups:
        step.change_table(here=group, elsewhere=())
        seating.stay_behind(step, [seat.name for seat in step.campaign.seats.values() if seat.name not in party])
    seats = tuple(Seat(name, "players", arrival=number) for number, name in enumerate(party, 1))
    step.change_table(here=Group(step.campaign.area.name, seats=seats))
    travel.enter(step, step.campaign.areas[start])


def _tell(progress: Progress, party: Expedition) -> None:
    reached, places = len(party.reached), len(party.campaign.areas)
    progress(f"{reached} of {places} places, {number_of(len(party.fell_in), 'death')}", reached, places)


def explore(campaign: Campaign, make: Maker = moves.make, progress: Progress | None = None) -> Run:
    """Play the adventure as it stands, with its own next dice."""
    party = Expedition(campaign, make)
    end = Policy(party).explore(partial(_tell, progress, party) if progress else lambda: None)
    last, rules = party.campaign, campaign.rules
    lives = (name for name in party.names if name in last.individuals and body_of(last, name).alive)
    survivors = () if end == "wiped out" else tuple(lives)  # the petrified and the charmed are lost too
    gains = [last.individuals[name].experience - campaign.individuals[name].experience for name in survivors]
    had = sum((wealth(campaign.individuals[name], rules) for name in party.names), ZERO)
    return Run(
        reached=tuple(party.reached),
        deaths=tuple(Death(name, party.fell_in.get(name, party.here)) for name in party.names if name not in survivors),
        end=end,
        ended_in=party.here,
        unreached=unreached(party, end),
        survivors=survivors,
        experience=sum(gains) / max(1, len(gains)),
        money=sum((wealth(last.individuals[name], rules) for name in survivors), ZERO) - had,
        tenths=last.table.clock - campaign.table.clock,
        fights=last.table.fights - campaign.table.fights + campaign.table.here.fighting,
        came_home=bool(survivors) and is_home(last, party.here),
        campaign=last,
    )
