"""Searching the story of a long campaign."""

import random
import time

from phantasie_tui.rules.model.records import Entry, Individual
from tests.bench import campaigns
from tests.bench.consoles import beside_bare, settled
from tests.bench.report import ratio, report
from tests.bench.stopwatch import CANCEL
from tests.support.game import Game

PALETTE = "\x10"
WHO = "Hild Marsh", "Aldric", "The miller", "A goblin", "Nobody"
DID = "promised", "stole", "buried", "asked for", "sang of"
WHAT = "300 silver", "the ferry", "a zither", "the old road", "his sword"


def storied(root):
    """The large campaign, with 500 entries of 20 sentences and 1,000 notes. A fifth of them name Hild."""
    chance = random.Random(1)

    def sentence():
        return f"{' '.join(map(chance.choice, (WHO, DID, WHAT)))} at milestone {chance.randrange(10_000)}."

    with Game(campaigns.large(root)) as game:
        entries = [Entry(f"Tale {n}", " ".join(sentence() for _ in range(20))) for n in range(500)]
        notes = Entry("Notes", "".join(f"Day {n + 1} 12:00: {sentence()}\n" for n in range(1000)))
        campaigns.write(game, [*entries, notes, Individual("Hild Marsh", "Human")])
    return root


def story(scratch, bare):
    with settled(storied(scratch / "story")) as terminal:

        def while_indexing():
            yield from map(terminal.press, "hild")
            while "on their way" in terminal.text:
                yield from map(terminal.press, "\x7fd")

        def letters():
            for words in "hild", "promised silver", "goblin hits", "the old road", "zither":
                terminal.press(PALETTE)
                yield from map(terminal.press, words)
                terminal.press(CANCEL)

        def pages():
            for name in ["hild", "aldric"] * 5:
                terminal.press(PALETTE + name)
                yield terminal.press("\r")
                assert "About" in terminal.text
                terminal.press(CANCEL)

        began = time.monotonic()
        terminal.press(PALETTE)
        cost, key = beside_bare(bare, while_indexing())
        report("Long story: the first index", "", time.monotonic() - began, unit=" s")
        ratio("Long story: a letter meanwhile", cost.seconds, key, 8)
        terminal.press(CANCEL)
        cost, key = beside_bare(bare, letters())
        ratio("Long story: a letter of a search", cost.seconds, key, 8)
        cost, key = beside_bare(bare, pages())
        ratio("Long story: about", cost.seconds, key, 15)
        report("Long story: memory", "", terminal.megabytes(), unit=" MB")
