"""A crowd such as `Rat x3` has no life force of its own, so harm to its whole place first makes individuals of it."""

from ..figures.inhabitants import waiting
from ..model.roads import road_here
from ..step import Step
from .travel import as_individuals


def expose(step: Step) -> None:
    """Make individuals of the crowds here. Dice thrown by hand are kept for the harm itself."""
    if road_here(step.campaign):
        return
    by_hand, step.dice.left_over = step.dice.left_over, []
    for entry in waiting(step.campaign):
        as_individuals(step, entry)
    step.dice.left_over = by_hand
