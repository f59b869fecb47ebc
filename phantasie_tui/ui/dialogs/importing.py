"""Importing from inside the console: first a preview, and only then the step."""

from ...commands.exchange import ON_CLASH
from ...commands.language.builder import CommandText, command
from ...commands.language.call import Call
from ...exchange.formats.monster_signs import may_be_a_stat_block
from ...rules import limits
from ...rules.quantities import read_whole
from ...text.sheets import Heading
from ..campaign_screen import CampaignScreen
from ..page_screen import Offer, Page
from ..widgets.prompt import Question
from .completing import PathQuestion

_SECTIONS = {"problems": "Could not be read", "clashes": "Clashes", "notes": "Notes", "added": "Will be added"}
_MOST_SHOWN = 2000


class _WhatToImport(PathQuestion):
    offers_text = False


def ask_what_to_import(screen: CampaignScreen, text: str = "") -> None:
    def named(path: str) -> None:
        _preview(screen, command("{}", path.strip()), path.strip())

    help = "A file or a folder, of ours or of another game. Or paste a stat block."
    screen.ask(_WhatToImport("Import from:", named, help, text))


def _report(rehearsal: Call) -> list[str]:
    lines: list[str] = []
    for key, title in _SECTIONS.items():
        if found := rehearsal.data[key]:
            lines += [Heading(f"{title} ({len(found)})"), *(f"  {line}" for line in found[:_MOST_SHOWN])]
            lines += ([f"  and {len(found) - _MOST_SHOWN} more"] if len(found) > _MOST_SHOWN else []) + [""]
    return lines or ["There is nothing to import there."]


def takes_pasted(screen: CampaignScreen, text: str) -> bool:
    """Preview a stat block that is pasted on a screen, or any lines that are pasted in place of a path."""
    asked = screen.prompt.is_open and isinstance(screen.prompt.question, _WhatToImport)
    if (screen.dialog and not asked) or not (may_be_a_stat_block(text) or (asked and text.strip().splitlines()[1:])):
        return False
    screen.prompt.close()
    _preview(screen, command("pasted {}", text))
    return True


def _preview(
    screen: CampaignScreen, source: CommandText, path: str = "", policy: str = "keep", tune: bool = False
) -> None:
    text = command("import {} clash {}" + " tune on" * tune, source, CommandText(policy))

    def show(rehearsal: Call) -> None:
        creatures = rehearsal.data["creatures"]

        def accept() -> None:
            screen.adopt(text, rehearsal)
            if len(creatures) == 1 and creatures[0] in screen.campaign.species:
                _offer_to_seat(screen, creatures[0])

        offers: dict[str, Offer] = {"enter": ("Import", accept)}
        if rehearsal.data["clashes"]:
            following = ON_CLASH[(ON_CLASH.index(policy) + 1) % len(ON_CLASH)]
            offers["c"] = f"On a clash: {policy}", lambda: _preview(screen, source, path, following, tune)
        if creatures and not rehearsal.data["tuned"]:
            offers["t"] = "Tune", lambda: _preview(screen, source, path, policy, True)
        help = "Nothing has changed yet. Enter imports all this, as one undo step."
        screen.read(Page("Import preview", _report(rehearsal), help, offers))

    def ask_again() -> None:
        if path and screen.is_active:
            ask_what_to_import(screen, path)

    screen.rehearse_slowly(text, show, ask_again)


def _offer_to_seat(screen: CampaignScreen, species: str) -> None:
    def add(answer: str) -> None:
        if count := read_whole(answer.strip().lstrip("xX"), "The number", 0, limits.COPIES_AT_ONCE):
            screen.run(command("add {} x{} to enemies", species, count))

    if screen.name in ("table", "grid"):
        help = f"Enter seats so many of {species}, newly rolled. Esc seats none."
        screen.ask(Question("How many join the enemies?", add, help, "1"))
