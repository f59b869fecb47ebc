"""An open campaign that can take steps: the lock, saving, undo, redo and turning to a branch."""

import contextlib
import errno
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ..rules.model.campaign import Campaign
from ..rules.model.refusal import Refusal
from ..rules.model.shelf import Key
from .files import layout, parse_cache
from .files.deltas import Change, Delta, delta_of
from .files.problems import NOT_TEXT, cause
from .folder import EditedByHand, Folder, Values
from .history.branches import Branch, note_of, note_on, with_note, without_note
from .history.database import DAMAGED, FILE, History, StoredStep, TreeMove
from .log_entry import Correction, LogEntry
from .saving.lock import Lock, in_use
from .saving.saver import Saver
from .transactions import step_queue, transaction

WORTH_CACHING = 20  # files that had to be parsed
_PRIVATE_FILES = ("lock", FILE, f"{FILE}-wal", "queue")


class PreparedStep(NamedTuple):
    """A step, an undo or a turn that was worked out on a copy of the store."""

    writes: list[transaction.Write]
    move: TreeMove
    files: Mapping[str, parse_cache.File | None]  # by path, as the writes leave them


class Store:
    """Opens as a reader, which touches nothing. The first step takes the lock and keeps it."""

    def __init__(self, root: Path, use_cache: bool = True, folder: Folder | None = None) -> None:
        self.folder = folder or Folder(root, use_cache)
        self.root = root
        self.defer_writing = False  # whether a step returns once it is safe, and leaves the rest to `finish_writing`
        self._saver: Saver | None = None
        self.history = self._open_history(writable=False)
        self._notices: deque[str] = deque()
        self.lock = Lock(root / layout.PRIVATE / "lock")
        self.before_locking: Callable[[], None] = lambda: None  # may refuse
        self._last_look: layout.Look | None = None
        self._look_acted_on: layout.Look | None = None

    @property
    def campaign(self) -> Campaign:
        return self.folder.campaign

    def _open_history(self, writable: bool) -> History:
        history = History(self.root, writable)
        history.unwritten = self._unwritten_moves
        return history

    def _unwritten_moves(self) -> list[TreeMove]:
        steps = self.folder.waiting.copy() if self._saver else step_queue.unfinished_steps(self.root)
        return [step.move for step in steps]

    def finish_writing(self, wait: bool = False) -> None:
        """Bring the files and the history up to the last step. Never raises OSError: a failure becomes a notice.

        On a slow disk the work goes on in a thread, unless `wait` is set. `close` always waits.
        """
        if self._saver and wait:
            self._saver.finish_and_wait()
        elif self._saver:
            self._saver.finish()

    def _close_saver(self) -> None:
        try:
            if self._saver:
                self._saver.close()
        finally:
            self._saver = None

    def close(self) -> None:
        try:
            self._close_saver()
        finally:
            self.history.stop_writing()
            self.lock.release()

    def take_notices(self) -> list[str]:
        """Return what the user should be told about the campaign's files, once."""
        notices = [self._notices.popleft() for _ in range(len(self._notices))]
        if self.history.damaged:
            notices.append(DAMAGED)
            self.history.damaged = False
        return notices

    @contextlib.contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Refusal(f"Not saved, so not done: {cause(error)}. Mend that, and try again") from None
        except UnicodeEncodeError:
            raise Refusal(NOT_TEXT) from None
        except EditedByHand:
            self.finish_writing(wait=True)
            self.folder.reload(distrust=True)
            raise

    def claim(self) -> bool:
        """Become the one writer, and finish any step that was cut short. Returns False if we were that already."""
        self.finish_writing()
        self.folder.check_format()
        if self._saver and self._saver.can_go_on():
            return False
        with self._refusing():
            self._close_saver()
            if not self._is_writer():
                self._take_lock()
            self._saver = Saver(self.folder, self.history, self.lock.is_held, self._notices)
            try:
                self._saver.recover()
            except OSError:
                self._close_saver()
                raise
            self.folder.catch_up()
        return True

    def _is_writer(self) -> bool:
        """Return whether we have the lock and the history of the folder that is there now."""
        if self._saver and self._saver.can_go_on():
            return True
        return self.lock.is_held() and self.history.writable and not self.history.is_replaced()

    def follow(self) -> bool:
        """Between steps, move on to a lock or a history that has replaced ours. Returns whether the log is another.

        It waits for two looks that agree and makes neither file, since either would spoil a copy or a
        `git stash pop` that is under way.
        """
        self.finish_writing()
        if self._is_writer():
            self._last_look = self._look_acted_on = None
            return False
        look = layout.look_at(self.root, *_PRIVATE_FILES)
        is_still, self._last_look = look == self._last_look, look
        if not is_still:
            return False
        is_new, self._look_acted_on = look != self._look_acted_on, look
        self._close_saver()
        self.history.stop_writing()
        if not self.lock.is_held():
            self.lock.release()
        with contextlib.suppress(Refusal):  # the next step says why
            if look[0] and look[1]:
                return self.claim()
        return is_new

    def make_private_folder(self) -> None:
        if intruder := layout.intruder(self.root):
            raise Refusal(intruder)
        private = self.root / layout.PRIVATE
        private.mkdir(exist_ok=True)
        if not os.access(private, os.W_OK, effective_ids=True):
            raise PermissionError(errno.EACCES, f"{layout.PRIVATE} is read-only")

    def _take_lock(self) -> None:
        self.history.stop_writing()
        self.before_locking()
        self.make_private_folder()
        if not self.lock.acquire():
            raise in_use(self.root, self.lock.holder())
        self.history = self._open_history(writable=True)
        if self.history.was_missing and layout.TABLE in self.folder.files:
            self._notices.append("The history is missing, so undo and the log start afresh. The campaign is whole.")
        layout.hide_from_git(self.root)
        if self.folder.uncached > WORTH_CACHING:
            parse_cache.write_cache(self.root, self.folder.files)

    def save(
        self, after: Campaign, entry: LogEntry, renamed: Mapping[Key, str], was_called: Mapping[Key, str] = {}
    ) -> LogEntry:
        """Store a step. Steps with one `typing_id` become one. Returns the entry as it is stored."""
        from .saving.planning import plan  # which the first frame does without

        self.finish_writing(wait=not self.defer_writing)
        with self._refusing():
            changes, values = plan(self.folder, after, renamed)
            head = self.history.head(must_succeed=True)
            if entry.correction:
                changes = self._with_earlier_bytes(changes, values, entry.correction, was_called)
            move = self._move_for(replace(entry, number=head + 1), changes)
            self._commit(changes, move, after, values)
        assert move.telling
        return move.telling

    def is_ready_for(self, step: PreparedStep) -> bool:
        """Return whether the files are still as the copy found them, comments and all.

        The copy has read each of them, so only one that has been touched is read again.
        """
        folder = self.folder

        def is_as_found(write: transaction.Write) -> bool:
            if folder.is_untouched(write.path):
                return folder.files[write.path].digest == write.replaces
            return layout.digest(folder.bytes_of(write.path)) == write.replaces

        with self._refusing():
            return all(map(is_as_found, step.writes))

    def save_prepared(self, step: PreparedStep) -> None:
        self.finish_writing(wait=not self.defer_writing)
        with self._refusing():
            self._write(transaction.Committed(step.writes, step.move), lambda: self.folder.saved_as(step.files))

    def _move_for(self, entry: LogEntry, changes: Sequence[Change]) -> TreeMove:
        """Return what a new step does to the history. It sets aside the steps that wait to be redone."""
        head, tip = entry.number - 1, self.history.tip(must_succeed=True)
        last = self.history.step(tip, must_succeed=True) if tip > head or entry.typing_id else None
        if last and tip == head and (merged := self._merged(last, entry.typing_id, changes)):
            return TreeMove(head, with_note(replace(entry, number=head), note_of(last[0])), list(map(delta_of, merged)))
        deltas = list(map(delta_of, changes))
        if not last or tip <= head or (without_note(last[0]), last[1]) == (entry, deltas):  # the very same step again
            return TreeMove(entry.number, entry, deltas)
        tree = self.history.tree(must_succeed=True)
        turn = tree.turn_to(tree.new_line(head), last[0])
        return TreeMove(entry.number, with_note(entry, note_on(tip - head)), deltas, turn)

    def _merged(self, last: StoredStep, typing_id: str, changes: Sequence[Change]) -> list[Change] | None:
        """Return the last step's changes and these as one, if it has this `typing_id` and left the same files so."""
        if last[0].typing_id != typing_id:
            return None
        earlier = last[1]
        if [(d.path, d.digests[1]) for d in earlier] != [(c.path, layout.digest(c.before)) for c in changes]:
            return None
        pairs = zip(earlier, changes, strict=True)
        try:
            return [Change(c.path, delta.other_version(c.before, forward=False), c.after) for delta, c in pairs]
        except ValueError:
            return None  # the damage is reported if undo ever reaches it

    def _commit(
        self, changes: Sequence[Change], move: TreeMove, after: Campaign | None = None, values: Values | None = None
    ) -> None:
        self._write(transaction.step_of(changes, move), lambda: self.folder.saved(changes, after, values))

    def _write(self, step: transaction.Committed, take_note: Callable[[], None]) -> None:
        assert self._saver is not None, "a step needs a claim"
        if self.defer_writing:
            self._saver.enqueue(step)
            take_note()
        else:
            self._saver.save_now(step)
            take_note()
            self.folder.restamp(write.path for write in step.writes)

    def _other_version(self, delta: Delta, data: bytes | None, forward: bool) -> bytes | None:
        try:
            if not layout.type_at(delta.path):
                raise ValueError("not a file of a campaign")
            return delta.other_version(data, forward)
        except ValueError:
            self.history.discard()
            raise Refusal(self.take_notices()[-1]) from None

    def _walk(
        self, numbers: range, forward: bool, so_far: Sequence[Change] = ()
    ) -> tuple[list[Change], list[LogEntry]]:
        """Return the changes to files that would redo or undo these steps, in this order."""
        steps: list[StoredStep] = []
        for number in numbers:
            step = self.history.step(number, must_succeed=True)
            if step is None:
                left = {0: "is nothing", 1: "is only 1 step"}.get(len(steps), f"are only {len(steps)} steps")
                raise Refusal(" ".join([f"There {left} to {'redo' if forward else 'undo'}.", *self.take_notices()]))
            steps.append(step)
        return self._changes_through(steps, forward, so_far), [entry for entry, _ in steps]

    def _changes_through(self, steps: Iterable[StoredStep], forward: bool, so_far: Sequence[Change]) -> list[Change]:
        changes = {change.path: change for change in so_far}
        for _, deltas in steps:
            for delta in deltas:
                if delta.path not in changes:
                    data = self.folder.bytes_of(delta.path) if layout.type_at(delta.path) else None
                    changes[delta.path] = Change(delta.path, data, data)
                change = changes[delta.path]
                if layout.digest(change.after) != delta.starts_from(forward):
                    raise Refusal(f"{delta.path} has been edited by hand since that step, and is never overwritten")
                changes[delta.path] = replace(change, after=self._other_version(delta, change.after, forward))
        return [change for change in changes.values() if change.before != change.after]

    def move_head(self, steps: int) -> list[LogEntry]:
        """Redo so many steps, or undo them if the number is below 0, all or none. Returns what they were."""
        self.finish_writing(wait=not self.defer_writing)
        with self._refusing():
            head = self.history.head(must_succeed=True)
            changes, entries = self._walk_between(head, head + steps)
            self._commit(changes, TreeMove(head + steps))
        return entries

    def _walk_between(self, head: int, goal: int) -> tuple[list[Change], list[LogEntry]]:
        return self._walk(range(head + 1, goal + 1) if goal > head else range(head, goal, -1), forward=goal > head)

    def steps_of(self, branch: Branch) -> list[StoredStep]:
        with self._refusing():
            if steps := self.history.steps_of(branch):
                return steps
        lost = f"Branch {branch.number} is not whole, since the history has lost some of its steps"
        raise Refusal(" ".join(self.take_notices()) or lost)

    def turn_to(self, branch: Branch) -> list[LogEntry]:
        """Go to the end of a branch, all the way or not at all, and set the present aside. Returns its steps."""
        self.finish_writing(wait=not self.defer_writing)
        steps = self.steps_of(branch)
        with self._refusing():
            history = self.history
            to_the_fork = self._walk_between(history.head(must_succeed=True), branch.after)[0]
            changes = self._changes_through(steps, True, to_the_fork)
            tip = history.step(history.tip(must_succeed=True), must_succeed=True)
            turn = history.tree(must_succeed=True).turn_to(branch.line, tip[0] if tip else LogEntry(0, ""))
            self._commit(changes, TreeMove(branch.line.end, turn=turn, returning=steps))
        return [entry for entry, _ in steps]

    def as_it_was(self, steps: int) -> Campaign:
        """Return the campaign so many steps ago. Nothing is written."""
        return self.as_it_was_at([steps])[steps]

    def as_it_was_at(self, moments: Iterable[int]) -> dict[int, Campaign]:
        """Return the campaign at each of several numbers of steps ago."""
        self.finish_writing()
        with self._refusing():
            head = self.history.head(must_succeed=True)
            found: dict[int, Campaign] = {}
            changes: list[Change] = []
            for done, steps in pairwise([0, *sorted(moments)]):
                changes = self._walk(range(head - done, head - steps, -1), False, changes)[0]
                found[steps] = self.folder.supposing(changes).campaign
            return found

    def _with_earlier_bytes(
        self, changes: list[Change], values: Values, correction: Correction, was_called: Mapping[Key, str]
    ) -> list[Change]:
        """Give the files of a correction the comments and the referee's own keys that they had before its steps."""
        from .saving.planning import rewritten_from

        old = self._walk_between(self.history.head(), correction.number - 1)[0]
        then = self.folder.supposing(old).files
        in_both = (change for change in old if change.path in then and change.path in values)
        in_both = (change for change in in_both if not then[change.path].old_keys)
        same = {change.path: change.after for change in in_both if then[change.path].value == values[change.path]}
        oldest = self._walk(range(correction.number - 1, correction.first - 1, -1), False, old)[0]
        rewritten = rewritten_from(self.folder.supposing(oldest), oldest, values, was_called)
        values |= dict.fromkeys(rewritten)  # so that they are read, and their keys noticed
        return [replace(change, after=(rewritten | same).get(change.path, change.after)) for change in changes]
