"""Importing from inside the console: first a preview, and only then the step."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ...commands.language.builder import CommandText, command
from ...commands.sharing.exchange import ON_CLASH
from ...exchange.readers.monster_signs import may_be_a_stat_block
from ...rehearsing import Rehearsal
from ...rules.model import limits
from ...rules.model.quantities import read_whole
from ...rules.model.refusal import Refusal
from ...text.sheets import Heading
from ..base.campaign_screen import CampaignScreen
from ..base.page_screen import Offer, Page, PageScreen
from ..widgets.picker import MultiChoice, Option
from ..widgets.prompt import Question
from .completing import PathQuestion

_SECTIONS = {"problems": "Could not be read", "clashes": "Clashes", "notes": "Notes", "added": "Will be added"}
_MOST_SHOWN = 400  # of each section; a search finds the rest
_SHORT = 10  # lines, of a preview that needs no summary
_Named = tuple[str, str]  # a kind and a name


class _WhatToImport(PathQuestion):
    offers_text = False


def ask_what_to_import(screen: CampaignScreen, text: str = "") -> None:
    def named(path: str) -> None:
        _preview(screen, _Import(command("{}", path.strip()), path.strip()))

    help = "A file or a folder, of ours or of another game. Or paste a stat block."
    screen.ask(_WhatToImport("Import from:", named, help, text))


def preview_adventure(screen: CampaignScreen, name: str) -> None:
    _preview(screen, _Import(command("{}", name), is_shipped=True))


def _report(rehearsal: Rehearsal, most: int | None) -> list[str]:
    from ...exchange.report import with_readings

    lines, data = list[str](), rehearsal.outcome.data
    for key, title in _SECTIONS.items():
        if found := data[key]:
            lines.append(Heading(f"{title} ({len(found)})"))
            if key == "added":
                lines += with_readings(found[:most], data["understood"][:most], "  ")
            else:
                lines += (f"  {line}" for line in found[:most])
            lines += [f"  and {len(found) - most:,} more, which a search finds", ""] if most and found[most:] else [""]
    if data["may_be_adventures"]:
        lines[:0] = "It has ## headings. Press a to read it as an adventure of places.", ""
    if not lines:
        return ["There is nothing to import there."]
    return [rehearsal.outcome.data["summary"], "", *lines] if len(lines) > _SHORT else lines


def _searched(rehearsal: Rehearsal) -> list[str]:
    """Return every line, set in less, so that a search finds one good and not the whole of its category."""
    return [line[1:] if line.startswith("    ") else line for line in _report(rehearsal, most=None)]


def takes_pasted(screen: CampaignScreen, text: str) -> bool:
    """Preview a stat block that is pasted on a screen, or any lines that are pasted in place of a path."""
    asked = screen.prompt.is_open and isinstance(screen.prompt.question, _WhatToImport)
    if (screen.dialog and not asked) or not (may_be_a_stat_block(text) or (asked and text.strip().splitlines()[1:])):
        return False
    screen.prompt.close()
    _preview(screen, _Import(command("pasted {}", text)))
    return True


class _Import(NamedTuple):
    """What is asked for. Each key of the preview changes one thing."""

    source: CommandText
    path: str = ""
    policy: str = "keep"
    tune: bool = False
    as_adventure: bool = False
    only: Sequence[_Named] = ()
    offered: Sequence[_Named] = ()  # all that the files hold
    is_shipped: bool = False  # the source is the name of one of our adventures

    @property
    def text(self) -> CommandText:
        if self.is_shipped:
            return command("adventure {} clash {}", self.source, CommandText(self.policy))
        options = " tune on" * self.tune + " kind adventure" * self.as_adventure
        text = command("import {} clash {}" + options, self.source, CommandText(self.policy))
        return command("{} only {}", text, [command("{} {}", *each) for each in self.only]) if self.only else text


def _preview(screen: CampaignScreen, asked: _Import) -> None:
    def show(rehearsal: Rehearsal) -> None:
        if rehearsal.began is None:
            _preview(screen, asked)
            return
        _show(screen, asked._replace(offered=asked.offered or rehearsal.outcome.data["records"]), rehearsal)

    def ask_again(_: Refusal) -> None:
        if asked.path and screen.is_active:
            ask_what_to_import(screen, asked.path)

    screen.rehearse_slowly(asked.text, show, ask_again).keys_of_result = "enter", "o", "c", "t", "a"


def _show(screen: CampaignScreen, asked: _Import, rehearsal: Rehearsal) -> None:
    creatures = rehearsal.outcome.data["creatures"]

    def accept() -> None:
        if screen.adopt(asked.text, rehearsal) and not rehearsal.outcome.data["entrances"]:
            screen.session.say(
                f"Imported {rehearsal.outcome.data['summary']}"
            )  # in the log, notes push it out of sight
        if len(creatures) == 1 and creatures[0] in screen.campaign.species:
            _offer_to_seat(screen, creatures[0])

    offers: dict[str, Offer] = {"enter": ("Import", accept)}
    if len(asked.offered) > 1 and not asked.is_shipped:
        offers["o"] = "Only some", lambda: _choose(screen, asked, rehearsal)
    if rehearsal.outcome.data["clashes"]:
        following = ON_CLASH[(ON_CLASH.index(asked.policy) + 1) % len(ON_CLASH)]
        offers["c"] = f"On a clash: {asked.policy}", lambda: _preview(screen, asked._replace(policy=following))
    if creatures and not rehearsal.outcome.data["tuned"]:
        offers["t"] = "Tune", lambda: _preview(screen, asked._replace(tune=True))
    if asked.as_adventure or rehearsal.outcome.data["may_be_adventures"]:
        other = asked._replace(as_adventure=not asked.as_adventure, only=(), offered=())
        offers["a"] = (
            "As an adventure" if other.as_adventure else "Not as an adventure",
            lambda: _preview(screen, other),
        )
    count = len(rehearsal.outcome.data["added"])
    help = "Nothing has changed yet. Enter imports all this, as one undo step."
    if count > 1:
        help = f"Nothing has changed yet. Enter imports all {count:,}, as one undo step."
    whole = partial(_searched, rehearsal)
    screen.show_page(Page("Import preview", _report(rehearsal, _MOST_SHOWN), help, offers, whole))


class _Records(MultiChoice[_Named]):
    """Esc goes back to the preview, which may have been long in the making."""

    def __init__(self, screen: CampaignScreen, asked: _Import, rehearsal: Rehearsal, marked: Sequence[_Named]) -> None:
        chosen = set(marked)
        in_order = [*marked, *(each for each in asked.offered if each not in chosen)]
        options = [Option(name, (kind, name), kind) for kind, name in in_order]
        super().__init__("Import only", options, lambda only: _preview(screen, asked._replace(only=only)))
        self.marked = list(range(len(marked)))
        self._back = partial(_show, screen, asked, rehearsal)

    def cancelled(self) -> None:
        self._back()


def _choose(screen: CampaignScreen, asked: _Import, rehearsal: Rehearsal) -> None:
    """Offer the records. Those whose names a search of the preview has found are marked, or else the last choice."""
    words = screen.app.get_screen("page", PageScreen).sought.casefold().split()
    found = [each for each in asked.offered if all(word in " ".join(each).casefold() for word in words)]
    screen.pick(_Records(screen, asked, rehearsal, found if words else asked.only))


def _offer_to_seat(screen: CampaignScreen, species: str) -> None:
    def add(answer: str) -> None:
        if count := read_whole(answer.strip().lstrip("xX"), "The number", 0, limits.COPIES_AT_ONCE):
            screen.run(command("add {} x{} to enemies", species, count))

    if screen.name in ("table", "grid"):
        help = f"Enter seats so many of {species}, newly rolled. Esc seats none."
        screen.ask(Question("How many join the enemies?", add, help, "1"))
