"""The adventures that come with the program.

Each is one file of pages in content/adventures/. Its front matter says how it is offered.
"""

import re
from functools import cache
from pathlib import Path

import msgspec

from ..exchange.parsing import yaml_text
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
def adventures() -> list[ShippedAdventure]:
    """Return them in the order of play."""
    found = []
    for name, path in adventure_files().items():
        text = path.read_text("utf-8")
        front, title = FRONT_MATTER.match(text), _TITLE.search(text)
        assert front and title, f"{path} needs front matter and a title"
        keys = msgspec.convert(yaml_text.parse(front[1]), dict) | {"name": name, "title": title[1].strip()}
        found.append(msgspec.convert(keys, ShippedAdventure, strict=False))
    return sorted(found, key=lambda each: each.number)


def adventure_called(words: str) -> ShippedAdventure:
    """Return the one whose name or title begins so."""
    sought = fold(words.strip())
    found = [each for each in adventures() if each.name.startswith(sought) or fold(each.title).startswith(sought)]
    if len(found) != 1:
        raise Refusal(f"No adventure is called {cited(words)}: choose from {', '.join(a.name for a in adventures())}")
    return found[0]
