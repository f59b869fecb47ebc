"""Working out a correction. Nothing here is saved.

The steps are first played again unchanged. Only if that arrives at the present, to the last field, is it certain that
whatever differs in the second playing comes of the correction. If it does not, the steps that play otherwise than they
did are found, and keep their drift in both playings.

Both playings tag each record and line with where it came from, and each command is written again for what its things
are called in the second. A step with no command to replay, such as an import, is redone from what it wrote. So is a
`write`, since the names within a page cannot be spelt anew, unless it also renamed or changed the table.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from ...rules.events import Event
from ...rules.model.campaign import Campaign
from ...rules.model.records import Individual
from ...rules.model.refusal import Refusal
from ...rules.model.shelf import BrokenFile, Key, fold, key_of
from ...storage.log_entry import Correction, Played, Replay, amended_steps, oldest_covered_by, standing_steps
from ...text import wording
from ...visibility import public_lines
from ..language.parsing import read_sentence
from ..language.services import Services
from .drift import Drift, is_the_same
from .identities import Tagged
from .patching import Patch
from .rerun import NO_DICE, WRITE_THE_PLACE, LeftOut, Rerun, as_single_commands
from .timeline import Timeline, timeline_for

_MAKE_RECORDS = ("character", "forge", *WRITE_THE_PLACE)


class Request(NamedTuple):
    """What `void` or `amend` asks for. With no `rolls` and no `command`, the step is taken out."""

    back: int
    move: int = 0  # within an `auto`
    rolls: Sequence[int | None] = ()
    command: str = ""

    @property
    def voids(self) -> bool:
        return not (self.rolls or self.command)

    @property
    def voids_the_whole_step(self) -> bool:
        return self.voids and not self.move


@dataclass
class Corrected:
    timeline: Timeline
    campaign: Campaign
    stored: Correction
    was: str = ""  # the command, if one move of several was chosen
    events: list[Event] = field(default_factory=list)  # of the step as it is amended
    left_out: list[LeftOut] = field(default_factory=list)
    dropped: list[int] = field(default_factory=list)  # the play after a fight that no longer ends
    becomes: dict[Key, str] = field(default_factory=dict)  # of the present's records: another name, or "" for gone
    was_called: dict[Key, str] = field(default_factory=dict)  # of the corrected ones, before the timeline
    talked_to: list[str] = field(default_factory=list)  # whom no step is left to take up


class _Past(NamedTuple):
    start: Campaign
    patch_of: Callable[[int], Patch]
    as_it_was: Rerun
    fight_ends_at: set[int]


def correct(referee: Services, request: Request) -> Corrected:
    timeline = timeline_for(referee, request.back)
    number = timeline.last - request.back + 1
    entry, steps = timeline.entry(number), timeline.standing()
    if entry.correction and not request.voids_the_whole_step:
        raise Refusal("That step is a correction: void it, or amend the step that it corrected")
    later = timeline.replaced_by(number)
    if later and all(step.number != number for step in steps):
        what = "correction" if later.correction else "reroll"
        raise Refusal(f"That step no longer stands: the {what} {timeline.back(later.number)} back has replaced it")
    if request.voids_the_whole_step:
        if oldest_covered_by(entry) < number and not later:  # what the step replaced comes back
            steps = timeline.standing(without=number)
        if request.back == 1:
            kept = [step for step in steps if step.number != number]
            old_names: dict[Key, str] = {(Individual, fold(new)): old for old, new in public_lines.renames_in(entry)}
            stored = Correction(timeline.first, kept, number, True)
            talked_to = list(entry.replay.talked_to) if entry.replay and not entry.rerolls else []
            return Corrected(timeline, referee.store.as_it_was(1), stored, becomes=old_names, talked_to=talked_to)
    try:
        past = _verified_past(referee, timeline, steps)
    except BrokenFile:
        raise
    except Refusal as refusal:
        cure = _how_far_back_is_possible(referee, request.back)
        raise Refusal(f"That step is beyond correction, since {refusal}. {cure}") from None
    return _play_corrected(referee, timeline, past, steps, number, request)


def _verified_past(referee: Services, timeline: Timeline, also: Sequence[Played] = ()) -> _Past:
    """Return the campaign before the timeline. Refuse unless playing the steps again leads from it to the present."""
    steps = timeline.standing()
    start, patch_of = _start_and_patches(referee, timeline, {s.number for s in (*steps, *also) if s.parts is None})
    for entry in map(timeline.entry, (step.number for step in reversed(steps) if step.parts is None)):
        if entry.beyond_correction or not (entry.verb in WRITE_THE_PLACE or patch_of(entry.number).only_wrote_records):
            raise Refusal(f"the step {timeline.back(entry.number)} back {_why_not_kept(timeline, entry.number)}")
    present = referee.store.campaign
    past = _played_unchanged(referee, start, patch_of, steps, {})
    if not is_the_same(past.as_it_was.campaign, present):
        past = _played_unchanged(referee, start, patch_of, steps, _drifts(referee, timeline, patch_of))
    if not is_the_same(past.as_it_was.campaign, present):
        raise Refusal(
            "the steps after it no longer give what they gave: a file has been edited by hand, or Phantasie upgraded"
        )
    return past


def _played_unchanged(
    referee: Services,
    start: Campaign,
    patch_of: Callable[[int], Patch],
    steps: Sequence[Played],
    drifts: dict[int, Drift],
) -> _Past:
    rerun, ends = Rerun(referee, start, patch_of, referee.store.campaign.table.dice), set()
    rerun.drifts = drifts
    for step in steps:
        was_fighting = rerun.campaign.table.here.fighting
        area = rerun.campaign.table.here.area
        rerun.play(step)
        if was_fighting and not rerun.campaign.table.here.fighting and area == rerun.campaign.table.here.area:
            ends.add(step.number)
    return _Past(start, patch_of, rerun, ends)


def _drifts(referee: Services, timeline: Timeline, patch_of: Callable[[int], Patch]) -> dict[int, Drift]:
    """Play each step alone, from where the history has it start, and return those that do not give what it stored."""
    states = referee.store.as_it_was_at(range(len(timeline.entries) + 1))
    amended, drifts = amended_steps(timeline.entries), {}
    for entry in timeline.entries:
        if entry.correction or entry.number in amended:
            continue
        [step] = standing_steps([entry])
        stored = Patch(states[timeline.back(oldest_covered_by(entry))], states[timeline.back(entry.number) - 1])
        if step.parts:
            alone = Rerun(referee, stored.before, patch_of, referee.store.campaign.table.dice)
            alone.play(step)
            if not is_the_same(alone.campaign, stored.after):
                drifts[entry.number] = Drift(stored, alone.campaign, bool(alone.left_out))
    return drifts


def _start_and_patches(
    referee: Services, timeline: Timeline, unplayable: Collection[int]
) -> tuple[Campaign, Callable[[int], Patch]]:
    """Return the campaign before the timeline, and a way to what a step wrote. Going through the history is slow."""

    def read(numbers: Collection[int]) -> tuple[Campaign, dict[int, Patch]]:
        backs = {number: timeline.back(number) for number in numbers}
        states = referee.store.as_it_was_at({len(timeline.entries), *backs.values(), *(n - 1 for n in backs.values())})
        return states[len(timeline.entries)], {n: Patch(states[back], states[back - 1]) for n, back in backs.items()}

    start, patches = read(unplayable)
    seldom_needed = cache(lambda: read([each.number for each in timeline.entries if each.verb in WRITE_THE_PLACE])[1])
    return start, lambda number: patches.get(number) or seldom_needed()[number]


def _why_not_kept(timeline: Timeline, number: int) -> str:
    entry = timeline.entry(number)
    if entry.verb in ("import", "adventure", "update-library"):
        return f"read other files ({entry.verb})"
    return entry.beyond_correction or "was too large to keep"


def _with_dice(campaign: Campaign, thrown: int) -> Campaign:
    return campaign.with_table(replace(campaign.table, dice=thrown))


def _how_far_back_is_possible(referee: Services, refused: int) -> str:
    def is_beyond(back: int) -> bool:
        try:
            _verified_past(referee, timeline_for(referee, back))
        except Refusal:
            return True
        return False

    most = bisect_left(range(1, refused), True, key=is_beyond)
    return f"You can go back {wording.number_of(most, 'step')}" if most else "Only later steps can be corrected"


def _play_corrected(
    referee: Services, timeline: Timeline, past: _Past, steps: Sequence[Played], number: int, request: Request
) -> Corrected:
    rerun = Rerun(referee, past.start, past.patch_of, referee.store.campaign.table.dice)
    rerun.drifts = past.as_it_was.drifts
    result = Corrected(timeline, past.start, Correction(timeline.first, [], number, request.voids_the_whole_step))
    fight_goes_on = False
    for step in steps:
        if fight_goes_on and not _is_writing(step):
            result.dropped.append(step.number)
            continue
        rerun.first = past.as_it_was if step.number >= number else None
        played = _play_changed_step(rerun, step, request, result) if step.number == number else rerun.play(step)
        if played.parts != []:
            result.stored.steps.append(_as_the_players_see_it(played, rerun, timeline) if rerun.first else played)
        fight_goes_on |= step.number in past.fight_ends_at and rerun.campaign.table.here.fighting
    present = referee.store.campaign
    is_unchanged = is_the_same(rerun.campaign, present) and rerun.campaign.areas == past.as_it_was.campaign.areas
    thrown = max(rerun.dice_used, rerun.campaign.table.dice)  # so that no die that the table has seen comes again
    result.campaign = present if is_unchanged else _with_dice(rerun.campaign, thrown)
    result.left_out, result.talked_to = rerun.left_out, rerun.talked_to
    result.becomes = _other_names(past.as_it_was.now, rerun.now)
    result.was_called = _other_names(rerun.now, Tagged(past.start))
    return result


def _is_writing(step: Played) -> bool:
    """Return whether a step is the referee's own writing or words, which no correction drops."""
    for part in step.parts or ():
        sentence = read_sentence(part.command)
        if sentence.command.purpose not in ("Editing", "Sharing", "Players"):
            words = [sentence.command.name, *(token.keyword for token in sentence.arguments[:1])]
            return words[0] in _MAKE_RECORDS and words != ["grid", "off"]
    return True


