"""Many players on a real host, for measuring what they cost the referee."""

import asyncio
import contextlib
import itertools
import json
import os
import re
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from pathlib import Path
from subprocess import PIPE

from tests.players.harness import codes
from tests.support.game import Game
from tests.support.terminal import PHANTASIE


@contextlib.contextmanager
def crowd(root, size=20, module=__name__):
    """With the console already open on `root`. Each code is used in turn, and all have the view before this yields.

    It yields a function. Whoever's terminal has rung then strikes, and it returns the seconds from his Enter until the
    last screen has the blow, or None if nobody was up. With no target it only forgets the bells.
    `module` is the program that plays them.
    """
    with contextlib.ExitStack() as stack:

        def start(*command):
            process = subprocess.Popen(
                map(str, command), stdin=PIPE, stdout=PIPE, text=True, bufsize=1, cwd=Path(__file__).parents[2]
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        root = Path(root).resolve()
        port = re.search(r"-p (\d+)", start(*PHANTASIE, "host", root, "--port", 0).stdout.readline())[1]
        players = start(sys.executable, "-Wignore", "-m", module, root, port, size)
        assert players.stdout.readline() == "seated\n"

        def strike(target):
            print(target, file=players.stdin)
            return json.loads(players.stdout.readline())

        yield strike


class Onlooker(ABC):
    """A player's screen. Its reader sets `is_up` when his turn comes, and `seen` when it shows what is `awaited`."""

    def __init__(self):
        self.is_up, self.awaited, self.seen = False, None, asyncio.Event()

    @abstractmethod
    async def aim(self, target):
        """Do all but the last key or tap of a blow, and return the pattern that will tell of it."""

    @abstractmethod
    async def send(self): ...


class _Player(Onlooker):
    def __init__(self, login, process):
        super().__init__()
        self.login, self.process = login, process

    async def read(self):
        while text := await self.process.stdout.read(65536):
            self.is_up |= "\a" in text
            if self.awaited and self.awaited.search(text):
                self.seen.set()

    async def aim(self, target):
        self.process.stdin.write(f"/fight {target}")
        await asyncio.sleep(0.3)
        return re.compile(f"(?i){' ?'.join(self.login)} (hits|misses)")

    async def send(self):
        self.process.stdin.write("\r")


async def timed_blow(players, target):
    striker = next((player for player in players if player.is_up), None)
    for player in players:
        player.is_up = False
    if striker is None or not target:
        return None
    awaited = await striker.aim(target)
    for player in players:
        player.awaited = awaited
        player.seen.clear()
    started = time.perf_counter()
    await striker.send()
    await asyncio.wait_for(asyncio.gather(*(player.seen.wait() for player in players)), 10)
    return time.perf_counter() - started


async def _play(root, port, size):
    import asyncssh

    with Game(root) as game:
        logins = itertools.islice(itertools.cycle(codes(game).items()), size)
    players = []
    for login, code in logins:
        alone = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
        connection = await asyncssh.connect("127.0.0.1", port, username=login, password=code, **alone)
        players.append(_Player(login, await connection.create_process(term_type="xterm", term_size=(80, 24))))
        await players[-1].process.stdout.readuntil("Players")
    reading = asyncio.gather(*(player.read() for player in players))
    await take_orders(lambda target: timed_blow(players, target))
    reading.cancel()


async def take_orders(carry_out):
    print("seated", flush=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        print(json.dumps(await carry_out(line.strip())), flush=True)


if __name__ == "__main__":
    os.nice(10)  # they stand for other machines
    asyncio.run(_play(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])))
