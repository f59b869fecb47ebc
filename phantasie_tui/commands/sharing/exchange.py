"""Importing and exporting records, and updating the library. What does the work is loaded only when it is used."""

import contextlib
import dataclasses
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace

from ...rules.model.campaign import KIND_OF, KINDS
from ...rules.model.records import Record
from ...rules.model.refusal import Refusal
from ...storage import content
from ..language.call import Call
from ..language.file_paths import read_path
from ..language.registry import commands_for
from ..language.services import Services
from ..language.slowness import OPEN_ENDED, Slow, is_large

if TYPE_CHECKING:
    from ...exchange.merging.clashes import OnClash
    from ...forecast.appraising import Appraiser

command = commands_for("Sharing")
ON_CLASH: "tuple[OnClash, ...]" = ("keep", "replace", "rename")
ADVENTURE = "adventure"
_FORMS = "classic", "toml", ADVENTURE
_FEW_FILES = 30


def _path(call: Call, *before: str) -> Path:
    text = read_path(call.line, "the path", *before)
    if not text or "\0" in text:
        raise call.line.wrong("The path is missing")
    return Path(os.path.expanduser(text))


def _kind(call: Call) -> type[Record] | None:
    """Return the kind that is asked for, or None for an adventure, which holds any."""
    from ...exchange.kinds import kind_called

    word = call.line.name_token("kind", [*KINDS, ADVENTURE]).text
    if not (kind := kind_called(word)) and word.lower() != ADVENTURE:
        raise Refusal(f'No kind is called "{word[:40]}": choose from {", ".join([*KINDS, ADVENTURE])}')
    return kind


def _kinds_and_names(call: Call, *before: str) -> list[tuple[type[Record], str]]:
    """Read `KIND NAME, ...`. The names are taken as typed, since the campaign does not have those records yet."""
    chosen: list[tuple[type[Record], str]] = []
    while not chosen or call.line.accept(","):
        chosen.append((call.kind(), call.line.words("the name", *before)))
    return chosen


def appraiser_for(call: Call) -> "Callable[[], Appraiser]":
    def appraiser() -> "Appraiser":
        from ...forecast.appraising import Appraiser

        return Appraiser(call.campaign)

    return appraiser


@command(
    "import PATH[, PATH...]|pasted TEXT [kind K] [encoding E] [clash keep|replace|rename] [tune on|off] "
    "[only KIND NAME[, KIND NAME...]]",
    "import",
    slow=OPEN_ENDED,
)
def import_records(call: Call) -> None:
    """Bring in an adventure, exported records, another campaign or other games' material, as one step.

    TEXT is in quotes. With `kind adventure`, each `##` heading of any Markdown is a place.
    """
    from ...exchange.importing import import_files
    from ...exchange.parsing.decoding import encoding_called

    line, options = call.line, ("kind", "encoding", "clash", "tune", "only")
    pasted = line.take("the text").text if (text := line.peek(1)) and text.quoted and line.accept("pasted") else ""
    paths = [] if pasted else [_path(call, *options)]
    while line.accept(","):
        paths.append(_path(call, *options))
    kind: type[Record] | None = None
    encoding, on_clash, as_adventure = "", ON_CLASH[0], False
    tune: bool | None = None
    only: list[tuple[type[Record], str]] = []
    while option := line.accept(*options):
        if option == "kind":
            kind = _kind(call)
            as_adventure = kind is None
        elif option == "encoding":
            encoding = encoding_called(line.name_token("encoding", ["utf-8", "windows-1252", "mac-roman"]).text)
        elif option == "only":
            only += _kinds_and_names(call, *options)
        elif option == "tune":
            tune = line.expect("on", "off") == "on"
        else:
            on_clash = ON_CLASH[ON_CLASH.index(line.expect(*ON_CLASH))]
    line.end()

    appraiser = appraiser_for(call)
    report = import_files(
        call.step, paths, kind, encoding, on_clash, call.progress, appraiser, tune, pasted, only, as_adventure
    )
    call.data |= asdict(report)
    call.text += report.log_lines()


def _exports_much(referee: Services, words: Sequence[str]) -> bool:
    if "only" in words and ADVENTURE not in words:  # an adventure is compared with the whole library
        return is_large(referee)
    return len(referee.store.folder.files) > _FEW_FILES


