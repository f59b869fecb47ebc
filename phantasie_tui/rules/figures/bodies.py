"""What an individual is, given his species and what he carries.

Real statistic = ratio x species maximum / 100. Load, money included, then takes its share of agility.
Wounds are what is stored, so life force follows any change to the maximum.
"""

from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import lru_cache, wraps
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from ..model.campaign import Campaign, remembered_while_seated
from ..model.changes import replace
from ..model.dice import Dice
from ..model.house_rules import Rules
from ..model.quantities import SECOND, rounded
from ..model.records import ZERO, Ability, Individual, Item, MagicItem, Species, Spell
from ..model.shelf import fold
from ..model.values import STATISTICS, Ratios, Statistic, Statistics, Track

T = TypeVar("T")

TRACK_OF_TYPE: dict[str, Track] = {
    "1": "one_handed",
    "2": "two_handed",
    "3": "thrown",
    "4A": "ranged",
    "4B": "ranged",
    "4Q": "ranged",
    "5": "pole_arm",
    "UC": "unarmed",
}
AMMUNITION_OF_TYPE = {"4A": "A", "4B": "B", "4Q": "Q"}
MISSILE_TYPES = ("3", "A", "B", "Q")
STAND_IN = Species(name="Unknown")  # a plain human frame, until a missing species arrives
_HIM = {"female": "her", "none": "it"}


class Body(Struct, frozen=True, eq=False):
    """An individual with everything worked out that does not depend on the timekeeper."""

    individual: Individual
    name: str
    alive: bool
    species: Species
    real: dict[Statistic, int]
    unloaded_agility: int
    load: Decimal
    max_life_force: int
    natural_damage: int
    weapon: Item | None
    ammunition: Item | None
    worn: tuple[Item, ...]
    enchanted: tuple[tuple[Item, MagicItem], ...]
    slowness: Decimal
    memo: dict[object, Any] = {}  # what has been worked out, whatever an individual's wounds
    _unhurt: "Body | None" = None

    def of(self, individual: Individual) -> "Body":
        """Return this unhurt body as that of the same individual with his wounds."""
        return replace(self, individual=individual, alive=self.max_life_force > individual.wounds, _unhurt=self)

    @property
    def unhurt(self) -> "Body":
        """The same whatever an individual's wounds, so what is worked out from it holds for a whole fight."""
        return self._unhurt or self

    @property
    def life_force(self) -> int:
        return self.max_life_force - self.individual.wounds

    @property
    def share_of_life(self) -> float:
        return self.life_force / max(1, self.max_life_force)

    @property
    def height(self) -> int:
        return self.individual.height or self.species.height

    @property
    def alignment(self) -> int:
        return self.species.alignment if self.individual.alignment is None else self.individual.alignment

    @property
    def him(self) -> str:
        """The pronoun, as the sheet has it. Where it leaves the sex open, the book's "him" stands."""
        return _HIM.get(self.individual.sex or self.species.sex, "him")

    @property
    def weapon_type(self) -> str:
        return self.weapon.type if self.weapon else "UC"

    @property
    def missile(self) -> Item | None:
        """What an attack uses up: a thrown weapon, or the ammunition of the one in hand."""
        return self.weapon if self.weapon_type == "3" else self.ammunition

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return self.species.abilities + self.individual.abilities

    def has_trait(self, trait: str) -> bool:
        """Return whether an individual or his species has a trait, or an ability of that name."""
        if "traits" not in self.memo:
            self.memo["traits"] = _traits(self.species, self.individual.traits, self.individual.abilities)
        return trait in self.memo["traits"]

    def time_for(self, seconds: Decimal) -> int:
        """How many tenths an individual needs for what takes `seconds` at the usual agility."""
        return _tenths(seconds, self.slowness)

    def attack_time(self, rules: Rules) -> int:
        return self.time_for(rules.seconds[self.weapon_type])


_BEARS_ON_LIFE = attrgetter("wounds", "species", "ratio", "adjustments", "inventory")
_SEATED = ""  # where `seated_bodies` keeps its result in `campaign.bodies`; nobody has this name


@lru_cache(maxsize=256)
def _traits(species: Species, traits: tuple[str, ...], abilities: tuple[Ability, ...]) -> set[str]:
    return set(map(fold, (*species.traits, *traits, *(ability.name for ability in species.abilities + abilities))))


