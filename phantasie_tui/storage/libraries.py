"""The library that ships with the program, and the fingerprints by which those of earlier releases are known."""

import hashlib
import json
from pathlib import Path

from ..rules.campaign import KINDS
from ..rules.progress import Progress, unwatched
from ..rules.records import Record
from ..rules.shelf import Key, fold
from . import layout, reading
from .content import CONTENT
from .plain_data import as_data

RELEASES = CONTENT / "releases"


def records_in(content: Path = CONTENT, progress: Progress = unwatched) -> list[Record]:
    files, records = sorted((content / "library").glob("*/*.toml")), list[Record]()
    for file in files:
        progress("Reading the library", len(records), len(files))
        records.append(reading.load(file.read_bytes(), layout.FOLDERS[file.parent.name])[0])
    return records


def fingerprint(record: Record) -> str:
    """Return a digest of its values. Its name is left out, and so is a field at its default, as any newer one is."""
    values = {field: value for field, value in as_data(record).items() if field != "name"}
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()[:16]


def released() -> list[dict[Key, str]]:
    """Return the fingerprints of each released library."""
    releases = (json.loads(file.read_bytes()) for file in sorted(RELEASES.glob("*.json")))
    return [
        {(KINDS[kind], fold(name)): mark for kind, marks in release.items() for name, mark in marks.items()}
        for release in releases
    ]
