"""The user's own folders: the config, recent campaigns, and crash reports."""

import contextlib
import os
import platform
import tempfile
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from platformdirs import PlatformDirs

from . import __version__
from .rules.model.refusal import Refusal
from .storage import content
from .storage.files import layout, reading
from .storage.files.problems import cause

FOLDERS = PlatformDirs("phantasie", appauthor=False)
MOST_RECENT = 10
Stocking = content.Stocking
create_campaign = content.create  # screens import nothing of storage themselves


def last_campaign() -> Path:
    """The campaign that was last open, or else the user's copy of the starter, made now if need be."""
    if (remembered := _remembered()) and os.path.exists(remembered[0] / layout.SETTINGS):
        return remembered[0]
    starter, n = FOLDERS.user_data_path / "starter", 1
    while starter.exists() and not (starter / layout.SETTINGS).exists():  # a copy that was cut short
        n += 1
        starter = starter.with_name(f"starter-{n}")
    if not starter.exists():
        content.create(starter, "starter")
    return starter


def start_campaign(root: Path, create: Callable[[Path], None]) -> None:
    try:
        create(root)
    except OSError as error:
        raise Refusal(f"{root} cannot be made: {cause(error)}. Name another folder") from None


def _remembered() -> list[Path]:
    """Return the campaigns that have been open, the latest first."""
    try:
        paths = (FOLDERS.user_state_path / "recent-campaigns").read_bytes().split(b"\0")
    except OSError:
        return []
    return [root for root in map(Path, map(os.fsdecode, paths)) if root.is_absolute()]


def recent_campaigns() -> list[Path]:
    """Those that a console has had open and that are still there, the latest first."""
    return [root for root in _remembered() if os.path.exists(root / layout.SETTINGS)]


def is_same_folder(one: Path, other: Path) -> bool:
    """Return whether both paths lead to one folder now, by its device and inode."""
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False


def remember(root: Path) -> None:
    recent = [root.resolve(), *(other for other in _remembered() if not is_same_folder(other, root))][:MOST_RECENT]
    with contextlib.suppress(OSError):  # forgetting costs only the typing of a name
        FOLDERS.user_state_path.mkdir(parents=True, exist_ok=True)
        (FOLDERS.user_state_path / "recent-campaigns").write_bytes(b"\0".join(map(os.fsencode, recent)))


def read_config() -> tuple[dict[str, Any], list[str]]:
    """config.toml, and why it could not be read if it could not."""
    try:
        return reading.parse((FOLDERS.user_config_path / "config.toml").read_bytes()), []
    except FileNotFoundError:
        return {}, []
    except OSError as error:
        return {}, [f"config.toml cannot be read: {cause(error)}"]
    except Refusal as refusal:
        return {}, [f"config.toml: {refusal}"]


def report_crash(error: BaseException) -> str:
    """Write a report, and return the one line that the user sees."""
    report = f"phantasie {__version__}, Python {platform.python_version()}, {platform.platform()}\n\n"
    report += "".join(traceback.format_exception(error))
    for folder in FOLDERS.user_state_path, Path(tempfile.gettempdir()):
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            descriptor, path = tempfile.mkstemp(".txt", "crash-", folder)
            with open(descriptor, "w", errors="replace") as out:
                out.write(report)
            return f"A bug stopped phantasie. Every step that you saw is saved. The report is in {path}"
    return f"A bug stopped phantasie ({error!r}). Every step that you saw is saved."
