"""Everything that can happen in a step: one struct for each, by chapter. `text/events` has their words."""

# ruff: noqa: F403, F405
from .blasts import *
from .fighting import *
from .goods import *
from .grids import *
from .people import *
from .random_tables import *
from .refereeing import *
from .spells import *
from .time import *
from .trials import *
from .walking import *
from .world import *

Event = (
    FightingEvent
    | TrialEvent
    | SpellEvent
    | BlastEvent
    | TimeEvent
    | GoodsEvent
    | WorldEvent
    | PeopleEvent
    | GridEvent
    | TableEvent
    | WalkingEvent
    | RefereeingEvent
)
