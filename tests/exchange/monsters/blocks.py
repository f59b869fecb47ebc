"""One invented creature in every form that is read.

The Bog Stalker has armour class 15 with DEX 14, so 3 points are armour. Its round is a bite of 2d6 + 3 and 1d4 acid,
and two claws of 1d6 + 3: 10 + 2.5 + 2 x 6.5 = 25.5.
"""

import json
import re

MULTIATTACK = "The stalker makes three attacks: one with its bite and two with its claws."
BITE = (
    "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) piercing damage plus 2 (1d4) acid "
    "damage, and the target must make a DC 12 Constitution saving throw, taking 7 (2d6) poison damage on a failed save."
)
CLAW = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) slashing damage."
BREATH = (
    "The stalker exhales sleet in a 30-foot cone. Each creature there must make a DC 13 Dexterity saving throw, "
    "taking 18 (4d8) cold damage on a failed save, or half as much damage on a successful one."
)
LURKER = "It cannot be told from a tussock while it keeps still."
SCORES = {"strength": 16, "dexterity": 14, "constitution": 13, "intelligence": 6, "wisdom": 12, "charisma": 5}
ACTIONS = {"Multiattack": MULTIATTACK, "Bite": BITE, "Claw": CLAW, "Sleet Breath (Recharge 5-6)": BREATH}

FIFTH = {
    "name": "Bog Stalker",
    "size": "Large",
    "type": "monstrosity",
    "alignment": "neutral evil",
    "armor_class": [{"type": "natural", "value": 15}],
    "hit_points": 52,
    "hit_dice": "8d10",
    "speed": {"walk": "45 ft.", "swim": "60 ft."},
    **SCORES,
    "proficiencies": [{"value": 3, "proficiency": {"name": "Skill: Perception"}}],
    "damage_vulnerabilities": ["fire"],
    "damage_resistances": ["cold"],
    "damage_immunities": ["poison"],
    "condition_immunities": [{"name": "Poisoned"}],
    "senses": {"darkvision": "60 ft.", "passive_perception": 13},
    "challenge_rating": 3,
    "special_abilities": [{"name": "Lurker", "desc": LURKER}],
    "actions": [{"name": name, "desc": text} for name, text in ACTIONS.items()],
}
OPEN5E = {
    "name": "Bog Stalker",
    "document": 7,
    "size": "Large",
    "type": "Monstrosity",
    "alignment": "neutral evil",
    "armor_class": 15,
    "hit_points": 52,
    "speed_json": '{"walk": 45, "swim": 60}',
    **SCORES,
    "skills_json": '{"perception": 3}',
    "damage_vulnerabilities": "fire",
    "damage_resistances": "cold",
    "damage_immunities": "poison",
    "condition_immunities": "poisoned",
    "senses": "darkvision 60 ft., passive Perception 13",
    "challenge_rating": "3",
    "special_abilities_json": json.dumps(FIFTH["special_abilities"]),
    "actions_json": json.dumps(FIFTH["actions"]),
    "reactions_json": "null",
}
IMPROVED = {
    "Name": "Bog Stalker",
    "Source": "The Fen Book",
    "Type": "monstrosity, neutral evil",
    "HP": {"Value": 52, "Notes": "(8d10+8)"},
    "AC": {"Value": 15, "Notes": ""},
    "Speed": ["45 ft.", "swim 60 ft."],
    "Abilities": {name[:3].title(): score for name, score in SCORES.items()},
    "DamageVulnerabilities": ["fire"],
    "DamageResistances": ["cold"],
    "DamageImmunities": ["poison"],
    "ConditionImmunities": ["poisoned"],
    "Skills": [{"Name": "Perception", "Modifier": 3}],
    "Senses": ["darkvision 60 ft."],
    "Challenge": "3",
    "Traits": [{"Name": "Lurker", "Content": LURKER}],
    "Actions": [{"Name": name, "Content": text} for name, text in ACTIONS.items()],
}
BASIC_FANTASY = {
    "name": "Stalker, Bog*",
    "armorclass": "15 (11)",
    "hitdice": "4+1* (+4)",
    "noattacks": "2 claws, 1 bite or breath",
    "damage": "1d4 claw, 1d8 + poison bite or 3d6 cold breath",
    "movement": "60' (20') Swim 40'",
    "morale": "12",
    "description": ["It sees by darkvision.", "It is immune to cold."],
}

