"""Finding and reading the files of an import, and handing each to the reader of its format."""

import contextlib
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from ..rules.model import limits
from ..rules.model.progress import Progress
from ..rules.model.records import Category, MagicItem, Record
from ..rules.model.refusal import Refusal, some_of
from ..rules.model.shelf import fold
from ..storage import upgrade
from ..storage.files import layout, parse_cache, writing
from ..storage.files.problems import cause
from .kinds import kind_called
from .parsing.decoding import Binary, decode, readable_name
from .parsing.document import Document, Known
from .parsing.findings import Findings
from .readers import prose
from .readers.registry import Format, recognize

_PASTED = "Pasted text"
_TOO_LARGE = f"it is larger than the limit of {limits.RECORD_BYTES // 10**6} MB: split it"
# From these on, a record's TOML could pass that limit.
_MANY_BYTES = 3_000_000
_MANY_GOODS = 100_000
_HEADING = re.compile(r"^## +\S", re.MULTILINE)
_UNNAMED_SHEET = re.compile(r"(Sheet|Tabelle|Feuil|Feuille|Hoja|Foglio|Planilha) ?[0-9]*")
_MEDIA = re.compile(r"\.(png|jpe?g|gif|webp|avif|bmp|svg|mp[34]|m4a|wav|ogg|flac|webm|mov|mkv)$", re.IGNORECASE)


