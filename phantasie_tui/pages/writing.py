"""Taking pages in: making the records that are new, and making in the others only what was edited.

An edit is the difference between what a page says and what it said when it was opened. It is made in the record's
design, from there in its written version, and from there in the record as play has left it.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..fields.records import FIELDS
from ..rules import events
from ..rules.bookkeeping import before_play, whereabouts
from ..rules.bookkeeping.equipment import with_equipped
from ..rules.grid.misplaced import misplaced
from ..rules.model.campaign import KIND_OF, Campaign
from ..rules.model.exits import way_back, ways_from
from ..rules.model.random_table_rows import dice_of
from ..rules.model.records import Area, Category, Individual, Item, MagicItem, RandomTable, Record, Role, Spell
from ..rules.model.refusal import Refusal, capitalized
from ..rules.model.shelf import fold
from ..rules.model.values import Value
from ..rules.names import references, renaming
from ..rules.random_tables.faults import coverage
from ..rules.step import Step
from ..rules.story.threads import require_no_past_deadline
from ..rules.world import revision
from ..storage import content
from ..storage.files.writing import text_of
from ..text import sheets
from . import people
from .design import blank, design_of, record_called
from .edits import Edit, edits_in, named_pages
from .exits import Exits, with_ways_back
from .labels import kind_nearly_in
from .mentions import with_mentions
from .merging import Merge, origins, stem
from .outline import Page
from .printing import page_of, page_under_a_place
from .problems import Findings, PageRefusal, Problem
from .reading import Draft, read_page, with_people

# Items take their figures from magic items and the store, and people from species and roles.
_FIRST = (Spell, MagicItem, Category, RandomTable)
_LAST = (Individual, Area)
_CURE = "open it afresh, or write it anyway"
_MOST_NAMED = 12  # new records of one kind


class Written(NamedTuple):
    records: list[Record]  # one for each page, in their order
    remarks: list[Problem]
    renamed_goods: list[tuple[str, str]]


def write_pages(
    step: Step, text: str, opened: str = "", *, anyway: bool = False, foreign: bool = False, title: str = ""
) -> Written:
    """Put pages into a step, or raise a `PageRefusal` with all their problems.

    `opened` is the text that this one is an edit of. With it, a deleted line is removed, a changed heading renames, and
    what has been written in the record meanwhile stays. Where the two collide, that is a problem, unless `anyway`.
    A `foreign` text was not written for us, so what cannot be read in it stays in the notes. `title` names the
    journal entry for any text above the first heading.
    """
    writer = _Writer(step, anyway, foreign)
    written = writer.write(text, opened, title)
    if problems := [each for each in writer.findings.in_order() if not each.is_remark]:
        raise PageRefusal(problems)
    return written


def problems_in(
    campaign: Campaign, text: str, opened: str = "", foreign: bool = False, title: str = ""
) -> list[Problem]:
    """Return the problems and remarks that writing a text would meet, in the order of their lines."""
    writer = _Writer(Step(campaign), False, foreign)
    with writer.findings.on_line(1):
        writer.write(text, opened, title)
    return writer.findings.in_order()


def has_changed(campaign: Campaign, record: Record, opened: str) -> bool:
    """Return whether a record's page is no longer the one that was opened. Most play leaves a page as it is."""
    now = record_called(campaign, type(record), record.name)
    return now is None or page_of(campaign, now) != opened