ONE_LINE = "STR 16 (+3) DEX 14 (+2) CON 13 (+1) INT 6 (−2) WIS 12 (+1) CHA 5 (−3)"
TWO_ROWS = "STR DEX CON INT WIS CHA\n16 (+3) 14 (+2) 13 (+1) 6 (-2) 12 (+1) 5 (-3)"
A_COLUMN = "STR\n16 (+3)\nDEX\n14 (+2)\nCON\n13 (+1)\nINT\n6\n(-2)\nWIS\n12 (+1)\nCHA\n5 (-3)"
_PLAIN_ACTIONS = "\n".join(f"{name}. {text}" for name, text in ACTIONS.items())
PLAIN = f"""\
Bog Stalker
Large monstrosity, neutral evil
Armor Class 15 (natural armor)
Hit Points 52 (8d10 + 8)
Speed 45 ft., swim 60 ft.
{ONE_LINE}
Skills Perception +3
Damage Vulnerabilities fire
Damage Resistances cold
Damage Immunities poison
Condition Immunities poisoned
Senses darkvision 60 ft., passive Perception 13
Languages —
Challenge 3 (700 XP)
Lurker. {LURKER}
Actions
{_PLAIN_ACTIONS}
"""
_BOLD_ACTIONS = "\n\n".join(f"***{name}.*** {text.replace('Hit:', '*Hit:*')}" for name, text in ACTIONS.items())
MARKDOWN = f"""\
## Bog Stalker
*Large monstrosity, neutral evil*
___
- **Armor Class** 15 (natural armor)
- **Hit Points** 52 (8d10 + 8)
- **Speed** 45 ft., swim 60 ft.
___
|STR|DEX|CON|INT|WIS|CHA|
|:---:|:---:|:---:|:---:|:---:|:---:|
|16 (+3)|14 (+2)|13 (+1)|6 (&minus;2)|12 (+1)|5 (–3)|
___
- **Damage Vulnerabilities** fire
- **Damage Resistances** cold
- **Damage Immunities** poison
- **Condition Immunities** [poisoned](/conditions#poisoned)
- **Senses** darkvision 60 ft., passive Perception 13
- **Challenge** 3 (700 XP)
___
***Lurker.*** {LURKER}
### Actions
{_BOLD_ACTIONS}
"""
OF_2024 = f"""\
Bog Stalker
Large Monstrosity, Neutral Evil
AC 15 Initiative +2 (12)
HP 52 (8d10 + 8)
Speed 45 ft., Swim 60 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 16 +3 +3 Dex 14 +2 +2 Con 13 +1 +1
Int 6 −2 −2 WIS 12 +1 +1 Cha 5 −3 −3
Skills Perception +3
Vulnerabilities Fire
Resistances Cold
Immunities Poison; Poisoned
Senses Darkvision 60 ft.; Passive Perception 13
Languages None
CR 3 (XP 700; PB +2)
Traits
Lurker. {LURKER}
Actions
Multiattack. The stalker makes one Bite attack and two Claw attacks.
Bite. Melee Attack Roll: +5, reach 5 ft. Hit: 10 (2d6 + 3) Piercing damage plus 2 (1d4) Acid damage. \
Constitution Saving Throw: DC 12. Failure: 7 (2d6) Poison damage.
Claw. Melee Attack Roll: +5, reach 5 ft. Hit: 6 (1d6 + 3) Slashing damage.
Sleet Breath (Recharge 5–6). Dexterity Saving Throw: DC 13, each creature in a 30-foot Cone. \
Failure: 18 (4d8) Cold damage. Success: Half damage.
"""
FIVE_TOOLS = {
    "name": "Bog Stalker",
    "size": ["L"],
    "type": {"type": "monstrosity", "tags": ["fen"]},
    "alignment": ["N", "E"],
    "ac": [{"ac": 15, "from": ["natural armor"]}],
    "hp": {"average": 52, "formula": "8d10 + 8"},
    "speed": {"walk": 45, "swim": {"number": 60, "condition": "(in a bog)"}},
    **{name[:3]: score for name, score in SCORES.items()},
    "passive": 13,
    "vulnerable": ["fire"],
    "resist": [{"resist": ["cold"], "note": "while wet"}],
    "immune": ["poison"],
    "conditionImmune": ["poisoned"],
    "cr": {"cr": "3", "lair": "4"},
    "trait": [{"name": "Lurker", "entries": [LURKER]}],
    "action": [
        {
            "name": name.replace("(Recharge 5-6)", "{@recharge 5}"),
            "entries": [
                re.sub(r"\((\dd\d[^)]*)\)", r"({@damage \1})", re.sub(r"DC (\d+)", r"{@dc \1}", text))
                .replace("Melee Weapon Attack: +5", "{@atk mw} {@hit 5}")
                .replace("Hit: ", "{@h}")
            ],
        }
        for name, text in ACTIONS.items()
    ],
}
LABELLED = {
    "name": "Bog Stalker",
    "meta": "Large monstrosity, neutral evil",
    **dict(re.findall(r"(?m)^(Armor Class|Hit Points|Speed|(?:Damage|Condition) \w+|Senses|Challenge) (.*)", PLAIN)),
    **{name[:3].upper(): str(score) for name, score in SCORES.items()},
    "Traits": f"<p><em><strong>Lurker.</strong></em> {LURKER}</p>",
    "Actions": "".join(f"<p><em><strong>{name}.</strong></em> {text}</p>" for name, text in ACTIONS.items()),
}
