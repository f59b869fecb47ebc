"""The moves that players have chosen, from their arrival until they are played, turned down or overtaken.

The rules are asked only when a move is played. If they refuse a trusted player's, it goes to the referee as a
proposal, so that their words, and their reasons, reach nobody else. The player hears only that it waits.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from ...players import limits
from ...players.net.wire import Face, Intent, NewCharacter
from ...rules.bookkeeping.turns import who_is_up
from ...rules.model.campaign import Campaign
from ...rules.model.dice import Die
from ...rules.model.grid_picture import Cell
from ...rules.model.refusal import Refusal
from ...rules.model.secret_text import public_text
from ...rules.model.shelf import fold
from ...story.chronicle import last_evening_told
from ...visibility.appearances import in_party
from ...visibility.choices import possible_moves
from ...visibility.footing import carry_of, footing_of
from ...visibility.offers import Asked, Choice, Option, Play
from ...visibility.view_types import View
from ...visibility.viewpoint import Viewpoint, viewpoint_of
from ..language.builder import CommandText, command
from ..language.outcome import Outcome
from .approval import reason_to_wait, require_in_reach
from .autopilot import Autopilot
from .exploring import meets_a_lock
from .newcomers import Newcomers
from .notebooks import Notebooks
from .own_dice import Thrown, with_faces
from .resolving import EXPLORING, GOODS, PlayerMove, resolve
from .routes import is_a_walk_to_a_cell, with_its_route
from .services import Console, MoveServices

_MOST_OF_A_KIND, _MOST_NAMES = 300, 100  # in a menu; the rest can be typed


class Scene(NamedTuple):
    area: str
    sees_a_fight: bool


@dataclass(eq=False)
class Proposal:
    """A player's move that has not been played yet."""

    name: str
    move: PlayerMove
    scene: Scene  # the move is void in any other scene
    is_trusted: bool  # it may go straight in
    is_allowed: bool = False  # by the referee, and waits only for dice
    is_overruled: bool = False  # the referee has said "anyway"
    is_taken_back: bool = False
    up_since: int | None = None  # the step at which it was first found to be the player's turn
    thrown: list[Thrown] = field(default_factory=list)
    die: Die | None = None  # that the player has been asked to throw
    leaves_dice_to_console: bool = False
    resolved_in: Campaign | None = None  # in any other campaign, the move must be resolved afresh
    chosen_at: Cell | None = None  # where he stood

    @property
    def is_binding(self) -> bool:
        """Once a die has been asked for, the player may not change his mind."""
        return bool(self.die or self.thrown or self.leaves_dice_to_console)

    @property
    def by(self) -> str:
        return f"{self.name}'s player"


