import pytest

from tests.ui.seat import SEATED, Seat


@pytest.fixture(autouse=True)
def leave_every_seat():
    yield
    while SEATED:
        SEATED.pop().close()


@pytest.fixture
def seat(starter):
    return Seat(starter)


@pytest.fixture
def peace(starter):
    """The first fight is won."""
    starter.do("damage enemies 999")
    return Seat(starter)
