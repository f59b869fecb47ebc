"""The two lists. The first living one of the list with the swords attacks the first living one of the other."""

from operator import attrgetter

from ..figures.bodies import Body, body_of, is_alive, seated_bodies
from ..model.campaign import Campaign, remembered_while_seated
from ..model.changes import replace
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..model.table import Group, Seat, Side, other
from ..step import Step


@remembered_while_seated
def listed(campaign: Campaign, side: Side) -> list[Body]:
    """One list, top first, with the dead folded to the bottom."""
    known = seated_bodies(campaign)
    bodies = [known[key] for key, seat in campaign.seats.items() if seat.side == side]
    return sorted(bodies, key=attrgetter("alive"), reverse=True)


def seated(campaign: Campaign) -> list[Body]:
    return listed(campaign, "players") + listed(campaign, "enemies")


def living(campaign: Campaign, side: Side) -> list[Body]:
    known = seated_bodies(campaign)
    return [known[key] for key, seat in campaign.seats.items() if seat.side == side and known[key].alive]


@remembered_while_seated
def living_players(campaign: Campaign) -> list[Body]:
    """Like `living`, for the time between fights: it leaves the bodies of the other list alone."""
    return living_players_in(campaign, campaign.table.here)


def living_players_in(campaign: Campaign, group: Group) -> list[Body]:
    ours = (seat.name for seat in group.seats if seat.side == "players" and campaign.is_in_play(seat.name))
    return [body for body in (body_of(campaign, name) for name in ours) if body.alive]


def members(campaign: Campaign, group: Group) -> list[Body]:
    """Everybody in a group, wherever it is."""
    return [body_of(campaign, seat.name) for seat in group.seats if campaign.is_in_play(seat.name)]


def top(campaign: Campaign, side: Side) -> Body | None:
    everyone = campaign.individuals.by_key
    for key, seat in campaign.seats.items():
        if seat.side == side and is_alive(campaign, everyone[key]):
            return body_of(campaign, everyone[key])
    return None


def attacker(campaign: Campaign) -> Body | None:
    return top(campaign, campaign.table.here.swords)


def defender(campaign: Campaign) -> Body | None:
    return top(campaign, other(campaign.table.here.swords))


def opponent_of(campaign: Campaign, name: str) -> Body | None:
    """Return whom an individual attacks when nobody is named: the top of the list that faces him."""
    seat = campaign.seat(name)
    return top(campaign, other(seat.side)) if seat else None


def acting(campaign: Campaign) -> Body | None:
    """Who acts when nobody is named: the attacker, or the defender if the attacker's list has nobody alive."""
    return attacker(campaign) or defender(campaign)


def fight_is_on(campaign: Campaign) -> bool:
    return bool(top(campaign, "enemies") and top(campaign, "players"))


def seat_of(campaign: Campaign, name: str) -> Seat:
    seat = campaign.seat(name)
    if seat is None:
        raise Refusal(f"{name} is not at the table: add {name} to the players or the enemies first")
    return seat


def missing(campaign: Campaign, *sides: Side) -> list[str]:
    """Return those who have a seat in these lists, and no file."""
    seats = campaign.table.here.seats
    return [seat.name for seat in seats if seat.side in sides and seat.name not in campaign.individuals]


def require_nobody_missing(campaign: Campaign, *sides: Side) -> None:
    """Refuse to act on a whole list while one of it has no file, since he would be left out with no word."""
    for name in missing(campaign, *sides):
        raise Refusal(f"{name} has a seat, but his file is missing: put it back, or remove {name}")


def home_side(campaign: Campaign, name: str) -> Side:
    """The list that an individual stands in, or will go back to when a charm ends."""
    homes = (timer.home for timer in campaign.timers_on(name) if timer.home)
    return next(homes, seat_of(campaign, name).side)


def raise_to_top(step: Step, name: str, swords: Side | None = None) -> None:
    seat, here = seat_of(step.campaign, name), step.table.here
    step.change_group(seats=(seat, *[s for s in here.seats if s is not seat]), swords=swords or here.swords)


def set_against(step: Step, name: str, target: str) -> None:
    """Make one the attacker, with his target at the top of the other list."""
    his, foe = seat_of(step.campaign, name), seat_of(step.campaign, target)
    others = [seat for seat in step.table.here.seats if seat is not his and seat is not foe]
    step.change_group(seats=(his, foe, *others), swords=his.side)


def make_attacker(step: Step, name: str) -> None:
    _require_alive(step, name)
    raise_to_top(step, name, swords=seat_of(step.campaign, name).side)


def make_defender(step: Step, name: str) -> None:
    _require_alive(step, name)
    raise_to_top(step, name, swords=other(seat_of(step.campaign, name).side))


def _require_alive(step: Step, name: str) -> None:
    if not body_of(step.campaign, name).alive:
        raise Refusal(f"{name} is dead: choose someone living, or use revive")


def send_to_bottom(step: Step, name: str, side: Side | None = None) -> None:
    """Move an individual to the end of his list or of another, in whichever group he is. He keeps his ready time."""

    def moved(group: Group) -> Group:
        his = [replace(s, side=side or s.side) for s in group.seats if fold(s.name) == fold(name)]
        return replace(group, seats=(*(s for s in group.seats if fold(s.name) != fold(name)), *his))

    step.change_table(here=moved(step.table.here), elsewhere=tuple(map(moved, step.table.elsewhere)))


def unseat(step: Step, *names: str) -> None:
    """Take individuals off the lists, in whichever group each is."""
    keys = set(map(fold, names))

    def without(group: Group) -> Group:
        seats = tuple([seat for seat in group.seats if fold(seat.name) not in keys])
        return replace(group, seats=seats, up="" if fold(group.up) in keys else group.up)

    others = (without(group) for group in step.table.elsewhere)
    step.change_table(here=without(step.table.here), elsewhere=tuple(g for g in others if g.seats))
