"""What the players are told of a step."""

from typing import Protocol

from ..rules.campaign import Campaign
from ..rules.step import Step
from ..storage.history import PublicLine


class Audience(Protocol):
    """The players' terminals, as the referee's commands know them."""


def lines_for(before: Campaign, step: Step) -> list[PublicLine]:
    return []
