"""The numbers of the game. content/rules.toml gives and explains each; a campaign's house rules replace them."""

from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, Struct

from .quantities import check_decimal, tenths
from .refusal import Refusal
from .values import Name, Numbers, Percent, Positive, Signed, Speed, Time, Whole, check_times

Edition = Literal[1, 2, 3]


class SizeClass(Struct, frozen=True):
    up_to: Whole  # pounds
    natural_damage: Whole


class Condition(Struct, frozen=True, forbid_unknown_fields=True):
    """A stock modifier."""

    strikeroll: Signed = 0
    maneuverability: Signed = 0
    damage: Signed = 0
    protection: Signed = 0
    held: bool = False
    helpless: bool = False
    unharmed: bool = False
    deaf: bool = False
    dumb: bool = False
    speed: Speed = 100


class GridRules(Struct, frozen=True, forbid_unknown_fields=True):
    """Lengths are in feet."""

    step_seconds: Decimal
    stride: Positive
    apart: Positive
    rough_factor: Positive
    tall: Positive
    long_reach: Positive
    thrown_range: Whole
    sling_range: Whole
    bow_range: Whole
    crossbow_range: Whole
    range_penalty: Whole
    engaged_penalty: Whole
    cover_bonus: Whole
    rear_bonus: Whole
    light_radius: Whole
    spell_range: Whole
    mine_forwards: Percent
    mine_sideways: Percent
    mine_backwards: Percent
    thrown_within: Whole
    thrown_fall: Whole

    def __post_init__(self) -> None:
        if not 0 < check_decimal(self.step_seconds, "step_seconds") <= 86_400:
            raise Refusal("step_seconds must be above 0 and at most 86,400")


class Rules(Struct, frozen=True, kw_only=True, eq=False):
    """Compared and hashed by identity, which makes it a cheap part of a cache's key."""

    ratio_base: Whole
    ratio_die: Positive
    starting_money: Whole
    money_name: Name
    money_per_pound: Positive
    load_per_strength: Positive
    constitution_per_life: Positive
    level_cost: Whole
    level_cost_eases: Whole
    treasure_experience: Whole
    spell_price: Whole

    base_strikeroll: Signed
    base_maneuverability: Signed
    bonus_from: Signed
    bonus_step: Positive
    bonus_cap: Whole
    usual_strength: Positive
    size_threshold: Decimal
    size_bonus: Whole
    unintelligent_below: Whole
    unintelligent_bonus: Whole
    parry_factor: Decimal
    damage_roll: Literal["upper-half", "full"]
    follow_up_penalty: Whole
    notice_per_level: Whole

    usual_agility: Positive
    fastest_factor: Decimal
    slowest_factor: Decimal
    seconds: dict[str, Decimal]

    spell_points: bool
    spell_points_per_level: Whole
    rest_time: Time
    rest_heals: Percent

    thieving_penalty: Signed
    thieving_per_level: Whole
    deaf_penalty: Whole
    snatch_weight: Whole
    stock_treasure_percent: Whole
    disarm_slip: Whole
    fall_per_foot: Whole
    fall_check_per_foot: Whole

    experience: Literal["book", "amplifiers"]
    value_divisor: Positive
    value_levels_divisor: Positive
    ability_value: dict[str, Signed]
    amplifiers: dict[str, Signed]

    coins: dict[str, Positive]
    coin_weight: Decimal

    forge_base_ratio: Whole
    forge_points: Whole
    forge_points_per_level: Whole
    forge_ratio_cap: Positive
    forge_levels_per_game_level: Positive
    forge_circles: tuple[Whole, ...]
    good_from: Signed
    evil_from: Signed
    size_classes: Annotated[dict[str, SizeClass], Meta(min_length=1)]
    heals_at: Percent
    flees_at: Percent

    travel_time: Time
    trap_chance: dict[str, Percent]
    pace_time: dict[str, Whole]
    dark: Numbers
    burns: dict[str, Time]

    edition: Edition
    sure_check: Annotated[int, Meta(ge=0, le=50)]
    worn_load: Percent
    unidentified_value: Annotated[int, Meta(ge=0, le=1_000_000)]
    equal_enchantments_add: bool
    hidden_penalty: Whole
    wary_in_a_fight: bool
    hiding_levels: Whole
    poison_spell: str
    pursuit_seconds: Whole
    new_trap_chance: Percent
    set_trap_chance: Percent
    trap_weight: Decimal
    blocking_size_classes: Positive
    subdue_penalty: Whole
    subdued_for: Time
    wounds_weaken: bool
    heals_per_day: Percent
    rations: bool
    dawn: Time
    dusk: Time
    conditions: dict[str, Condition]
    grid: GridRules
    try_seconds: Annotated[int, Meta(ge=0, le=86_400)]
    hunger: bool
    armour_on: Whole
    armour_off: Whole

    def __post_init__(self) -> None:
        check_times(self, "rest_time", "travel_time", "subdued_for", "dawn", "dusk")
        for field in "size_threshold", "parry_factor", "fastest_factor", "slowest_factor", "coin_weight":
            check_decimal(getattr(self, field), field)
        for name, time in self.burns.items():
            try:
                tenths(time)
            except Refusal as refusal:
                raise Refusal(f"burns.{name}: {refusal}") from None
        for action, length in self.seconds.items():
            if not 0 < check_decimal(length, f"seconds.{action}") <= 86_400:
                raise Refusal(f"seconds.{action} must be above 0 and at most 86,400")
