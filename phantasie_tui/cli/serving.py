"""Joining the console to the players' socket, which is imported only after the first frame."""

import contextlib
from collections.abc import AsyncIterator, Callable

from ..referee import Referee
from ..rules.model.refusal import Refusal
from ..storage.files.problems import cause


@contextlib.asynccontextmanager
async def serving(referee: Referee, heard: Callable[[str], None]) -> AsyncIterator[None]:
    """Serve the players for as long as the console runs. `heard` shows the referee a line from them."""
    from ..players.net.view_server import serving_views

    async with contextlib.AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(serving_views(referee, heard))
        except (OSError, Refusal) as error:
            heard(f"The players cannot follow this console: {cause(error) if isinstance(error, OSError) else error}")
        yield
