"""Running a command on a copy of the campaign, in this process or another. `adopt` then saves what it did."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .commands.language.call import Call
from .commands.language.outcome import Outcome
from .commands.language.parsing import Sentence
from .referee import LogEntry, Referee
from .rules.model.campaign import Campaign
from .rules.model.progress import Progress
from .rules.model.refusal import Refusal
from .storage.folder import EditedByHand, Folder
from .storage.history.database import TreeMove
from .storage.store import PreparedStep, Store
from .storage.transactions.transaction import Committed

if TYPE_CHECKING:
    from .visibility.revisions import Revised


class Bookmark(NamedTuple):
    """How the campaign and its log stood."""

    campaign: Campaign
    log: tuple[object, ...]  # its last steps, the number of its tip, and its present line


class Rehearsal(NamedTuple):
    """What a command did to a copy of the campaign."""

    outcome: Outcome
    preview: list[str]  # a step's own words, without its events
    step: PreparedStep | None = None
    revised: Revised | None = None
    began: Bookmark | None = None  # None if the copy fell behind while it worked, so that it has to be done again


def bookmark(referee: Referee) -> Bookmark:
    history = referee.store.history
    return Bookmark(referee.campaign, (referee.recent, history.tip(), history.tree().present))


def rehearse(
    progress: Progress, root: Path, folder: Folder, text: str, connected: Sequence[str] = ()
) -> Rehearsal | EditedByHand:
    """Run the command on a `Folder.detached`. A file that has changed under it is for the real referee to judge."""
    with closing(_RefereeOfCopy(root, folder, connected)) as referee:
        referee.progress = progress
        try:
            outcome = referee.run(text)
        except EditedByHand as edited:
            return edited
        return Rehearsal(outcome, referee.preview, referee.copy.prepared, referee.revised)


def received(referee: Referee, result: Rehearsal | Refusal, began: Bookmark) -> Rehearsal:
    """Take the result of a rehearsal that began at that bookmark, or raise its refusal."""
    if isinstance(result, EditedByHand):
        if referee.campaign is not began.campaign:
            return Rehearsal(Outcome("", []), [])
        referee.reread()
    if isinstance(result, Refusal):
        raise result
    return result._replace(began=began)


def adopt(referee: Referee, rehearsal: Rehearsal) -> Outcome | None:
    """Save a rehearsed command as if it had been run. Returns None if the campaign has changed since."""
    outcome, _, step, revised, began = rehearsal
    if began is None or step is None:
        return outcome if began else None
    referee.claim()
    now = bookmark(referee)
    if now.log != began.log and (revised or (step.move.telling and step.move.telling.correction)):
        raise Refusal("The log has changed meanwhile, so the steps count differently: look, and try again")
    return outcome if now == began and referee.save_prepared(step, revised) else None


class _StoreOfCopy(Store):
    """A store that takes no lock and writes nothing. Its one step stays in `waiting`, where reading finds it."""

    prepared: PreparedStep | None = None

    def claim(self) -> bool:
        return False

    def _unwritten_moves(self) -> list[TreeMove]:
        return [step.move for step in self.folder.waiting]

    def _write(self, step: Committed, take_note: Callable[[], None]) -> None:
        self.folder.waiting.append(step)
        take_note()
        files = {write.path: self.folder.files.get(write.path) for write in step.writes}
        self.prepared = PreparedStep(step.writes, step.move, files)


class _RefereeOfCopy(Referee):
    """A referee that leaves writing the talk and the join codes to the real one."""

    def __init__(self, root: Path, folder: Folder, connected: Sequence[str]) -> None:
        self.copy = _StoreOfCopy(root, folder=folder)
        super().__init__(root, store=self.copy)
        self.watched, self._connected = True, list(connected)
        self.preview: list[str] = []
        self.revised: Revised | None = None

    def connected(self) -> list[str]:
        return self._connected

    def _save(self, sentence: Sentence, call: Call, blank: LogEntry) -> Outcome:
        self.preview = call.text
        return super()._save(sentence, call, blank)

    def _add_step(self, save: Callable[[], LogEntry]) -> LogEntry:
        return save()

    def _follow_move(self, move: Callable[[], Revised]) -> Revised:
        self.revised = move()
        return self.revised
