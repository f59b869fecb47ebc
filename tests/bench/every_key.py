"""Pressing the key of every action on every screen, and typing every command, in an app with no terminal.

A key's cost is the CPU time of the thread that takes the keys, until its picture is ready to send. If it starts a job,
it is that or the longest that the thread is held until the job's result is shown, whichever is more.
"""

import asyncio
import time
from typing import get_args

from phantasie_tui.players.net.wire import Intent
from phantasie_tui.ui import screens
from phantasie_tui.ui.keys.actions import ACTIONS, SCREEN_OF_ACTION, ScreenName
from phantasie_tui.ui.keys.bindings import call_of
from tests.bench.command_lines import each_situation, take_back
from tests.ui.seat import Seat, key_event, keys_of

# What is typed into whatever an action opens, for as long as it asks: a letter of its filter, and its first choices.
ANSWERS = "a", "backspace", "enter", "enter", "enter"
NOT_ANSWERED = "invite", "campaigns", "quit", "import"  # their first choices reach beyond the campaign
# These do the same on every screen, so one is enough.
SAME_ON_ALL = "palette", "problems", "theme", "anyway", "command", *NOT_ANSWERED, *SCREEN_OF_ACTION
# The keys before an action that is refused without them.
LEADS = {
    "anyway": ":Tam: buy 9 Long Sword\n",
    "play": " s ",
    "lift": "<home><pageup><pageup>jjjlllp\n",
    "wear": "/aldric\n",
    "resolve": "/stolen\n",
    "open": "l/sack\n",
}


def actions_on(screen):
    scopes = "everywhere", *screens.class_of(screen).scopes
    return [action.id for action in ACTIONS.values() if action.scope in scopes and action.id != "quit"]


def every_action():
    """Each screen with each action that it has."""
    return [(screen, action) for screen in get_args(ScreenName) for action in actions_on(screen)]


class TimedSeat(Seat):
    """`costs` has the seconds of each thing that was timed, by its name. A job is stopped after `patience` seconds."""

    def __init__(self, game, patience):
        super().__init__(game)
        self.costs, self._patience, self._longest_turn = {}, patience, 0
        turn = self._loop._run_once

        def timed_turn():
            started = time.thread_time()
            turn()
            self._longest_turn = max(self._longest_turn, time.thread_time() - started)

        self._loop._run_once = timed_turn

    def _jobs(self):
        return [worker for worker in self.app.workers if worker.group == "background"]

    def _paint(self):
        self.wait(workers=False)
        for update in self.app.sent:
            update.render_segments(self.app.console)
        self.app.sent.clear()

    def time(self, name, start):
        self.app.last_busy = time.monotonic()  # as the timer of its pauses would note, which a seat does without
        started = time.thread_time()
        start()
        self._paint()
        cost, self._longest_turn = time.thread_time() - started, 0
        deadline = time.monotonic() + self._patience
        while self._jobs() and time.monotonic() < deadline:
            self._await(asyncio.sleep(0.01))
            self._paint()
        if self._jobs():
            self.session.job = None
            self.app.workers.cancel_group(self.app, "background")
            self._await(asyncio.sleep(self._patience / 10))
            self.session.message = None  # which tells of the worker that was ended
        self._paint()
        self.costs[name] = max(cost, self._longest_turn, self.costs.get(name, 0))

    def time_key(self, name, key):
        self.time(name, lambda: self.app.post_message(key_event(key)))

    def time_call(self, name, call, *arguments):
        self.time(name, lambda: self.app.call_later(call, *arguments))

    @property
    def was_refused(self):
        return bool(self.session.message and self.session.message[1] == "refusal")

    def return_to(self, screen, head):
        for _ in range(8):
            if self.screen.is_asking:
                self.send(["escape"])
        assert not self.screen.is_asking, self.text
        self.session.stray = self.session.aim = self.session.message = None
        take_back(self.game, head)
        if self.screen.name != screen:
            self.time_call(f"Opening {screen}", self.app.action_go_to, screen)
        self.time_call(f"Drawing {screen} anew", self.app.settle)

    def propose_a_move(self):
        self.game.do("next")
        self.app.call_later(self.game.waiting_moves.receive, self.game.campaign.table.here.up, Intent("flee"))
        self.wait(workers=False)

    def time_action(self, screen, id, answers):
        """Return whether the action was taken, and not refused."""
        name, keys = f"{screen}: {id}", ACTIONS[id].keys
        self.send(keys_of(LEADS.get(id, "")))
        if id == "turn_down":
            self.propose_a_move()
        if keys:
            self.time_key(name, keys[0])
        else:
            self.time_call(name, self.app.run_action, call_of(id))
        if self.was_refused:
            return False
        for n, key in enumerate(() if id in NOT_ANSWERED else answers):
            if self.screen.is_asking and not self.was_refused:
                self.time_key(f"{name}, then {' '.join(answers[: n + 1])}", key)
        return True

    def time_actions(self, is_thorough=True):
        """Try each action on each screen until it is taken there. Return the ids of those that were taken nowhere.

        Unless `is_thorough`, one screen is enough for an action, and its questions are not answered.
        """
        left, taken = every_action(), {"quit"}
        for _ in each_situation(self.game):
            head = self.game.head
            for screen, id in list(left):
                lacks_a_grid = screen in ("grid", "painter") and not self.game.campaign.area.grid
                if lacks_a_grid or (id in taken and (id in SAME_ON_ALL or not is_thorough)):
                    continue
                self.return_to(screen, head)
                if f"A pause on {screen}" not in self.costs and is_thorough:
                    self.time_call(f"A pause on {screen}", self.app.use_pause)
                if self.time_action(screen, id, ANSWERS if is_thorough else ()):
                    left.remove((screen, id))
                    taken.add(id)
                take_back(self.game, head)
            self.return_to("table", head)
        return sorted(set(ACTIONS) - taken)

    def time_commands(self, lines):
        """Type each line up to its last word, complete that, and run it. Return those that were refused."""
        refused = []
        for situation in each_situation(self.game):
            head = self.game.head
            for text in (line.text for line in lines if line.situation == situation):
                self.return_to("table", head)
                self.send(keys_of(f":{text[:-1]}"))
                self.time_key(f":{text}, typing", keys_of(text)[-1])
                self.time_key(f":{text}", "enter")
                if self.was_refused:
                    refused.append(f":{text} ({self.session.message[0]})")
            self.return_to("table", head)
        return refused

    def time_quitting(self):
        self.time_key("table: quit", "q")
        return [] if self.app.return_code == 0 else ["quit"]