@lru_cache(maxsize=1024)
def _tenths(seconds: Decimal, slowness: Decimal) -> int:
    return max(1, rounded(seconds * SECOND * slowness))


def body_of(campaign: Campaign, who: Individual | str) -> Body:
    everyone = campaign.shelves[Individual]
    individual = (everyone.by_key.get(fold(who)) or everyone[who]) if isinstance(who, str) else who
    known: Body | None = campaign.bodies.get(individual.name)
    if known and known.individual is individual:
        return known
    fresh = replace(
        individual, wounds=0, spell_points_spent=0, experience=0, paid_for=False, before_play=None, after_play=None
    )
    magic_items = campaign.magic_items
    magic = tuple(
        [magic_items.get(item.magic_item) for item in individual.inventory if item.equipped and item.magic_item]
    )
    unhurt = _body(fresh, campaign.species.get(individual.species) or STAND_IN, magic, campaign.rules)
    campaign.bodies[individual.name] = body = unhurt.of(individual)
    return body


def is_alive(campaign: Campaign, who: Individual) -> bool:
    """Like `body_of(...).alive`, but it does not work a body out anew only because money or experience has changed."""
    known: Body | None = campaign.bodies.get(who.name)
    if known and (known.individual is who or _BEARS_ON_LIFE(known.individual) == _BEARS_ON_LIFE(who)):
        return known.alive
    return body_of(campaign, who).alive


@remembered_while_seated
def seated_bodies(campaign: Campaign) -> dict[str, Body]:
    """Return the bodies of all who are seated here, by folded name. A turn goes through them many times."""
    seats, everyone = campaign.seats, campaign.individuals
    shelf, bodies = campaign.bodies.get(_SEATED, (None, {}))
    if shelf is not everyone or bodies.keys() != seats.keys():
        known, before = everyone.by_key, bodies
        bodies = {
            key: body if (body := before.get(key)) and body.individual is known[key] else body_of(campaign, known[key])
            for key in seats
        }
        campaign.bodies[_SEATED] = everyone, bodies
    found: dict[str, Body] = bodies
    return found


def remembered_for_body(work_out: Callable[[Campaign, Body], T]) -> Callable[[Campaign, Body], T]:
    """Works a thing out once from an unhurt body, the spells and the magic items. Callers must not change it."""

    @wraps(work_out)
    def recall(campaign: Campaign, body: Body) -> T:
        spells, magic_items = campaign.shelves[Spell], campaign.shelves[MagicItem]
        known: tuple[object, object, T] | None = body.memo.get(work_out)
        if known is None or known[0] is not spells or known[1] is not magic_items:
            known = body.memo[work_out] = spells, magic_items, work_out(campaign, body.unhurt)
        return known[2]

    return recall


class _Outfit(NamedTuple):
    """What follows from an inventory, whoever carries it."""

    load: Decimal
    weapon: Item | None
    ammunition: Item | None
    worn: tuple[Item, ...]
    enchanted: tuple[tuple[Item, MagicItem], ...]
    life_force: int


@lru_cache(maxsize=512)
def _outfit(inventory: tuple[Item, ...], magic: tuple[MagicItem | None, ...], rules: Rules) -> _Outfit:
    equipped = [item for item in inventory if item.equipped]
    armour = next((item.weight for item in equipped if item.type == "M"), 0)
    worn_magic = (item for item in equipped if item.magic_item)
    enchanted = tuple((item, magic_item) for item, magic_item in zip(worn_magic, magic, strict=True) if magic_item)
    if not rules.equal_enchantments_add:
        enchanted = tuple({magic_item.name: (item, magic_item) for item, magic_item in enchanted}.values())
    weapon = next((item for item in equipped if item.type in TRACK_OF_TYPE), None)
    worn = (next((item for item in equipped if item.type == code), None) for code in ("M", "S"))
    return _Outfit(
        load=weight_of(inventory, ZERO, rules) - armour * Decimal(100 - rules.worn_load) / 100,
        weapon=weapon,
        ammunition=ammunition_for(weapon, inventory),
        worn=tuple(item for item in worn if item),
        enchanted=enchanted,
        life_force=sum(magic_item.enchantment.life_force for _, magic_item in enchanted),
    )


