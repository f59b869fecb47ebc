"""The one way in. A key, a field, the `:` line and `phantasie do` all hand their commands to `Referee.run`."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as with_fields
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ..fields import names
from ..rules.campaign import Campaign
from ..rules.quantities import read_whole
from ..rules.records import Record
from ..rules.refusal import Refusal, nearest
from ..rules.step import Event, Step
from ..rules.timekeeper import settle
from ..storage import layout, reading, writing
from ..storage.folder import EditedByHand
from ..storage.history import Telling
from ..storage.problems import Problem
from ..storage.store import Busy, Store
from . import public, words
from .call import Call
from .commands import COMMANDS, PURPOSES, Command
from .line import Line, ReadToTheEnd
from .sheets import Heading
from .tokens import Token, actor_prefix, tokenize

__all__ = ["Busy", "Outcome", "Referee", "Telling", "read_sentence"]

RECENT = 200  # steps of the log that are kept at hand


@dataclass
class Outcome:
    text: list[str]
    data: dict[str, Any] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    logged: bool = False  # whether the text is now in the log


class Sentence(NamedTuple):
    """`[NAME:] COMMAND ... [anyway] [rolls 4 51 17]`, taken apart."""

    text: str
    actor: Token | None
    command: Command
    arguments: list[Token]
    anyway: bool
    rolls: list[int | None]


def _split(text: str) -> tuple[Token | None, list[Token]]:
    actor = actor_prefix(text)
    if actor and not actor.quoted and " " in actor.text and actor.text.split()[0].lower() in COMMANDS:
        actor = None  # a colon in the text of a note
    return actor, tokenize(text, actor.end if actor else 0)


def read_sentence(text: str) -> Sentence:
    actor, tokens = _split(text)
    if not tokens:
        raise Refusal("The command is missing: help lists them all")
    verb, *arguments = tokens
    command = COMMANDS.get(verb.keyword)
    if command is None:
        guess = nearest(verb.text, COMMANDS)
        hint = f"did you mean {COMMANDS[guess].usage}?" if guess else "help lists them all"
        raise Refusal(f'There is no command "{verb.text[:40]}": {hint}')
    if command.takes_text:
        return Sentence(text, actor, command, arguments, False, [])
    anyway = any(token.keyword == "anyway" for token in arguments)
    arguments = [token for token in arguments if token.keyword != "anyway"]
    at = next((n for n, token in enumerate(arguments) if token.keyword == "rolls"), len(arguments))
    faces = [token.text for token in arguments[at + 1 :] if token.text != ","]
    if at < len(arguments) and not faces:
        raise Refusal("The dice are missing after rolls: give them in order, as in rolls 4 51 17")
    rolls = [None if face == "?" else read_whole(face, "A die", 1, 10**9) for face in faces]
    return Sentence(text, actor, command, arguments[:at], anyway, rolls)


class Referee:
    def __init__(self, root: Path, use_cache: bool = True) -> None:
        self.root = root
        self.store = Store(root, use_cache)
        self.subscribers: list[Callable[[], None]] = []  # told after every change to the campaign or the log
        self.watched = False  # whether somebody else calls `reload` when files change
        self.audience: public.Audience | None = None  # the players' terminals, while a console serves them
        self.progress: Callable[[str, int, int], None] = lambda what, done, total: None  # of a long import
        self._recent: list[Telling] | None = None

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

    def claim(self) -> None:
        """Become the campaign's one writer. The first step would do so anyway."""
        if self.store.claim():
            self._recent = None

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
        if sentence.command.nature in ("look", "history"):
            return self._outcome(call)
        return self._save(call, Telling(0, " ".join(text[:200].split()), sitting=sitting), text)

    def rehearse(self, text: str) -> Call:
        """What a step would do, with nothing saved."""
        sentence = read_sentence(text)
        assert sentence.command.nature in ("step", "import")
        return self._apply(sentence, self.campaign)

    def _apply(self, sentence: Sentence, campaign: Campaign, ask: bool = False) -> Call:
        failures: list[tuple[int, Refusal]] = []
        for lenient in False, True:
            line = Line(sentence.text, sentence.arguments, sentence.command.usage, lenient, completing=False)
            try:
                call = Call(self, Step(campaign, sentence.rolls, sentence.anyway, ask), line, sentence.actor)
                sentence.command.handler(call)
            except Refusal as refusal:
                if line.ended:
                    raise
                failures.append((line.at, refusal))
                continue
            if sentence.command.nature in ("step", "import"):
                settle(call.step)
                call.step.change_table(dice=call.step.dice.thrown)
            return call
        raise max(failures, key=lambda failure: failure[0])[1]

    def _outcome(self, call: Call) -> Outcome:
        step = call.step
        if step.dice.left_over:
            step.tell("left-over", faces=[str(face or "?") for face in step.dice.left_over])
        text = call.text + words.tell(step.events, step.rules)
        return Outcome(text or ["Nothing changes."], call.data, step.events)

    def _save(self, call: Call, telling: Telling, command: str) -> Outcome:
        step, before = call.step, self.campaign
        outcome = self._outcome(call)
        if step.campaign == before and not any(event.kind in words.WORTH_A_STEP for event in step.events):
            return outcome
        threw = step.table.dice != before.table.dice or step.dice.fallen
        telling = replace(telling, clock=step.table.clock, lines=outcome.text, command=command if threw else "")
        telling = replace(telling, public=public.lines_for(before, step))
        try:
            telling = self.store.save(step.campaign, telling, step.renamed)
        except EditedByHand:
            self._changed()
            raise
        if self._recent is not None:
            self._recent = [*(t for t in self._recent[-RECENT:] if t.number < telling.number), telling]
        outcome.logged = True
        self._changed()
        return outcome

    def travel(self, steps: int) -> list[Telling]:
        try:
            return self.store.travel(steps)
        finally:
            self._recent = None
            self._changed()

    def reroll(self, rolls: Sequence[int | None]) -> Outcome:
        """Run the last command again, on the campaign as it was before, with the dice that come next."""
        last = self.store.history.step(self.store.history.head())
        if last is None or not last[0].command:
            raise Refusal("The last step threw no dice, so there is nothing to throw again")
        telling = last[0]
        sentence = read_sentence(telling.command)._replace(rolls=list(rolls))
        if sentence.command.nature != "step":
            raise Refusal(f"{sentence.command.name} cannot be thrown again")
        earlier = self.store.as_it_was(telling.rerolls + 1)
        call = self._apply(sentence, with_fields(earlier, table=replace(earlier.table, dice=self.campaign.table.dice)))
        call.step.events.insert(0, Event("again", {}))
        return self._save(call, Telling(0, "reroll", rerolls=telling.rerolls + 1), telling.command)

    def complete(self, text: str) -> tuple[int, list[str]]:
        """Where the last word of a line starts, and what it could become."""
        actor, tokens = _split(text)
        typing = tokens.pop() if tokens and tokens[-1].end == len(text) and tokens[-1].text != "," else None
        offers = [name for purpose in PURPOSES for name, command in COMMANDS.items() if command.purpose == purpose]
        if tokens:
            command = COMMANDS.get(tokens[0].keyword)
            line = Line(text, tokens[1:], "", lenient=False, completing=True)
            with contextlib.suppress(Refusal, ReadToTheEnd):
                if command:
                    command.handler(Call(self, Step(self.campaign), line, actor))
            offers = list(dict.fromkeys(line.offers))
        word = typing.text.strip('"') if typing else ""
        key = names.typed_key(word)
        fitting = [offer for offer in offers if key in names.searchable(offer.strip('"'))] if word else offers
        if not tokens:
            fitting = [offer for offer in fitting if offer.startswith(word.lower())]
        return typing.start if typing else len(text), fitting

    def command_in(self, text: str) -> Command | None:
        tokens = _split(text)[1]
        return COMMANDS.get(tokens[0].keyword) if tokens else None

    @staticmethod
    def command_help() -> list[str]:
        lines: list[str] = ["A command is [NAME:] COMMAND [anyway] [rolls 4 51 17]. The attacker acts, unless named."]
        for purpose in PURPOSES:
            lines += ["", Heading(purpose)]
            for command in COMMANDS.values():
                lines += [command.usage, f"    {command.help}"] if command.purpose == purpose else []
        return lines

    # What has been stored

    def steps(self, most: int = -1) -> list[Telling]:
        return self.store.history.tellings(self.store.history.head(), most)

    @property
    def recent(self) -> list[Telling]:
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
