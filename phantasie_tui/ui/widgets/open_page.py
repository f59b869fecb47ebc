"""A page that is being typed: its text, the marks on its lines, and the draft that holds it until it is saved.

A letter parses nothing. At a pause the draft is written and the page is checked, in a worker if it is long, and until
the next check the marks follow their lines. A draft keeps the page as it was opened, and saving gives both to `write`.
So only what was edited is written, however old the draft is.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...pages.completing import Completion, completion
from ...pages.labels import KIND_WORD, kind_called
from ...pages.problems import Problem
from ...rules.model.campaign import Campaign
from ...rules.model.records import Record
from ...rules.model.refusal import Refusal
from ...rules.model.shelf import fold
from ..session.drafts import Draft, EditOf
from ..session.outside_editor import OutsideEdit
from ..session.page_check import PageCheck
from ..session.session import Session
from .long_text import TextBox


class Subject(NamedTuple):
    """What a page is about. An adventure has no kind."""

    kind: type[Record] | None = None
    name: str = "New adventure"

    @property
    def title(self) -> str:
        return f"{self.name} ({KIND_WORD[self.kind]})" if self.kind else self.name

    @classmethod
    def of_draft(cls, draft: Draft) -> "Subject":
        assert draft.edit_of
        return cls(kind_called(draft.edit_of.kind), draft.edit_of.name)

    def is_same(self, other: "Subject") -> bool:
        return self.kind is other.kind and fold(self.name) == fold(other.name)


class OpenPage:
    def __init__(self, session: Session, subject: Subject, text: str, opened: str, draft: Draft | None = None) -> None:
        """`opened` is the record's page that the text is an edit of, if there was a record. `draft` holds the text."""
        self._session, self.subject, self.opened = session, subject, opened
        self.box = TextBox(text)
        self.draft = draft or self._new_draft()
        self._untouched = opened if draft else text
        self._kept = text
        self.begun_in: Campaign | None = None if draft else session.campaign
        self._check = PageCheck(session.background, self.mark)
        self._found: tuple[str, Sequence[Problem]] = text, ()
        self._marks: tuple[object, str, dict[int, Problem]] = None, "", {}  # with what they were worked out from
        self.offered: tuple[Completion, int] | None = None  # by Tab, and the word that is in the text
        self.warned: tuple[Campaign, str] | None = None  # that saving this text would write over another change

    @property
    def is_touched(self) -> bool:
        return self.box.text != self._untouched

    # Keeping it

    def _new_draft(self) -> Draft:
        kind, name = self.subject
        return Draft(self._session.referee.root, "page", EditOf(KIND_WORD[kind] if kind else "", name, self.opened))

    def keep(self) -> None:
        """Bring the draft up to date."""
        if not self.is_touched:
            self.draft.drop()
        elif self.box.text != self._kept or not self.draft.file:
            self.draft.keep(self.box.text)
        self._kept = self.box.text

    def hand_off(self) -> None:
        """Edit the text in the user's own editor. Its file is a draft too, in case the console is killed meanwhile."""
        self.keep()
        self._session.outside = OutsideEdit(self._new_draft(), self.box.text, self._take_back)

    def _take_back(self, text: str) -> None:
        box, at = self.box, self.box.at
        box.move_to(len(box.text))
        box.retype(0, text.replace("\r\n", "\n"))
        box.move_to(min(at, len(box.text)))
        self.keep()
        self._session.say("Ctrl+S saves the page." if self.is_touched else "Nothing was changed.")

    # Its problems

    def check(self) -> None:
        self._check.start(self._session.campaign, self.box.text, self.opened)

    def mark(self, text: str, problems: Sequence[Problem]) -> None:
        self._found = text, problems

    @property
    def marks(self) -> dict[int, Problem]:
        """The worst of each line, by its number from 0. Marks follow their lines, and leave those that were edited."""
        found, text = self._found, self.box.text
        if self._marks[0] is not found or self._marks[1] != text:
            self._marks = found, text, _followed(*found, text) if found[1] else {}
        return self._marks[2]

    @property
    def line(self) -> int:
        return self.box.text.count("\n", 0, self.box.at)

    def go_to_line(self, line: int) -> None:
        self.box.move_to(len("\n".join(self.box.text.split("\n")[: line + 1])))

    def go_to_next_mark(self) -> None:
        """Remarks are gone through once there are no problems."""
        lines = sorted(n for n, mark in self.marks.items() if not mark.is_remark) or sorted(self.marks)
        if not lines:
            raise Refusal("No line is marked")
        self.go_to_line(next((n for n in lines if n > self.line), lines[0]))

    # Typing

    def type_key(self, key: str) -> None:
        offered, self.offered = self.offered, None
        if key not in ("tab", "shift+tab"):
            self.box.key(key)
        elif offered:
            self._offer(offered[0], offered[1] + (1 if key == "tab" else -1))
        elif (found := completion(self._session.campaign, self.box.text, self.box.at)) is None:
            self.box.key(key)
        elif found.words:
            self._offer(found, 0)
        else:
            self._session.say("No name or label begins like that.")

    def _offer(self, found: Completion, n: int) -> None:
        n %= len(found.words)
        self.box.retype(found.start, found.words[n])
        self.offered = (found, n) if len(found.words) > 1 else None


def _followed(checked: str, problems: Sequence[Problem], text: str) -> dict[int, Problem]:
    old, new = checked.split("\n"), text.split("\n")
    shorter = min(len(old), len(new))
    before = next((n for n in range(shorter) if old[n] != new[n]), shorter)
    after = next((n for n in range(shorter - before) if old[-1 - n] != new[-1 - n]), shorter - before)
    marks: dict[int, Problem] = {}
    for problem in sorted(problems, key=lambda problem: problem.is_remark):
        n = min(problem.line, len(old)) - 1
        if n < before or n >= len(old) - after:
            marks.setdefault(n if n < before else n + len(new) - len(old), problem)
    return marks
