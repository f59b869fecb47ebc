"""Playing stored steps again, by the same actors on the same things, with the faces that their dice showed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ...rules.model.campaign import Campaign
from ...rules.model.dice import Face
from ...rules.model.refusal import Refusal
from ...rules.model.shelf import BrokenFile, Key, key_of
from ...rules.step import FirstPlaying
from ...storage.log_entry import Played, Replay
from ..language.applying import apply
from ..language.builder import command
from ..language.call import Call
from ..language.parsing import read_sentence, verb_in
from ..language.registry import COMMANDS
from ..language.replay import prepares, resolved_step
from ..language.services import Services
from ..language.tokens import actor_and_tokens
from .drift import Conflict, Drift, is_the_same, with_change
from .identities import Identity, Tagged
from .patching import Patch, label_of, patched
from .respelling import Elsewhere, Respelling

NO_DICE = "That step throws no dice: amend N to COMMAND puts another in its place"
WRITE_THE_PLACE = ("dig", "paint", "grid")  # if the party now stands elsewhere, these are kept by what they wrote


class LeftOut(NamedTuple):
    number: int
    command: str
    reason: str


class Done(NamedTuple):
    """A command that has been played: as it would be stored, as it was read, and what it began from."""

    replay: Replay
    call: Call
    before: Tagged


def as_single_commands(part: Replay) -> Iterator[Replay]:
    """Yield what an `auto` or a `play` came to, as single commands. Each deed has its number in `move`."""
    if not part.moves:
        yield part
        return
    is_auto, move, called = verb_in(part.command) == "auto", 0, False
    between = part.faces[: len(part.faces) - sum(len(each.faces) for each in part.moves)]  # thrown as time passed
    position = part.drawn_from
    for each in part.moves:
        actor = read_sentence(each.command).actor
        if is_auto and actor and not called:
            yield _next_calling(actor.text, between, position)
        if not (called := prepares(each.command)):
            move, between = move + 1, each.faces
        yield replace(each, drawn_from=position, move=0 if called else move)
        position += len(each.faces)
    if part.calls:
        yield _next_calling(part.calls, between, position)


def _next_calling(name: str, faces: list[Face], position: int) -> Replay:
    return Replay(str(command("next", by=name)), faces, position, calls=name)


def _names_in(text: str) -> set[str]:
    actor, tokens = actor_and_tokens(text, COMMANDS)
    return {token.text for token in (actor, *tokens) if token and token.quoted}


class Rerun:
    """Plays steps one after another, and holds the campaign that they have come to.

    A die that a step did not need the first time is drawn after `fresh_from`, so it is none that the table has seen.
    Once `first` is set to the playing of the steps as they were, each command is made to mean what it meant there.
    """

    def __init__(
        self, referee: Services, campaign: Campaign, patch_of: Callable[[int], Patch], fresh_from: int
    ) -> None:
        self._referee, self._patch_of = referee, patch_of
        self.now = Tagged(campaign)
        self.first: Rerun | None = None
        self.drifts: Mapping[int, Drift] = {}  # by step
        self.dice_used = fresh_from
        self.left_out: list[LeftOut] = []
        self.talked_to: list[str] = []  # before steps that are taken out, for the next one to take up
        self.done: dict[int, list[Done]] = {}  # by step
        self._before: dict[int, Tagged] = {}

    @property
    def campaign(self) -> Campaign:
        return self.now.campaign

    def play(self, step: Played) -> Played:
        """Play a step as far as it can be, and return it as it now stands."""
        self._before[step.number] = self.now
        if step.parts is None:
            return self._write_again(step)
        try:
            played = replace(step, parts=[done for part in step.parts for done in self.play_part(step.number, part)])
        except Elsewhere:
            return self._write_again(replace(step, parts=None))
        drift = self.drifts.get(step.number)
        return self._with_drift(step, played, drift) if drift and (played.parts or drift.is_refused) else played

    def _with_drift(self, step: Played, played: Played, drift: Drift) -> Played:
        """Put back what a step wrote beyond what it has just given. Failing that, keep it wholly by what it wrote."""
        number, before = step.number, self._before[step.number]
        kept: Campaign | None = None
        if is_the_same(before.campaign, drift.stored.before):
            kept, played = drift.stored.after.with_chronicle(self.campaign.chronicle), step
        elif self._has_the_same_names(number, drift.stored):
            if not drift.is_refused:
                kept = with_change(self.campaign, Patch(drift.replayed, drift.stored.after))
            if kept is None:
                kept, played = with_change(before.campaign.with_chronicle(self.campaign.chronicle), drift.stored), step
        if kept is None:
            typed = step.parts[0].command if step.parts else ""
            raise Conflict(
                f"That conflicts with step {number} ({typed}), which is kept by what it wrote, since it plays "
                "otherwise today: void that step first"
            )
        if played is step:
            self.left_out = [each for each in self.left_out if each.number != number]
        self.now = self.now.after(number, kept, {})
        return played

    def _has_the_same_names(self, number: int, stored: Patch) -> bool:
        """Return whether the records that a step wrote in are called what they were, as copies may not be."""
        then, now = self.first._before.get(number) if self.first else None, self._before[number]
        for old in (old for old, _ in stored.changes() if old):
            if then and (was := then.campaign.shelves[type(old)].get(old.name)):
                twin = then.counterpart(was, now)
                if twin and twin.name != old.name:
                    return False
        return True

    def _write_again(self, step: Played) -> Played:
        patch, names = self._patch_of(step.number), dict(step.names)
        then = self.first._before.get(step.number) if self.first else None
        revived: dict[Key, Identity] = {}
        for old in (old for old, _ in patch.changes() if old):
            if then and (was := then.campaign.shelves[type(old)].get(names.get(label_of(old), old.name))):
                now = then.counterpart(was, self.now)
                names[label_of(old)] = now.name if now else ""
                if not now:
                    revived[key_of(old)] = then.identity(was)
            if names.get(label_of(old)) == old.name:
                del names[label_of(old)]
        campaign, reasons = patched(self.campaign, patch, names)
        self.now = self.now.after(step.number, campaign, {}, revived)
        self.left_out += [LeftOut(step.number, "", reason) for reason in reasons]
        return replace(step, names=names)

    def play_part(self, number: int, part: Replay) -> list[Replay]:
        """Play one stored command, and return what it came to.

        `auto`, `play` and `next` choose who acts and how. If they still choose as they did, they are kept as they are.
        Otherwise each old choice is played as a command of its own. One that is refused goes into `left_out`.
        """
        originals = self.first.done.get(number, []) if self.first else []
        original = next((each for each in originals if each.replay is part), None)
        if original:
            return self._play_part(number, part, original.call, original.before)
        return self._play_part(number, part, None, self.first._before.get(number) if self.first else None)

    def _play_part(self, number: int, part: Replay, call: Call | None, then: Tagged | None) -> list[Replay]:
        if (part.moves or part.calls) and (whole := self._if_it_chooses_the_same(number, part, call, then)):
            return [whole]
        if part.moves:
            parts = [done for each in as_single_commands(part) for done in self._play_part(number, each, None, then)]
            # The referee never typed the `next`s between the moves, so those that fail are not reported.
            self.left_out = [each for each in self.left_out if each.number != number or verb_in(each.command) != "next"]
            return parts
        try:
            if part.calls:
                meant = self._respelled(_next_calling(part.calls, part.faces, part.drawn_from), None, then)
            else:
                meant = self._respelled(part, call, then)
            done = self._tried(meant, recalls=meant.calls)
            if self.first and (lost := _names_in(meant.command) - _names_in(done.replay.command)):
                raise Refusal(f"{min(lost)} is not there")  # the name was taken for the start of another
        except BrokenFile:
            raise
        except Refusal as refusal:
            if isinstance(refusal, Elsewhere) and verb_in(part.command) in WRITE_THE_PLACE:
                raise
            self.left_out.append(LeftOut(number, part.command, str(refusal)))
            self.talked_to += part.talked_to
            return []
        self._keep(number, done, part)
        return [replace(done.replay, calls=meant.calls)]

    def _if_it_chooses_the_same(
        self, number: int, part: Replay, call: Call | None, then: Tagged | None
    ) -> Replay | None:
        try:
            meant = self._respelled(part, call, then)
            done = self._tried(meant)
        except BrokenFile:
            raise
        except Refusal:
            return None
        if (done.replay.moves, done.replay.calls) != (meant.moves, meant.calls or done.replay.calls):
            return None
        self._keep(number, done, part)
        return done.replay

    def _respelled(self, part: Replay, call: Call | None, then: Tagged | None) -> Replay:
        if then is None:
            return part
        respelling = Respelling(then, self.now)
        return replace(
            part,
            command=respelling.command(call) if call else respelling.move(part.command),
            moves=[replace(move, command=respelling.move(move.command)) for move in part.moves],
            calls=part.calls and respelling.name(part.calls),
            talked_to=respelling.those_left(part.talked_to),
        )

    def run(self, number: int, part: Replay, rolls: Sequence[int | None] = ()) -> Done:
        """Play one command, with `rolls` in place of its first dice. The caller deals with a refusal."""
        done = self._tried(part, rolls)
        if rolls and not done.call.step.dice.fallen:
            raise Refusal(NO_DICE)
        self._keep(number, done, part)
        return done

    def _tried(self, part: Replay, rolls: Sequence[int | None] = (), recalls: str = "") -> Done:
        sentence = read_sentence(part.command)
        if rolls:
            sentence = sentence._replace(rolls=list(rolls))
        start = self.campaign.with_table(replace(self.campaign.table, dice=part.drawn_from))
        again = FirstPlaying(part.faces, self.dice_used, recalls)
        call = apply(self._referee, sentence, start, again=again, talked_to=[*self.talked_to, *part.talked_to])
        return Done(replace(resolved_step(call), move=part.move), call, self.now)

    def _keep(self, number: int, done: Done, stored: Replay) -> None:
        step, self.talked_to = done.call.step, []
        self.done.setdefault(number, []).append(done._replace(replay=stored))
        self.now = self.now.after(number, step.campaign, step.renamed)
        self.dice_used = max(self.dice_used, step.dice.fresh or 0)
