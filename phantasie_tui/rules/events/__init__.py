"""Everything that can happen in a step: one struct for each, by chapter. `text/events` has their words."""

# ruff: noqa: F403, F405
from .editing import *
from .fight import *
from .goods import *
from .grid import *
from .magic import *
from .people import *
from .players import *
from .random_tables import *
from .rulings import *
from .story import *
from .time import *
from .world import *

Event = (
    FightEvent
    | RulingEvent
    | MagicEvent
    | TimeEvent
    | GoodsEvent
    | WorldEvent
    | PeopleEvent
    | GridEvent
    | RandomTableEvent
    | PlayerEvent
    | StoryEvent
    | EditingEvent
)
