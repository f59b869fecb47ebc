"""The one way in. A key, a field, the `:` line and `phantasie do` all hand their commands to `Referee.run`."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace as with_fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from .commands.language.outcome import Outcome
from .rules import events
from .rules.model.campaign import Campaign
from .rules.model.changes import replace
from .rules.model.progress import Progress, unwatched
from .rules.model.records import Record
from .rules.model.refusal import Refusal
from .storage.files import layout, plain_data, reading
from .storage.files.problems import Problem
from .storage.folder import EditedByHand, Folder
from .storage.history.branches import Branch
from .storage.history.talk import Remark, Talk
from .storage.log_entry import LogEntry
from .storage.saving.lock import Busy, Lock
from .storage.store import PreparedStep, Store

if TYPE_CHECKING:
    from .commands.language.call import Call
    from .commands.language.parsing import Sentence
    from .commands.language.registry import Command
    from .commands.player_moves.waiting_moves import WaitingMoves
    from .playtest.running import Plan
    from .visibility.public_lines import Audience
    from .visibility.revisions import Revised, Revision

__all__ = ["Branch", "Busy", "LogEntry", "Outcome", "Referee", "Remark"]

RECENT = 200  # steps of the log that are kept at hand


def _label(text: str) -> str:
    return " ".join(text[:200].split())


def problems_in(_: Progress, folder: Folder) -> list[str]:
    """Like `Referee.check`, for a worker that is given a `Folder.detached`."""
    from .storage.audit import audit

    return [str(problem) for problem in audit(folder)]


class Referee:
    def __init__(self, root: Path, use_cache: bool = True, store: Store | None = None) -> None:
        self.root = root
        self.store = store or Store(root, use_cache)
        self.subscribers: list[Callable[[], None]] = []  # told after every change to the campaign or the log
        self.watched = False  # whether somebody else calls `reload` when files change
        self.audience: Audience | None = None  # the players' terminals, while a console serves them
        self.progress: Progress = unwatched  # of a long import
        self.path_lock: Lock | None = None  # a console's second lock: see takeover.py
        self.connect_console: Callable[[WaitingMoves], None] | None = None  # called when `waiting_moves` is first used
        self.index_elsewhere: Callable[[], None] | None = None  # how a console has much of the story indexed
        self.playtest_elsewhere: Callable[[Plan], None] | None = None  # how a console plays one beside its keys
        self._waiting_moves: WaitingMoves | None = None
        self._recent: list[LogEntry] | None = None
        self._talk: Talk | None = None
        self._has_turned = False  # to a branch, since the last step

    def __enter__(self) -> Referee:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Finish saving, and give the campaign up."""
        try:
            self.store.close()
        finally:
            if self.path_lock:
                self.path_lock.release()

    # The files

    @property
    def campaign(self) -> Campaign:
        return self.store.campaign

    @property
    def problems(self) -> list[Problem]:
        return self.store.folder.problems

    @property
    def errors(self) -> list[Problem]:
        return self.store.folder.errors

    def check(self) -> list[Problem]:
        """Return what is wrong in the files, and between them."""
        from .storage.audit import audit

        return audit(self.store.folder)

    def claim(self) -> None:
        """Become the campaign's one writer. The first step would do so anyway."""
        if self.store.claim():
            self._recent = self._talk = None

    def follow_folder(self) -> bool:
        """Move on to the lock and the history that are there now. Returns whether the log is another."""
        if not self.store.follow():
            return False
        self._recent = self._talk = None
        self._changed()
        return True

    def take_notices(self) -> list[str]:
        return self.store.take_notices()

    def scan(self) -> dict[str, layout.Stamp]:
        """How the files stand. Safe to call from another thread."""
        return layout.scan(self.root)

    def differs_from(self, stamps: dict[str, layout.Stamp]) -> bool:
        return self.store.folder.is_stale(stamps)

    def reload(self) -> list[str]:
        """Take in files that were edited by hand. That is no step. Returns their paths."""
        changed = self.store.folder.reload()
        if changed:
            self._changed()
        return changed

    def reread(self) -> None:
        """Take in every file afresh, whatever its stamp says."""
        self.store.finish_writing(wait=True)
        self.store.folder.reload(distrust=True)
        self._changed()

    def _changed(self) -> None:
        for subscriber in self.subscribers:
            subscriber()

    # The players' own moves

    @property
    def has_console(self) -> bool:
        return self.connect_console is not None

    @property
    def waiting_moves(self) -> WaitingMoves:
        if self._waiting_moves is None:
            from .commands.player_moves.waiting_moves import WaitingMoves

            self._waiting_moves = WaitingMoves(self)
            self.subscribers.append(self._waiting_moves.follow)
            if self.connect_console:
                self.connect_console(self._waiting_moves)
        return self._waiting_moves

    # Commands

    def run(self, text: str, ask: bool = False, typing_id: str = "", by: str = "") -> Outcome:
        """Apply the rules, save, and say what happened. A Refusal means that nothing did.

        With `ask`, a die that `rolls` does not give raises DieWanted. Steps with one `typing_id` are undone as one.
        `by` says who chose it, if the referee did not.
        """
        from .commands import interpreter

        sentence = interpreter.read_sentence(text)
        if sentence.command.nature != "look":
            self.claim()
        if not self.watched:
            self.reload()
        call = interpreter.apply(self, sentence, self.campaign, ask, self.progress)
        if not sentence.command.is_step:
            return interpreter.outcome_of(call)
        return self._save(sentence, call, LogEntry(0, _label(text), typing_id=typing_id, by=by))

    def try_out(self, text: str, progress: Progress | None = None) -> Call:
        """Return what a command would do, with nothing saved."""
        from .commands import interpreter

        sentence = interpreter.read_sentence(text)
        assert sentence.command.nature != "history"
        return interpreter.apply(self, sentence, self.campaign, progress=progress or self.progress)

    # Slow commands, which rehearsing.py runs on a copy

    def is_slow(self, text: str) -> bool:
        from .commands import interpreter

        sentence = interpreter.read_sentence(text)
        slow = sentence.command.slow
        return slow is not None and slow.when(
            self, [token.keyword or f'"{token.text}"' for token in sentence.arguments]
        )

    def save_prepared(self, step: PreparedStep, revised: Revised | None) -> bool:
        """Save a step that was made on a copy. Returns False, with nothing saved, if its files have changed since."""
        try:
            if not self.store.is_ready_for(step):
                return False
        except EditedByHand:
            self._changed()
            raise

        def add() -> LogEntry:
            self.store.save_prepared(step)
            assert step.move.telling
            return step.move.telling

        def move() -> Revised:
            self.store.save_prepared(step)
            self._recent = None
            assert revised
            return revised

        if revised:
            self._follow_move(move)
        else:
            self._add_step(add)
        return True

    # Saving a step

    def _save(self, sentence: Sentence, call: Call, blank: LogEntry) -> Outcome:
        from .commands import interpreter

        outcome = interpreter.outcome_of(call)
        entry = interpreter.entry_for(sentence, call, outcome, self.campaign, blank)
        if entry is None:
            return outcome
        saved = self._add_step(lambda: self.store.save(call.step.campaign, entry, call.step.renamed, call.was_called))
        outcome.text, outcome.hints, outcome.logged = saved.lines, saved.hints, True  # it may have set steps aside
        for name in call.talked_to if call.correction else ():  # a correction leaves them for the next step
            with contextlib.suppress(OSError):
                self.talk.add(Remark("talk", self.head, self.campaign.table.clock, text=name))
        return outcome

    def _add_step(self, save: Callable[[], LogEntry]) -> LogEntry:
        if self.talk:
            self.talk.go_on_from(self.store.history.tip())
        try:
            entry = save()
        except EditedByHand:
            self._changed()
            raise
        self._has_turned = False
        self._carry_join_codes([], [entry])
        if self._recent is not None:
            self._recent = [*(t for t in self._recent[-RECENT:] if t.number < entry.number), entry]
        self._changed()
        return entry

    def _carry_join_codes(self, gone: Sequence[LogEntry], come: Sequence[LogEntry]) -> None:
        from .players.net.codes import follow_rename
        from .visibility.public_lines import renames_in

        back = [(new, old) for step in reversed(gone) for old, new in reversed(renames_in(step))]
        for old, new in [*back, *(pair for step in come for pair in renames_in(step))]:
            with contextlib.suppress(Refusal):  # the step stands, and `codes` will give the player another
                follow_rename(self.root, old, new)

    # Going back

    def undo(self, steps: int) -> list[LogEntry]:
        return self._move_head(lambda: self.store.move_head(-steps), "undo")

    def redo(self, steps: int) -> list[LogEntry]:
        return self._move_head(lambda: self.store.move_head(steps), "redo")

    def turn_to(self, branch: Branch) -> list[LogEntry]:
        return self._move_head(lambda: self.store.turn_to(branch), "branch")

    def connected(self) -> list[str]:
        return list(self.audience.connected()) if self.audience else []

    def _move_head(self, move: Callable[[], list[LogEntry]], how: Revision) -> list[LogEntry]:
        from .visibility.revisions import Telling, what_is_revised

        def revise() -> Revised:
            old, moved = Telling(self.campaign, self.recent), move()
            self._recent = None
            return what_is_revised(how, moved, old, Telling(self.campaign, self.recent), self.connected())

        return self._follow_move(revise).steps

    def _follow_move(self, move: Callable[[], Revised]) -> Revised:
        try:
            moved = move()
            self._has_turned = moved.how == "branch"
            self._carry_join_codes(moved.gone, moved.come)
            if moved.notice:
                with contextlib.suppress(OSError):  # it is still at hand, until the console closes
                    self.talk.add(Remark("notice", self.head, notice=moved.notice))
            return moved
        except BaseException:
            self._recent = None
            raise
        finally:
            self._changed()

    @property
    def has_gone_back(self) -> bool:
        """Whether the referee has undone steps or turned to a branch, and has made no step since."""
        return self._has_turned or self.store.history.tip() > self.head

    def reroll(self, rolls: Sequence[int | None]) -> Outcome:
        """Run the last command again, on the campaign as it was before, with the dice that come next."""
        from .commands import interpreter

        last = self.store.history.step(self.store.history.head())
        if last is None or not last[0].command:
            raise Refusal("The last step threw no dice, so there is nothing to throw again")
        entry = last[0]
        sentence = interpreter.read_sentence(entry.command)._replace(rolls=list(rolls))
        if sentence.command.nature != "step":
            raise Refusal(f"{sentence.command.name} cannot be thrown again")
        earlier = self.store.as_it_was(entry.rerolls + 1)
        start = with_fields(earlier, table=replace(earlier.table, dice=self.campaign.table.dice))
        talked_to = [*(entry.replay.talked_to if entry.replay else ()), *self.talk.talked_to_after(self.head)]
        call = interpreter.apply(self, sentence, start, talked_to=talked_to)
        call.step.events.insert(0, events.ThrownAgain())
        return self._save(sentence, call, LogEntry(0, "reroll", rerolls=entry.rerolls + 1))

    # For a line that is still being typed

    def complete(self, text: str) -> tuple[int, list[str]]:
        from .commands import interpreter

        return interpreter.complete(self, text)

    def command_in(self, text: str) -> Command | None:
        from .commands import interpreter

        return interpreter.command_in(text)

    def command_help(self) -> list[str]:
        from .commands import interpreter

        return interpreter.help_on_all()

    # What has been stored

    def steps(self, most: int = -1) -> list[LogEntry]:
        return self.store.history.entries(self.store.history.head(), most)

    def branches(self) -> list[Branch]:
        return self.store.history.tree().branches()

    @property
    def recent(self) -> list[LogEntry]:
        if self._recent is None:
            self._recent = self.steps(RECENT)
        return self._recent

    @property
    def head(self) -> int:
        """The number of the last step that stands."""
        return self._recent[-1].number if self._recent else self.store.history.head()

    @property
    def talk(self) -> Talk:
        if self._talk is None:
            self._talk = Talk(self.root, lambda: self.store.history.tree())
        return self._talk

    def as_in_its_file(self, record: Record) -> dict[str, Any]:
        """Return a record as plain data, with the user's own keys and the fields that its file leaves out."""
        data: dict[str, Any] = plain_data.as_data(msgspec.structs.asdict(record))
        path = self.store.folder.path_of(record)
        with contextlib.suppress(Refusal):
            written = self.store.folder.bytes_of(path) if path else None
            data |= reading.tidy(written, type(record))[0] if written else {}
        return data
