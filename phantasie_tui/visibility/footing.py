"""What a character knows of his own stride and reach on a grid."""

from ..rules.figures.bodies import body_of
from ..rules.figures.getting_about import has_hands
from ..rules.grid.aiming import range_of, size_of
from ..rules.grid.paths import ground_for, holders_among, stride_of
from ..rules.grid.reach import arm_length, missile_range
from ..rules.model.changes import replace
from .beliefs import as_believed
from .choices import PossibleMove
from .offers import Carry, Footing
from .previews import MANOEUVRES
from .viewpoint import Viewpoint

_ARMED = ("fight", "sneak", "subdue")


def footing_of(me: Viewpoint) -> Footing | None:
    if me.at is None or not me.body.alive:
        return None
    believed = as_believed(me.campaign)
    body = body_of(believed, me.body.name)
    standing = [(each, each.at) for each in me.seen if each.alive and each.at and each.name != body.name]
    foes = {each.name: at for each, at in standing if each.side != me.side}
    holders = holders_among(believed, body.name, (body_of(believed, name) for name in foes))
    ground = ground_for(believed, body)
    return Footing(
        me.at,
        stride_of(believed, body) if me.fighting else None,
        ground.rough_factor,
        friends=tuple(sorted(at for each, at in standing if each.side == me.side)),
        foes=tuple(sorted(foes.values())),
        holders=tuple(sorted(foes[name] for name in holders)),
        too_tall_for_gaps=ground.too_tall_for_gaps,
        flies=ground.flies,
        passes_walls=ground.passes_walls,
        opens_doors=has_hands(body, believed.rules),
    )


def carry_of(me: Viewpoint, possible: PossibleMove) -> Carry | None:
    """Return how far a move goes. Of an item that he has yet to understand, he is told nothing."""
    verb, spell = possible.option.verb, possible.spell
    if me.at is None or possible.is_a_try or verb not in ("cast", "use", *_ARMED, *MANOEUVRES):
        return None
    believed = as_believed(me.campaign)
    body, rules = body_of(believed, me.body.name), believed.rules
    if spell:
        most = range_of(believed, spell, possible.is_innate)
        return Carry(
            most, arm_length(body, rules), shape=spell.shape, size=size_of(believed, spell) * bool(spell.shape)
        )
    if verb in MANOEUVRES:
        return Carry(arm=arm_length(replace(body, weapon=None), rules), closes_in=True)
    if verb not in _ARMED:
        return None
    carries = missile_range(body, rules)
    return Carry(carries or 0, arm_length(body, rules), closes_in=carries is None)
