"""Importing from inside the console: first a preview, and only then the step."""

from ...commands.exchange import ON_CLASH
from ...commands.language.builder import CommandText, command
from ...commands.language.call import Call
from ...text.sheets import Heading
from ..campaign_screen import CampaignScreen
from ..page_screen import Offer, Page
from .completing import PathQuestion

_SECTIONS = {"problems": "Could not be read", "clashes": "Clashes", "notes": "Notes", "added": "Will be added"}
_MOST_SHOWN = 2000


def ask_what_to_import(screen: CampaignScreen, text: str = "") -> None:
    help = "A file or a folder: legacy files, price lists, TOML records or another campaign."
    question = PathQuestion("Import from:", lambda path: _preview(screen, path.strip(), "keep"), help, text)
    question.offers_text = False
    screen.ask(question)


def _report(rehearsal: Call) -> list[str]:
    lines: list[str] = []
    for key, title in _SECTIONS.items():
        if found := rehearsal.data[key]:
            lines += [Heading(f"{title} ({len(found)})"), *(f"  {line}" for line in found[:_MOST_SHOWN])]
            lines += ([f"  and {len(found) - _MOST_SHOWN} more"] if len(found) > _MOST_SHOWN else []) + [""]
    return lines or ["There is nothing to import there."]


def _preview(screen: CampaignScreen, path: str, policy: str) -> None:
    text = command("import {} clash {}", path, CommandText(policy))

    def show(rehearsal: Call) -> None:
        offers: dict[str, Offer] = {"enter": ("Import", lambda: screen.adopt(text, rehearsal))}
        if rehearsal.data["clashes"]:
            following = ON_CLASH[(ON_CLASH.index(policy) + 1) % len(ON_CLASH)]
            offers["c"] = f"On a clash: {policy}", lambda: _preview(screen, path, following)
        help = "Nothing has changed yet. Enter imports all this, as one undo step."
        screen.read(Page("Import preview", _report(rehearsal), help, offers))

    def ask_again() -> None:
        if screen.is_active:
            ask_what_to_import(screen, path)

    screen.rehearse_slowly(text, show, ask_again)
