"""`python -m tests.tools.fit_monsters 5e-SRD-Monsters.json [monsterdata.json] [--write]`

Fits content/monster-formulas.toml to the creatures that the library shares with those games, by least squares. Then
it measures the fit: each creature is left out of it, converted and tuned, and its worth is set beside that of the
library's own. Both worths are found by winning and losing whole fights.
"""

import argparse
import tomllib
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from math import exp, log
from pathlib import Path
from statistics import correlation, median
from tempfile import TemporaryDirectory

from phantasie_tui.exchange.converting.formulas import FORMULAS_FILE, terms_of, worked_out
from phantasie_tui.exchange.converting.species import convert
from phantasie_tui.forecast.appraising import Appraiser
from phantasie_tui.rules.figures.numbers import damage, fighter_of, protection
from phantasie_tui.rules.model.values import STATISTICS
from phantasie_tui.rules.tactics.arms import stances
from tests.exchange.reader import read
from tests.support.game import Game

# The library's name, and the other game's where it differs.
SHARED = {
    "fifth": "Adder=Poisonous Snake;Basilisk;Bat;Bear=Brown Bear;Boar;Cat;Centaur;Crocodile;Dog=Mastiff;Dryad;Eagle;"
    "Gargoyle;Ghoul;Giant=Hill Giant;Giant Rat;Giant Scorpion;Giant Spider;Goblin;Green Dragon=Adult Green Dragon;"
    "Griffin=Griffon;Hag=Green Hag;Harpy;Hell Hound;Hobgoblin;Horse=Riding Horse;Human=Bandit;Hydra;Imp;Kobold;Lich;"
    "Lion;Manticore;Minotaur;Mummy;Ogre;Orc;Rat;Raven;Red Dragon=Adult Red Dragon;Skeleton;Stone Golem;Troll;Unicorn;"
    "Vampire=Vampire, Vampire Form;Werewolf=Werewolf, Hybrid Form;White Dragon=Adult White Dragon;Wolf;Wraith;Wyvern;"
    "Zombie",
    "old": "Basilisk=Basilisk, Common;Bat;Bear=Bear, Grizzly (or Brown);Boar;Centaur;Crocodile;Dog;Dryad;Eagle;"
    "Fenfolk=Lizard Man, Common;Gargoyle;Ghoul;Giant=Giant, Hill;Giant Leech=Leech, Giant;Giant Rat=Rat, Giant;"
    "Giant Scorpion=Scorpion, Giant;Giant Spider=Spider, Giant Black Widow;Gnome;Goblin;"
    "Green Dragon=Dragon, Forest (Green Dragon);Griffin=Griffon;Harpy;Hobgoblin;Horse=Horse, Riding;Kobold;Lion;"
    "Manticore;Minotaur;Mummy;Ogre;Orc;Red Dragon=Dragon, Mountain (Red Dragon);Skeleton;Stone Golem=Golem, Stone;"
    "Troll;Unicorn;Vampire;Werewolf=Lycanthrope, Werewolf;White Dragon=Dragon, Ice (White Dragon);Wolf;Wraith;Wyvern;"
    "Zombie",
}
TERMS = {
    "fifth": {
        "ln_height": "size ln_str",
        "ln_weight": "size ln_str",
        "ln_strength": "size ln_str ln_hp",
        "ln_agility": "dex",
        "ln_hand_to_eye": "ln_int",
        "ln_intelligence": "ln_int",
        "ln_perception": "passive",
        "ln_constitution": "ln_hp size",
        "ln_blow": "ln_dpr size",
        "protection": "arm c",
        "unarmed": "c",
        "ln_worth": "ln_hp c ln_dpr ln_speed",
    },
    "old": {
        "ln_height": "ln_hp",
        "ln_weight": "ln_hp",
        "ln_strength": "ln_hp",
        "ln_agility": "",
        "ln_hand_to_eye": "",
        "ln_intelligence": "",
        "ln_perception": "",
        "ln_constitution": "ln_hp",
        "ln_blow": "ln_dpr ln_hp",
        "protection": "arm ln_hp",
        "unarmed": "ln_hp",
        "ln_worth": "ln_hp ln_dpr armed",
    },
}
FEWEST_FIGHTS, MOST_FIGHTS, ACTIONS = 8, 80, 4000
HEADING = """\
# Written by tests/tools/fit_monsters.py: fit again when the library changes.
# Each line is a sum of factor x term, and one that begins ln_ gives the logarithm. The terms:
#   ln_hp, ln_dpr   hit points (old school: the mean of the hit dice), and the mean damage of a round
#   size, c         0 for tiny to 5 for gargantuan; ln(1 + challenge rating)
#   arm             armour class less 10 and the DEX modifier, or ascending armour class less 11
#   ln_str, dex, ln_int, passive   the scores, and passive Perception
#   ln_speed, armed its speed to a man's; 1 if it fights with a weapon
"""


@cache
def library():
    with TemporaryDirectory() as folder, Game.new(Path(folder) / "library", "library") as game:
        return game.campaign


def least_squares(rows, targets, terms):
    """Return the factors of the terms, by Gauss-Jordan elimination of the normal equations."""
    pairs = list(zip(rows, targets, strict=True))
    matrix = [
        [*(sum(row[a] * row[b] for row in rows) for b in terms), sum(row[a] * y for row, y in pairs)] for a in terms
    ]
    for n in range(len(terms)):
        pivot = [value / matrix[n][n] for value in matrix[n]]
        matrix = [[value - row[n] * p for value, p in zip(row, pivot, strict=True)] for row in matrix]
        matrix[n] = pivot
    return {term: round(row[-1], 3) for term, row in zip(terms, matrix, strict=True)}


