"""Many players on a real host, for measuring what they cost the referee."""

import asyncio
import contextlib
import itertools
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.players.harness import codes
from tests.support.game import Game
from tests.support.terminal import PHANTASIE


@contextlib.contextmanager
def crowd(root, size=20):
    """With the console already open on `root`. Each code is used in turn, and all have the view before this yields."""
    with contextlib.ExitStack() as stack:

        def start(*command):
            process = subprocess.Popen(
                map(str, command), stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process.stdout.readline()

        root = Path(root).resolve()
        port = re.search(r"-p (\d+)", start(*PHANTASIE, "host", root, "--port", 0))[1]
        assert start(sys.executable, "-Wignore", "-m", __name__, root, port, size) == "seated\n"
        yield


async def _play(root, port, size):
    import asyncssh

    with Game(root) as game:
        logins = itertools.islice(itertools.cycle(codes(game).items()), size)
    screens = []
    for login, code in logins:
        alone = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
        connection = await asyncssh.connect("127.0.0.1", port, username=login, password=code, **alone)
        screens.append((await connection.create_process(term_type="xterm", term_size=(80, 24))).stdout)
        await screens[-1].readuntil("Players")
    print("seated", flush=True)

    async def read(screen):
        while await screen.read(65536):
            pass

    await asyncio.gather(*map(read, screens))


if __name__ == "__main__":
    os.nice(10)  # they stand for other machines
    asyncio.run(_play(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])))
