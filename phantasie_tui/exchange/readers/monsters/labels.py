"""The labels of a stat block, and the ways in which games and programs spell them."""

import re
from collections.abc import Iterator, Sequence


class Labels:
    """`listed` is as `Morale|ML; Alignment|AL`, and a label is known by the first of its spellings."""

    def __init__(self, listed: str, in_running_text: str = "{}") -> None:
        self.spellings = {re.split(r"[|(]", each)[0].strip(): each.strip() for each in listed.split(";")}
        either = "|".join(f"({each})" for each in self.spellings.values())
        self.pattern = re.compile(in_running_text.format(either), re.IGNORECASE)

    def name(self, label: re.Match[str]) -> str:
        return list(self.spellings)[(label.lastindex or 1) - 1]

    def values(self, text: str, labels: Sequence[re.Match[str]]) -> Iterator[tuple[str, str]]:
        for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(text)], strict=False):
            yield self.name(label), text[label.end() : end]
