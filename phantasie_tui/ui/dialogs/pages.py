"""A record's page, or a new one: opening it, offering back what was left unsaved, and saving it."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import cast

from ...commands.language.builder import CommandText, command
from ...fields.forms import Name
from ...pages.design import record_called
from ...pages.labels import KIND_WORD
from ...pages.printing import page_of, template
from ...pages.problems import PageRefusal
from ...pages.writing import has_changed
from ...referee import Outcome
from ...rehearsing import Rehearsal
from ...rules import events
from ...rules.model.campaign import Campaign
from ...rules.model.records import Area, Individual, Record
from ...rules.model.refusal import Refusal
from ...text.wording import number_of
from ..base.campaign_screen import CampaignScreen
from ..base.page_screen import Page
from ..keys.actions import ScreenName
from ..session import drafts
from ..widgets.open_page import OpenPage, Subject
from ..widgets.page_writer import PageWriter
from ..widgets.picker import Choice, Option
from ..widgets.prompt import Question

_Act = Callable[[], object]
_AGAIN = "Ctrl+S again writes your page all the same"


async def _writer_on(screen: CampaignScreen) -> PageWriter:
    """It is mounted when it is first wanted, so that no screen waits for it."""
    writer = next((dialog for dialog in screen.dialogs if isinstance(dialog, PageWriter)), None)
    if writer is None:
        writer = PageWriter(screen.session, partial(_save, screen))
        await screen.mount(writer)
        screen.dialogs.append(writer)
    screen.session.aim = None
    return writer


# Opening


async def edit_page(screen: CampaignScreen) -> None:
    if (record := screen.record_in_hand()) is None:
        await new_page(screen)
    else:
        _open(screen, await _writer_on(screen), Subject(type(record), record.name))


async def new_page(screen: CampaignScreen) -> None:
    writer, session = await _writer_on(screen), screen.session

    def ask_name(kind: type[Record]) -> None:
        def named(name: str) -> None:
            _open(screen, writer, Subject(kind, Name().read(name, "The name", None)))

        screen.ask(Question(f"New {KIND_WORD[kind]}:", named, "Its name. One that exists opens its page."))

    from ...adventures.shipped import adventures
    from .importing import preview_adventure

    options: list[Option[_Act]] = [Option("Adventure", partial(_open, screen, writer, Subject()), "a blank page")]
    kinds = sorted(KIND_WORD, key=lambda kind: (kind is not Area, kind is not Individual))
    options += [Option(KIND_WORD[kind].capitalize(), partial(ask_name, kind)) for kind in kinds]
    options += [Option(a.title, partial(preview_adventure, screen, a.name), "ready to play") for a in adventures()]
    for draft, text in drafts.of_pages(session.referee.root):
        options.append(_going_on(Subject.of_draft(draft).title, writer, draft, text))
    screen.pick(Choice("New page", options, lambda act: act(), "Write it as Markdown, with its labels in sight."))


def _going_on(label: str, writer: PageWriter, draft: drafts.Draft, text: str) -> Option[_Act]:
    assert draft.edit_of
    page = OpenPage(writer.session, Subject.of_draft(draft), text, draft.edit_of.opened, draft)
    return Option(label, partial(writer.open, page), f"not saved, {number_of(len(text.splitlines()), 'line')}")


def _open(screen: CampaignScreen, writer: PageWriter, subject: Subject) -> None:
    session = screen.session
    kept = [each for each in drafts.of_pages(session.referee.root) if subject.is_same(Subject.of_draft(each[0]))]

    def afresh() -> None:
        record = record_called(screen.campaign, subject.kind, subject.name) if subject.kind else None
        opened = page_of(screen.campaign, record) if record else ""
        text = opened or (template(subject.kind, subject.name) if subject.kind else "")
        writer.open(page := OpenPage(session, subject, text, opened))
        page.go_to_line(1 if record else 2)  # under the heading

    def throw_away() -> None:
        for draft, _ in kept:
            draft.drop()
        afresh()

    if not kept:
        afresh()
        return
    options = [_going_on("Go on with your typing", writer, *each) for each in kept]
    options += [Option("Start afresh, and keep it", afresh), Option("Throw it away", throw_away)]
    screen.pick(Choice(subject.title, options, lambda act: act(), "You left typing on this page that is not saved."))


# Saving


def _save(screen: CampaignScreen, writer: PageWriter) -> None:
    page, session = writer.page, screen.session
    if page.opened and not page.is_touched:
        page.draft.drop()
        writer.close()
        session.say("Nothing was changed.")
        return
    session.reload()
    before, text = screen.campaign, _command(page, screen.campaign)
    saved = partial(_saved, screen, page, before, _has_changed(page, before))
    if session.referee.is_slow(text):
        _save_slowly(screen, writer, text, saved)
        return
    try:
        outcome = screen.run(text)
    except Refusal as refusal:
        session.overrule = None
        with contextlib.suppress(Refusal):  # the page stays open, and the next pause says so
            page.keep()
        _show_refusal(page, screen.campaign, refusal)
        raise
    writer.close()
    saved(outcome)


def _command(page: OpenPage, campaign: Campaign) -> CommandText:
    kind, name = page.subject
    is_warned = page.warned is not None and page.warned[0] is campaign and page.warned[1] == page.box.text
    if kind and not is_warned and bool(page.opened) != bool(record_called(campaign, kind, name)):
        page.warned = campaign, page.box.text
        what = "deleted or renamed" if page.opened else "made"
        raise Refusal(f"{name} was {what} while this page was open. {_AGAIN}.")
    if not page.opened:
        return command("write {}", page.box.text)
    return command("write {} over {}" + " anyway" * is_warned, page.box.text, page.opened)


def _has_changed(page: OpenPage, campaign: Campaign) -> bool:
    kind, name = page.subject
    record = record_called(campaign, kind, name) if kind and page.opened and campaign is not page.begun_in else None
    return record is not None and not page.warned and has_changed(campaign, record, page.opened)


def _save_slowly(
    screen: CampaignScreen, writer: PageWriter, text: CommandText, saved: Callable[[Outcome], None]
) -> None:
    """A job's result waits for any dialog, so the page is closed meanwhile, and a refusal opens it again."""
    page = writer.page

    def done(rehearsal: Rehearsal) -> None:
        then = partial(saved, rehearsal.outcome)
        if screen.adopt(text, rehearsal, then):
            then()

    def refused(refusal: Refusal) -> None:
        if not screen.is_active:
            screen.go_to(cast(ScreenName, screen.name))
        writer.open(page)
        _show_refusal(page, screen.campaign, refusal)

    page.keep()
    screen.rehearse_slowly(text, done, refused)
    writer.close()


