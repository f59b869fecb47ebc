"""A zone's monster as an individual. Its level and percentages go through the forge, as a role of its own."""

import re
from decimal import Decimal

from ....rules.bookkeeping.experience import basic_value
from ....rules.figures.bodies import body_of
from ....rules.model import limits
from ....rules.model.campaign import Campaign
from ....rules.model.changes import replace
from ....rules.model.quantities import rounded
from ....rules.model.records import Ability, Individual, Record, Role, Shares, Species, Spell
from ....rules.model.refusal import Refusal
from ....rules.model.values import Effect, Levels, Sex, Statistics
from ....rules.people.forge import forge, largest_remainder
from ....rules.step import Step
from ...parsing.findings import Findings
from .mobiles import SPHERES, Mobile

_INCH = Decimal("2.54")
_SEXES: dict[str, Sex] = {"SEX_MALE": "male", "SEX_FEMALE": "female", "SEX_NEUTRAL": "none"}
_SEXES |= {"1": "male", "2": "female", "0": "none"}
_PROTECTION = {"ARM_LEATHER": 2, "ARM_HLEATHER": 4, "ARM_CHAIN": 8, "ARM_PLATE": 14}
_SPELLINGS = {"mummie": "mummy", "weasle": "weasel", "baracuda": "barracuda", "mob": "", "other": "", "min": ""}
_KIND_FIRST = "dragon", "elemental", "lich"  # RACE_DRAGON_RED is the red dragon
_ARMS = {"AXE_HAM": "Battle Axe", "SWORD": "Long Sword", "CLUB_MACE": "Mace", "POLEARM": "Spear"}
_SPHERE_WORDS = {
    "heat": "fire|burn|flame|heat",
    "cold": "frost|cold|ice",
    "electricity": "lightning|jolt|shock",
    "poison": "gas|poison|toxi|venom",
    "acid": "acid",
}
_BREATHS = {"heat": "Fire", "cold": "Frost", "electricity": "Lightning", "poison": "Marsh", "acid": "Acid"}
_TRAITS = {"aggressive": "aggressive", "teamwork": "teamwork", "rescue": "rescuer", "comb_poison": "poison"}
_POUNDS_OF_A_MAN = 160
_ALIKE = 4  # the factor by which a monster's weight may differ from its species'


def _percentages(weights: list[int]) -> list[int]:
    """Return whole percentages that sum to 100. With nothing to go by, they are even."""
    weights = weights if any(weights) else [1] * len(weights)
    return largest_remainder(100, weights, sum(weights))


def _sphere_in(words: str) -> str:
    return next((sphere for sphere, hints in _SPHERE_WORDS.items() if re.search(hints, words.lower())), "")


