"""The notes that players keep for themselves. They are no steps, so undo passes them by, and nobody else reads them.

The file holds them by the names that the characters had at one step. The history says what has become of those names
since, so the notes follow a rename or a deletion, and its undo, even if no console was open at the time.
"""

import errno
from collections.abc import Iterator

import msgspec

from ...players import limits
from ...rules.model.refusal import Refusal
from ...rules.model.shelf import fold
from ...storage.files import layout
from ...storage.files.problems import cause
from ...storage.files.syncing import replace_whole
from ...storage.log_entry import LogEntry, Mention
from ...text.wording import sanitize
from ...visibility.public_lines import GONE, renames_in
from .services import MoveServices

FILE = "player-notes.json"  # beside the history
MOST_NOTES = 100  # of one character
_LOOK_BACK = 200  # steps before the first note, whose renames an undo may take back


class _Stored(msgspec.Struct):
    step: int = 0
    line: int = 0  # of the history, which that step is on
    notes: dict[str, tuple[str, ...]] = {}  # by folded name
    renames: list[tuple[int, str, str]] = []  # the step, and the folded names before and after it


class Notebooks:
    def __init__(self, referee: MoveServices) -> None:
        self._referee, self._file = referee, referee.root / layout.PRIVATE / FILE
        self._stored, self._fault = _Stored(), ""
        self._followed: object = None  # the campaign whose names the notes are under
        try:
            if self._file.is_file():
                self._stored = msgspec.json.decode(self._file.read_bytes(), type=_Stored)
        except (OSError, ValueError, msgspec.DecodeError):
            self._fault = f"{layout.PRIVATE}/{FILE} cannot be read: ask the referee to mend it or move it away"

    def of(self, character: str) -> tuple[str, ...]:
        if self._stored.notes and self._followed is not self._referee.campaign:
            self._follow()
        return self._stored.notes.get(fold(character), ())

    def add(self, character: str, text: str) -> None:
        notes, text = self.of(character), " ".join(sanitize(text).split())
        if not text:
            raise Refusal("Say what to note")
        if len(text) > limits.LINE:
            raise Refusal(f"The limit is {limits.LINE} characters")
        if text in notes:
            raise Refusal("You have noted that already")
        if len(notes) >= MOST_NOTES:
            raise Refusal(f"The limit is {MOST_NOTES} notes: strike one out first")
        self._keep(character, (*notes, text))

    def strike(self, character: str, text: str) -> None:
        """Strike out the note that reads so, or else the only one that begins so."""
        notes = self.of(character)
        meant = [text] if text in notes else [note for note in notes if note.casefold().startswith(text.casefold())]
        if len(meant) != 1 or not text:
            raise Refusal("Say which note" if meant else "You have no such note")
        self._keep(character, tuple(note for note in notes if note != meant[0]))

    def _keep(self, character: str, notes: tuple[str, ...]) -> None:
        if self._fault:
            raise Refusal(self._fault)
        if not self._stored.notes:
            line = self._referee.store.history.tree().present.id
            self._stored = _Stored(max(0, self._referee.head - _LOOK_BACK), line)
        self._follow()
        stored = msgspec.structs.replace(self._stored, notes=self._stored.notes | {fold(character): notes})
        try:
            if intruder := layout.intruder(self._referee.root):
                raise OSError(errno.EPERM, intruder)
            if not self._file.parent.exists():  # as in a fresh clone
                self._file.parent.mkdir()
                layout.hide_from_git(self._referee.root)
            replace_whole(self._file, msgspec.json.encode(stored))
        except OSError as error:
            raise Refusal(f"Your notes could not be saved, and are as they were: {cause(error)}") from None
        self._stored = stored

    def _follow(self) -> None:
        stored, history = self._stored, self._referee.store.history
        head, tree = history.head(), history.tree()
        standing = min(head, stored.step, tree.shared.get(stored.line, 0))
        while stored.renames and stored.renames[-1][0] > standing:
            _, old, new = stored.renames.pop()
            self._pass_on(new, old)
        for step in history.entries(head, head - standing) if head > standing else ():
            for old, new in self._renames_in(step):
                stored.renames.append((step.number, old, new))
                self._pass_on(old, new)
        stored.step, stored.line, self._followed = head, tree.present.id, self._referee.campaign

    def _renames_in(self, step: LogEntry) -> Iterator[tuple[str, str]]:
        """The notes of the deleted go under a name that nobody can have, so that no namesake reads them."""
        gone = (part for line in step.public if line.only_for == GONE for part in line.parts)
        names = (fold(part.name) for part in gone if isinstance(part, Mention))
        yield from ((name, f"\n{step.number} {name}") for name in names if name in self._stored.notes)
        yield from ((fold(old), fold(new)) for old, new in renames_in(step))

    def _pass_on(self, old: str, new: str) -> None:
        notes = self._stored.notes
        if old in notes:
            notes[new] = (*notes.get(new, ()), *notes.pop(old))
