"""An open campaign that can take steps: the lock, saving, undo and redo."""

import contextlib
import errno
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from ..rules.campaign import Campaign
from ..rules.refusal import Refusal
from ..rules.shelf import Key
from . import files, layout, step_queue, transaction
from .deltas import Change, Delta, delta_of
from .folder import EditedByHand, Folder, Values
from .history import DAMAGED, FILE, History, Move
from .lock import Lock, in_use
from .log_entry import LogEntry
from .planning import Rendered, plan
from .problems import NOT_TEXT, cause
from .saver import Saver

WORTH_CACHING = 20  # files that had to be parsed
_PRIVATE_FILES = ("lock", FILE, f"{FILE}-wal", "queue")


class Store:
    """Opens as a reader, which touches nothing. The first step takes the lock and keeps it."""

    def __init__(self, root: Path, use_cache: bool = True) -> None:
        self.folder = Folder(root, use_cache)
        self.root = root
        self.defer_writing = False  # whether a step returns once it is safe, and leaves the rest to `finish_writing`
        self.rendered: Rendered = {}  # ahead of the next step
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

    def _unwritten_moves(self) -> list[Move]:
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
        """Return what the user should be told about his files, once."""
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
            files.write_cache(self.root, self.folder.files)

    def save(self, after: Campaign, entry: LogEntry, renamed: Mapping[Key, str]) -> LogEntry:
        """Store a step. Steps of one sitting become one. Returns the entry with its number."""
        self.finish_writing(wait=not self.defer_writing)
        with self._refusing():
            rendered, self.rendered = self.rendered, {}
            changes, values = plan(self.folder, after, renamed, rendered)
            head = self.history.head(must_succeed=True)
            if entry.correction:
                changes = self._with_earlier_bytes(changes, values, entry.correction.number)
            merged = self._merged(head, entry.sitting, changes) if entry.sitting else None
            entry = replace(entry, number=head if merged else head + 1)
            self._commit(changes, Move(entry.number, entry, list(map(delta_of, merged or changes))), after, values)
        return entry

    def _merged(self, head: int, sitting: str, changes: Sequence[Change]) -> list[Change] | None:
        """Return the last step's changes and these as one, if it was of the same sitting and left the same files so."""
        last = self.history.step(head)
        if last is None or last[0].sitting != sitting:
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
        self, changes: Sequence[Change], move: Move, after: Campaign | None = None, values: Values | None = None
    ) -> None:
        assert self._saver is not None, "a step needs a claim"
        step = transaction.step_of(changes, move)
        if self.defer_writing:
            self._saver.enqueue(step)
            self.folder.saved(changes, after, values)
        else:
            self._saver.save_now(step)
            self.folder.saved(changes, after, values)
            self.folder.restamp(change.path for change in changes)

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
        changes = {change.path: change for change in so_far}
        entries: list[LogEntry] = []
        for number in numbers:
            step = self.history.step(number, must_succeed=True)
            if step is None:
                left = {0: "is nothing", 1: "is only 1 step"}.get(len(entries), f"are only {len(entries)} steps")
                raise Refusal(" ".join([f"There {left} to {'redo' if forward else 'undo'}.", *self.take_notices()]))
            entries.append(step[0])
            for delta in step[1]:
                if delta.path not in changes:
                    data = self.folder.bytes_of(delta.path) if layout.type_at(delta.path) else None
                    changes[delta.path] = Change(delta.path, data, data)
                change = changes[delta.path]
                if layout.digest(change.after) != delta.starts_from(forward):
                    raise Refusal(f"{delta.path} has been edited by hand since that step, and is never overwritten")
                changes[delta.path] = replace(change, after=self._other_version(delta, change.after, forward))
        return [change for change in changes.values() if change.before != change.after], entries

    def move_head(self, steps: int) -> list[LogEntry]:
        """Redo so many steps, or undo them if the number is below 0, all or none. Returns what they were."""
        self.finish_writing(wait=not self.defer_writing)
        with self._refusing():
            head = self.history.head(must_succeed=True)
            numbers = range(head + 1, head + steps + 1) if steps > 0 else range(head, head + steps, -1)
            changes, entries = self._walk(numbers, forward=steps > 0)
            self._commit(changes, Move(head + steps))
        return entries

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

    def _with_earlier_bytes(self, changes: list[Change], values: Values, since: int) -> list[Change]:
        """Give each file that holds again what it held before a step its bytes of that time, with their comments."""
        old = self._walk(range(self.history.head(), since - 1, -1), forward=False)[0]
        then = self.folder.supposing(old).files
        in_both = (change for change in old if change.path in then and change.path in values)
        same = {change.path: change.after for change in in_both if then[change.path].value == values[change.path]}
        return [replace(change, after=same.get(change.path, change.after)) for change in changes]