def least_deviations(rows, targets, terms):
    """Return factors that a few wild misses do not sway, by weighing each row by how well it was met before."""
    factors = least_squares(rows, targets, terms)
    for _ in range(3):
        pairs = [
            (row, y, max(0.2, abs(worked_out(factors, row) - y)) ** -0.5) for row, y in zip(rows, targets, strict=True)
        ]
        weighed = [{term: row[term] * weight for term in terms} for row, _, weight in pairs]
        factors = least_squares(weighed, [y * weight for _, y, weight in pairs], terms)
    return factors


def even_match(species, spells):
    """Return how many ordinary men one of the species beats half the time. Its dice are not those of tuning."""
    results = enumerate(Appraiser(library()).closing_in(species, spells, seed=1), 1)
    return next(worth for n, (worth, done) in results if n >= MOST_FIGHTS or (n >= FEWEST_FIGHTS and done >= ACTIONS))


def figures_of(name):
    """Return what the formulas should give for one of the library's species."""
    campaign = library()
    species, rules = campaign.species[name], campaign.rules
    fight = Appraiser(campaign).staged(species, tuple(campaign.spells), 1, 1)
    member = fighter_of(fight, "Creature 1")
    # An import strikes with bare hands, so a weapon's blow counts for as much of it as comes in that time.
    blows = (
        damage(way.fighter, rules).value * float(rules.seconds["UC"] / rules.seconds[way.fighter.body.weapon_type])
        for way in stances(fight, "Creature 1")
    )
    return {
        "ln_height": log(species.height),
        "ln_weight": log(species.weight),
        **{f"ln_{statistic}": log(species.maximum.of(statistic)) for statistic in STATISTICS},
        "ln_blow": log(max(blows)),
        "protection": protection(member).value,
        "unarmed": max(species.levels.each()[:6]),
        "ln_worth": log(even_match(species, tuple(campaign.spells))),
        "ln_experience": log(max(1, Appraiser(campaign).experience(species))),
    }


def fit(school, creatures, figures):
    rows = [terms_of(creature) for creature in creatures.values()]
    return {
        formula: (least_deviations if formula == "ln_worth" else least_squares)(
            rows, [figures[name][formula] for name in creatures], ["one", *terms.split()]
        )
        for formula, terms in TERMS[school].items()
    }


def left_out(job):
    """Return the worth of a creature that was converted by the others' formulas, and tuned."""
    creature, formulas = job
    converted = convert(creature, library(), Appraiser(library()), True, formulas)
    return even_match(converted.species, converted.spells), converted.worth


def ranks(values):
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def likeness(ours, theirs):
    error = median(abs(log(a / b)) for a, b in zip(ours, theirs, strict=True))
    return f"rank correlation {correlation(ranks(ours), ranks(theirs)):.3f}, median error {exp(error):.2f}x"


def measure(school, creatures, figures, each):
    others = ({other: c for other, c in creatures.items() if other != name} for name in creatures)
    jobs = [(creature, fit(school, rest, figures)) for creature, rest in zip(creatures.values(), others, strict=True)]
    worths, shown = zip(*each(left_out, jobs), strict=True)
    ours = [exp(figures[name]["ln_worth"]) for name in creatures]
    for name, our, worth in zip(creatures, ours, worths, strict=True):
        print(f"| {name} | {our:.2f} | {worth:.2f} |")
    print(f"{school}, {len(ours)} creatures against the library: {likeness(ours, worths)}")
    print(f"{school}, the preview's worth against whole fights: {likeness(shown, worths)}", flush=True)


def shared_with(school, path):
    found = {creature.name: creature for creature in reversed(read(path.read_bytes(), name=path.name).creatures)}
    pairs = (pair.partition("=") for pair in SHARED[school].split(";"))
    return {ours: found[theirs or ours] for ours, _, theirs in pairs}


def write(formulas):
    """Put the formulas in place of those of the same schools."""
    sections = []
    for school, lines in (tomllib.loads(FORMULAS_FILE.read_text()) | formulas).items():
        sums = {name: ", ".join(f"{term} = {factor}" for term, factor in line.items()) for name, line in lines.items()}
        sections.append(f"\n[{school}]\n" + "".join(f"{name} = {{ {terms} }}\n" for name, terms in sums.items()))
    FORMULAS_FILE.write_text(HEADING + "".join(sections))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fifth", type=Path, help="5e-bits' 5e-SRD-Monsters.json")
    parser.add_argument("old", type=Path, nargs="?", help="the Basic Fantasy bestiary's monsterdata.json")
    parser.add_argument("--write", action="store_true", help=f"put the formulas into {FORMULAS_FILE.name}")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes to use")
    options = parser.parse_args()
    shared = {school: shared_with(school, path) for school in SHARED if (path := getattr(options, school))}
    names = library().species.names()
    with ProcessPoolExecutor(options.jobs) as pool:
        figures = dict(zip(names, pool.map(figures_of, names), strict=True))
        formulas = {school: fit(school, creatures, figures) for school, creatures in shared.items()}
        rows = [{"one": 1, **each} for each in figures.values()]
        pay = least_squares(rows, [row["ln_experience"] for row in rows], ["one", "ln_worth"])
        if options.write:
            write(formulas | {"pay": {"ln_experience": pay}})
        for school, creatures in shared.items():
            measure(school, creatures, figures, pool.map)


if __name__ == "__main__":
    main()
