"""A creature's size, statistics, blow and hide, by the formulas and tables that are kept in content/."""

import re
from decimal import Decimal
from functools import cache
from math import exp, log, log1p, sqrt

import msgspec

from ...rules.model import limits
from ...rules.model.changes import replace
from ...rules.model.records import Species
from ...rules.model.values import STATISTICS, AbilityKind, Levels, Statistic, Statistics
from ...storage.content import CONTENT
from ..parsing.creature import Creature

Formula = dict[str, float]  # the factor of each term
Formulas = dict[str, Formula]
FORMULAS_FILE = CONTENT / "monster-formulas.toml"
_SLOWEST, _FASTEST = 0.5, 3  # about the range that was fitted
_MAN = {"height": 72, "weight": 160}
_STRONGEST_MAN = 150
_LARGEST_POWER = log(limits.WHOLE_NUMBER)


class StandIn(msgspec.Struct, frozen=True):
    spell: str
    recharge: str
    kind: AbilityKind = "offensive"
    trait: str = ""


class Tables(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    tuned_unasked: int
    tuning_rounds: int
    tuning_power: float
    slowest: int
    fastest: int
    strong_venom: float
    giant_size: int
    people: str
    not_man_sized: str
    alignments: dict[str, int]
    degrees: dict[str, int]
    checks: dict[str, Statistic]
    check: dict[str, int]
    spheres: dict[str, str]
    recharge: dict[str, str]
    gifts: dict[str, StandIn]
    traits: dict[str, str]
    missiles: dict[str, list[str]]
    spells: dict[str, str]


@cache
def tables() -> Tables:
    return msgspec.toml.decode((CONTENT / "monster-imports.toml").read_bytes(), type=Tables)


@cache
def formulas() -> dict[str, Formulas]:
    return msgspec.toml.decode(FORMULAS_FILE.read_bytes(), type=dict[str, Formulas])


def terms_of(creature: Creature) -> dict[str, float]:
    """Return what the formulas may use."""
    scores = creature.scores
    return {
        "one": 1,
        "ln_hp": log(creature.hit_points),
        "ln_dpr": log(max(1, creature.damage)),
        "arm": creature.armour,
        "size": creature.size,
        "c": log1p(creature.challenge),
        "passive": creature.passive_perception,
        "dex": min(scores.get("dex", 0), 30),
        "ln_str": log(max(1, scores.get("str", 0))),
        "ln_int": log(max(1, scores.get("int", 0))),
        "ln_speed": log(min(max(creature.speed, _SLOWEST), _FASTEST)),
        "armed": creature.wields,
    }


def worked_out(formula: Formula, terms: dict[str, float]) -> float:
    return sum(factor * terms[term] for term, factor in formula.items())


def _whole(number: float, least: int = 1) -> int:
    return min(max(round(number), least), limits.WHOLE_NUMBER)


def _is_a_person(name: str) -> bool:
    """Go by the last word before any comma, as in `Black Knight` and `Elf, Dark`."""
    head, known = re.split(r"[,(]", name.lower())[0].split()[-1:], tables()
    is_other = set(re.findall(r"\w+", name.lower())).intersection(known.not_man_sized.split())
    return any(word in known.people.split() for word in head) and not is_other


def frame_of(creature: Creature, formulas: Formulas) -> Species:
    """The old-school formulas take size from hit points, which in a person stand for skill."""
    terms, is_a_person = terms_of(creature), creature.school == "old" and _is_a_person(creature.name)

    def figure(name: str) -> float:
        fitted = exp(min(worked_out(formulas[f"ln_{name}"], terms), _LARGEST_POWER))
        return (_MAN | {"strength": min(fitted, _STRONGEST_MAN)}).get(name, fitted) if is_a_person else fitted

    maximum = Statistics(*(_whole(figure(statistic)) for statistic in STATISTICS))
    unarmed = _whole(worked_out(formulas["unarmed"], terms), 0)
    pounds = figure("weight")
    return Species(
        creature.name,
        height=_whole(figure("height")),
        weight=Decimal(_whole(float(f"{pounds:.2g}"))) if pounds >= 1 else Decimal(f"{max(pounds, 0.1):.1f}"),
        natural_damage=_whole((figure("blow") - unarmed) / sqrt(maximum.strength / 100)) if creature.damage else 0,
        natural_protection=_whole(worked_out(formulas["protection"], terms), 0),
        maximum=maximum,
        levels=Levels(unarmed=unarmed),
    )


def aim_of(creature: Creature, formulas: Formulas) -> float:
    """Return what the library's creatures of its kind are worth in ordinary men."""
    return exp(worked_out(formulas["ln_worth"], terms_of(creature)))


def scaled(species: Species, factor: float) -> Species:
    maximum = replace(species.maximum, constitution=_whole(species.maximum.constitution * factor, 2))
    return replace(species, maximum=maximum, natural_damage=_whole((species.natural_damage or 0) * factor))