def _as_the_players_see_it(played: Played, rerun: Rerun, timeline: Timeline) -> Played:
    if played.parts is None:
        return played
    done = rerun.done[played.number]
    lines = [line for each in done for line in public_lines.lines_for(each.before.campaign, each.call.step)]
    return replace(played, public=None if lines == timeline.entry(played.number).public else lines)


def _other_names(these: Tagged, those: Tagged) -> dict[Key, str]:
    """Return the name in the other playing of each record whose name differs, or "" for one that is gone."""
    keys = (key for key in {**these.touched, **those.touched} if key[1] in these.campaign.shelves[key[0]])
    pairs = ((one, these.counterpart(one, those)) for one in (these.campaign.shelves[k[0]][k[1]] for k in keys))
    return {key_of(one): other.name if other else "" for one, other in pairs if not other or other.name != one.name}


def _play_changed_step(rerun: Rerun, step: Played, request: Request, result: Corrected) -> Played:
    """Play the step as requested. If that is refused, so is the whole correction."""
    parts = step.parts or []
    if not request.move:
        if request.voids:
            rerun.talked_to += [name for part in parts for name in part.talked_to]
            return Played(step.number, [])
        if len(parts) > 1 and not request.command:
            raise Refusal(f"That step has several moves: say which, as in amend {request.back} move 1 rolls 4")
        if not (parts or request.command):
            raise Refusal(NO_DICE)
        first = parts[0] if parts else Replay("", drawn_from=rerun.campaign.table.dice)
        whole = replace(first, faces=[face for part in parts for face in part.faces], move=0)
        return Played(step.number, [_amended(rerun, step.number, whole, request, result)])
    singles = [single for part in parts for single in as_single_commands(part)]
    chosen = next((single for single in singles if single.move == request.move), None)
    if chosen is None:
        there = ", ".join(str(single.move) for single in singles if single.move)
        raise Refusal(f"That step has no move {request.move}: " + (f"it has {there}" if there else "it is all one"))
    result.was, done = chosen.command, []
    for single in singles:
        if single is not chosen:
            done += rerun.play_part(step.number, single)
        elif not request.voids:
            done.append(_amended(rerun, step.number, single, request, result))
    return Played(step.number, done)


def _amended(rerun: Rerun, number: int, part: Replay, request: Request, result: Corrected) -> Replay:
    done = rerun.run(number, replace(part, command=request.command or part.command), request.rolls)
    result.events = done.call.step.events
    return done.replay
