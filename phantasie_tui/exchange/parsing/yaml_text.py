"""YAML as plain values, loaded safely."""

import yaml

from ...rules.model import limits
from ...rules.model.refusal import Refusal

_DEEPEST = 50
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader  # PyYAML may be built without its C part


def parse(text: str) -> object:
    """Return lists, dictionaries and strings. Every value is text as written, so `no`, `010` and `+3` stay so."""
    try:
        _check_size(text)
        return yaml.load(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        place = f", in its line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise Refusal(f"its YAML cannot be read{place}: {error.problem}") from None
    except (yaml.YAMLError, UnicodeError) as error:
        raise Refusal(f"its YAML cannot be read: {str(error).splitlines()[0]}") from None


def _check_size(text: str) -> None:
    """Add up what the text would come to with every alias written out, before any of it is built."""
    size, sizes = 0, dict[str | None, int]()
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            size += 10
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = size - before
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + 10
            size += sizes[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            size += sizes.get(event.anchor, 0)
        if len(opened) > _DEEPEST:
            raise Refusal(f"its YAML is nested more than {_DEEPEST} deep")
        if size > min(limits.RECORD_BYTES, 100 * len(text) + 10_000):
            raise Refusal("its YAML swells past the limit through its aliases: write them out")
