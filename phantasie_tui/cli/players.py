"""The players' terminals."""

import contextlib
from collections.abc import AsyncIterator, Callable

from ..referee.referee import Referee
from .wiring import Subcommand


def declare(subcommand: Subcommand) -> None:
    pass


@contextlib.asynccontextmanager
async def serving(referee: Referee, heard: Callable[[str], None]) -> AsyncIterator[None]:
    """Serve the players for as long as the console runs. `heard` shows the referee a line from them."""
    yield
