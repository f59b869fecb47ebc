"""The data that ships with the program: the rule numbers, the library, the roles and the starter campaign."""

import shutil
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from random import SystemRandom
from typing import Any, Literal, get_args

from ..rules.model.house_rules import Edition, Rules
from ..rules.model.records import RandomTable, Role, Spell
from ..rules.model.refusal import Refusal, nearest
from ..rules.model.shelf import Shelf
from ..rules.model.table import FORMAT, Settings
from .files import layout, reading, writing
from .history.database import History
from .shipped import CONTENT as CONTENT

Stocking = Literal["empty", "library", "starter"]
_FOLDERS: dict[Stocking, list[str]] = {"empty": [], "library": ["library"], "starter": ["library", "starter"]}
_EDITIONS = get_args(Edition)
# The sections of the rules to which a campaign may add names of its own.
_OPEN_TABLES = ("amplifiers", "burns", "coins", "conditions", "size_classes")


@cache
@cache
def _rules_file() -> Mapping[str, Any]:
    return reading.parse((CONTENT / "rules.toml").read_bytes())


def book_numbers(edition: int | None = None) -> dict[str, Any]:
    """Return the usual numbers of an edition, by default the newest."""
    numbers = dict(_rules_file())
    older: dict[str, dict[str, Any]] = numbers.pop("older_editions")
    for earlier in reversed(_EDITIONS[:-1]):
        if edition and edition <= earlier:
            for key, value in older[str(earlier)].items():
                numbers[key] = numbers[key] | value if isinstance(value, dict) else value
    return numbers


@cache
def book_rules() -> Rules:
    return reading.convert(book_numbers(), Rules)


@cache
def roles() -> Shelf[Role]:
    return Shelf(reading.load(file.read_bytes(), Role)[0] for file in sorted((CONTENT / "roles").glob("*.toml")))


@cache
def library_spells() -> Shelf[Spell]:
    files = sorted((CONTENT / "library" / "spells").glob("*.toml"))
    return Shelf(reading.load(file.read_bytes(), Spell)[0] for file in files)


@cache
def tables_for_strangers() -> list[RandomTable]:
    patterns = "*names.toml", "trades.toml", "quirks.toml", "wants.toml"
    files = sorted(file for pattern in patterns for file in (CONTENT / "library" / "tables").glob(pattern))
    return [reading.load(file.read_bytes(), RandomTable)[0] for file in files]


def flattened(section: Mapping[str, Any], at: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in section.items():
        if isinstance(value, dict) and not at:
            yield from flattened(value, (*at, key))
        else:
            yield (*at, key), value


@cache
def numbers_by_name() -> dict[str, Any]:
    """The usual value of each house rule, under a name such as seconds.parry."""
    return {".".join(path): value for path, value in flattened(book_numbers())}


def with_house_rule(numbers: dict[str, Any], path: tuple[str, ...], value: Any) -> dict[str, Any]:
    """The numbers with one changed. Refuses a rule that does not exist, or a value that it cannot take."""
    known = numbers_by_name()
    name = ".".join(path)
    if name not in known and not (len(path) == 2 and path[0] in _OPEN_TABLES):
        raise Refusal(f"{name}: unknown house rule; the nearest real one is {nearest(name, known, cutoff=0)}")
    if isinstance(value, dict) and isinstance(known.get(name), dict):
        value = known[name] | value
    changed = numbers | {path[0]: numbers[path[0]] | {path[1]: value} if len(path) == 2 else value}
    reading.convert(changed, Rules)
    return changed


def house_rules(settings: Settings) -> tuple[Rules, list[str]]:
    """The campaign's rules, and what is wrong with those that had to be left at the book's."""
    edition = settings.rules.get("edition")  # a campaign that names no edition has the first
    numbers, faults = book_numbers(edition if type(edition) is int and edition in _EDITIONS else 1), []
    for path, value in flattened(settings.rules):
        try:
            numbers = with_house_rule(numbers, path, value)
        except Refusal as refusal:
            faults.append(f"rules.{refusal}")
    return reading.convert(numbers, Rules), faults


def create(root: Path, stocking: Stocking, seed: int | None = None, files: Mapping[str, bytes] | None = None) -> None:
    """Make a campaign with its own copy of the content. Until campaign.toml, written last, it is just a folder."""
    from . import libraries  # only here, since the first frame should not wait for it

    if root.exists() and (not root.is_dir() or any(entry.name != ".git" for entry in root.iterdir())):
        raise Refusal(f"{root} is there already and is not an empty folder: choose another name")
    settings = Settings(
        FORMAT,
        root.resolve().name or "Campaign",
        SystemRandom().getrandbits(31) if seed is None else seed,
        library_had="" if stocking == "empty" else libraries.had_when_new(),
        rules={"edition": book_rules().edition},
    )
    settings_file = writing.dump(settings)
    (root / layout.PRIVATE).mkdir(parents=True)
    try:
        _stock(root, stocking)
        for path, data in (files or {}).items():
            (root / path).parent.mkdir(exist_ok=True)
            (root / path).write_bytes(data)
        (root / layout.SETTINGS).write_bytes(settings_file)
    except OSError:  # leave it empty, so that the same command works once there is room
        for name in layout.PRIVATE, *layout.FOLDERS:
            shutil.rmtree(root / name, ignore_errors=True)
        for name in layout.SETTINGS, layout.TABLE:
            (root / name).unlink(missing_ok=True)
        raise


def _stock(root: Path, stocking: Stocking) -> None:
    for folder in _FOLDERS[stocking]:
        for source in sorted((CONTENT / folder).rglob("*.toml")):
            target = root / source.relative_to(CONTENT / folder)
            target.parent.mkdir(exist_ok=True)
            shutil.copyfile(source, target)
    History(root, writable=True).close()
    layout.hide_from_git(root)
