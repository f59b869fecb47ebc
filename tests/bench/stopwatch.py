"""Timing a real process from outside, through its pseudo-terminal."""

import subprocess
import time
from statistics import median
from typing import NamedTuple

from tests.support.terminal import Terminal

QUIET = 0.12  # seconds without a byte, after which a key is taken to be done
CANCEL = "\x07"  # Ctrl+G, which unlike Esc is taken at once
LIST_ROWS = range(2, 8)  # of the table, where the cursor moves and no progress is shown
ENV = {"COLORTERM": "truecolor"}  # the longest escape sequences


class Cost(NamedTuple):
    seconds: float
    bytes: float


def typical(costs):
    return Cost(*map(median, zip(*costs, strict=True)))


class Timed(Terminal):
    """`first_frame` is the time from starting the process to the last word of its first screen."""

    def __init__(self, command, last_word, env=None):
        started, seen = time.perf_counter(), b""
        super().__init__(command, env=ENV | (env or {}))
        while last_word.encode() not in seen:
            assert self.process.poll() is None, seen.decode(errors="replace")
            seen += self.read(1)
        self.first_frame = time.perf_counter() - started
        self.feed(seen)

    def drain(self, quiet):
        data = b""
        while more := self.read(quiet):
            data += more
        self.feed(data)
        return data

    def press(self, keys, quiet=QUIET):
        """From the key to the last byte that it causes."""
        started = time.perf_counter()
        self.send(keys)
        data, last = self.read(10), time.perf_counter()
        assert data, f"{keys!r} painted nothing:\n{self.text}"
        while more := self.read(quiet):
            data, last = data + more, time.perf_counter()
        self.feed(data)
        return Cost(last - started, len(data))

    def _lists(self):
        return [dict(self.screen.buffer[row]) for row in LIST_ROWS]

    def press_amid_painting(self, key):
        """From the key to the bytes that move the table's cursor, whatever else is painted. Gives up after 10 s."""
        self.drain(0.03)
        before, size, started = self._lists(), 0, time.perf_counter()
        self.send(key)
        arrived = started
        while self._lists() == before and arrived < started + 10:
            data, arrived = self.read(1), time.perf_counter()
            self.feed(data)
            size += len(data)
        return Cost(arrived - started, size)

    def megabytes(self):
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) / 1024
