"""The one way in. A key, a field, the `:` line and `phantasie do` all hand their commands to `Referee.run`."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace as with_fields
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from .commands import catalogue  # noqa: F401 (it registers the commands)
from .commands.language import completion
from .commands.language.arguments import Line
from .commands.language.call import Call
from .commands.language.outcome import Outcome
from .commands.language.parsing import Sentence, command_in, read_sentence
from .commands.language.registry import help_on_all
from .rules.broken import BrokenFile
from .rules.campaign import Campaign
from .rules.conclusion import conclude
from .rules.progress import Progress, unwatched
from .rules.records import Record
from .rules.references import guarded
from .rules.refusal import Refusal
from .rules.step import Event, Step
from .storage import layout, reading, writing
from .storage.folder import EditedByHand
from .storage.log_entry import LogEntry
from .storage.problems import Problem
from .storage.store import Busy, Store
from .text import log_lines
from .text.sentences import WORTH_A_STEP
from .visibility import public_lines

__all__ = ["Busy", "LogEntry", "Outcome", "Referee"]

RECENT = 200  # steps of the log that are kept at hand


class Referee:
    def __init__(self, root: Path, use_cache: bool = True) -> None:
        self.root = root
        self.store = Store(root, use_cache)
        self.subscribers: list[Callable[[], None]] = []  # told after every change to the campaign or the log
        self.watched = False  # whether somebody else calls `reload` when files change
        self.audience: public_lines.Audience | None = None  # the players' terminals, while a console serves them
        self.progress: Progress = unwatched  # of a long import
        self._recent: list[LogEntry] | None = None

    def __enter__(self) -> Referee:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.close()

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
            self._recent = None

    def follow_folder(self) -> bool:
        """Move on to the lock and the history that are there now. Returns whether the log is another."""
        if not self.store.follow():
            return False
        self._recent = None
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

    def _changed(self) -> None:
        for subscriber in self.subscribers:
            subscriber()

    # Commands

    def run(self, text: str, ask: bool = False, sitting: str = "") -> Outcome:
        """Apply the rules, save, and say what happened. A Refusal means that nothing did.

        With `ask`, a die that `rolls` does not give raises DieWanted. Steps of one `sitting` are undone as one.
        """
        sentence = read_sentence(text)
        if sentence.command.nature != "look":
            self.claim()
        if not self.watched:
            self.reload()
        call = self._apply(sentence, self.campaign, ask)
        if not sentence.command.is_step:
            return self._outcome(call)
        return self._save(call, LogEntry(0, " ".join(text[:200].split()), sitting=sitting), text)

    def rehearse(self, text: str, progress: Progress | None = None) -> Call:
        """Return what a command would do, with nothing saved. A slow one may be rehearsed in another thread."""
        sentence = read_sentence(text)
        assert sentence.command.nature != "history"
        return self._apply(sentence, self.campaign, progress=progress)

    def adopt(self, text: str, rehearsal: Call) -> Outcome | None:
        """Save a rehearsed command as if it had been run. Returns None if the campaign has changed since."""
        if not read_sentence(text).command.is_step:
            return self._outcome(rehearsal)
        self.claim()
        if rehearsal.step.start.unguarded() != self.campaign:
            return None
        return self._save(rehearsal, LogEntry(0, " ".join(text[:200].split())), text)

    def _apply(
        self, sentence: Sentence, campaign: Campaign, ask: bool = False, progress: Progress | None = None
    ) -> Call:
        """Read the line strictly, and then leniently. If neither reads, the one that got further says why."""
        if sentence.command.needs_the_table:
            self.store.folder.require_whole(layout.TABLE, layout.SETTINGS)
        campaign = guarded(campaign)
        failures: list[tuple[int, Refusal]] = []
        for lenient in False, True:
            line = Line(sentence.text, sentence.arguments, sentence.command.usage, lenient, completing=False)
            try:
                call = Call(
                    self,
                    Step(campaign, sentence.rolls, sentence.anyway, ask),
                    line,
                    sentence.actor,
                    progress or self.progress,
                )
                call.verb = sentence.command.name
                sentence.command.handler(call)
            except Refusal as refusal:
                if line.ended or isinstance(refusal, BrokenFile):
                    raise
                failures.append((line.at, refusal))
                continue
            if sentence.command.is_step:
                conclude(call.step)
            call.step.campaign = call.step.campaign.unguarded()
            return call
        raise max(failures, key=lambda failure: failure[0])[1]

    def _outcome(self, call: Call) -> Outcome:
        step = call.step
        if step.dice.left_over:
            step.tell("left-over", faces=[str(face or "?") for face in step.dice.left_over])
        text = call.text + log_lines.tell(step.events, step.rules)
        return Outcome(call.verb, text or ["Nothing changes."], call.data, step.events)

    def _save(self, call: Call, entry: LogEntry, command: str) -> Outcome:
        step, before = call.step, self.campaign
        outcome = self._outcome(call)
        if step.campaign == before and not any(event.kind in WORTH_A_STEP for event in step.events):
            return outcome
        threw = step.table.dice != before.table.dice or step.dice.fallen
        entry = replace(
            entry,
            clock=step.table.clock,
            lines=outcome.text,
            public=public_lines.lines_for(before, step),
            command=command if threw else "",  # kept only for `reroll`
        )
        try:
            entry = self.store.save(step.campaign, entry, step.renamed)
        except EditedByHand:
            self._changed()
            raise
        if self._recent is not None:
            self._recent = [*(t for t in self._recent[-RECENT:] if t.number < entry.number), entry]
        outcome.logged = True
        self._changed()
        return outcome

    def undo(self, steps: int) -> list[LogEntry]:
        return self._move_head(-steps)

    def redo(self, steps: int) -> list[LogEntry]:
        return self._move_head(steps)

    def _move_head(self, steps: int) -> list[LogEntry]:
        try:
            return self.store.move_head(steps)
        finally:
            self._recent = None
            self._changed()

    def reroll(self, rolls: Sequence[int | None]) -> Outcome:
        """Run the last command again, on the campaign as it was before, with the dice that come next."""
        last = self.store.history.step(self.store.history.head())
        if last is None or not last[0].command:
            raise Refusal("The last step threw no dice, so there is nothing to throw again")
        entry = last[0]
        sentence = read_sentence(entry.command)._replace(rolls=list(rolls))
        if sentence.command.nature != "step":
            raise Refusal(f"{sentence.command.name} cannot be thrown again")
        earlier = self.store.as_it_was(entry.rerolls + 1)
        call = self._apply(sentence, with_fields(earlier, table=replace(earlier.table, dice=self.campaign.table.dice)))
        call.step.events.insert(0, Event("again", {}))
        return self._save(call, LogEntry(0, "reroll", rerolls=entry.rerolls + 1), entry.command)

    # For a line that is still being typed

    def complete(self, text: str) -> tuple[int, list[str]]:
        return completion.complete(self, text)

    command_in = staticmethod(command_in)
    command_help = staticmethod(help_on_all)

    # What has been stored

    def steps(self, most: int = -1) -> list[LogEntry]:
        return self.store.history.entries(self.store.history.head(), most)

    @property
    def recent(self) -> list[LogEntry]:
        if self._recent is None:
            self._recent = self.steps(RECENT)
        return self._recent

    def as_in_its_file(self, record: Record) -> dict[str, Any]:
        """With the user's own keys, and the fields that the file leaves at their default."""
        data: dict[str, Any] = writing.as_data(msgspec.structs.asdict(record))
        path = self.store.folder.path_of(record)
        with contextlib.suppress(Refusal):
            written = self.store.folder.bytes_of(path) if path else None
            data |= reading.tidy(written, type(record))[0] if written else {}
        return data
