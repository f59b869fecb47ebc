"""What can be made out of a file that cannot be read. Its record is broken, which is not the same as missing."""

import re
import unicodedata
from typing import NamedTuple

from .refusal import Refusal


class BrokenFile(Refusal):
    """A command needs what a broken file holds."""

    def __init__(self, problem: object) -> None:
        super().__init__(f"Mend this file first: {problem}")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


class Broken(NamedTuple):
    problem: str  # begins with the file's path
    stem: str  # of the file's name; blank for a whole folder that cannot be read
    names: tuple[str, ...] = ()  # that the text gives the record: a merge conflict may give two
    line_names: tuple[str, ...] = ()  # of its lines, such as the goods of a page of the store
    text: str | None = None  # None if some of it may be missing
    suspects: tuple[str, ...] = ()  # with no name in the text: the names that now lead nowhere
    is_copy: bool = False

    @property
    def likely_names(self) -> tuple[str, ...]:
        return self.names or self.suspects or (self.stem.replace("-", " "),)

    def may_be(self, name: str) -> bool:
        known = map(_letters, (self.stem, *self.names, *self.suspects))
        return bool(name) and (not self.stem or _letters(name) in known)

    def may_mention(self, name: str) -> bool:
        return self.text is None or _letters(name) in _letters(self.text)
