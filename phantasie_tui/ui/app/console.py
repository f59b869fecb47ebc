"""The app: its screens, the actions that are the same on all of them, and its watch over the files."""

import asyncio
import contextlib
import os
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, get_args

from textual.binding import Binding, BindingType
from textual.screen import Screen

from ...commands.language.builder import command
from ...referee import Referee
from ...rules.model.campaign import Campaign
from ...rules.model.records import Area
from ...rules.model.refusal import Refusal
from .. import screens
from ..base.campaign_screen import CampaignScreen
from ..base.page_screen import PageScreen
from ..keys.actions import ACTIONS, CURSOR_ACTIONS, ActionId, ScreenName
from ..keys.bindings import bindings_for, call_of, rebound
from ..keys.config import Config
from ..session import drafts
from ..terminal.keyboard import Keyboard
from ..terminal.private import leave_out_toasts_and_tooltips
from ..widgets.dialog import Dialog
from .ordered_keys import OrderedApp

if TYPE_CHECKING:
    from ...commands.player_moves.waiting_moves import WaitingMoves
    from .handover import Held

WATCH_EVERY = 0.5  # seconds between looks at the files
_SHARE_FOR_WATCHING = 0.007  # of the time, so that a large campaign is looked at less often
_WATCH_AT_LEAST_EVERY = 5

Serving = Callable[[Referee, Callable[[str], None]], contextlib.AbstractAsyncContextManager[None]]

_APP_ACTIONS = [id for id, action in ACTIONS.items() if action.scope == "everywhere" and id not in CURSOR_ACTIONS]


def _import_pages() -> None:
    import_module("..dialogs.pages", __package__)
    import_module("markdown_it")