def _show_refusal(page: OpenPage, campaign: Campaign, refusal: Refusal) -> None:
    """If the refusal has lines, mark them and go to the first. Then raise its words alone."""
    if not isinstance(refusal, PageRefusal):
        return
    first, *others = refusal.problems
    page.mark(page.box.text, refusal.problems)
    page.go_to_line(first.line - 1)
    more = f" Ctrl+N goes to the next of {len(others):,} more." if others else ""
    if all(problem.is_collision for problem in refusal.problems):
        page.warned, more = (campaign, page.box.text), f" {_AGAIN}."
    raise Refusal(f"Not saved. {first}{'' if first.message.endswith(('?', '.')) else '.'}{more}") from None


def _saved(screen: CampaignScreen, page: OpenPage, before: Campaign, was_merged: bool, outcome: Outcome) -> None:
    page.draft.drop()
    renamed = {event.new for event in outcome.events if isinstance(event, events.Renamed)}
    places = (each["name"] for each in outcome.data["records"] if each["kind"] == "area")
    if first := next((name for name in places if name not in before.areas and name not in renamed), None):
        _offer_to_go_in(screen.showing, first, outcome)
    else:
        merged = [f"{page.subject.name} had changed meanwhile, and that is kept too."] * was_merged
        screen.session.say(" ".join([*merged, *outcome.text[:8]]))


def _offer_to_go_in(screen: CampaignScreen, place: str, outcome: Outcome) -> None:
    def go_in() -> None:
        screen.go_to("table").run(command("enter {}", place))

    fight = " The fight comes along." if screen.campaign.table.here.fighting else ""
    help = f"Enter puts the party in {place}.{fight} Esc stays here."
    screen.session.message = None
    screen.show_page(Page("Saved", outcome.text, help, {"enter": ("Go in", go_in)}))
