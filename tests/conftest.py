import contextlib
import gc
import itertools
import os
import signal
import sqlite3
from functools import lru_cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from phantasie_tui import workers
from phantasie_tui.forecast import balancing, running, stocking
from phantasie_tui.players.net import addresses, hosting, inviting
from phantasie_tui.storage.files import reading
from phantasie_tui.storage.history.database import History
from tests.support.arena import arena
from tests.support.game import Game

for variable in "NO_COLOR", "TEXTUAL_THEME":
    os.environ.pop(variable, None)

workers.IN_PLACE = True  # a test of processes turns it off

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# Hypothesis would parse all our source for constants to try. That takes seconds, and each edit changes the examples.
providers.is_local_module_file = lambda _: False

ON_DISK = {"storage", "faults", "cli", "campaigns"}  # the folders of tests whose games never play in memory
_numbers = itertools.count()


def pytest_configure():
    """A run in the background inherits ignored signals, and would hand them on to the programs that the tests stop."""
    for each in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT:
        if signal.getsignal(each) == signal.SIG_IGN:
            signal.signal(each, signal.SIG_DFL)


def pytest_sessionstart(session):
    """Nobody reads a worker's summary, for which syrupy compares each snapshot that it did not use with each test."""
    if hasattr(session.config, "workerinput"):
        session.config.option.no_summary = True


def pytest_collection(session):
    if not session.config.pluginmanager.has_plugin("dsession"):  # xdist's controller collects nothing
        gc.disable()


def pytest_collection_finish():
    """The modules and the collected tests are never garbage, and searching them takes a tenth of the run.

    Nor is much that outlasts one search, so that is not searched again.
    """
    gc.freeze()
    gc.set_threshold(200_000, 10_000)
    gc.enable()


def pytest_sessionfinish():
    """Or pytest and Python would search all that the tests have left, several times over, on their way out."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def no_waiting_for_the_drive():
    """Only a real power cut would show a sync. The tests of syncing watch the calls, and other processes make them."""
    open_database = History._open

    def ignore_synchronous(action, name, value, *_):
        is_setting_it = action == sqlite3.SQLITE_PRAGMA and name == "synchronous" and value
        return sqlite3.SQLITE_IGNORE if is_setting_it else sqlite3.SQLITE_OK

    def open_unsynced(history, mode):
        db = open_database(history, mode)
        with contextlib.suppress(sqlite3.DatabaseError):  # the history finds the damage itself
            db.execute("PRAGMA synchronous = OFF")
        db.set_authorizer(ignore_synchronous)
        return db

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", os.fstat)
        patch.setattr(History, "_open", open_unsynced)
        yield


@pytest.fixture(autouse=True, scope="session")
def parsing_once():
    """Most tests begin with the same few hundred files, and the records that they give are frozen."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading, "load_with_old_keys", lru_cache(4096)(reading.load_with_old_keys))
        yield


@pytest.fixture
def own_folder(request, tmp_path_factory):
    """The test's `tmp_path` if it has one, and otherwise a path at which nothing is made until it is needed."""
    if "tmp_path" in request.fixturenames:
        return request.getfixturevalue("tmp_path")
    return tmp_path_factory.getbasetemp() / "places" / str(next(_numbers))


@pytest.fixture(autouse=True)
def home(own_folder, monkeypatch):
    """No test sees or touches the user's own folders."""
    folder = own_folder / "home"
    monkeypatch.setenv("HOME", str(folder))
    for kind in "CONFIG", "DATA", "STATE", "CACHE":
        monkeypatch.setenv(f"XDG_{kind}_HOME", f"{folder}/{kind.lower()}")
    return folder


@pytest.fixture(autouse=True)
def pretended_hosts(monkeypatch):
    """`invite` finds a made-up network and starts no process, whatever keys a test presses."""
    started = []

    def launch(root, address, ssh_port, web_port):
        started.append(hosting.Hosting(0, address, address, ssh_port, web_port, hosting.url_of(address, web_port)))
        notes.enter_context(hosting.announced(root, started[-1]))
        return started[-1]

    with contextlib.ExitStack() as notes:
        monkeypatch.setattr(addresses, "on_networks", lambda: ["192.168.1.20"])
        monkeypatch.setattr(addresses, "free_ports", lambda address, wanted: list(wanted))
        monkeypatch.setattr(inviting, "launch", launch)
        monkeypatch.setattr(inviting, "_end", lambda pid: notes.close())
        yield started


@pytest.fixture
def few_fights(monkeypatch):
    """For a test that runs forecasts and does not read their figures."""
    monkeypatch.setattr(running, "_ACTIONS", 100)
    monkeypatch.setattr(running, "_ACTIONS_A_FIGHT", 0)
    monkeypatch.setattr(balancing, "_FIGHTS", 5)
    for name in "_ROUGH_FIGHTS", "_FIGHTS_FOR_ONE", "_FIGHTS_FOR_ONE_OF_MANY":
        monkeypatch.setattr(stocking, name, 8)


def _game(contents):
    @pytest.fixture
    def fixture(request, own_folder):
        folder = request.path.relative_to(Path(__file__).parent).parts[0]
        make = Game.on_disk if folder in ON_DISK else Game.in_memory
        with make(own_folder / contents, contents) as game:
            yield game

    return fixture


empty = _game("empty")
library = _game("library")
starter = _game("starter")


@pytest.fixture
def game(empty):
    return arena(empty)