class WaitingMoves:
    def __init__(self, referee: MoveServices) -> None:
        self._referee = referee
        self.console = Console()
        self.changed: Callable[[], None] = lambda: None
        self.tell: Callable[[str, str], None] = lambda character, text: None
        self.autopilot = Autopilot(referee)
        self.newcomers = Newcomers(referee, lambda: self.changed(), lambda name, text: self.tell(name, text))
        self._proposals: dict[str, Proposal] = {}  # by folded name, oldest first
        self._followed = 0  # the number of the last step when the choices were last looked over
        self._die_requests: Counter[str] = Counter()  # by folded name: the number of the latest

    # The player's side

    def play_for(self, character: str) -> Play | None:
        proposal, me = self._current_choice(fold(character)), viewpoint_of(self._referee.campaign, character)
        if me is None:
            return None
        choice = asked = None
        if proposal:
            choice = Choice(proposal.move.words, _is_ahead(me))
        if proposal and (die := proposal.die):
            asked = Asked(self._die_requests[fold(character)], die.low, die.high, die.purpose)
        notes = (Option("note", typed=True), *(Option("strike", note) for note in self.notes_of(character)))
        options = (*_menu(me), *notes)
        return Play(
            me.is_up and me.fighting, me.fighting, self._trusts(character), options, choice, asked, footing_of(me)
        )

    @cached_property
    def _notebooks(self) -> Notebooks:
        return Notebooks(self._referee)

    def notes_of(self, character: str) -> tuple[str, ...]:
        return self._notebooks.of(character) if in_party(self._referee.campaign, character) else ()

    def previously(self) -> str:
        return last_evening_told(self._referee.campaign)

    def view_for_newcomer(self, name: str) -> View:
        return self.newcomers.view_for(name)

    def receive_from_newcomer(self, name: str, wish: NewCharacter | None) -> None:
        """Take the character that he would play, or with None take it back."""
        if wish:
            self.newcomers.receive(name, wish)
        else:
            self.newcomers.take_back(name)
        self._work_and_announce()

    def receive(self, character: str, intent: Intent) -> None:
        """Take a player's choice. A Refusal is in words for him, and leaves his earlier choice standing."""
        key = fold(character)
        if len(intent.targets) > limits.TARGETS:
            raise Refusal(f"The limit is {limits.TARGETS} targets")
        if len("".join([intent.thing, intent.spell, intent.place, *intent.targets])) > limits.LINE:
            raise Refusal(f"The limit is {limits.LINE} characters")
        if intent.verb in ("note", "strike"):
            self._change_notes(character, intent)
            return
        earlier = self._current_choice(key)
        if earlier and earlier.is_binding:
            raise Refusal("The dice are out, so your move stands")
        if intent.verb == "cancel" and not earlier:
            raise Refusal("You have no choice to take back")
        proposal = None if intent.verb == "cancel" else self._proposal(character, intent)
        if earlier:
            self._proposals.pop(key).is_taken_back = True
        if proposal:
            self._proposals[key] = proposal
            self.follow()
        self._work_and_announce()

    def _change_notes(self, character: str, intent: Intent) -> None:
        if not in_party(self._referee.campaign, character):
            raise Refusal("You are not at the table: ask the referee")
        (self._notebooks.add if intent.verb == "note" else self._notebooks.strike)(character, intent.thing)
        self.changed()

    def _proposal(self, character: str, intent: Intent) -> Proposal:
        campaign = self._referee.campaign
        me = viewpoint_of(campaign, character)
        if me is None:
            raise Refusal("You are not at the table: ask the referee")
        move = _resolved(me, intent)
        takes_no_turn = intent.verb in (*GOODS, "train") and not me.fighting and me.campaign.table is campaign.table
        is_the_referees = intent.verb in (*EXPLORING, "learn") and not me.fighting
        is_his_moment = (me.is_up or takes_no_turn) and not is_the_referees
        is_trusted = self._trusts(character) and is_his_moment and me.side == "players" and not move.possible.is_a_try
        is_trusted = is_trusted and not self._referee.has_gone_back
        return Proposal(me.body.name, move, _scene(me), is_trusted, resolved_in=campaign, chosen_at=me.at)

    def _asked_to_throw(self, character: str, face: Face) -> Proposal | None:
        """Return a player's choice, unless the face answers an earlier request for a die."""
        proposal = self._current_choice(fold(character))
        return proposal if face.number == self._die_requests[fold(character)] else None

    def fits(self, character: str, face: Face) -> bool:
        proposal = self._asked_to_throw(character, face)
        return bool(proposal and proposal.die and _can_show(proposal.die, face))

    def throw(self, character: str, face: Face) -> None:
        proposal = self._asked_to_throw(character, face)
        if not (proposal and proposal.die):
            raise Refusal("That die is no longer asked for")
        if not _can_show(proposal.die, face):
            raise Refusal(f"That die gives {proposal.die.low} to {proposal.die.high}")
        if face.shown is None:
            proposal.leaves_dice_to_console = True
        else:
            proposal.thrown.append(Thrown(proposal.die, face.shown))
        proposal.die = None
        self._work_and_announce()

    def _trusts(self, name: str) -> bool:
        return fold(name) in map(fold, self._referee.campaign.table.trusted)

    def _work_and_announce(self) -> None:
        self.work()
        self.changed()
        self.console.choices_changed()

    # Keeping the choices true

    def follow(self) -> None:
        """Notice whose turn has come or gone. This runs with every step, so the rest waits until it is asked for."""
        self.autopilot.follow(self.console)
        if not self._proposals:
            return
        group, head = self._referee.campaign.table.here, self._referee.head
        has_just_gone_back = self._referee.has_gone_back and self._followed != head
        self._followed = head
        for key, proposal in list(self._proposals.items()):
            if has_just_gone_back:  # the referee may be about to redo, so nothing goes in unasked
                proposal.is_trusted = proposal.is_allowed = False
            if fold(group.up) == key:
                proposal.up_since = min(head, head if proposal.up_since is None else proposal.up_since)
            elif proposal.up_since is not None and head > proposal.up_since:
                self._drop(proposal, "the referee has ruled otherwise")
            elif proposal.up_since is not None:  # the player's call was undone, so it is a choice made ahead
                proposal.up_since, proposal.die, proposal.is_trusted, proposal.is_allowed = None, None, False, False

    def _current_choice(self, key: str) -> Proposal | None:
        """Return a player's choice, resolved afresh after any change. One whose meaning has changed is dropped."""
        proposal, campaign = self._proposals.get(key), self._referee.campaign
        if proposal is None or proposal.resolved_in is campaign:
            return proposal
        me, old = viewpoint_of(campaign, proposal.name), proposal.move
        try:
            move = _resolved(me, old.intent) if me and _scene(me) == proposal.scene else None
            if move is None or move.words != old.words:
                raise Refusal("Things have changed")
            if me and is_a_walk_to_a_cell(old):  # he keeps the path that he was shown
                if me.at != proposal.chosen_at:
                    raise Refusal("You stand elsewhere now")
                move = old
        except Refusal as refusal:
            self._drop(proposal, str(refusal), ". ")
            return None
        proposal.move, proposal.resolved_in = move, campaign
        return proposal

    def _drop(self, proposal: Proposal, why: str, joint: str = ": ") -> None:
        del self._proposals[fold(proposal.name)]
        self.tell(proposal.name, f"Your move ({proposal.move.words}) is not played{joint}{why.rstrip('.')}.")
        self.changed()

    # The referee's side

    def waiting(self) -> list[Proposal]:
        """Return the moves to rule on now: in a fight that of whoever is up, and otherwise all, oldest first."""
        if not self._proposals:
            return []
        campaign = self._referee.campaign
        up = who_is_up(campaign) if campaign.table.here.fighting else None
        keys = [key for key in self._proposals if campaign.seat(key) and (up is None or fold(up.name) == key)]
        due = (key for key in keys if up or not self._proposals[key].scene.sees_a_fight)
        return [proposal for key in due if (proposal := self._current_choice(key))]

    def allow(self, proposal: Proposal, anyway: bool = False) -> Outcome | None:
        """Play a move with the referee's leave, or ask for its first die.

        If the player has been asked for a die already, the console throws that one and the rest.
        """
        if self._current_choice(fold(proposal.name)) is not proposal:
            raise Refusal(f"{proposal.name}'s move no longer stands")
        proposal.leaves_dice_to_console |= proposal.die is not None
        try:
            text = self._with_its_dice(proposal, anyway)
            proposal.is_allowed = text is None
            proposal.is_overruled = anyway
            return None if text is None else self._play(proposal, text)
        except Refusal as refusal:
            if not meets_a_lock(self._referee.campaign, proposal.name, proposal.move.possible):
                raise
            del self._proposals[fold(proposal.name)]
            self.tell(proposal.name, f"You try to {proposal.move.words}, but it is locked.")
            raise Refusal(f"{proposal.name} is told that it is locked. {refusal}") from None
        finally:
            self.changed()

    def turn_down(self, proposal: Proposal, word: str) -> None:
        if self._proposals.get(fold(proposal.name)) is proposal:
            del self._proposals[fold(proposal.name)]
        word = public_text(word)
        self.tell(proposal.name, f"The referee turns down {proposal.move.words}{f': {word}' if word else '.'}")
        self.changed()

    def _ready_to_play(self) -> list[Proposal]:
        """Return the moves that need no more from the referee or from the dice."""
        free = [p for p in self._proposals.values() if p.is_allowed or (p.is_trusted and self._trusts(p.name))]
        return [proposal for proposal in free if proposal.die is None and self._referee.campaign.seat(proposal.name)]

    @property
    def has_work(self) -> bool:
        return bool(self._ready_to_play())

    def work(self) -> None:
        """Play the moves that are ready, unless the referee is in the middle of something."""
        for proposal in self._ready_to_play():
            if not self._current_choice(fold(proposal.name)) or self._is_held_back(proposal):
                continue
            try:
                text = self._with_its_dice(proposal, proposal.is_overruled)
                if text and self.console.is_free():
                    self.console.stepped(self._play(proposal, text))
            except Refusal as refusal:
                proposal.is_trusted = proposal.is_allowed = False
                self.console.say(f"{proposal.name} cannot {proposal.move.real_words}: {refusal}.")
                self.tell(proposal.name, f"Your move ({proposal.move.words}) waits for the referee's ruling.")
            self.changed()

    def _is_held_back(self, proposal: Proposal) -> bool:
        """Turn a trusted move into a proposal if it needs the referee. It is judged as late as can be."""
        reason = "" if proposal.is_allowed else reason_to_wait(self._referee.campaign, proposal.name, proposal.move)
        if reason:
            proposal.is_trusted = False
            self.console.say(f"{proposal.name}'s move waits for you: {reason}.")
            self.changed()
        return bool(reason)

    def _with_its_dice(self, proposal: Proposal, anyway: bool) -> CommandText | None:
        """Return the command to run, or None once the player has been asked for a die."""
        campaign, move = self._referee.campaign, proposal.move
        move = move._replace(command=command("{} anyway", move.command)) if anyway else move
        proposal.die = None
        if not campaign.individuals[proposal.name].own_dice:
            return move.command
        text, die = with_faces(self._referee, campaign, proposal.name, move, proposal.thrown)
        if die is None or proposal.leaves_dice_to_console or len(proposal.thrown) >= limits.DICE:
            return text
        proposal.die = die
        self._die_requests[fold(proposal.name)] += 1
        return None

    def _play(self, proposal: Proposal, text: CommandText) -> Outcome:
        before = dict(self._proposals)
        del self._proposals[fold(proposal.name)]
        try:
            outcome = self._referee.run(text, by=proposal.by)
        except Refusal:
            self._proposals = before
            raise
        if proposal.move.intent.verb == "talk":  # it is no step, so his log will not say so
            self.tell(proposal.name, f"You {proposal.move.words}: go ahead.")
        return outcome

    def set_autopilot(self, on: bool) -> None:
        self.autopilot.switch(on)
        self.console.choices_changed()


def _can_show(die: Die, face: Face) -> bool:
    return face.shown is None or die.low <= face.shown <= die.high


def _is_ahead(me: Viewpoint) -> bool:
    """Return whether the player is choosing ahead of his turn."""
    return me.fighting and not me.is_up


def _scene(me: Viewpoint) -> Scene:
    return Scene(me.campaign.area.name, me.fighting)


def _resolved(me: Viewpoint, intent: Intent) -> PlayerMove:
    move = resolve(me, intent)
    if _is_ahead(me):  # by the player's turn, everyone may stand elsewhere
        return with_its_route(me, move) if is_a_walk_to_a_cell(move) else move
    require_in_reach(me, move)
    return with_its_route(me, move)


def _menu(me: Viewpoint) -> tuple[Option, ...]:
    listed = (possible for possible in possible_moves(me, _MOST_OF_A_KIND) if possible.is_listed and not possible.lack)
    offered = (replace(possible.option, carry=carry_of(me, possible)) for possible in listed)
    usable = (option for option in offered if option.among or option.cell or not option.targets)
    return tuple(replace(each, among=each.among[:_MOST_NAMES]) if each.among else each for each in usable)
