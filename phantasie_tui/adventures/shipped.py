"""The adventures that come with the program.

Each is one file of pages in content/adventures/. Its front matter says how it is offered.
"""

import re
from functools import cache
from pathlib import Path

import msgspec

from ..rules.model.refusal import Refusal, cited
from ..rules.model.shelf import fold
from ..storage.shipped import adventure_files
from ..text.markdown_parser import FRONT_MATTER
from .joining import RoadThere

_TITLE = re.compile(r"^# +(.+)", re.MULTILINE)


class ShippedAdventure(msgspec.Struct, frozen=True):
    name: str  # of its file
    title: str
    number: int  # the starter is the first
    summary: str
    road: RoadThere = RoadThere()
    party: dict[str, dict[str, int]] = {}  # the levels that the starter's characters have reached by then

    @property
    def path(self) -> Path:
        return adventure_files()[self.name]


@cache
def titles() -> dict[str, str]:
    """Return each one's title, by its name."""
    return {name: _TITLE.findall(path.read_text("utf-8"))[0].strip() for name, path in adventure_files().items()}


@cache
def adventures() -> list[ShippedAdventure]:
    """Return them in the order of play."""
    from ..exchange.parsing import yaml_text  # late, since it takes a megabyte and the palette needs only the titles

    found = []
    for name, path in adventure_files().items():
        front = FRONT_MATTER.match(path.read_text("utf-8"))
        assert front, f"{path} needs front matter"
        keys = msgspec.convert(yaml_text.parse(front[1]), dict) | {"name": name, "title": titles()[name]}
        found.append(msgspec.convert(keys, ShippedAdventure, strict=False))
    return sorted(found, key=lambda each: each.number)


def adventure_called(words: str) -> ShippedAdventure:
    """Return the one whose name or title begins so."""
    sought = fold(words.strip())
    found = [each for each in adventures() if each.name.startswith(sought) or fold(each.title).startswith(sought)]
    if len(found) != 1:
        raise Refusal(f"No adventure is called {cited(words)}: choose from {', '.join(a.name for a in adventures())}")
    return found[0]