@command(
    "export PATH [classic|toml|adventure] [only KIND NAME[, KIND NAME...]]",
    "look",
    slow=Slow(_exports_much, if_stopped="The export may lack some of its files"),
)
def export_records(call: Call) -> None:
    """Write every record, or chosen ones with all that they refer to, into a folder as legacy text or TOML.

    With `adventure`, PATH is one Markdown file. It holds the design, less the party and what the library has.
    """
    from ...exchange.exporting import export
    from ...exchange.report import count_by_kind

    line, campaign = call.line, call.campaign
    out = _path(call, *_FORMS, "only")
    form = line.accept(*_FORMS)
    chosen: list[Record] = []
    while line.accept("," if chosen else "only"):
        chosen.append(call.record(call.kind()))
    form = form or line.accept(*_FORMS)
    line.end()

    folder = Path(os.path.realpath(out.parent)) if form == ADVENTURE else out
    with contextlib.suppress(OSError):  # which the writing reports
        export.check_place(folder)  # before the work, which may take seconds
    if form == ADVENTURE:
        records, text = export.adventure_for(campaign, chosen, out, call.progress)
        files = {out.name: text.encode()}
        notes = []
        if not chosen and any(who.player for who in campaign.individuals):
            notes.append("The players' characters are no part of an adventure, and were left out.")
    else:
        everything = [record for shelf in campaign.shelves.values() for record in shelf.sorted()]
        records = export.with_all_they_name(campaign, chosen) if chosen else everything
        by_path = export.files_for(records, form, call.referee.store.folder)
        files = {path: data for path, (_, data) in by_path.items()}
        notes = list(export.not_carried(by_path)) if form == "classic" else []
    replaced, kept_in = export.write_files(folder, files)
    broken = sorted({problem.file for problem in call.referee.store.folder.errors if not chosen})
    if broken:
        notes.append(f"Whatever is broken in {', '.join(broken)} was left out: phantasie check says what")
    call.data |= {"files": list(files), "replaced": replaced, "notes": notes, "problems": broken}
    call.data["kept_in"] = str(kept_in) if kept_in else None
    call.text += [f"Exported {count_by_kind(records)} to {out}."]
    if kept_in:
        call.text += [f"The files that it replaced are kept in {kept_in}", *(f"Replaced {path}" for path in replaced)]
    call.text += notes


@command("update-library", "import", slow=Slow())
def update_library(call: Call) -> None:
    """Bring in the library's new records, replace those that you never changed, and list the rest, as one step."""
    from ...exchange.merging.library_update import Update
    from ...storage import libraries
    from ...storage.library_had import library_had

    call.line.end()
    before = call.campaign
    library = libraries.records_in(progress=call.progress)
    update = Update(before, library, library_had(before, library, call.referee.store, call.referee.steps()))
    call.step.put(*update.incoming.values())
    settings = replace(before.settings, library_had=libraries.recording(before.settings.library_had or "", update.had))
    call.step.campaign = dataclasses.replace(call.campaign, settings=settings)
    added = [record for record in update.incoming.values() if record.name not in before.shelves[type(record)]]
    replaced = [record for record in update.incoming.values() if record not in added]

    counts = f"{len(added)} added, {len(replaced)} replaced, {len(update.left)} left alone"
    call.text.append(f"Library: {counts}." if update.incoming or update.left else "The library is up to date.")
    for heading, records in ("Added", added), ("Replaced", replaced):
        if records:
            call.text.append(f"{heading}: {', '.join(record.name for record in records)}.")
    call.text += [f"Left alone: the {KIND_OF[type(record)]} {record.name}, since {why}." for record, why in update.left]
    if before.rules.edition < (newest := content.book_rules().edition):
        call.text.append(f"The other half is rule edition {newest}, whose numbers the library is balanced for.")
    call.data |= {
        "added": [_named(record) for record in added],
        "replaced": [_named(record) for record in replaced],
        "left": [_named(record) | {"why": why} for record, why in update.left],
        "edition": before.rules.edition,
    }


def _named(record: Record) -> dict[str, str]:
    return {"kind": KIND_OF[type(record)], "name": record.name}
