"""Bringing records in from other files, and writing them out. What does the work is loaded only when it is used."""

import os
from pathlib import Path

from ..rules.campaign import KINDS
from ..rules.records import Record
from ..rules.refusal import Refusal
from ..rules.renaming import pin_area
from .language.call import Call
from .language.registry import commands_for

PURPOSE = "Sharing"
command = commands_for(PURPOSE)
ON_CLASH = ("keep", "replace", "rename")
_IN_THE_LOG = 5  # lines of each list


def _path(call: Call, *before: str) -> Path:
    """Every word up to a comma or a keyword, so that `Store Files` needs no quotes."""
    words = [call.line.take("the path").text]
    while call.line.more(before, before=(*before, ",")):
        words.append(call.line.take("the path").text)
    text = " ".join(words)
    if not text or "\0" in text:
        raise call.line.wrong("The path is missing")
    return Path(os.path.expanduser(text))


def _some(lines: list[str], what: str) -> list[str]:
    more = len(lines) - _IN_THE_LOG
    return lines if more <= 1 else [*lines[:_IN_THE_LOG], f"And {more:,} more {what}."]


@command("import PATH[, PATH...] [kind K] [encoding E] [clash keep|replace|rename]", "import")
def import_records(call: Call) -> None:
    """Bring in legacy files, price lists, TOML records or another campaign, from files or folders, as one step."""
    from ..exchange.formats.legacy.decoding import encoding_called
    from ..exchange.formats.legacy.reading import kind_called
    from ..exchange.merging import Merger, by_kind, counting
    from ..exchange.sources import Sources

    line, options = call.line, ("kind", "encoding", "clash")
    paths = [_path(call, *options)]
    while line.accept(","):
        paths.append(_path(call, *options))
    kind: type[Record] | None = None
    encoding, on_clash = "", "keep"
    while option := line.accept(*options):
        if option == "kind":
            word = line.name_token("kind", list(KINDS)).text
            if not (kind := kind_called(word)):
                raise Refusal(f'No kind is called "{word[:40]}": choose from {", ".join(KINDS)}')
        elif option == "encoding":
            encoding = encoding_called(line.name_token("encoding", ["utf-8", "windows-1252", "mac-roman"]).text)
        else:
            on_clash = line.expect(*ON_CLASH)
    line.end()

    found = Sources(kind, encoding, call.progress).read(paths, call.campaign)
    merger = Merger(call.campaign, on_clash).merge(found)
    records = merger.records
    for added in {type(record) for record in records}:
        pin_area(call.step, added)
    call.step.put(*records)
    problems = [problem for findings in found for problem in findings.problems]
    notes = [*merger.missing(call.campaign), *(note for findings in found for note in findings.notes)]
    clashes = sorted(merger.clashes, key=lambda clash: clash.endswith("is the same"))
    summary = counting(len(records), "record") + (f" ({by_kind(records)})" if records else "")
    summary += f", with {counting(len(clashes), 'clash', 'es')} and {counting(len(problems), 'problem')}."
    call.data |= {"added": list(merger.added()), "clashes": clashes, "problems": problems, "notes": notes}
    call.data["summary"] = summary
    call.text += [f"Imported {summary}", *_some(problems, "problems"), *_some(clashes, "clashes")]
    call.text += _some(notes, "notes")
    call.progress("Finishing", 1, 1)


@command("export PATH [classic|toml] [only KIND NAME[, KIND NAME...]]", "look")
def export_records(call: Call) -> None:
    """Write every record, or chosen ones with all that they refer to, into a folder as legacy text or TOML."""
    from ..exchange import export
    from ..exchange.merging import by_kind, counting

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
    kinds = f" ({by_kind(records)})" if records else ""
    call.text += [f"Exported {counting(len(records), 'record')}{kinds} to {out}."]
    call.text += [*(f"Replaced {path}" for path in replaced), *notes]
