"""A flier's coming down to strike."""

from .. import events
from ..figures.getting_about import sky_fliers
from ..step import Step


def swoop(step: Step, name: str) -> None:
    """Bring a flier within reach until his next turn. Anyone else, and anyone indoors, is within reach already."""
    if name in sky_fliers(step.campaign):
        step.change_seat(name, low=True)
        step.tell(events.Swooped(name))
