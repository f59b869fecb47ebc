"""Finding and reading the files of an import: legacy text, price lists, TOML records and whole campaigns."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..legacy import reading as legacy
from ..legacy.decoding import Binary, decode
from ..legacy.findings import Findings
from ..rules import limits
from ..rules.campaign import KIND_OF, Campaign, fold
from ..rules.records import Area, Category, Individual, MagicItem, Record
from ..rules.refusal import Refusal
from ..storage import files, layout, reading, writing
from ..storage.problems import cause

Progress = Callable[[str, int, int], None]

_TOO_LARGE = f"it is larger than the limit of {limits.RECORD_BYTES // 10**6} MB: split it"
_MAY_OUTGROW = 3_000_000, 100_000  # the bytes or goods from which a record's TOML could pass that limit


@dataclass
class Source:
    path: Path
    findings: Findings
    size: int = 0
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
        waiting = [source for source in sources if source.size >= 0]
        total, done = sum(source.size for source in waiting), 0
        for n, source in enumerate(waiting):
            self.progress("Opening", n, len(waiting))
            self._open(source)
        magic = {key: design.name for key, design in campaign.magic_items.by_key.items()}
        for source in sorted(waiting, key=lambda source: source.kind is not MagicItem):  # inventories link to those
            self._read(source, magic, done, total)
            done += source.size
            magic |= {fold(r.name): r.name for r in source.findings.records if isinstance(r, MagicItem)}
        return [source.findings for source in sources]

    def _walk(self, path: Path, shown: str, named: bool = False) -> Iterator[Source]:
        skipped = Source(path, Findings(_as_text(shown)), size=-1)
        try:
            real = os.path.realpath(path)
            if real in self._seen:  # named twice, or a link that leads in a circle
                return
            self._seen.add(real)
            if path.is_file():
                yield Source(path, skipped.findings, path.stat().st_size, named)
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
                _read_campaign_file(source, source.campaign)
                return
            with path.open("rb") as opened:
                text = decode(opened.read(limits.RECORD_BYTES), findings, self.encoding)
            source.kind = self.kind or legacy.kind_of_folder(p.name for p in Path(os.path.abspath(path)).parents)
            if path.name.lower().endswith((".toml", ".toml.txt")):  # Notepad adds the .txt
                _read_toml(source, text.encode())
            else:
                source.kind = source.kind or legacy.kind_of_contents(text, path.name)
                source.text = text
        except Binary as binary:
            (findings.problem if source.named else findings.note)(str(binary))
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
    if source.size > _MAY_OUTGROW[0] or (isinstance(record, Category) and len(record.items) > _MAY_OUTGROW[1]):
        try:
            writing.dump(record)
        except Refusal as refusal:
            source.findings.problem(f"{record.name} was left out. {refusal}: split the file")
            return False
    return True


def _read_campaign_file(source: Source, root: Path) -> None:
    file = files.from_disk(root, source.path.relative_to(root).as_posix(), files.UNSTAMPED, None)
    for problem in file.problems if file else ():
        (source.findings.note if problem.warning else source.findings.problem)(_not_kept(problem.text))
    if file and file.value is not None:
        source.kind = type(file.value)
        source.findings.records.append(file.value)


def _not_kept(warning: str) -> str:
    return warning.replace("kept but ignored", "left behind")


def _read_toml(source: Source, data: bytes) -> None:
    keys = reading.parse(data)
    if not keys:
        source.findings.note("it is empty, so it was skipped")
        return
    if source.path.name in (layout.SETTINGS, layout.TABLE) and not source.kind:
        raise Refusal("it holds a campaign's settings or table, not a record: import the campaign's folder")
    source.kind = source.kind or (Individual if source.path.parent.name == layout.COPIES else _kind_of_keys(keys))
    record, warnings = reading.load(data, source.kind)
    source.findings.records.append(record)
    for warning in warnings:
        source.findings.note(_not_kept(warning))


def _kind_of_keys(keys: dict[str, object]) -> type[Record]:
    fits = {kind: len(keys.keys() & set(kind.__struct_fields__)) for kind in KIND_OF}
    best = [kind for kind, fit in fits.items() if fit == max(fits.values())]
    goods = keys.get("items")
    if set(best) == {Area, Category} and isinstance(goods, list):  # things on a floor have counts, and goods do not
        best = best if any(isinstance(good, dict) and "count" in good for good in goods) else [Category]
    if len(best) > 1:
        raise Refusal(f"its kind could be {' or '.join(KIND_OF[kind] for kind in best)}: say which, with the kind")
    return best[0]
