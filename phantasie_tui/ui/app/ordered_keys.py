"""Ordered dispatch: each key is taken to its end before the next, so that a burst does what slow typing does.

Textual would post a key to the focused widget and go on. In a burst, the letters for a prompt would then arrive
before the prompt had the focus, and act as hotkeys.
"""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Iterator
from typing import Any

from textual import events
from textual.widget import AwaitMount

from ...referee import Referee
from ...rules.model.refusal import Refusal
from ...terminal.keys import is_for_fields
from ..base.screen import BaseScreen
from ..keys.actions import MOVES, SCREENS
from ..keys.config import Config
from ..keys.stray_typing import ASKING, ASKING_A_NUMBER, StrayAnswers
from ..session.background import Background
from ..session.outside_editor import OutsideEdit
from ..session.session import Session
from ..terminal.keyboard import name_of
from ..terminal.private import QuietlyCrashingApp
from ..widgets.dialog import TextField
from ..widgets.picker import Picker

PAUSE = 0.4  # seconds without a key, after which typing is saved and forecasts are worked out
_TYPE_AHEAD = 0.25  # seconds for which keys that came with a job's own key wait for its result
_ONLY_LOOKING = (*MOVES, *SCREENS.values(), "log", "map", "help")


class OrderedApp(QuietlyCrashingApp):
    def __init__(self, referee: Referee, config: Config, **options: Any) -> None:
        super().__init__(**options)
        self.session = Session(referee, config, Background(self, self.changed))
        self._kept: deque[events.Key | events.Paste] = deque()  # for the result of a job
        self.last_busy = time.monotonic()  # with a key or a step
        self._pause_timer: asyncio.TimerHandle | None = None
        self._is_drawing_put_off = False

    @property
    def top_screen(self) -> BaseScreen:
        assert isinstance(self.screen, BaseScreen)
        return self.screen

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste):
            if self._kept and self._stops_the_job(event):
                self._kept.clear()  # they were meant for its result
            self._kept.append(event)
            await self._take_kept()
        elif not isinstance(event, events.AppBlur | events.AppFocus):  # which would repaint everything
            await super().on_event(event)

    async def _take_kept(self) -> None:
        while self._kept and self.return_code is None and not self._is_kept_for_result(self._kept[0]):
            await self._take(self._kept.popleft())

    def _is_kept_for_result(self, event: events.Key | events.Paste) -> bool:
        """Return whether a key would mean something else if it went ahead of a job that will soon be over."""
        job = self.session.job
        if job is None or job.slow.is_open_ended or self.top_screen.is_asking or self._stops_the_job(event):
            return False
        action = self.session.keymap.find(name_of(event), "everywhere") if isinstance(event, events.Key) else None
        if event.time <= job.started or action in ("quit", "campaigns"):
            return True
        return job.command.nature != "look" and action not in _ONLY_LOOKING

    def _stops_the_job(self, event: events.Key | events.Paste) -> bool:
        job = self.session.job
        return bool(
            job and isinstance(event, events.Key) and event.time > job.started and self._goes_back(name_of(event))
        )

    async def _take(self, event: events.Key | events.Paste) -> None:
        await self._let_a_quick_job_end(event)
        screen, typed_in = self.top_screen, self._field_that_takes(event)
        if self._is_drawing_put_off and typed_in is None:
            await self.settle()  # so that the key meets the screen as it would after slow typing
        self.session.message = None
        if isinstance(event, events.Paste):
            with self.session.refusals():
                self.paste(event.text)
        elif not self._is_for_a_late_result(event):
            await self._press(name_of(event), event.time)
        if edit := self.session.outside:
            status = await self.edit_outside(edit)
            with self.session.refusals():
                self.session.outside = None
                edit.finish(status)
        is_the_last = not self.message_queue_size
        if typed_in is None or typed_in is not self.top_screen.wanted_focus() or is_the_last:
            await self.settle()
            if is_the_last and screen is self.screen and not self._kept:
                screen.paint_changes()
        elif not self._is_drawing_put_off:
            self._is_drawing_put_off = True
            self.changed()
        self.restart_pause_timer()

    def _field_that_takes(self, event: events.Key | events.Paste) -> TextField | None:
        """Return the field, if the key is only typing. A burst of typing is drawn once, at its end."""
        field = self.focused
        if not (isinstance(event, events.Key) and isinstance(field, TextField)):
            return None
        is_prose = field.is_for_prose and event.key in ("space", "enter")  # some terminals paste by sending keys
        return field if is_prose or self.top_screen.binding_for(name_of(event)) is None else None

    async def _press(self, key: str, pressed_at: float) -> None:
        session, screen = self.session, self.top_screen
        if self._is_stray(key):
            return
        with session.refusals(), self._guarding_an_answer(key):
            screen.before_key()
            if session.moves:
                session.moves.before_key(key, pressed_at)
            if is_for_fields(key) and screen.focused is None:
                session.say(f"{session.keymap.spelling(key)} does nothing here.")
            elif key == "ctrl+q" and session.keymap.find(key, "everywhere") == "quit":
                await self.action_quit()
            elif session.job and not screen.is_asking and self._goes_back(key):
                session.job.stop()
                session.say(f"Stopped. {session.job.slow.if_stopped}.")
                session.job = None
            elif not await self._run_binding(key) and not screen.take_unbound(key):
                await self.settle()
                await self._press(key, pressed_at)

    def _is_stray(self, key: str) -> bool:
        stray = self.session.stray
        if stray is None:
            return False
        is_swallowed = not (stray.is_over or self.top_screen.is_asking) and stray.swallows(key)
        if stray.is_over or not is_swallowed:
            self.session.stray = None
        elif stray.notice:
            self.session.refuse(stray.notice)
        return is_swallowed

    @contextlib.contextmanager
    def _guarding_an_answer(self, key: str) -> Iterator[None]:
        """If a key that leads to a question is refused, swallow the answer that may be on its way."""
        active, tried = self.top_screen.binding_for(key), self.session.commands_tried
        action = active.binding.id if active else None
        leads_on = action in ASKING or (self.focused is not None and isinstance(self.focused.parent, Picker))
        try:
            yield
        except Refusal as refusal:
            if not leads_on or self.top_screen.is_asking or self.session.commands_tried != tried:
                raise
            self.session.stray = StrayAnswers(str(refusal), is_a_number=action in ASKING_A_NUMBER)
            raise Refusal(self.session.stray.notice) from None

    def _goes_back(self, key: str) -> bool:
        return key in ("escape", "ctrl+c") or self.session.keymap.find(key, "everywhere") == "back"

    async def _run_binding(self, key: str) -> bool:
        active = self.top_screen.binding_for(key)
        if active is None:
            return False
        if active.binding.id not in (None, "anyway"):
            self.session.overrule = None
        return await self.run_action(active.binding.action, active.node)

    async def _let_a_quick_job_end(self, event: events.Event) -> None:
        """Keep a key that was typed ahead for the result that it was meant for. A later key never waits."""
        while (job := self.session.job) and event.time <= job.started and not self.top_screen.is_asking:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(job.ended.wait(), job.started + _TYPE_AHEAD - time.monotonic())
            if not job.ended.is_set():
                return
            await self.settle()

    def _is_for_a_late_result(self, event: events.Key) -> bool:
        job = self.session.job
        return bool(job and event.time <= job.started and name_of(event) in job.keys_of_result)

    async def edit_outside(self, edit: OutsideEdit) -> int:
        """Run the user's editor. Later keys wait for it, but the loop does not, so the players' views go on."""
        with self.suspend():
            return await edit.run()

    # Between keys

    def changed(self) -> None:
        """Have the screen brought up to date, in its turn among the keys. Any thread may call this."""
        self.call_later(self._catch_up)

    async def _catch_up(self) -> None:
        await self.settle()
        await self._take_kept()

    async def settle(self) -> None:
        """Show a job's result if no question is open, wait for a new screen to be mounted, and draw."""
        job = self.session.job
        if job and job.ended.is_set() and not self.top_screen.is_asking:
            self.session.job = None
            with self.session.refusals():
                job.deliver()
            self.restart_pause_timer()
        screen = self.top_screen
        if not screen.is_mounted:
            screen.is_arriving = True
            await AwaitMount(screen, [screen])
            self.call_next(lambda: setattr(screen, "is_arriving", False))  # Textual is slow to inspect a builtin
        self._is_drawing_put_off = False
        screen.redraw()
        if self.session.moves:
            self.session.moves.schedule_next_step()
        self.call_after_refresh(self._after_paint)

    def _after_paint(self) -> None:
        """Put the last step's files in place. It was safe on disk before it was shown."""
        self.session.referee.store.finish_writing()

    def paste(self, text: str) -> None:
        self.top_screen.paste(text)

    def restart_pause_timer(self) -> None:
        """Start the wait for a pause in the keys afresh."""
        self.last_busy = time.monotonic()
        if self._pause_timer:
            self._pause_timer.cancel()
        self._pause_timer = asyncio.get_running_loop().call_later(PAUSE, self.call_later, self.use_pause)

    async def use_pause(self) -> None:
        if self.session.stray:
            self.session.stray.pause()
        with self.session.refusals():
            self.top_screen.pause()
        await self._catch_up()