class _Writer:
    def __init__(self, step: Step, anyway: bool, foreign: bool) -> None:
        self.step, self.anyway, self.foreign = step, anyway, foreign
        self.findings = Findings()
        self.edits: list[Edit] = []
        self.renames: list[Edit] = []
        self.under: dict[Page, list[str]] = {}  # the people of each place's page, old or new
        self.forged: list[people.Made] = []
        self.changed: list[tuple[Record, Record]] = []  # designs, as they were and as they are

    def write(self, text: str, opened: str, title: str) -> Written:
        step, start = self.step, self.step.campaign
        pages = named_pages(text, self.findings, self.foreign, title)
        if not pages and not self.findings.found:
            self.findings.problem(1, "There is no page here: begin one with a heading, such as ## Chapel Porch")
        self.edits = edits_in(start, pages, opened, self.findings)
        self._make_names_known()
        for kind in *_FIRST, *(kind for kind in KIND_OF if kind not in _FIRST + _LAST), Individual:
            campaign = step.campaign
            for edit in (edit for edit in self.edits if edit.page.kind is kind):
                with self.findings.on_line(edit.page.line):
                    if not _is_left_alone(campaign, edit):
                        self._store(edit.record, self._edited(campaign, edit)[1])
        self._write_places()
        self._tell()
        goods = [pair for old, new in self.changed for pair in self._follow_lines(old, new)]
        self._rename()
        records = (record_called(step.campaign, page.kind, page.name) for page in pages)
        remarks = [each for each in self.findings.in_order() if each.is_remark]
        return Written(list(filter(None, records)), remarks, goods)

    def _make_names_known(self) -> None:
        """Give every new name a blank record, so that a page can name one further down."""
        step, blanks = self.step, []
        for edit in self.edits:
            page, is_new = edit.page, not record_called(step.campaign, edit.page.kind, edit.page.name)
            if edit.opened and page.name != edit.opened.name and (is_new or fold(page.name) == fold(edit.name)):
                self.renames.append(edit)
            if is_new:
                blanks.append(blank(page.kind, page.name))
                renaming.pin_area(step, page.kind)
            if page.kind is MagicItem and not edit.record:
                with self.findings.on_line(page.line):
                    renaming.require_no_good_is_taken_over(step, page.name)
            if not edit.record:
                self._remark_on_heading(page)
            if page.place:
                self.under.setdefault(page.place, []).append(edit.name)
        if blanks:
            is_first_place = not step.campaign.areas
            step.put(*blanks)
            if is_first_place and (first := next((each for each in blanks if isinstance(each, Area)), None)):
                step.change_group(area=first.name)  # or the party would stand in the first by the alphabet

    def _remark_on_heading(self, page: Page) -> None:
        if page.kind is Area and (kind := kind_nearly_in(page.name)):
            self.findings.remark(page.line, f"{page.name} is a place: did you mean ({kind})?")
        elif page.place and not (page.bullets or page.fences):
            self.findings.remark(page.line, f"{page.name} is a person: for a heading within the notes, write ####")

    # One page

    def _read(self, campaign: Campaign, page: Page, name: str, findings: Findings, people: list[str]) -> Draft:
        draft = read_page(campaign, page, findings, self.foreign)
        record = replace(draft.record, name=name)
        for edit in self.renames:  # which come last, so until then both names mean the record
            record = references.with_new_name(campaign, record, edit.page.kind, edit.page.name, edit.name)
        if people:
            record = with_people(record, people)
            draft.stated.setdefault("individuals", page.line)
        draft.record = record
        return draft

    def _edited(self, campaign: Campaign, edit: Edit) -> tuple[Draft, Any]:
        """Return what a page says, and the design that it gives its record. A place's has its ways back."""
        findings = Findings()
        draft = self._read(campaign, edit.page, edit.name, findings, self.under.get(edit.page, []))
        old: Any = design_of(campaign, edit.record) if edit.record else None
        old = with_ways_back(campaign, old) if isinstance(old, Area) else old
        new, told_before = draft.record, set()
        if edit.opened:
            earlier, merge = Findings(), Merge()
            was = self._read(campaign, edit.opened, edit.name, earlier, edit.opened.people).record
            new, told_before = merge.of(old, was, new), {each.message for each in earlier.found}
            for key in () if self.anyway else dict.fromkeys(merge.collisions):
                message = f"{edit.name}: {_label(old, key)} was changed while this page was open, and here too"
                findings.found.append(Problem(draft.line_of(key), f"{message}: {_CURE}", is_collision=True))
        elif old:
            new = with_mentions(campaign, old, draft)
        self.findings.found += (each for each in findings.found if not (each.is_remark and each.message in told_before))
        if isinstance(new, Individual):
            made = people.forged_again(campaign, old, new, draft.role) if old else people.new_person(self.step, draft)
            self.forged += [made] if made.role else []
            new = made.who
        with self.findings.on_line(draft.line_of("due")):
            require_no_past_deadline(campaign, old, new)
        if isinstance(new, RandomTable) and new != old and new.rows and new.dice:
            for fault in coverage(new, dice_of(new).outcomes):
                self.findings.remark(draft.line_of("rows"), f"{fault.where} of {new.name}: {fault.text}")
        return draft, new

    def _store(self, old: Record | None, design: Record, campaign: Campaign | None = None) -> None:
        """Make a record's design this one, through the same revision as `set`."""
        step, campaign = self.step, campaign or self.step.campaign
        was = design_of(campaign, old) if old else None
        if design == was:
            return
        text_of(design)  # which refuses what could not be saved, while the line is still known
        if old is None or was is None:
            step.put(design)
            return
        written = before_play.written_version(campaign, old)
        rewritten = _with_hands_free(written, Merge(is_play=True).of(written, was, design))
        now = _with_hands_free(old, Merge(is_play=True).of(old, written, rewritten))
        revision.revise(step, old, now, rewritten if before_play.keeps_play_apart(campaign, old) else None)
        self.changed.append((was, design))

    # Places, which bear on each other

    def _write_places(self) -> None:
        campaign = self.step.campaign
        exits, designs = Exits(campaign, self.findings), dict[str, tuple[Edit, Draft, Area]]()
        for edit in (edit for edit in self.edits if edit.page.kind is Area):
            with self.findings.on_line(edit.page.line):
                draft, design = self._edited(campaign, edit)
                designs[fold(edit.name)] = edit, draft, design
                exits.take(draft, design_of(campaign, campaign.areas[edit.name]), design.exits)
        exits.join()
        to_store = exits.to_store()
        for key, (edit, _, design) in designs.items():
            with self.findings.on_line(edit.page.line):
                self._store(edit.record, replace(design, exits=to_store.pop(key, ())), campaign)
        for key, own in to_store.items():
            if area := campaign.areas.get(key):
                self._store(area, replace(design_of(campaign, area), exits=own), campaign)
        self._make_missing_places(designs)
        self._rehouse(campaign, designs)
        areas = self.step.campaign.areas
        for draft, exit in exits.new_ones():
            back = [way for way in ways_from(areas, areas[exit.to]) if fold(way.direction) == fold(way_back(exit))]
            if not exit.one_way and len(back) > 1:
                cure = "name the way back, as in: way back stairs"
                self.findings.remark(_line_of(draft, exit), f"{exit.to} has two ways {way_back(exit)}: {cure}")
        for edit, draft, _ in designs.values():
            self._remark_on(areas[edit.name], edit, draft)

    def _make_missing_places(self, designs: dict[str, tuple[Edit, Draft, Area]]) -> None:
        for edit, draft, design in designs.values():
            led_to = {fold(exit.to) for exit in edit.record.exits} if isinstance(edit.record, Area) else set()
            for exit in design.exits:
                if exit.to not in self.step.campaign.areas and fold(exit.to) not in led_to:
                    renaming.pin_area(self.step, Area)
                    self.step.put(Area(exit.to))
                    self.findings.remark(_line_of(draft, exit), f"{exit.to} has no page, so it is made empty")

    def _rehouse(self, campaign: Campaign, designs: dict[str, tuple[Edit, Draft, Area]]) -> None:
        """Take each person whom a page has brought to its place out of any other."""
        step, came = self.step, dict[str, str]()
        for edit, draft, design in designs.values():
            before = set(map(fold, before_play.listed_as_written(campaign.areas[edit.name])))
            for name in design.individuals:
                if name not in campaign.individuals or fold(name) in before:
                    continue
                if came.setdefault(fold(name), edit.name) != edit.name:
                    cure = f"a person lives in one place, so for a copy write 1 {name}"
                    self.findings.problem(draft.line_of("individuals"), f"{name} is in {came[fold(name)]}: {cure}")
                homes = (*before_play.homes_of(campaign, name), *whereabouts.areas_listing(campaign, name))
                for home in dict.fromkeys(area.name for area in homes if area.name != edit.name):
                    whereabouts.write_out(step, step.campaign.areas[home], name)
                    step.tell(events.Rehoused(name, home))

    def _remark_on(self, area: Area, edit: Edit, draft: Draft) -> None:
        if area == edit.record:
            return
        if area.wanderers and not area.wander_every and "wanderers" in draft.stated:
            self.findings.remark(draft.stated["wanderers"], "No wanderers come until you say how often: add every 30m")
        for path, problem in misplaced(self.step.campaign, area):
            self.findings.remark(draft.line_of(path.split(".")[0]), capitalized(problem))

    # What follows

    def _tell(self) -> None:
        step = self.step
        made = [(edit.page.kind, edit.name) for edit in self.edits if not edit.record]
        counts = Counter(kind for kind, _ in made)
        for kind, name in made:
            if counts[kind] <= _MOST_NAMED:
                step.tell(events.Created(KIND_OF[kind], name))
        for kind, count in counts.items():
            if count > _MOST_NAMED:
                step.tell(events.ManyCreated(KIND_OF[kind], count))
        for old, new in self.changed:
            keys = (key for key in new.__struct_fields__ if getattr(old, key) != getattr(new, key))
            step.tell(events.Rewritten(new.name, [_label(new, key) for key in keys]))
        for who, role, lost in self.forged:
            if who.name in step.campaign.individuals:
                summary = sheets.forged_summary(step.campaign, who.name)
                step.tell(events.Forged([who.name], who.monster_level or 0, role, summary, lost))

    def _follow_lines(self, old: Record, new: Record) -> Iterator[tuple[str, str]]:
        """Carry along the new name of each line that was given one, and yield those of the store's goods."""
        for was, now in _edited_lines(old, new):
            renaming.follow_line(self.step, self.step.campaign.shelf(type(new))[new.name], was, now, content.roles())
            if isinstance(new, Category) and isinstance(was, Item) and was.name != now.name:
                yield was.name, now.name

    def _rename(self) -> None:
        step = self.step
        for edit in self.renames:
            kind, name = edit.page.kind, edit.page.name
            if fold(name) != fold(edit.name):
                step.campaign = step.campaign.without(blank(kind, name))
            with self.findings.on_line(edit.page.line):
                if kind is Role and edit.name not in step.start.shelf(Role):
                    raise Refusal(f"{edit.name} ships with the program: create a role of your own from it")
                renaming.rename(step, step.campaign.shelf(kind)[edit.name], name, content.roles())


