import pytest

from tests.ui.seat import Seat


@pytest.fixture
def seat(starter):
    return Seat(starter)


@pytest.fixture
def peace(starter):
    """The first fight is won."""
    starter.do("damage enemies 999")
    return Seat(starter)
