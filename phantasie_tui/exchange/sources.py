"""Finding and reading the files of an import: legacy text, price lists, TOML records and whole campaigns."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..rules import limits
from ..rules.campaign import Campaign, fold
from ..rules.progress import Progress
from ..rules.records import Category, MagicItem, Record
from ..rules.refusal import Refusal
from ..storage import files, layout, writing
from ..storage.problems import cause
from .formats import own_toml
from .formats.legacy import reading as legacy
from .formats.legacy.decoding import Binary, decode
from .formats.legacy.findings import Findings

_TOO_LARGE = f"it is larger than the limit of {limits.RECORD_BYTES // 10**6} MB: split it"
# From these on, a record's TOML could pass that limit.
_MANY_BYTES = 3_000_000
_MANY_GOODS = 100_000


@dataclass
class Source:
    path: Path
    findings: Findings
    size: int = 0
    skipped: bool = False  # there is nothing to read, and only something to report
    named: bool = False  # by the user, rather than found in a folder
    campaign: Path | None = None  # that it is a file of
    kind: type[Record] | None = None
    text: str | None = None  # legacy text that is waiting to be read


@dataclass
class Sources:
    """`kind` and `encoding` are the user's word, and blank leaves them to be found."""

    kind: type[Record] | None
    encoding: str
    progress: Progress
    _seen: set[str] = field(default_factory=set)

    def read(self, paths: Sequence[Path], campaign: Campaign) -> list[Findings]:
        for path in paths:
            _require_readable(path)
        sources = [source for path in paths for source in self._walk(path, path.name or str(path), named=True)]
        waiting = [source for source in sources if not source.skipped]
        total, done = sum(source.size for source in waiting), 0
        for n, source in enumerate(waiting):
            self.progress("Opening", n, len(waiting))
            self._open(source)
        magic = {key: design.name for key, design in campaign.magic_items.by_key.items()}
        # Inventories link to magic items, so whatever may hold one comes first.
        for source in sorted(waiting, key=lambda source: source.text is not None and source.kind is not MagicItem):
            self._read(source, magic, done, total)
            done += source.size
            magic |= {fold(r.name): r.name for r in source.findings.records if isinstance(r, MagicItem)}
        return [source.findings for source in sources]

    def _walk(self, path: Path, shown: str, named: bool = False) -> Iterator[Source]:
        skipped = Source(path, Findings(_as_text(shown)), skipped=True)
        try:
            real = os.path.realpath(path)
            if real in self._seen:  # named twice, or a link that leads in a circle
                return
            self._seen.add(real)
            if path.is_file():
                yield Source(path, skipped.findings, path.stat().st_size, named=named)
            elif not path.is_dir() or (path.is_symlink() and not named):
                skipped.findings.note("it is neither a plain file nor a plain folder, so it was skipped")
            elif (path / layout.SETTINGS).is_file():
                files.check_format(path)
                skipped.findings.note("it is a campaign: its records are read, but not its table or house rules")
                for inner, (size, _, _) in sorted(layout.scan(path).items()):
                    if "/" in inner:
                        yield Source(path / inner, Findings(_as_text(f"{shown}/{inner}")), size, campaign=path)
            else:
                names = sorted(os.listdir(path))
                for name in names:
                    if name.startswith((".", "__MACOSX", "Icon\r")):
                        skipped.findings.note(f"{_as_text(name)} is hidden, so it was skipped")
                    else:
                        yield from self._walk(path / name, f"{shown}/{name}")
                if named and not names:
                    skipped.findings.note("the folder is empty")
        except OSError as error:
            skipped.findings.problem(f"it cannot be read: {cause(error)}")
        except Refusal as refusal:
            skipped.findings.problem(refusal)
        if skipped.findings.notes or skipped.findings.problems:
            yield skipped

    def _open(self, source: Source) -> None:
        """Settle the kind. TOML is read at once, and legacy text waits until the magic items are known."""
        path, findings = source.path, source.findings
        try:
            if source.size > limits.RECORD_BYTES:
                raise Refusal(_TOO_LARGE)
            if source.campaign:
                own_toml.read_campaign_file(source.campaign, path, findings)
                return
            with path.open("rb") as opened:
                text = decode(opened.read(limits.RECORD_BYTES), findings, self.encoding)
            source.kind = self.kind or legacy.kind_of_folder(p.name for p in Path(os.path.abspath(path)).parents)
            if path.name.lower().endswith((".toml", ".toml.txt")):  # Notepad adds the .txt
                own_toml.read_record(text.encode(), path, source.kind, findings)
            else:
                source.kind = source.kind or legacy.kind_of_contents(text, path.name)
                source.text = text
        except Binary as binary:
            report = findings.problem if source.named else findings.note
            report(str(binary))
        except Refusal as refusal:
            findings.problem(refusal)
        except OSError as error:
            findings.problem(f"it cannot be read: {cause(error)}")

    def _read(self, source: Source, magic: dict[str, str], done: int, total: int) -> None:
        findings = source.findings

        def advance(share: float) -> None:
            self.progress(f"Reading {findings.file}", done + int(share * source.size), total)

        advance(0)
        if source.text is not None:
            legacy.read_text(source.text, _as_text(source.path.name), source.kind, magic, findings, advance)
        findings.records = [record for record in findings.records if _can_be_stored(record, source)]


def _require_readable(path: Path) -> None:
    try:
        size = path.stat().st_size
    except (OSError, ValueError) as error:
        why = cause(error) if isinstance(error, OSError) else "it is no path"
        raise Refusal(f"{path} cannot be read: {why}. Nothing was imported") from None
    if size > limits.RECORD_BYTES and path.is_file():
        raise Refusal(f"{path}: {_TOO_LARGE}")


def _as_text(name: str) -> str:
    """A file that came out of an old archive may have a Mac Roman name."""
    try:
        return name.encode().decode()
    except UnicodeEncodeError:
        try:
            return decode(os.fsencode(name), Findings())
        except Refusal:
            return name.encode(errors="replace").decode()


def _can_be_stored(record: Record, source: Source) -> bool:
    """One record that storage would refuse must not cost the whole import."""
    if source.size > _MANY_BYTES or (isinstance(record, Category) and len(record.items) > _MANY_GOODS):
        try:
            writing.dump(record)
        except Refusal as refusal:
            source.findings.problem(f"{record.name} was left out. {refusal}: split the file")
            return False
    return True