def _is_left_alone(campaign: Campaign, edit: Edit) -> bool:
    """Return whether a person under a place is just as he was opened and as he prints, and so needs no reading."""
    who, text = edit.record, edit.page.text
    is_unedited = edit.page.place is not None and edit.opened is not None and edit.opened.text == text
    return is_unedited and isinstance(who, Individual) and page_under_a_place(campaign, who).rstrip() == text


def _with_hands_free(old: Any, new: Any) -> Any:
    """Return an edited record in which whatever has come to be equipped puts away what it cannot go with."""
    if not isinstance(new, Individual):
        return new
    was, inventory = origins(old.inventory, new.inventory), new.inventory
    for n, item in enumerate(new.inventory):
        if item.equipped and not (n in was and old.inventory[was[n]].equipped):
            inventory = with_equipped(inventory, n)
    return replace(new, inventory=inventory)


def _line_of(draft: Draft, exit: Any) -> int:
    return draft.exit_lines.get(stem(exit), draft.line_of("exits"))


def _label(record: Record, key: str) -> str:
    labels = (field.label for field in FIELDS[type(record)] if field.key == key)
    return next(labels, key.replace("_", " ")).lower()


def _edited_lines(old: Value, new: Value) -> Iterator[tuple[Any, Any]]:
    for key in new.__struct_fields__:
        was, now = getattr(old, key), getattr(new, key)
        if isinstance(now, tuple) and was != now and now and isinstance(now[0], Value):
            for n, origin in origins(was, now).items():
                if was[origin] != now[n]:
                    yield was[origin], now[n]
                    yield from _edited_lines(was[origin], now[n])
