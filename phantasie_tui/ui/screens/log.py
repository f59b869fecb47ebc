"""The whole log, to search it, to correct any step, or to go back to a step or a branch."""

from itertools import islice
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType

from ...commands.history.timeline import marks_of_corrected
from ...commands.language.builder import command
from ...commands.language.preparation import is_preparation
from ...drawing.log_rows import rows_of
from ...drawing.rows import Row, clip, plain, wrap_row
from ...referee import Branch, LogEntry, Outcome, Remark
from ...rules.model.refusal import Refusal
from ...text import wording
from ...text.talk import branch_in_words, for_referee
from ..base.campaign_screen import Bar, CampaignScreen
from ..base.page_screen import Page
from ..dialogs import common, correcting
from ..keys.actions import CursorMove, ScreenName
from ..keys.bindings import bindings_in
from ..session.session import Session
from ..widgets.cursor import Cursor
from ..widgets.pane import FramedPane, Picture
from ..widgets.prompt import Filter

_TO_ITS_END = 10**9  # rows to skip, so that the last of a tall step show
_READ_AT_FIRST = 400  # steps. A long history takes a second to read, so the rest follow as the cursor nears them
_READ_ABOVE = 150  # steps above the cursor, which is more than any screen shows


class _Said(NamedTuple):
    text: str
    look: str
    is_before: bool  # whether it was said before the first step, and so stands above it


def _told_of(branch: Branch) -> str:
    return f"Branch {branch.number}, set aside: {branch_in_words(branch)}"


def _place_of(each: LogEntry | Branch) -> tuple[int, int]:
    """Return where a step or a branch stands in the log. A branch stands where it forks, the oldest first."""
    return (each.after, each.line.left) if isinstance(each, Branch) else (each.number, 0)