@dataclass
class Sources:
    """`kind` and `encoding` are what the user gave. Left blank, they are worked out for each file."""

    known: Known
    kind: type[Record] | None
    encoding: str
    progress: Progress
    convert: Callable[[list[Findings]], None]  # other games' creatures, into records
    as_adventure: bool
    _found: list[Findings] = field(default_factory=list)  # of every file and folder
    _seen: set[str] = field(default_factory=set)
    _passed_over: list[str] = field(default_factory=list)

    def read(self, paths: Sequence[Path], pasted: str) -> list[Findings]:
        campaign, found = self.known.campaign, self._found
        for path in paths:
            _require_readable(path)
        documents = [each for path in paths for each in self._walk(path, path.name or str(path), named=True)]
        if pasted:
            documents.append(self._document(Path(_PASTED), _PASTED, len(pasted), named=True, text=pasted))
        self._read_all(list(self._open_all(documents)))
        if self._passed_over:
            found.append(Findings(notes=[f"skipped, as hidden files, pictures or sound: {some_of(self._passed_over)}"]))
        if old_keys := {key: old for findings in found for key, old in findings.old_keys.items() if old}:
            upgraded = iter(upgrade.imported(campaign, [r for findings in found for r in findings.records], old_keys))
            for findings in found:
                findings.records = list(islice(upgraded, len(findings.records)))
        return found

    def _document(self, path: Path, shown: str, size: int = 0, named: bool = False, text: str = "") -> Document:
        self._found.append(findings := Findings(readable_name(shown)))
        return Document(path, findings, text, self.kind, size, named, as_adventure=self.as_adventure, known=self.known)

    def _walk(self, path: Path, shown: str, named: bool = False) -> Iterator[Document]:
        document = self._document(path, shown, named=named)
        with _noting_failure(document):
            if (real := os.path.realpath(path)) in self._seen:  # named twice, or a link that leads in a circle
                return
            self._seen.add(real)
            if path.is_file():
                document.size = path.stat().st_size
                has_sheets = document.has_extension(".xlsx", ".xlsm", ".ods") and document.size <= limits.RECORD_BYTES
                yield from self._sheets_of(document) if has_sheets else [document]
            elif not path.is_dir() or (path.is_symlink() and not named):
                document.findings.note("it is neither a plain file nor a plain folder, so it was skipped")
            elif (path / layout.SETTINGS).is_file():
                parse_cache.check_format(path)
                document.findings.note("it is a campaign: its records are read, but not its table or house rules")
                for inner, (size, _, _) in sorted(layout.scan(path).items()):
                    if "/" in inner:
                        yield replace(self._document(path / inner, f"{shown}/{inner}", size), campaign=path)
            else:
                for name in (names := sorted(os.listdir(path))):
                    if name.startswith((".", "__MACOSX", "Icon\r")) or _MEDIA.search(name):
                        self._passed_over.append(readable_name(name))
                    else:
                        yield from self._walk(path / name, f"{shown}/{name}")
                if named and not names:
                    document.findings.note("the folder is empty")

    def _sheets_of(self, book: Document) -> Iterator[Document]:
        """Yield a spreadsheet's sheets, each as a CSV named after it. One called Sheet1 takes the file's name."""
        from .parsing.spreadsheet import sheets_of

        texts = sheets_of(book.path.read_bytes(), book.findings)
        for title, text in texts.items():
            name = book.path.stem + f" {title}" * (len(texts) > 1) if _UNNAMED_SHEET.fullmatch(title) else title
            path = Path(f"{name.replace('/', '-')}.tsv")
            yield self._document(path, f"{book.findings.file}, {title}", len(text), named=True, text=text)
        if not texts:
            book.findings.note_empty_file()

    def _open_all(self, documents: Sequence[Document]) -> Iterator[tuple[Document, Format]]:
        total, done = sum(document.size for document in documents), 0
        for document in documents:
            self.progress(f"Opening {document.findings.file}", done, 2 * total or 1)  # and reading is the other half
            done += document.size
            with _noting_failure(document):
                self._open(document)
                document.findings.may_be_adventure = document.named and bool(_HEADING.search(document.text))
                yield document, recognize(document)

    def _open(self, document: Document) -> None:
        """Decode the text. A file for which the user gave no kind takes that of a folder's name."""
        if document.size > limits.RECORD_BYTES:
            raise Refusal(_TOO_LARGE)
        if document.text:  # pasted, or a sheet
            document.text = decode(document.text.encode(errors="replace"), document.findings, "utf-8")
        elif not document.campaign:
            with document.path.open("rb") as file:
                document.text = decode(file.read(limits.RECORD_BYTES), document.findings, self.encoding)
            if not self.kind:
                depth = document.findings.file.count("/")  # of the folders above the import, only the nearest counts
                kinds = (kind_called(each.name) for each in Path(os.path.abspath(document.path)).parents[: depth + 1])
                document.kind, document.kind_is_guessed = next(filter(None, kinds), None), True

    def _read_all(self, opened: Sequence[tuple[Document, Format]]) -> None:
        magic = {key: design.name for key, design in self.known.campaign.magic_items.by_key.items()}
        total = done = sum(document.size for document, _ in opened)
        has_links = any("[[" in each.text for each, _ in opened if each.is_markdown and not each.named)
        is_a_vault = not self.kind and (has_links or ".obsidian" in self._passed_over)
        # Inventories link to magic items, and dungeons to species, so whatever may hold those is read first.
        for late in False, True:
            batch = [(each, f) for each, f in opened if late == (f.needs_magic_names and each.kind is not MagicItem)]
            for document, format in batch:
                findings, document.magic = document.findings, magic
                self.progress(f"Reading {findings.file}", done, 2 * total or 1)
                is_a_note = is_a_vault and document.is_markdown  # links lead to it, whatever it holds
                if document.text.strip() or not is_a_note:
                    with _noting_failure(document):
                        format.read(document)
                if is_a_note and not findings.is_adventure:
                    prose.keep_whole(document)
                findings.records = [r for r in findings.records if _can_be_stored(r, document)]
                done += document.size
                self.known.add(findings.records)
                magic |= {fold(r.name): r.name for r in findings.records if isinstance(r, MagicItem)}
            # All at once, since their number decides whether they are tuned.
            if with_creatures := [each.findings for each, _ in batch if each.findings.creatures]:
                self.convert(with_creatures)
                self.known.add([record for findings in with_creatures for record in findings.records])
        if any(each.linkable or "`dice" in each.text or format.module == "tables.foundry" for each, format in opened):
            from .readers.tables.links import link

            link([document for document, _ in opened])
        prose.keep_despite_clashes([each for each, f in opened if f.keeps_prose or each.findings.is_adventure])


@contextlib.contextmanager
def _noting_failure(document: Document) -> Iterator[None]:
    """Turn whatever keeps one file from being read into a line of the report."""
    try:
        yield
    except Binary as binary:
        (document.findings.problem if document.named else document.findings.note)(str(binary))
    except Refusal as refusal:
        document.findings.problem(refusal)
    except OSError as error:
        document.findings.problem(f"it cannot be read: {cause(error)}")


def _require_readable(path: Path) -> None:
    try:
        size = path.stat().st_size
    except (OSError, ValueError) as error:
        why = cause(error) if isinstance(error, OSError) else "it is no path"
        raise Refusal(f"{path} cannot be read: {why}. Nothing was imported") from None
    if size > limits.RECORD_BYTES and path.is_file():
        raise Refusal(f"{path}: {_TOO_LARGE}")


def _can_be_stored(record: Record, document: Document) -> bool:
    """Return whether storage will take the record. One that it refuses must not cost the whole import."""
    if document.size > _MANY_BYTES or (isinstance(record, Category) and len(record.items) > _MANY_GOODS):
        try:
            writing.dump(record)
        except Refusal as refusal:
            document.findings.problem(f"{record.name} was left out. {refusal}: split the file")
            return False
    return True
