"""What holds for any file. PHANTASIE_ROUNDS tries more seeds."""

import os
import re
from random import Random

import pytest

from phantasie_tui.rules.model.records import Entry
from phantasie_tui.rules.model.refusal import Refusal
from tests.exchange.reader import read

ROUNDS = int(os.environ.get("PHANTASIE_ROUNDS", "60"))
SENTENCES = (
    "The {w} waits {n} feet from the door, and will not move.",
    "Whoever opens the {w} takes {d} damage.",
    "Roll {d} to see how long the {w} sleeps.",
    "A {w} costs {n} gp here, but only {n} sp in town.",
    "In {n} days, {n} of the {w} will be gone.",
    "The {w} has AC {n} and {n} hit points, if anyone cares to strike it.",
    "Like any creature of {n} HD, the {w} flees from fire.",
    "{n} guards watch the {w}, and {d} more come at night.",
    "On a roll of {n}-{n}, the {w} wakes up.",
    "Warning: the **{w}** is not what it seems.",
    "See [[{w}]] for the rest of the story.",
)
DATA = (
    "| d4 | Noise |\n|---|---|\n| 1-2 | Dripping |\n| 3-4 | A cough |",
    "| Item | Price |\n|---|---|\n| Rope | 1 gp |\n| Oil | 1 sp |",
    "## Smells (d4)\n1. Tar\n2. Smoke\n3. Brine\n4. Rot",
    "1-3 Heath\n4-5 Bog\n6 Scree",
    "Rope,1\nOil,2\nLamp,5\nSack,1\nPole,3",
    "Name: Sprite\nAgility: 120\nStrength: 80\nPerception: 90",
    "## Ghoul\nAC 6 [13], HD 2 (9hp), Att 1 × bite (1d3), THAC0 18 [+1], MV 90' (30'), ML 9",
    "## Wight\n*Medium undead, evil*\n\n**Armor Class** 14\n**Hit Points** 45 (6d8 + 18)\n**Speed** 30 ft.\n\n"
    "|STR|DEX|CON|INT|WIS|CHA|\n|-|-|-|-|-|-|\n|15|14|16|10|13|15|\n\n**Challenge** 3\n\n### Actions\n"
    "***Sword.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft. *Hit:* 6 (1d8 + 2) slashing damage.",
)
MARKS = (
    *(
        "\n",
        "\n\n",
        "|",
        "|-|\n",
        "> ",
        "- ",
        "1. ",
        "    ",
        "# ",
        "---\n",
        "```",
        "```statblock\n",
        "<!--",
        "%%",
        "~~",
    ),
    *("**", "[[", "]]", "<table><tr><td>", "<![", "&#", ": ", "{", '"', "\\", "\t", ",", "d0", "9" * 30, "²", "\xa0"),
)
NAMES = "Notes.md", "Notes.txt", "Notes"


def paragraph(random, words):
    """Each sentence has a made-up word of its own, which is added to `words`."""

    def filling(gap):
        if gap[0] == "{w}":
            words.append("".join(random.choices("bdgklmprvz", k=8)))
            return words[-1]
        return str(random.randint(1, 20)) if gap[0] == "{n}" else random.choice(["1d6", "2d4", "d20", "3d6+2", "d4"])

    sentences = [re.sub(r"\{.\}", filling, each) for each in random.choices(SENTENCES, k=random.randint(1, 4))]
    return random.choice([" ", " ", "\n", "\n- ", "\n> "]).join(sentences)


def page(random, words):
    parts = [paragraph(random, words) for _ in range(random.randint(1, 3))]
    parts += random.sample(DATA, random.randint(1, 2))
    random.shuffle(parts)
    return random.choice(["\n\n", "\n\n", "\n"]).join(parts)


def test_every_word_of_prose_is_in_the_campaign_afterwards(empty, tmp_path):
    words, folder = {}, tmp_path / "in"
    for seed in range(ROUNDS):
        random = Random(seed)
        file = (
            folder / random.choice(["Lore", "Areas", "Species", "Tables", "Store Files"]) / f"{seed} {NAMES[seed % 3]}"
        )
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(page(random, words.setdefault(seed, [])))
    empty.do(f'import "{folder}" tune off')
    kept = set(re.findall("[bdgklmprvz]{8}", repr(empty.files())))
    assert [seed for seed in words if not kept.issuperset(words[seed])] == []


def test_prose_with_numbers_and_dice_gives_only_a_journal_entry():
    for seed in range(ROUNDS):
        random = Random(seed)
        headings = random.choices(["", "", "## The Mill\n", "## 2. Yard\n\n"], k=random.randint(1, 5))
        text = "\n\n".join(heading + paragraph(random, []) for heading in headings)
        found = read(text, name=NAMES[seed % 3])
        assert (found.records, found.creatures, found.problems) == ([Entry("Notes", text)], [], []), text


@pytest.mark.slow
@pytest.mark.parametrize("name", [*NAMES, "Notes.csv", "Notes.json"])
def test_any_bytes_give_records_or_problems(name):
    for seed in range(ROUNDS):
        random = Random(seed)
        data = bytearray(page(random, []).encode())
        for _ in range(random.choice([2, 10, 50])):
            at = random.randrange(len(data) + 1)
            noise = random.randbytes(2) if random.random() < 0.1 else random.choice(MARKS).encode()
            data[at : at + random.choice([0, 0, 1, 20])] = noise
        try:
            found = read(random.randbytes(40) if seed % 10 == 0 else bytes(data), name=name)
        except Refusal:  # which an import reports as the file's problem
            continue
        assert found.records or found.creatures or found.problems or found.notes, bytes(data)
