"""Playing stored steps again, by the same actors on the same targets, with the faces that their dice showed."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ...rules.broken import BrokenFile
from ...rules.campaign import Campaign
from ...rules.dice import Face
from ...rules.events import Event
from ...rules.refusal import Refusal
from ...rules.step import Again
from ...storage.log_entry import Played, Replay
from ..language.applying import apply
from ..language.builder import command
from ..language.parsing import read_sentence, verb_in
from ..language.registry import COMMANDS
from ..language.replay import prepares, resolved_step
from ..language.services import Services
from ..language.tokens import actor_and_tokens
from .patching import patched

NO_DICE = "That step throws no dice: amend N to COMMAND puts another in its place"
Patches = Mapping[int, tuple[Campaign, Campaign]]  # by step: the campaign before it and after it


class LeftOut(NamedTuple):
    number: int
    command: str
    reason: str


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
    """Plays steps one after another, and holds the `campaign` that they have come to.

    A die that a step did not need the first time is drawn after `fresh_from`, so it is none that the table has seen.
    """

    def __init__(self, referee: Services, campaign: Campaign, patches: Patches, fresh_from: int) -> None:
        self._referee, self._patches = referee, patches
        self.campaign = campaign
        self.dice_used = fresh_from
        self.left_out: list[LeftOut] = []
        self.events: list[Event] = []  # of the last part

    def play(self, step: Played) -> Played:
        """Play a step as far as it can be, and return it as it now stands."""
        if step.parts is not None:
            return Played(step.number, [done for part in step.parts for done in self.play_part(step.number, part)])
        try:
            self.campaign = patched(self.campaign, *self._patches[step.number])
        except Refusal as refusal:
            self.left_out.append(LeftOut(step.number, "", str(refusal)))
            return Played(step.number, [])
        return step

    def play_part(self, number: int, part: Replay) -> list[Replay]:
        """Play one stored command, and return what it came to.

        `auto`, `play` and `next` choose who acts and how. If they still choose as they did, they are kept as they are.
        Otherwise each old choice is played as a command of its own. One that is refused goes into `left_out`.
        """
        if part.moves or part.calls:
            with self._taken_back_if_refused():
                done = self.run(part)
                if (done.moves, done.calls) == (part.moves, part.calls or done.calls):
                    return [done]
                raise Refusal("It goes another way")
        if part.moves:
            parts = [done for each in as_single_commands(part) for done in self.play_part(number, each)]
            # The referee never typed the `next`s between the moves, so he is not told of those that fail.
            self.left_out = [each for each in self.left_out if each.number != number or verb_in(each.command) != "next"]
            return parts
        spelled_out = _next_calling(part.calls, part.faces, part.drawn_from) if part.calls else part
        try:
            return [self._run_with_the_same_names(spelled_out)]
        except BrokenFile:
            raise
        except Refusal as refusal:
            self.left_out.append(LeftOut(number, part.command, str(refusal)))
            return []

    def _run_with_the_same_names(self, part: Replay) -> Replay:
        before = self.campaign
        done = self.run(part, recalls=part.calls)
        if lost := _names_in(part.command) - _names_in(done.command):  # a name that is gone was taken for another
            self.campaign = before
            raise Refusal(f"{min(lost)} is not there")
        return replace(done, calls=part.calls)

    @contextlib.contextmanager
    def _taken_back_if_refused(self) -> Iterator[None]:
        before = self.campaign, self.dice_used
        try:
            yield
        except BrokenFile:
            raise
        except Refusal:
            self.campaign, self.dice_used = before

    def run(self, part: Replay, rolls: Sequence[int | None] = (), recalls: str = "") -> Replay:
        """Play one command, with `rolls` in place of its first dice. Returns it as resolved."""
        sentence = read_sentence(part.command)
        if rolls:
            sentence = sentence._replace(rolls=list(rolls))
        start = self.campaign.with_table(replace(self.campaign.table, dice=part.drawn_from))
        call = apply(self._referee, sentence, start, again=Again(part.faces, self.dice_used, recalls))
        if rolls and not call.step.dice.fallen:
            raise Refusal(NO_DICE)
        self.campaign, self.events = call.step.campaign, call.step.events
        self.dice_used = max(self.dice_used, call.step.dice.fresh or 0)
        return replace(resolved_step(sentence, call), move=part.move)
