"""Bringing records in from other files, and writing them out. What does the work is loaded only when it is used."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from ..rules.campaign import KINDS
from ..rules.records import Record
from ..rules.refusal import Refusal
from .language.call import Call
from .language.registry import commands_for

if TYPE_CHECKING:
    from ..exchange.merging import OnClash
    from ..forecast.appraising import Appraiser

PURPOSE = "Sharing"
command = commands_for(PURPOSE)
ON_CLASH: "tuple[OnClash, ...]" = ("keep", "replace", "rename")


def _words(call: Call, what: str, *before: str) -> str:
    """Read every word up to a comma or a keyword, so that `Store Files` needs no quotes."""
    words = [call.line.take(what).text]
    while call.line.more(before, before=(*before, ",")):
        words.append(call.line.take(what).text)
    return " ".join(words)


def _path(call: Call, *before: str) -> Path:
    text = _words(call, "the path", *before)
    if not text or "\0" in text:
        raise call.line.wrong("The path is missing")
    return Path(os.path.expanduser(text))


@command(
    "import PATH[, PATH...]|pasted TEXT [kind K] [encoding E] [clash keep|replace|rename] [tune on|off] "
    "[only KIND NAME[, KIND NAME...]]",
    "import",
)
def import_records(call: Call) -> None:
    """Bring in exported records, another campaign or other games' material, as one step. TEXT is in quotes."""
    from ..exchange.formats.decoding import encoding_called
    from ..exchange.importing import import_files
    from ..exchange.kinds import kind_called

    line, options = call.line, ("kind", "encoding", "clash", "tune", "only")
    pasted = line.take("the text").text if (text := line.peek(1)) and text.quoted and line.accept("pasted") else ""
    paths = [] if pasted else [_path(call, *options)]
    while line.accept(","):
        paths.append(_path(call, *options))
    kind: type[Record] | None = None
    encoding, on_clash = "", ON_CLASH[0]
    tune: bool | None = None
    only: list[tuple[type[Record], str]] = []
    while option := line.accept(*options):
        if option == "kind":
            word = line.name_token("kind", list(KINDS)).text
            if not (kind := kind_called(word)):
                raise Refusal(f'No kind is called "{word[:40]}": choose from {", ".join(KINDS)}')
        elif option == "encoding":
            encoding = encoding_called(line.name_token("encoding", ["utf-8", "windows-1252", "mac-roman"]).text)
        elif option == "only":
            only.append((call.kind(), _words(call, "the name", *options)))
            while line.accept(","):
                only.append((call.kind(), _words(call, "the name", *options)))
        elif option == "tune":
            tune = line.expect("on", "off") == "on"
        else:
            on_clash = ON_CLASH[ON_CLASH.index(line.expect(*ON_CLASH))]
    line.end()

    def appraiser() -> "Appraiser":
        from ..forecast.appraising import Appraiser

        return Appraiser(call.campaign)

    report = import_files(call.step, paths, kind, encoding, on_clash, call.progress, appraiser, tune, pasted, only)
    call.data |= asdict(report)
    call.text += report.log_lines()


@command("export PATH [classic|toml] [only KIND NAME[, KIND NAME...]]", "look")
def export_records(call: Call) -> None:
    """Write every record, or chosen ones with all that they refer to, into a folder as legacy text or TOML."""
    from ..exchange import export
    from ..exchange.report import count_by_kind

    line, campaign = call.line, call.campaign
    out = _path(call, "classic", "toml", "only")
    form = line.accept("classic", "toml")
    chosen: list[Record] = []
    while line.accept("," if chosen else "only"):
        chosen.append(call.record(call.kind()))
    form = form or line.accept("classic", "toml")
    line.end()

    everything = [record for shelf in campaign.shelves.values() for record in shelf.sorted()]
    records = export.with_all_they_name(campaign, chosen) if chosen else everything
    files = export.files_for(records, form)
    replaced = export.write_files(out, {path: data for path, (_, data) in files.items()})
    notes = list(export.not_carried(files)) if form == "classic" else []
    if broken := sorted({problem.file for problem in call.referee.store.folder.errors if not chosen}):
        notes.append(f"Whatever is broken in {', '.join(broken)} was left out: phantasie check says what")
    call.data |= {"files": list(files), "replaced": replaced, "notes": notes}
    call.text += [f"Exported {count_by_kind(records)} to {out}."]
    call.text += [*(f"Replaced {path}" for path in replaced), *notes]