class Forging:
    """`made` holds the species and spells that the library lacked."""

    def __init__(self, campaign: Campaign, mobile: Mobile, name: str, findings: Findings) -> None:
        self.campaign, self.mobile, self.name, self.findings = campaign, mobile, name, findings
        self.made: list[Record] = []
        if min(mobile.shares.values(), default=0) < 0:
            raise Refusal("one of its percentages is below 0")
        height, weight = (mobile.numbers.get(key, 0) for key in ("height", "weight"))
        self.height = max(1, rounded(height / _INCH)) if height > 0 else None
        self.weight = Decimal(weight) if weight > 0 else None
        self.has_hands = mobile.texts.get("attack", "WPN_FIST") == "WPN_FIST"

    def individual(self, origin: str, usual_exp: int) -> Individual:
        """Forge it. `usual_exp` is the `exp` of a monster that is worth neither more nor less."""
        mobile, name, species = self.mobile, self.name, self._species()
        level = self._within("level", 0, limits.MONSTER_LEVEL)
        campaign = self.campaign.put(*self.made)
        who = forge(Step(campaign), name, replace(species, money=0), level, self._role(species)).individual
        breaths = [self._breath(words) for words in mobile.magic if "breath" in words]
        own = {ability.name for ability in species.abilities}
        cast = {words: self._spell(words, who.levels.magic) for words in mobile.magic if "breath" not in words}
        spells = [spell for spell in cast.values() if spell]
        spheres = {spell.sphere for spell in campaign.spells}
        resists = {sphere: min(100, self._share(key)) for key, sphere in SPHERES.items() if sphere in spheres}
        lost = ", ".join(dict.fromkeys([words for words, spell in cast.items() if not spell] + mobile.scripts))
        traits = ["breath weapon"] * bool(breaths) + [_TRAITS[each] for each in mobile.scripts if each in _TRAITS]
        who = replace(
            who,
            description="\n\n".join(filter(None, map(mobile.texts.get, ("descr", "extra")))),
            notes=f"{origin} Its figures are an estimate." + f" Not converted: {lost}." * bool(lost),
            height=self.height,
            weight=self.weight,
            sex=_SEXES.get(mobile.texts.get("sex", ""), ""),
            alignment=self._within("alignment", -1000, 1000) if "alignment" in mobile.numbers else None,
            money=mobile.money,
            levels=replace(who.levels, magic=max([who.levels.magic, *(spell.level for spell in spells)])),
            spells=tuple(dict.fromkeys([*who.spells, *(spell.name for spell in spells)])),
            abilities=tuple(dict.fromkeys(breath for breath in breaths if breath.name not in own)),
            traits=tuple(trait for trait in dict.fromkeys(traits) if trait not in species.traits),
            resists={sphere: share for sphere, share in resists.items() if share > species.resists.get(sphere, 0)},
            namesake=name in campaign.species,
        )
        if bonus := mobile.numbers.get("exp", usual_exp + mobile.numbers.get("guides_bonus", 0)) - usual_exp:
            usual = basic_value(body_of(campaign.put(*self.made, who), who), campaign.rules)
            who = replace(who, basic_value=min(limits.EXPERIENCE, max(0, rounded(usual * Decimal(100 + bonus) / 100))))
        return who

    def _share(self, *keys: str) -> int:
        return sum(self.mobile.shares.get(key, 0) for key in keys)

    def _within(self, key: str, least: int, most: int) -> int:
        given = self.mobile.numbers.get(key, 0)
        if (taken := min(most, max(least, given))) != given:
            self.findings.note(f"{self.name}: its {key} of {given} is taken as {taken}")
        return taken

    def _role(self, species: Species) -> Role:
        share = self._share
        wits = 3 * share("MAG", "DIV") + 2 * share("BRA"), share("BRA") + 3 * share("CHA")
        statistics = [3 * share("STR"), 2 * share("DEX"), share("DEX"), *wits, 3 * share("CON", "HP")]
        tracks = [share("SWORD", "CLUB_MACE", "SPECIAL"), share("AXE_HAM"), share("POLEARM"), share("UNARMED")]
        tracks = tracks if self.has_hands else [0, 0, 0, sum(tracks)]  # a beast's skill with a sword is only against it
        tracks.append(share(*SPHERES) if share("MAG", "DIV") or self.mobile.magic else 0)
        one_handed, two_handed, pole_arm, unarmed, magic = _percentages(tracks if any(tracks) else [0, 0, 0, 1, 0])
        best = max(_ARMS, key=lambda group: (share(group), group == "SWORD"))
        arms = [_ARMS[best]] if self.has_hands and share(best) > share("UNARMED") else []
        return Role(
            "Diku",
            equipment=tuple(dict.fromkeys([*arms, *species.equipment])),
            statistics=Shares(*_percentages(statistics)),
            levels=Levels(one_handed, two_handed, pole_arm=pole_arm, unarmed=unarmed, magic=magic),
        )

    def _species(self) -> Species:
        """Return the species of the race's words, or of some of them if it is of a like weight, or else a new one."""
        race = self.mobile.texts.get("race", "RACE_HUMAN")
        parts = re.findall(r"[^\W_]+", race.lower().removeprefix("race_"))
        words = [word for part in parts if (word := _SPELLINGS.get(part, part))]
        words = [*words[1:], words[0]] if words and words[0] in _KIND_FIRST else words
        name = ("Race " * race.isdecimal() + " ".join(words).title())[:100] or "Creature"
        fitting = [each for each in self.campaign.species.sorted() if set(each.name.lower().split()) <= set(words)]
        for species in sorted(fitting, key=lambda each: -len(each.name.split())):
            ratio = self.weight / species.weight if self.weight and species.weight else 1
            if len(species.name.split()) == len(words) or 1 / _ALIKE <= ratio <= _ALIKE:
                return species
        if known := self.campaign.species.get(name):
            return known
        bulk = float(self.weight or _POUNDS_OF_A_MAN) / _POUNDS_OF_A_MAN
        wits = 100 if self.has_hands or self.mobile.magic else 30
        species = Species(
            name,
            description=f"Made for the race {race[:100]} of a Diku zone, from its first monster. It is an estimate.",
            height=self.height or 72,
            weight=self.weight or Decimal(_POUNDS_OF_A_MAN),
            natural_protection=_PROTECTION.get(self.mobile.texts.get("armour", ""), 0),
            maximum=Statistics(max(1, round(100 * bulk**0.87)), 100, wits, wits, 100, max(1, round(100 * bulk**0.42))),
        )
        self.made.append(species)
        return species

    def _breath(self, words: str) -> Ability:
        sphere = _sphere_in(words)
        name = f"{_BREATHS.get(sphere, 'Baleful')} Breath"
        if name not in self.campaign.spells and all(record.name != name for record in self.made):
            effect = Effect(life_force="-8d10")
            breath = Spell(name, 7, casting_time="4s", targets=4, check="agility", check_modifier=-25, on_pass="halves")
            self.made.append(replace(breath, effect=effect, sphere=sphere, shape="cone", size=40))
        return Ability(name, "offensive", name, "30s")

    def _spell(self, words: str, magic: int) -> Spell | None:
        """Return the spell of that name, or else the strongest harmful one of its sphere that the caster can manage."""
        spells, sphere = self.campaign.spells, _sphere_in(words)
        if named := spells.get(words) or spells.get(words.replace(" ", "")):
            return named
        of_sphere = (each for each in spells.sorted() if sphere and each.sphere == sphere and each.shape != "cone")
        fitting = (each for each in of_sphere if each.level <= max(1, magic) and str(each.effect.life_force)[:1] == "-")
        return max(fitting, key=lambda spell: spell.level, default=None)
