"""`make bench`: the real process in a pseudo-terminal, as ratios to a bare Textual app in the same run.

Name some of the parts below to run only those.
"""

import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.bench.adventures import adventures
from tests.bench.at_the_table import jobs, syncs, table, viewers
from tests.bench.browsers import browsers
from tests.bench.consoles import bare_app
from tests.bench.correcting import branches, corrections
from tests.bench.everything import everything
from tests.bench.growth import long, sizes
from tests.bench.large_campaigns import editors, large, slow, world
from tests.bench.last_release import pages, simulate, turns
from tests.bench.long_waits import waits
from tests.bench.on_a_grid import grids
from tests.bench.peer import peer
from tests.bench.playtesting import playtest
from tests.bench.searching import story
from tests.bench.throughput import forecast, imports, monsters
from tests.bench.writing import writing

PARTS = (
    table,
    everything,
    syncs,
    jobs,
    viewers,
    browsers,
    writing,
    editors,
    large,
    slow,
    waits,
    world,
    story,
    grids,
    corrections,
    branches,
    long,
    sizes,
    adventures,
    forecast,
    playtest,
    simulate,
    turns,
    imports,
    monsters,
    pages,
    peer,
)


def main():
    parts = {part.__name__: part for part in PARTS}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part {min(unknown)}. The parts are: {', '.join(parts)}")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as folder, bare_app() as bare:
        for kind in "CONFIG", "DATA", "STATE":
            os.environ[f"XDG_{kind}_HOME"] = folder
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder), bare)


if __name__ == "__main__":
    main()