class PhantasieApp(OrderedApp):
    TITLE = "Phantasie"
    CSS_PATH = Path(__file__).with_name("console.tcss")
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [*bindings_for(_APP_ACTIONS), Binding("ctrl+z", "suspend_process")]

    def __init__(self, referee: Referee, config: Config, serving: Serving | None = None) -> None:
        # With ansi_color, Textual answers NO_COLOR with the terminal's own colours, and not with greys.
        ansi_color = True if os.environ.get("NO_COLOR") else None
        super().__init__(referee, config, driver_class=Keyboard, ansi_color=ansi_color)
        leave_out_toasts_and_tooltips(self)
        self.theme = config.theme
        self.when_first_idle: Callable[[], None] = lambda: None
        self.next_campaign: Held | None = None  # which the launcher opens once this app has ended
        self._serving = serving
        self._has_gathered_names = self._has_left_the_table = False
        self._has_imported_pages = self._is_ready_for_pages = False
        self._made: list[CampaignScreen] = []
        referee.watched = referee.store.defer_writing = True
        referee.connect_console = self._connect_waiting_moves
        self.session.hosting.open_page = self.action_invite
        # As with SCREENS, Textual calls each of these when its screen is first wanted.
        makers = {name: partial(self._make_screen, name) for name in get_args(ScreenName)}
        for name, make in (*makers.items(), ("page", partial(PageScreen, self.session))):
            self.install_screen(make, name)  # type: ignore[arg-type]

    def _make_screen(self, name: ScreenName) -> CampaignScreen:
        self._made.append(screens.make(name, self.session))
        return self._made[-1]

    def get_default_screen(self) -> Screen[None]:
        return self.get_screen("table", CampaignScreen)

    def on_mount(self) -> None:
        if keys := rebound(self.session.keymap):
            self.set_keymap(keys)

    def on_ready(self) -> None:
        self.call_after_refresh(self._after_first_frame)

    def _after_first_frame(self) -> None:
        self.when_first_idle()
        self.run_worker(self._watch())
        screen = self.top_screen
        if self.session.campaign.chronicle.is_adjourned and isinstance(screen, CampaignScreen) and not screen.dialog:
            from ..dialogs import previously

            previously.offer(screen)
        self.restart_pause_timer()

    async def use_pause(self) -> None:
        """Get ready for the first page and link. Play alone is spared the memory of printed pages and the index."""
        await super().use_pause()
        if not self._has_gathered_names:
            from ...rules.names.spellings import gathering

            self._has_gathered_names = True
            self.session.background.prepare(gathering(self.session.campaign))
        if not isinstance(screen := self.top_screen, CampaignScreen):
            return
        if self._is_ready_for_pages:
            self._print_ahead()
        elif "table" not in screen.scopes and not self._has_left_the_table:
            self._has_left_the_table = True
            self.session.background.start(partial(self._get_ready_for_pages, screen.campaign))
        elif not self._has_imported_pages:
            self._has_imported_pages = True
            self.session.background.start(_import_pages)

    def _get_ready_for_pages(self, campaign: Campaign) -> None:
        """It runs in a thread, since an import cannot be cut into pieces."""
        from ...pages.printing import get_ready
        from ...story.search import indexing

        _import_pages()
        get_ready(campaign)
        self._is_ready_for_pages = True
        self.call_later(self.session.background.prepare, indexing(self.session.referee))
        self.call_later(self._print_ahead)

    def _print_ahead(self) -> None:
        """Print the people of the place in hand, until the next key or step."""
        from ...pages.printing import printing_people

        screen, since = self.top_screen, self.last_busy
        if isinstance(screen, CampaignScreen) and isinstance(place := screen.record_in_hand(), Area):
            people = printing_people(screen.campaign, place)
            self.session.background.prepare(takewhile(lambda _: self.last_busy == since, people))

    # Actions. Each dialog is imported when it is first opened.

    @property
    def campaign_screen(self) -> CampaignScreen:
        assert isinstance(self.screen, CampaignScreen)
        return self.screen

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.focused is None

    async def act_anywhere(self, id: ActionId) -> None:
        """Run an action without its key, on a screen that has it."""
        scope = ACTIONS[id].scope
        if scope != "everywhere" and scope not in self.campaign_screen.scopes:
            self.campaign_screen.go_to("people" if scope == "editor" else scope)
        await self.settle()
        await self.run_action(call_of(id), self if id in _APP_ACTIONS else self.screen)

    def action_go_to(self, name: ScreenName) -> None:
        self.campaign_screen.go_to(name)

    def action_undo(self) -> None:
        self.campaign_screen.run_any(command("undo"))

    def action_redo(self) -> None:
        self.campaign_screen.run_any(command("redo"))

    def action_anyway(self) -> None:
        if not self.session.overrule:
            raise Refusal("No rule has just refused anything, so there is nothing to overrule")
        self.session.overrule()

    def action_command(self) -> None:
        from ..dialogs.completing import CommandLine

        self.campaign_screen.ask(CommandLine(self.session, self.campaign_screen.run_any))

    def action_palette(self) -> None:
        from ..dialogs.palette import palette

        palette(self.campaign_screen, self.act_anywhere)

    def action_help(self) -> None:
        from ..dialogs.help import help_page

        help_page(self.campaign_screen)

    def action_problems(self) -> None:
        from ..dialogs.finding import problems_page

        problems_page(self.campaign_screen)

    def action_theme(self) -> None:
        from ..dialogs.finding import pick_theme

        pick_theme(self.campaign_screen)

    def paste(self, text: str) -> None:
        from ..dialogs.importing import takes_pasted

        screen = self.top_screen
        if not (isinstance(screen, CampaignScreen) and takes_pasted(screen, text)):
            screen.paste(text)

    def action_import(self) -> None:
        from ..dialogs.importing import ask_what_to_import

        ask_what_to_import(self.campaign_screen)

    def action_invite(self, wanted: str = "") -> None:
        from ..dialogs.inviting import invite

        invite(self.campaign_screen, wanted)

    async def action_edit_page(self) -> None:
        from ..dialogs.pages import edit_page

        await edit_page(self.campaign_screen)

    async def action_new_page(self) -> None:
        from ..dialogs.pages import new_page

        await new_page(self.campaign_screen)

    def action_campaigns(self) -> None:
        from ..dialogs.campaigns import pick_campaign

        pick_campaign(self.campaign_screen, self._turn_to)

    def _turn_to(self, root: Path) -> None:
        """End this app in favour of another campaign. Its jobs and the players' socket end with it."""
        from .handover import hold_another

        self._flush_dialogs()
        self.next_campaign = hold_another(self.session.referee, root)
        self.campaign_screen.prompt.close()  # so that the typed path is not kept as a draft
        self.exit()

    async def action_quit(self) -> None:
        """Leave, unless prose that is being typed cannot be kept anywhere."""
        self._flush_dialogs()
        self.exit()

    # Ending

    def _open_dialogs(self) -> list[Dialog]:
        return [dialog for screen in self._made for dialog in screen.dialogs if dialog.is_open]

    def _flush_dialogs(self) -> None:
        for dialog in self._open_dialogs():
            dialog.flush()

    def save_typing_at_exit(self) -> str:
        """Save what has been typed, since the process is about to end. Returns where the rest is kept, if any is."""
        dialogs, edit, kept = self._open_dialogs(), self.session.outside, []
        self.session.outside = None
        if edit:
            kept.append(edit.file)
            with contextlib.suppress(Refusal):
                edit.abandon()
        for dialog in dialogs:
            with contextlib.suppress(Refusal):
                if not edit and (file := dialog.save_typing_at_exit()):
                    kept.append(file)
            dialog.close()
        self.session.referee.store.finish_writing(wait=True)
        return drafts.where_kept(kept)

    # The files and the players

    async def _watch(self) -> None:
        """For as long as the console runs: serve the players, and pick up files that are edited by hand."""
        referee = self.session.referee
        working_folder = "."
        with contextlib.suppress(OSError):
            working_folder = os.getcwd()
        async with self._serving(referee, self._say_for_server) if self._serving else contextlib.nullcontext():
            while True:
                started = time.monotonic()
                stamps = await asyncio.to_thread(referee.scan)
                spent = time.monotonic() - started
                if referee.follow_folder():
                    with contextlib.suppress(OSError):
                        os.chdir(working_folder)  # it may have been replaced too
                    self.session.folder_replaced()
                    self._files_changed()
                if referee.differs_from(stamps):
                    self.session.reload()
                    self._files_changed()
                if self.session.hosting.look():
                    self.changed()
                await asyncio.sleep(max(WATCH_EVERY, min(_WATCH_AT_LEAST_EVERY, spent / _SHARE_FOR_WATCHING)))

    def _files_changed(self) -> None:
        self.changed()
        self.restart_pause_timer()

    def _connect_waiting_moves(self, waiting_moves: "WaitingMoves") -> None:
        from .player_moves import Moves

        self.session.moves = Moves(self, waiting_moves)

    def _say_for_server(self, line: str) -> None:
        self.session.say(line)
        self.changed()
