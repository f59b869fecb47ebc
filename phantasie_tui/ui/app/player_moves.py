"""The players' moves and the autopilot at the referee's screen. Neither may change what a key does, unseen.

A waiting move is the table's `pinned_line`, and `y` plays it only if the key was pressed after it was drawn.
"""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...commands.language.outcome import Outcome
from ...commands.player_moves.autopilot import next_command
from ...commands.player_moves.newcomers import Applicant
from ...commands.player_moves.services import Console
from ...commands.player_moves.waiting_moves import Proposal, WaitingMoves
from ...rules.model.refusal import Refusal, RuleRefusal
from ...text.wording import sanitize
from ..base.campaign_screen import CampaignScreen
from ..keys.actions import ActionId
from ..widgets.picker import Choice, Option
from ..widgets.prompt import Question
from .ordered_keys import OrderedApp

TO_NOTICE = 0.6  # seconds that the referee needs to see a change and hold back a key
AFTER_A_DIALOG = 1.0  # seconds for the keys that the referee had in mind on closing it
BEFORE_A_CALL, BEFORE_A_MOVE = 1.2, 0.6  # the autopilot's pace: the first is the time to read a blow
_LONGEST_WORD = 200
# These act at once, on whoever is the attacker or has the cursor. Other keys first ask a question that names them.
_AT_ONCE: tuple[ActionId, ...] = (
    "fight", "sneak", "parry", "skip", "play", "auto", "swap", "remove", "choose", "reroll", "walk_away", "heal",
)  # fmt: skip


class _Waiting(NamedTuple):
    """A player's move, as the referee is shown it."""

    proposal: Proposal | Applicant
    words: str
    die_is_out: bool


