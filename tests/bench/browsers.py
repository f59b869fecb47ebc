"""Twenty browsers' connections to a real host: what they wait for, and what they cost the referee."""

import asyncio
import os
import re
import sys
from pathlib import Path
from statistics import median

from tests.bench import campaigns
from tests.bench.at_the_table import keys_among, trusted_blows
from tests.bench.consoles import settled
from tests.bench.report import report
from tests.players.crowd import Onlooker, crowd, take_orders, timed_blow
from tests.players.web.client import line
from tests.support.game import Game


def browsers(scratch, bare):
    alone, watched = campaigns.twenty_players(scratch / "no-pages"), campaigns.twenty_players(scratch / "pages")
    with settled(alone) as one, settled(watched) as other, crowd(watched, 20, __name__) as ask:
        keys_among("20 browsers", one, other)
        ask("")
        times = list(trusted_blows(other, ask))
        report("20 browsers: a trusted tap to every page", "", median(times) * 1000, 100, " ms")
        report("20 browsers: the slowest of those", "", max(times) * 1000, unit=" ms")
        report("The first page, with all that it loads", "", ask("weigh") / 1000, 100, " KB")


class _Page(Onlooker):
    def __init__(self, name, client, url):
        super().__init__()
        self.name, self.client, self.url = name, client, url

    async def read(self):
        async with self.client.get(self.url / "events") as events:
            async for event in events.content:
                self.is_up |= b"Your turn" in event
                if self.awaited is None or self.awaited.search(event):
                    self.seen.set()

    async def weigh(self):
        html = await (await self.client.get(self.url)).read()
        files = [await self.client.get(self.url / name) for name in re.findall(r'"(static/[^"?]+)', html.decode())]
        return len(html) + sum([len(await file.read()) for file in files])

    async def aim(self, target):
        self.form = line(f"/fight {target}")
        return re.compile(f"{self.name} (hits|misses)".encode())

    async def send(self):
        await self.client.post(self.url / "act", data=self.form)


async def _play(root, size):
    import aiohttp

    with Game(root) as game:
        links = list(game.data("codes")["links"].items())[:size]
    pages = []
    for name, link in links:
        jar, forever = aiohttp.CookieJar(unsafe=True), aiohttp.ClientTimeout()  # unsafe: for an address in figures
        client = aiohttp.ClientSession(cookie_jar=jar, timeout=forever, read_bufsize=2**20, raise_for_status=True)
        async with client.get(link) as answer:
            pages.append(_Page(name, client, answer.url))
    reading = asyncio.gather(*(page.read() for page in pages))
    await asyncio.gather(*(page.seen.wait() for page in pages))
    await take_orders(lambda order: pages[0].weigh() if order == "weigh" else timed_blow(pages, order))
    reading.cancel()


if __name__ == "__main__":
    os.nice(10)  # they stand for other machines
    asyncio.run(_play(Path(sys.argv[1]), int(sys.argv[3])))
