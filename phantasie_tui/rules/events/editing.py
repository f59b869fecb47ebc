"""What the referee writes: records, house rules and notes."""

from .happening import Happening, Names


class Created(Happening, frozen=True):
    what: str
    name: str


class ManyCreated(Happening, frozen=True):
    what: str
    count: int


class Rewritten(Happening, frozen=True):
    """A record was changed through its page."""

    name: str
    fields: Names


class Deleted(Happening, frozen=True):
    what: str
    name: str


class Renamed(Happening, frozen=True):
    name: str
    new: str
    others: int


class FieldSet(Happening, frozen=True):
    name: str
    field: str
    text: str


class LineAdded(Happening, frozen=True):
    name: str
    field: str
    text: str


class LineDeleted(Happening, frozen=True):
    name: str
    field: str
    text: str


class LineSplit(Happening, frozen=True):
    name: str


class HouseRuleSet(Happening, frozen=True):
    name: str
    text: str


class Noted(Happening, frozen=True):
    text: str


class Remarked(Happening, frozen=True):
    """How something that the referee wrote was understood."""

    text: str


EditingEvent = (
    Created
    | ManyCreated
    | Rewritten
    | Deleted
    | Renamed
    | FieldSet
    | LineAdded
    | LineDeleted
    | LineSplit
    | HouseRuleSet
    | Noted
    | Remarked
)
