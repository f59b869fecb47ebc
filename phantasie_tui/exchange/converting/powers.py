"""What a creature has besides its blows. Whatever the rules can play becomes data, and the rest stays as text."""

import re
from dataclasses import dataclass, field
from itertools import count

from ...rules.bookkeeping.equipment import counted, on_offer
from ...rules.figures.numbers import FALL
from ...rules.model.campaign import Campaign
from ...rules.model.changes import replace
from ...rules.model.dice import expression
from ...rules.model.records import Ability, Species, Spell
from ...rules.model.refusal import capitalized
from ...rules.model.values import AbilityKind, Effect, Shape, Tactics
from ...storage.content import library_spells
from ..parsing.creature import Creature, Feature, Gift, Harm
from .formulas import tables

_SHAPES: dict[str, Shape] = {"cone": "cone", "line": "bolt", "radius": "burst"}
_FEET_FOR_A_TARGET = {"cone": 10, "bolt": 30, "burst": 6}
_MOST_TARGETS, _HIGHEST_LEVEL, _DAMAGE_A_LEVEL = 6, 10, 7
_MISSILE_DIFFICULTY = 16
_KINDS: dict[str, AbilityKind] = {"trait": "useful", "reaction": "defensive"}


@dataclass
class Outfitter:
    """Gives a bare species, from `frame_of`, its creature's powers. `spells` is then all that the species needs."""

    campaign: Campaign
    creature: Creature
    spells: dict[str, Spell] = field(default_factory=dict)
    _abilities: dict[str, Ability] = field(default_factory=dict)
    _traits: list[str] = field(default_factory=list)
    _equipment: list[str] = field(default_factory=list)

    def outfit(self, frame: Species) -> Species:
        creature, known = self.creature, tables()
        for blast in creature.blasts:
            self._add_harm(blast, blast.recharge)
            self._traits.append("breath weapon" if "breath" in blast.name.lower() else "special fighting")
        for gift in creature.gifts:
            self._add_gift(gift)
        for missile in creature.missiles:
            self._add_missile(missile)
        for feature in creature.features:
            self._add_text(feature)
        named = (self._spell_called(known.spells.get(name, name)) for name in creature.spells)
        spells = {spell.name: spell.level for spell in named if spell}
        undead, side = "undead" in creature.type.lower(), creature.alignment
        self._traits += ["undead"] * undead + ["sees invisible"] * ("truesight" in creature.senses.lower())
        shoots, throws = len(self._equipment) > 1, len(self._equipment) == 1
        given = creature.resistances
        resists = {known.spheres[word]: known.degrees[given[word]] for word in given if word in known.spheres}
        resists |= {"mind": 100, "poison": 100} if undead and creature.school == "old" else {}
        skill, magic = frame.levels.unarmed, max(spells.values(), default=0)
        return replace(
            frame,
            description=f"{capitalized(creature.type)}." if creature.type else "",
            sees_in_dark=undead or bool(re.search("darkvision|blindsight|truesight", creature.senses.lower())),
            alignment=sum(n for word, n in known.alignments.items() if re.search(rf"(?<!non-)\b{word}", side)),
            traits=tuple(dict.fromkeys(filter(None, self._traits))),
            equipment=tuple(self._equipment),
            spells=tuple(spells),
            levels=replace(frame.levels, magic=magic, ranged=skill * shoots, thrown=skill * throws),
            tactics=Tactics(flees_at=0 if undead or creature.fearless else None),
            abilities=tuple(self._abilities.values()),
            resists=resists | ({FALL: 100} if creature.flies else {}),
            flies=creature.flies,
            speed=min(max(5 * round(20 * creature.speed), known.slowest), known.fastest),
        )

    def _spell_called(self, name: str) -> Spell | None:
        """Return the campaign's spell, or else the library's, which the import then brings along."""
        if spell := self.campaign.spells.get(name) or library_spells().get(name):
            self.spells[spell.name] = spell
        return spell

    def _add(self, ability: Ability) -> None:
        names = (f"{ability.name} {n}" if n > 1 else ability.name for n in count(1))
        name = next(name for name in names if name.casefold() not in self._abilities)
        self._abilities[name.casefold()] = replace(ability, name=name)

    def _add_gift(self, gift: Gift) -> None:
        known, kind = tables(), gift.kind
        if kind == "venom":
            kind = "strong venom" if gift.strength >= known.strong_venom else "venom" if gift.strength else "weak venom"
        stand_in = known.gifts[kind]
        spell = self._spell_called(stand_in.spell)
        if spell and all(ability.spell != spell.name for ability in self._abilities.values()):
            self._add(Ability(gift.name, stand_in.kind, spell.name, stand_in.recharge))
            self._traits.append(stand_in.trait)

    def _add_missile(self, missile: Harm) -> None:
        """Give it the store's weapon if one will do, and otherwise an ability."""
        known, words = tables(), missile.name.lower()
        goods = next((goods for word, goods in known.missiles.items() if re.search(rf"\b{word}s?\b", words)), [])
        fits = 0 < self.creature.size < known.giant_size and self.creature.hit_points > 1
        if goods and fits and all(on_offer(self.campaign, counted(good)[0]) for good in goods):
            self._equipment = max(self._equipment, goods, key=len)
        else:
            self._add_harm(missile._replace(save="dex", difficulty=_MISSILE_DIFFICULTY), "missile")

    def _add_harm(self, harm: Harm, recharge: str) -> None:
        """Make a spell of its own. The library's breaths do about what the same dice do there, so the dice stay."""
        known, shape = tables(), _SHAPES.get(harm.shape, "")
        if (mean := expression(harm.dice).mean) <= 0 or harm.name.casefold() in self._abilities:
            return
        loss = expression("-" + harm.dice.translate(str.maketrans("+-", "-+"))).amount
        spell = Spell(
            f"{harm.name} ({self.creature.name})",
            level=min(max(1, round(mean / _DAMAGE_A_LEVEL)), _HIGHEST_LEVEL),
            casting_time="4s" if shape else "3s",
            referee_description=f"Imported with the species {self.creature.name}.",
            targets=min(max(2, round(harm.size / _FEET_FOR_A_TARGET[shape])), _MOST_TARGETS) if shape else 1,
            check=known.checks.get(harm.save, "agility"),
            check_modifier=-(harm.difficulty - known.check["easy"]) * known.check["for_each"],
            on_pass="halves" if harm.halves else "negates",
            effect=Effect(life_force=loss),
            sphere=known.spheres.get(harm.type, "creation"),
            range=None if shape in ("cone", "bolt") else harm.range or None,
            shape=shape,
            size=max(5, harm.size) if shape else 0,
        )
        self.spells[spell.name] = spell
        ability = Ability(harm.name, "offensive", spell.name, known.recharge[recharge])
        self._add(replace(ability, fires="dies") if harm.name.title() in ("Death Burst", "Death Throes") else ability)

    def _add_text(self, feature: Feature) -> None:
        """Keep a feature's words where the referee will see them: with the ability that stands for it, or as one."""
        title = feature.title
        self._traits.append(tables().traits.get(title.lower(), ""))
        played = self._abilities.get(title.casefold())
        if played and not played.description:
            self._abilities[title.casefold()] = replace(played, description=feature.text)
        elif feature.name not in self.creature.blows:
            kind = _KINDS.get(feature.section, "offensive")
            when = "" if feature.section in ("trait", "action") else f"{feature.section.capitalize()}: "
            self._add(Ability(feature.name, kind, description=when + feature.text))