class LogScreen(CampaignScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings_in("log")
    scopes = ("log",)

    def __init__(self, session: Session, name: ScreenName) -> None:
        super().__init__(session, name)
        self._pane = FramedPane(self._draw_steps, id="body")
        self._only_play = False

    def compose(self) -> ComposeResult:
        yield self._pane
        yield from super().compose()

    def shown(self) -> None:
        referee = self.session.referee
        remarks = referee.talk.since(0, referee.head)
        self._remarks = [(remark, n >= len(remarks) - referee.talk.unread) for n, remark in enumerate(remarks)]
        self._read(_READ_AT_FIRST)
        referee.talk.mark_read()
        self._unread_added = 0  # how many remarks have been added since, and still count as unread
        self._cursor = Cursor()
        self._search("")

    def _read(self, most: int = -1) -> None:
        """Read the last so many steps, or all, with the branches and the talk among them."""
        referee = self.session.referee
        self._every = referee.steps(most)
        self._is_whole = len(self._every) != most
        self._branches = [each for each in referee.branches() if self._is_read(each.after)]
        self._marks = marks_of_corrected(self._every)
        self._talk: dict[int, list[_Said]] = {}  # by the step that it stands under
        for remark, is_new in self._remarks:
            if self._is_read(remark.after):
                self._add_remark(remark, is_new)

    def _is_read(self, number: int) -> bool:
        return self._is_whole or number >= self._every[0].number

    def _read_above_the_cursor(self) -> None:
        while not self._is_whole and self._cursor.at < _READ_ABOVE:
            below = len(self._listed) - self._cursor.at
            self._read(2 * len(self._every))
            self._list()
            self._cursor.at = len(self._listed) - below

    def _read_all(self) -> None:
        if not self._is_whole:
            self._read()
            self._list()

    def _add_remark(self, remark: Remark, is_new: bool) -> None:
        self._every = self._every or [LogEntry(0, "", remark.clock)]  # something for talk to stand under
        said = _Said(for_referee(remark), "warning" if is_new else "key", remark.after < self._every[0].number)
        self._talk.setdefault(max(remark.after, self._every[0].number), []).append(said)

    def redraw(self) -> None:
        """Take in what the players say meanwhile. It is read at once if the end of the log is in sight."""
        referee = self.session.referee
        if self.is_active and (fresh := referee.talk.unread - self._unread_added) > 0:
            follows = not self._words and self._cursor.at >= self._last_step_at() and not self.is_asking
            for remark in list(islice(referee.talk.newest_first(referee.head), fresh))[::-1]:
                self._remarks.append((remark, True))
                self._add_remark(remark, is_new=True)
            self._unread_added += fresh
            if follows:
                self._search("")
                referee.talk.mark_read()
                self._unread_added = 0
        super().redraw()

    def _with_talk(self, step: LogEntry, lines: list[Row]) -> list[Row]:
        """Return a step's lines and the talk round it."""
        talk = self._talk.get(step.number, [])
        before, after = ([plain(s.text, s.look) for s in talk if s.is_before == each] for each in (True, False))
        return [*before, *lines, *after]

    def _words_of(self, step: LogEntry | Branch) -> str:
        if isinstance(step, Branch):
            return _told_of(step).casefold()
        talk = (said.text for said in self._talk.get(step.number, ()))
        return " ".join([*step.lines, *(brief.result for brief in step.briefs), *talk]).casefold()

    def stepped(self, outcome: Outcome) -> None:
        self.shown()

    def _list(self) -> None:
        words, wanted = self._words, self._words.casefold()
        steps = (s for s in self._every if not (self._only_play and is_preparation(s)) or s.number in self._talk)
        listed: list[LogEntry | Branch] = [*steps, *self._branches]
        self._listed = sorted((s for s in listed if not words or wanted in self._words_of(s)), key=_place_of)

    def _search(self, words: str) -> None:
        self._words = words
        if words and not self._is_whole:
            self._read()
        self._list()
        self._cursor.at = self._last_step_at()
        self._read_above_the_cursor()
        has_talk = self.step and self.step.number in self._talk and not words
        self._skipped = _TO_ITS_END if has_talk else 0  # rows of a step that is taller than the screen

    def bring_up(self, name: str) -> None:
        """Put the cursor on the step with this number, or on the last before it."""
        self._only_play = False
        self._search("")
        if not self._is_read(int(name)):
            self._read_all()
        places = (n for n, each in enumerate(self._listed) if isinstance(each, LogEntry) and each.number <= int(name))
        self._cursor.at, self._skipped = max(places, default=0), 0
        self._read_above_the_cursor()

    def _last_step_at(self) -> int:
        places = reversed(range(len(self._listed)))
        return next((n for n in places if isinstance(self._listed[n], LogEntry)), len(self._listed) - 1)

    @property
    def _chosen(self) -> LogEntry | Branch | None:
        return self._listed[self._cursor.within(len(self._listed))] if self._listed else None

    @property
    def step(self) -> LogEntry | None:
        return self._chosen if isinstance(self._chosen, LogEntry) else None

    def action_move(self, how: CursorMove) -> None:
        width, height = self._pane.size
        hidden = len(self._rows(self._cursor.at, width)) - height if self._chosen else 0
        self._skipped = min(self._skipped, max(0, hidden))
        if how == "down" and self._skipped < hidden:
            self._skipped += 1
        elif how == "up" and self._skipped:
            self._skipped -= 1
        else:
            if how == "first":
                self._read_all()
            self._cursor.move(how, len(self._listed))
            self._read_above_the_cursor()
            self._skipped = 0

    def action_filter(self) -> None:
        words, below, skipped = self._words, len(self._listed) - self._cursor.at, self._skipped

        def put_back() -> None:
            self._search(words)
            self._cursor.at, self._skipped = len(self._listed) - below, skipped

        self.ask(Filter(self._search, self.action_move, put_back=put_back))

    def action_back(self) -> None:
        if self._words:
            self._search("")
        else:
            super().action_back()

    def _steps_after(self) -> int:
        """Return how many steps come after the one that has the cursor."""
        return self.session.referee.head - self.step.number if self.step else 0

    def action_choose(self) -> None:
        """Show more of what has the cursor. Enter ends a search too, so it never changes the game."""
        chosen = self._chosen
        if self._words:
            self._search("")
            self._cursor.at, self._skipped = self._listed.index(chosen) if chosen else self._cursor.at, 0
        elif isinstance(chosen, Branch):
            steps = self.session.referee.store.steps_of(chosen)
            help = f"{self.key_for('go_back')} goes to the end of these steps. Esc goes back to the log."
            self.show_page(Page(f"Branch {chosen.number}", [line for s, _ in steps for line in s.for_console], help))
        else:
            self.session.say(self.help())

    def action_go_back(self) -> None:
        if isinstance(chosen := self._chosen, Branch):
            numbers = {each.line.id: each.number for each in self.session.referee.branches()}
            text = command("branch {}", numbers.get(chosen.line.id, 0))
        elif (later := self._steps_after()) > 0:
            text = command("undo {}", later)
        else:
            raise Refusal("The game stands at this step already: move up to an earlier one")
        self.run_any(text, then=lambda: self.is_active and self.go_to("table"))

    def _correct(self, how: correcting.Chosen) -> None:
        if self.step is None or not self.step.number:
            raise Refusal("There is no step to correct")
        correcting.choose_move(self, self.step, self._steps_after() + 1, how)

    def action_void(self) -> None:
        self._correct(correcting.void)

    def action_amend_dice(self) -> None:
        self._correct(correcting.other_dice)

    def action_amend(self) -> None:
        self._correct(correcting.other_command)

    def action_only_play(self) -> None:
        self._only_play = not self._only_play
        self._search(self._words)

    def action_export(self) -> None:
        common.export_log(self)

    def help(self) -> str:
        go = self.key_for("go_back")
        if self._chosen is None:
            return "There is nothing here."
        if self._words:
            return f"{self.key_for('choose')} shows this among its neighbours."
        if self.step is None:
            return f"{self.key_for('choose')} shows these steps. {go} goes to their end, and sets the present aside."
        if later := self._steps_after():
            return f"{go} goes back to just after this step, undoing {later}. Redo brings them back."
        return "The game stands here. Move up to go back to an earlier step."

    def bar(self) -> Bar:
        if isinstance(self._chosen, Branch):
            return [("choose", "Show"), ("go_back", "Go there"), ("filter", "Search"), "export"]
        shows = "Everything" if self._only_play else "Play only"
        return ["go_back", "void", "amend_dice", "amend", ("filter", "Search"), ("only_play", shows), "export", "redo"]

    def _rows(self, n: int, width: int) -> list[Row]:
        step, here = self._listed[n], n == self._cursor.at
        clock = step.line.clock if isinstance(step, Branch) else step.clock
        stamp = wording.clock(clock).rjust(17)[:-2] if width >= 58 else (">" if here else "")
        first: Row = (stamp, "cursor" if here else "dim"), ("  ", "")
        if isinstance(step, Branch):
            return [(*first, (clip(_told_of(step), max(1, width - len(stamp) - 3)), "strong" if here else "dim"))]
        mark = self._marks.get(step.number, "")
        look = "strong" if here else "dim" if mark else ""
        lines = rows_of(step, look)
        if mark and lines:
            lines[0] = plain(f"({mark}) ", look) + lines[0]
        texts = [row for line in self._with_talk(step, lines) for row in wrap_row(line, width - len(stamp) - 3, 2)]
        return [(first if y == 0 else ((" " * (len(stamp) + 2), ""),)) + row for y, row in enumerate(texts)]

    def _draw_steps(self, width: int, room: int) -> Picture:
        rows: list[Row] = []
        if self._chosen:
            before = after = self._cursor.at
            rows = self._rows(before, width)
            rows = rows[min(self._skipped, max(0, len(rows) - room)) :]
            while len(rows) < room // 2 and after + 1 < len(self._listed):
                after += 1
                rows += self._rows(after, width)
            while len(rows) < room and before > 0:
                before -= 1
                rows = self._rows(before, width)[len(rows) - room :] + rows
            while len(rows) < room and after + 1 < len(self._listed):
                after += 1
                rows += self._rows(after, width)
        tag = f"step {self.step.number} of {self._every[-1].number}" if self.step else ""
        return Picture(
            rows,
            "Log, without preparation" if self._only_play else "Log",
            tag,
            f"/{self._words}" if self._words else "",
            active=True,
        )