class Moves(Console):
    def __init__(self, app: OrderedApp, waiting_moves: WaitingMoves) -> None:
        self._app, self._session, self.waiting_moves = app, app.session, waiting_moves
        waiting_moves.console = self
        self._drawn: _Waiting | None = None
        self._taken_back_at: int | None = None  # the step at which a move that was drawn went, with none in its place
        self._came_unseen = False  # the proposal changed while the table was out of sight
        self._announced: list[Applicant] = []  # those who wait for a fight to end, of whom the referee has been told
        # Moments on the monotonic clock:
        self._steady_at = 0.0  # from when the referee can have noticed the proposal that is drawn
        self._free_at = 0.0  # from when a step may be made without a key
        self._stepped_at = 0.0  # when the last such step was made
        self._autopilot_at = 0.0  # from when the autopilot may make its next
        self._key_at = 0.0  # when the last key was pressed
        self._timer: asyncio.TimerHandle | None = None
        self._said: tuple[str, str] | None = None  # the message about a move, which its step must not clear

    @property
    def autopilot_is_on(self) -> bool:
        return self.waiting_moves.autopilot.is_on

    # What `WaitingMoves` asks

    @property
    def _shows_the_table(self) -> bool:
        screen = self._app.top_screen
        return isinstance(screen, CampaignScreen) and "table" in screen.scopes

    @property
    def _table(self) -> CampaignScreen | None:
        """The table or the grid, if the referee is there with nothing open."""
        if not self._shows_the_table:
            return None
        screen, session = self._app.top_screen, self._session
        assert isinstance(screen, CampaignScreen)
        return None if screen.dialog or session.aim or session.job or session.outside else screen

    def is_free(self) -> bool:
        return self._table is not None and time.monotonic() >= self._free_at

    def choices_changed(self) -> None:
        waiting = self._waiting()
        if not self._shows_the_table and waiting != self._drawn:
            self._came_unseen = True
            if waiting and not self._app.top_screen.is_asking:
                self._session.say(f"{waiting.proposal.name}'s move waits at the table.")
        told, self._announced = self._announced, self._kept_out_by_a_fight()
        if new := [each for each in self._announced if each not in told]:
            self._session.say(f"{new[0].name}'s character waits: {self._session.keymap.first('invite')} shows it.")
        self._said = None
        self._app.changed()

    def stepped(self, outcome: Outcome) -> None:
        self._stepped_at = time.monotonic()
        self._autopilot_at = self._stepped_at + (BEFORE_A_MOVE if outcome.verb == "next" else BEFORE_A_CALL)
        self._session.overrule = None
        if self._session.message is not self._said:
            self._session.message = None
        if table := self._table:
            table.stepped(outcome)
        self._session.report(self._session.referee.take_notices())
        self._app.changed()
        self._app.restart_pause_timer()

    def say(self, text: str) -> None:
        self._session.say(text)
        self._said = self._session.message
        self._app.changed()

    # Between keys

    def schedule_next_step(self) -> None:
        """Set the time of the next step that is made without a key. This follows each drawing of the screen."""
        if self._timer:
            self._timer.cancel()
        autopilot_can_move = self.waiting_moves.autopilot.is_on and next_command(self._session.campaign)
        if self._table and (autopilot_can_move or self.waiting_moves.has_work):
            when = max(self._free_at, 0 if self.waiting_moves.has_work else self._autopilot_at)
            wake = partial(self._app.call_later, self._wake)  # in its turn among the keys
            self._timer = asyncio.get_running_loop().call_later(max(0.05, when - time.monotonic()), wake)

    def _wake(self) -> None:
        self.waiting_moves.work()
        if time.monotonic() >= self._autopilot_at:
            self.waiting_moves.autopilot.take_next_step(self)
        self._said = None
        self._app.changed()

    def before_key(self, key: str, pressed_at: float) -> None:
        """Stop the autopilot, and refuse a key that was meant for the table as it stood a moment ago."""
        now, table, self._key_at = time.monotonic(), self._table, pressed_at
        active = table.binding_for(key) if table else None
        action = active.binding.id if active else None
        if not table or (self.waiting_moves.has_work and now < self._free_at):
            self._free_at = now + AFTER_A_DIALOG
        is_ruling = action == "play" and next_command(self._session.campaign) is None
        self._autopilot_at = now + BEFORE_A_CALL
        if self.waiting_moves.autopilot.is_on and not is_ruling and action != "autopilot":
            self.waiting_moves.autopilot.is_on = False
            self._session.say(f"The autopilot has stopped. {self._session.keymap.first('autopilot')} starts it again.")
        if action in _AT_ONCE and pressed_at < self._stepped_at + TO_NOTICE:
            self._stepped_at = 0.0
            raise Refusal("A move was made just before that key, so it did nothing: look, and press it again")

    # The proposal

    def _queue(self) -> list[Proposal | Applicant]:
        """In a fight the referee's key is a habit, and would accept a newcomer unread."""
        newcomers = [] if self._session.campaign.table.here.fighting else self.waiting_moves.newcomers.waiting()
        return [*self.waiting_moves.waiting(), *newcomers]

    def _kept_out_by_a_fight(self) -> list[Applicant]:
        return self.waiting_moves.newcomers.waiting() if self._session.campaign.table.here.fighting else []

    def ask_about_newcomer(self, otherwise: Callable[[], object]) -> bool:
        """Ask for a ruling on one who waits during a fight. Returns False if there is none."""
        waiting, screen = self._kept_out_by_a_fight(), self._app.top_screen
        if not waiting or not isinstance(screen, CampaignScreen):
            return False
        applicant = waiting[0]
        options: list[Option[Callable[[], object]]] = [
            Option("Accept", partial(self._allow, applicant, False), "he joins the fight"),
            Option("Turn down", partial(self._ask_why, screen, applicant)),
            Option("Show the links", otherwise, "he waits"),
        ]
        wish = f"{applicant.name} would {applicant.move.real_words}."
        screen.pick(Choice(applicant.name, options, lambda chosen: chosen(), lambda chosen: wish))
        return True

    def _waiting(self) -> _Waiting | None:
        return next((_Waiting(each, each.move.real_words, each.die is not None) for each in self._queue()), None)

    def _note_drawn(self, waiting: _Waiting | None) -> None:
        before = self._drawn
        if waiting != before:
            is_taken_back = bool(before and not waiting and before.proposal.is_taken_back)
            is_a_surprise = self._came_unseen or (waiting and (before or isinstance(waiting.proposal, Applicant)))
            self._steady_at = time.monotonic() + (TO_NOTICE if is_a_surprise else 0) if waiting else 0.0
            self._taken_back_at = self._session.referee.head if is_taken_back else None
        self._drawn, self._came_unseen = waiting, False

    def waiting_line(self, is_asking: bool) -> str:
        """Return the line for the proposal, or nothing. It then counts as drawn, so nothing may cover it."""
        waiting, key = self._waiting(), self._session.keymap.first
        self._note_drawn(waiting)
        if waiting is None:
            return ""
        proposal, more = waiting.proposal, len(self._queue()) - 1
        name, ending = proposal.name, f"{key('turn_down')} turns it down." + (f" {more} more." if more else "")
        if is_asking:
            return f"{name}'s move waits: {waiting.words}."
        if proposal.die:
            return f"{name} is throwing ({proposal.die.purpose}). {key('play')} throws the rest. {ending}"
        return f"{key('play')} for {name}: {waiting.words}. {ending}"

    def autopilot_line(self) -> str:
        if not self.waiting_moves.autopilot.is_on:
            return ""
        up = "" if next_command(self._session.campaign) else self._session.campaign.table.here.up
        if not up:
            return "The autopilot is on. Any key stops it."
        return f"The autopilot waits for {up}. {self._session.keymap.first('play')} plays him. Other keys stop it."

    def _seen(self) -> Proposal | Applicant | None:
        """Return the proposal that the referee's key is meant for."""
        waiting = self._waiting()
        is_unseen = waiting != self._drawn or self._came_unseen or self._key_at < self._steady_at
        if is_unseen or self._taken_back_at == self._session.referee.head:
            self._drawn, self._came_unseen, self._taken_back_at = waiting, False, None
            self._steady_at = time.monotonic()  # a key that is on its way already has not seen it either
            if waiting is None:
                raise Refusal("The proposal is gone, so that key did nothing")
            raise Refusal("The proposal above has only just come, so that key did nothing: look, and press it again")
        return waiting.proposal if waiting else None

    def play(self) -> bool:
        """Play the proposal. Returns False if there is none."""
        proposal = self._seen()
        if proposal:
            self._allow(proposal, anyway=False)
        return proposal is not None

    def _allow(self, proposal: Proposal | Applicant, anyway: bool) -> None:
        self._session.overrule = None
        try:
            if isinstance(proposal, Applicant):
                outcome: Outcome | None = self.waiting_moves.newcomers.accept(proposal, anyway)
            else:
                outcome = self.waiting_moves.allow(proposal, anyway)
        except RuleRefusal:
            self._session.overrule = partial(self._allow, proposal, True)
            raise
        if outcome and (table := self._table):
            if outcome.verb == "talk":  # which logs nothing, and opens the page of whoever is spoken to
                table.show_outcome(proposal.move.command, outcome)
            else:
                table.stepped(outcome)

    def turn_down(self) -> bool:
        """Ask for a word, and turn the proposal down with it. Returns False if there is none."""
        waiting, screen = self._waiting(), self._app.top_screen
        if waiting is None or not isinstance(screen, CampaignScreen):
            return False
        self._ask_why(screen, waiting.proposal)
        return True

    def _ask_why(self, screen: CampaignScreen, proposal: Proposal | Applicant) -> None:
        def answered(word: str) -> None:
            if len(word) > _LONGEST_WORD:
                raise Refusal(f"That has {len(word):,} characters: keep to the limit of {_LONGEST_WORD}")
            if isinstance(proposal, Applicant):
                self.waiting_moves.newcomers.turn_down(proposal, sanitize(word).strip())
            else:
                self.waiting_moves.turn_down(proposal, sanitize(word).strip())

        help = f"Turn down {proposal.name}'s move: {proposal.move.real_words}. A word is optional."
        screen.ask(Question(f"Tell {proposal.name}:", answered, help))
