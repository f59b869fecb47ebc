"""A screen of the campaign. It asks questions, runs commands and shows what came of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Region
from textual.widget import Widget

from ...commands.language.builder import CommandText, command
from ...drawing.rows import Row, hints, plain, spread, width_of
from ...referee import Outcome
from ...rules.model.progress import unwatched
from ...rules.model.records import Area, Category, Entry, Individual, MagicItem, RandomTable, Record, Species, Spell
from ...rules.model.refusal import Refusal, RuleRefusal
from ...rules.model.roads import grid_here
from ...text import wording
from ..keys.actions import ACTIONS, CURSOR_ACTIONS, ActionId, CursorMove, Scope, ScreenName
from ..keys.bindings import bindings_for
from ..session.background import Job
from ..session.session import Session
from ..widgets.dialog import Dialog
from ..widgets.pane import Pane, Picture, place
from ..widgets.picker import Choice, Picker
from ..widgets.prompt import Prompt, Question
from . import outcome_pages
from .page_screen import Page, PageScreen
from .screen import BaseScreen

if TYPE_CHECKING:
    from ...rehearsing import Rehearsal
    from ...story.links import Link

Bar = list[ActionId | tuple[ActionId, str]]  # actions, each perhaps with a label for the occasion

EDITORS: dict[type[Record], ScreenName] = {
    Individual: "people",
    Species: "species",
    Spell: "spells",
    MagicItem: "items",
    Area: "areas",
    Category: "store",
    Entry: "journal",
    RandomTable: "tables",
}
_PAGE_TITLES = {"simulate": "Forecast", "stats": "Tallies", "rule": "House rules"}
_IN_PROSE = ("talk", "look", "recap", "find", "threads", "previously")


class CampaignScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings_for(CURSOR_ACTIONS)
    scopes: ClassVar[tuple[Scope, ...]] = ()
    shows_log = False

    def __init__(self, session: Session, name: ScreenName) -> None:
        super().__init__(session, name)
        self.prompt, self.picker = Prompt(session), Picker(session)
        self.dialogs: list[Dialog] = [self.prompt, self.picker]  # of those that are open, the first has the keys
        self._notice = Pane(lambda *_: Picture([plain(self._notice_text(), "refusal")]), id="notice")

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._notice
        yield from self.dialogs

    @property
    def scopes_in_use(self) -> list[Scope]:
        """The actions that help and the palette show. With no grid here, its keys are left out."""
        return [scope for scope in self.scopes if scope != "grid" or grid_here(self.campaign)]

    # For each screen to fill in

    def shown(self) -> None:
        """Get ready, since the screen has just come up."""

    def select(self, name: str) -> None:
        """Put the cursor on a record."""

    def bring_up(self, name: str) -> None:
        """Show a record that was asked for from elsewhere."""
        self.select(name)

    def record_in_hand(self) -> Record | None:
        """Return the record whose page is wanted from here."""
        return self.campaign.area

    def stepped(self, outcome: Outcome) -> None:
        """Follow a command that has just been run."""

    def shows_the_arrival(self) -> bool:
        """Return whether all of the arrival that has just been made is in sight, so that it needs no page."""
        return False

    def use_idle_time(self) -> None:
        """Use a pause in the keys, while no dialog is open."""

    def bar(self) -> Bar:
        return []

    def main_action(self) -> Bar:
        """Return what stands at the right of the action bar."""
        return ["undo"]

    def action_move(self, how: CursorMove) -> None:
        """Move the cursor."""

    def action_left(self) -> None:
        self.does_nothing("left")

    def action_right(self) -> None:
        self.does_nothing("right")

    def action_next_pane(self) -> None:
        self.does_nothing("next_pane")

    def action_choose(self) -> None:
        self.does_nothing("choose")

    def action_filter(self) -> None:
        self.does_nothing("filter")

    def action_back(self) -> None:
        self.go_to("table")

    def does_nothing(self, id: ActionId) -> None:
        raise Refusal(f"{ACTIONS[id].label} does nothing on this screen")

    # Other screens, and dialogs

    def go_to(self, name: ScreenName) -> CampaignScreen:
        """Show a screen and return it. The table is always at the bottom of the stack, and one other may lie on it."""
        app = self.app
        screen, table = app.get_screen(name, CampaignScreen), app.screen_stack[0]
        if name != "grid":
            self.session.aim = None
        if screen is not app.screen:
            if screen is table:
                app.pop_screen()
            elif app.screen is table:
                app.push_screen(screen)
            else:
                app.switch_screen(screen)
        screen.shown()
        return screen

    def open_record(self, record: Record) -> None:
        self.go_to(EDITORS[type(record)]).bring_up(record.name)

    def ask(self, question: Question) -> None:
        self.prompt.open(question)

    def pick(self, choice: Choice[Any]) -> None:
        self.picker.open(choice)

    def show_page(self, page: Page) -> None:
        screen = self.app.get_screen("page", PageScreen)
        screen.turn_to(page, self.showing, self.showing._follow)
        self.app.push_screen(screen)

    def show_about(self, kind: str, name: str, lines: Sequence[str] = (), at: str = "") -> None:
        """Show the page about a record, from the line that has the sentence `at`."""
        from .about_page import page_about  # which the first frame does without

        page = page_about(self, kind, name, lines)
        places = (n for n, line in enumerate(page.lines) if at.strip("%")[:40] in " ".join(line.split()))
        self.show_page(page._replace(opens_at=next(places, 0) if at else 0))
        self.session.indexing.when_done = self._show_mentions

    def _show_mentions(self) -> None:
        """Complete a page that came up before the index was ready."""
        from .about_page import page_about

        if isinstance(top := self.app.screen, PageScreen) and top.page.subject:
            with self.session.refusals():
                top.rewrite(page_about(self, *top.page.subject).lines)

    def _follow(self, link: Link) -> Page | None:
        from .about_page import follow

        return follow(self, link)

    @property
    def showing(self) -> CampaignScreen:
        """The screen that the referee is on, which by the end of a slow job may be another."""
        return next(screen for screen in reversed(self.app.screen_stack) if isinstance(screen, CampaignScreen))

    @property
    def dialog(self) -> Dialog | None:
        """The dialog that has the keys."""
        return next((dialog for dialog in self.dialogs if dialog.is_open), None)

    def wanted_focus(self) -> Widget | None:
        return self.dialog.field if self.dialog else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.focused is None

    def take_unbound(self, key: str) -> bool:
        if not self.dialog and (len(key) == 1 or key == "ctrl+c"):
            spelt, help, quit = self.session.keymap.spelling(key), self.key_for("help"), self.key_for("quit")
            self.session.say(f"{spelt} does nothing here. {help} lists the keys, and {quit} quits.")
        return super().take_unbound(key)

    def paste(self, text: str) -> None:
        if not self.dialog:
            self.session.say(f"Pasted text goes into a field or the {self.key_for('command')} line. It was left out.")
        super().paste(text)

    def pause(self) -> None:
        if self.dialog:
            self.dialog.pause()
        else:
            self.use_idle_time()

    # Commands

    def run(self, text: CommandText, ask: bool = False) -> Outcome:
        """Run a command, and show what came of it. With `ask`, a die that is not given raises DieWanted."""
        self.session.overrule = None
        self.session.commands_tried += 1
        try:
            outcome = self.session.referee.run(text, ask=ask)
        except RuleRefusal:
            self._offer_to_overrule(text)
            raise
        self.show_outcome(text, outcome)
        return outcome

    def _offer_to_overrule(self, text: CommandText) -> None:
        self.prompt.close()
        self.picker.close()
        self.session.overrule = lambda: self.run_any(command("{} anyway", text))

    def run_any(
        self,
        text: CommandText,
        then: Callable[[], object] = lambda: None,
        refused_later: Callable[[], object] = lambda: None,
    ) -> None:
        """Run a command that may be slow or have a preview. `then` follows once one with no preview has been saved.

        `refused_later` follows if a job refuses it, unless that can be overruled.
        """
        referee = self.session.referee
        known = referee.command_in(text)
        is_correction = known is not None and known.nature == "correction"

        def done(rehearsal: Rehearsal) -> None:
            if is_correction:
                self.showing._preview_correction(text, rehearsal)
            elif self.adopt(text, rehearsal, then):
                then()

        def refused(refusal: Refusal) -> None:
            if isinstance(refusal, RuleRefusal):
                self.showing._offer_to_overrule(text)
            else:
                refused_later()

        if known and known.slow and referee.is_slow(text):
            self.rehearse_slowly(text, done, refused)
        elif is_correction:
            from ...rehearsing import bookmark, received, rehearse

            result = rehearse(unwatched, referee.root, referee.store.folder.detached(), text)
            done(received(referee, result, bookmark(referee)))
        else:
            self.run(text)
            then()

    def _preview_correction(self, text: CommandText, rehearsal: Rehearsal) -> None:
        if rehearsal.step is None:
            self.adopt(text, rehearsal)  # which says that nothing changes
            return
        help = f"Nothing has changed yet. Enter corrects it, and {self.key_for('undo')} would take that back."
        self.show_page(
            Page("Correction", rehearsal.preview, help, {"enter": ("Correct", lambda: self.adopt(text, rehearsal))})
        )

    def rehearse_slowly(
        self,
        text: CommandText,
        done: Callable[[Rehearsal], object],
        refused: Callable[[Refusal], object],
    ) -> Job:
        """Start a job, in place of an open-ended one that is under way."""
        session = self.session
        if session.job and not session.job.slow.is_open_ended:
            raise Refusal(f"The {session.job.command.name} is still under way: wait for it, or stop it with Esc")
        if session.job:
            session.job.stop()
        session.job = Job(session.background, session.referee, text, done, refused)
        return session.job

    def adopt(self, text: CommandText, rehearsal: Rehearsal, then: Callable[[], object] = lambda: None) -> bool:
        """Save a rehearsed command and return True, or run it again if the campaign has changed since."""
        from ...rehearsing import adopt

        if outcome := adopt(self.session.referee, rehearsal):
            self.showing.show_outcome(text, outcome)
        else:
            self.run_any(text, then)
        return outcome is not None

    def show_outcome(self, text: CommandText, outcome: Outcome) -> None:
        """Show what came of a command: on a page, on the top line, or not at all if the log is in sight."""
        self.stepped(outcome)
        if outcome_pages.show(self, text, outcome) or (outcome.logged and self.shows_log):
            return
        known, lines = self.session.referee.command_in(text), outcome.text
        name, nature = (known.name, known.nature) if known else ("", "")
        only_looked = nature == "look" or (name in ("grid", "rule") and not outcome.logged)
        if name == "invite":
            self.session.hosting.open_page(outcome.data["wanted"])
        elif name in ("about", "talk") and "kind" in outcome.data:  # a crowd has no page of its own
            self.show_about(outcome.data["kind"], outcome.data["name"], outcome.with_links)
        elif only_looked and (len(lines) > 1 or len(lines[0]) > 2 * self.app.size.width):
            title = _PAGE_TITLES.get(name, name.capitalize())
            self.show_page(Page(title, lines, searched=self._searched(outcome), is_prose=name in _IN_PROSE))
        elif not (name == "reroll" and self.shows_log):
            self.session.say(lines[0] if nature in ("history", "correction") else " ".join(lines[:8]))

    def all_help(self) -> list[str]:
        from .help_text import all_help

        return all_help(self.session, self.scopes_in_use)

    def _searched(self, outcome: Outcome) -> Callable[[], list[str]] | None:
        """Return what / looks through on the page of a command, if it is one of help."""
        if outcome.verb == "help":
            return self.all_help
        return (lambda: outcome.text) if outcome.verb == "rule" else None

    # Drawing

    def top_line(self) -> str:
        return self.dialog.help() if self.dialog else self.help()

    def bar_row(self, width: int) -> Row:
        if self.dialog:
            return hints(self.dialog.hints(), width)

        def pairs(bar: Bar) -> list[tuple[str, str]]:
            labelled = ((id, ACTIONS[id].label) if isinstance(id, str) else id for id in bar)
            return [(self.key_for(id), label) for id, label in labelled]

        right = hints(pairs(self.main_action()), width)
        return spread(hints(pairs(self.bar()), width - width_of(right) - 2), right, width)

    def _notice_text(self) -> str:
        """Name the broken files. Whoever is in one is out of play, and that must not be forgotten."""
        return f" Mend {wording.series(self.session.broken_files, 2)}: see {self.key_for('palette')}, Check files "

    def place_panes(self) -> None:
        super().place_panes()
        body = self.body
        if self.session.broken_files and body:
            place(self._notice, Region(1, body.bottom - 1, min(body.width - 1, len(self._notice_text())), 1))
        else:
            place(self._notice, None)
        for dialog in self.dialogs:
            dialog.place_or_hide(body)