@lru_cache(maxsize=2048)
def _body(individual: Individual, species: Species, magic: tuple[MagicItem | None, ...], rules: Rules) -> Body:
    real = dict(_real_statistics(individual.ratio, species.maximum))
    outfit = _outfit(individual.inventory, magic, rules)
    unloaded = real["agility"]
    load = outfit.load + individual.money / rules.money_per_pound + individual.burden
    capacity = rules.load_per_strength * real["strength"]
    real["agility"] = max(1, rounded(unloaded * (capacity - load) / capacity))
    life_force = _life_force(real["constitution"], rules)
    return Body(
        individual=individual,
        name=individual.name,
        alive=True,
        species=species,
        real=real,
        unloaded_agility=unloaded,
        load=load,
        max_life_force=max(1, life_force + individual.adjustments.life_force + outfit.life_force),
        natural_damage=natural_damage(individual.weight or species.weight, species, rules),
        weapon=outfit.weapon,
        ammunition=outfit.ammunition,
        worn=outfit.worn,
        enchanted=outfit.enchanted,
        slowness=_slowness(real["agility"], rules),
    )


@lru_cache(maxsize=512)
def _real_statistics(ratio: Ratios, maximum: Statistics) -> dict[Statistic, int]:
    return dict(zip(STATISTICS, map(real_statistic, astuple(ratio), astuple(maximum)), strict=True))


@lru_cache(maxsize=512)
def _life_force(constitution: int, rules: Rules) -> int:
    return rounded(Decimal(constitution) / rules.constitution_per_life)


@lru_cache(maxsize=512)
def _slowness(agility: int, rules: Rules) -> Decimal:
    return min(max((Decimal(rules.usual_agility) / agility).sqrt(), rules.fastest_factor), rules.slowest_factor)


@lru_cache(maxsize=4096)
def real_statistic(ratio: int, maximum: int) -> int:
    return max(1, (ratio * maximum + 50) // 100)


def ratio_for(real: int, maximum: int) -> int:
    """The whole ratio that comes nearest to giving `real`."""
    return max(1, rounded(Decimal(real * 100) / maximum))


def weight_of(items: Iterable[Item], money: Decimal, rules: Rules) -> Decimal:
    total = money / rules.money_per_pound
    for item in items:
        within = weight_of(item.contents, item.money, rules) if item.contents or item.money else 0
        total += item.count * (item.weight + within)
    return total


def ammunition_for(weapon: Item | None, inventory: Iterable[Item]) -> Item | None:
    """The line that the next shot comes from: an equipped one, else the first that fits."""
    code = AMMUNITION_OF_TYPE.get(weapon.type) if weapon else None
    if code is None:
        return None
    return max((item for item in inventory if item.type == code), key=lambda i: i.equipped, default=None)


def is_unintelligent(species: Species, rules: Rules) -> bool:
    return species.maximum.intelligence < rules.unintelligent_below


def size_classes_in_order(rules: Rules) -> list[str]:
    """Return the coins' names, the smallest first."""
    return sorted(rules.size_classes, key=lambda name: rules.size_classes[name].up_to)


@lru_cache(maxsize=512)
def size_class(weight: Decimal | None, rules: Rules) -> str:
    classes = size_classes_in_order(rules)
    if weight is None:
        return classes[len(classes) // 2]
    return next((name for name in classes if weight <= rules.size_classes[name].up_to), classes[-1])


def natural_damage(weight: Decimal | None, species: Species, rules: Rules) -> int:
    if species.natural_damage is not None:
        return species.natural_damage
    return rules.size_classes[size_class(weight, rules)].natural_damage


def outlook(alignment: int, rules: Rules) -> str:
    return "good" if alignment >= rules.good_from else "evil" if alignment <= rules.evil_from else "neutral"


def threshold(campaign: Campaign, body: Body, which: Literal["heals_at", "flees_at"]) -> float:
    """The life force at or below which the monster heals or flees."""
    for source in body.individual.tactics, body.species.tactics, campaign.rules:
        if (percent := getattr(source, which)) is not None:
            break
    return body.max_life_force * int(percent) / 100


def roll_ratios(dice: Dice, rules: Rules) -> Ratios:
    return Ratios(*(rules.ratio_base + dice.d(rules.ratio_die, statistic) for statistic in STATISTICS))


def max_spell_points(individual: Individual, rules: Rules) -> int:
    return individual.levels.magic * rules.spell_points_per_level


def spell_points(individual: Individual, rules: Rules) -> int:
    return max(0, max_spell_points(individual, rules) - individual.spell_points_spent)
