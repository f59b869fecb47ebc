"""What a fifth-edition creature does in a fight, read from its prose: `Hit: 5 (1d6 + 2) slashing damage`."""

import re
from collections.abc import Mapping

from ...parsing.creature import Creature, Feature, Gift, Harm
from .numbers import COUNT, DICE, WEAPONS, mean_of, with_dice_marked

DAMAGE_TYPES = "acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing thunder"
_TYPES = DAMAGE_TYPES.replace(" ", "|")
_READ = 1500  # characters of a feature; what it does comes first
_MOST_FEATURES = 200
_USUAL_HEADS = 3
_WIDEST = 60  # feet

_ATTACK = re.compile(
    r"(?:melee|ranged)[a-z ]{0,30}attack(?: roll)?[:.,]? ?(?:\+|bonus)|\+ ?[0-9]+ to hit(?! with)|\bhit: ?[0-9]"
)
_SHOT = re.compile("(?!.*melee).*ranged", re.DOTALL)
_A_BLOW = re.compile(r"hit(?:[:.] ?[0-9]* ?\(?|(?<=to hit)\b[^;\n]{0,80}?)[0-9]+d[0-9]")
_ANY_BLOW = "melee|weapon|ranged|more|add|extra|other|of |different|separate|its|use |such|spell|unarmed|attack"
_CALLED = re.compile(rf"{COUNT} (?:(?:attacks? )?with \w+ |(?=(?:[a-z'-]+ ){{1,2}}attack))(?!{_ANY_BLOW})(\S+ ?\S*)")
_HIT = re.compile(r"\bhit ?[:.]|to hit\b|attack roll:")
_DAMAGE = re.compile(
    rf"(?<![0-9])(?:(?:[0-9]{{1,4}} ?\(?|\() ?(?P<inner>{DICE})[^()]{{0,20}}\)|(?P<bare>{DICE})"
    rf"|(?P<fixed>[0-9]{{1,4}})(?= (?:(?:{_TYPES})\b|damage)))"
    rf"(?: (?:[a-z]+ )??(?P<type>{_TYPES}))?"
)
_ADDED = re.compile(r"(?: damage)?,? ?(?:plus|and|\+)(?: an (?:extra|additional))? ?")
_SAVE = re.compile(
    r"dc ?(?P<dc>[0-9]{1,2}) (?P<by>str|dex|con|int|wis|cha)"
    r"|\b(?P<by2>\w{3})\w{0,9} saving throw: dc (?P<dc2>[0-9]{1,2})"
)
_SHAPE = re.compile(
    r"([0-9]{1,3})[- ]{0,2}(?:foot|feet|ft\.?|')[- ]{0,2}(?:long,? (?:[0-9]+[- ](?:foot|ft\.?)[- ]wide )?)?"
    r"(cone|line|radius|emanation|sphere|cube)"
    r"|(line) (?:\w+ ){0,4}?([0-9]{1,3}) ?(?:feet|ft)"
)
_DISTANCE = re.compile(r"(?:range|within) ([0-9]{1,3})")
_NEEDS_A_HOLD = re.compile(r"swallow|engulf|grappled by|is grappling|it is grappl|charmed or grappled")
_SPELL_LISTS = re.compile(
    r"(?:(?:^|\n\n)spells|cantrips? ?\([^)]*\)|at[- ]will|[0-9] ?e?/ ?\w+(?: each| ea\.?)?"
    r"|[0-9]\w\w[- ]level ?(?:\([^)]*\))?|[0-9]\w\w ?\([^)]*\)) ?:|\n\n(?:at will|[0-9]/day(?: each)?)\."
)
_RECHARGES = {"daily": r"/ ?day|rest\b", "slow": "recharge 6", "usual": "recharge|breath"}
# By the feature's name, or else by what its text does to a victim.
_GIFT_IN_NAME = re.compile(
    r"(?P<regeneration>regenerat)|(?P<fear>frightful presence|horrifying visage|dreadful glare|horror nimbus|fear aura)"
    r"|(?P<web>web( \(|$))|(?P<charm>(fey )?charm( \(|$))|(?P<song>luring song)|(?P<invisibility>invisibility)"
    r"|(?P<life_drain>(life|energy|strength) drain)|(?P<blood_drain>blood drain)|(?P<healing>healing touch)"
)
_GIFTS_BY_TEXT = {"petrifying": r"petrified", "paralysis": r"(?<!or )paraly[sz]ed(?!,? or)"}


def _is_named(feature: Feature, words: str) -> bool:
    stems = (word.rstrip("s")[:6].removesuffix("ve") for word in feature.title.lower().split() if len(word) > 2)
    return any(re.search(rf"\b{re.escape(stem)}", words) for stem in stems if stem)


def read_features(creature: Creature) -> None:
    """Fill in the creature's damage, missiles, blasts, gifts and spells. What they leave out of its text is a doubt."""
    features, attacks, routines = dict.fromkeys(creature.features[:_MOST_FEATURES]), dict[Feature, float](), []
    for feature in features:
        name, words = feature.name.lower(), feature.text[:_READ].lower()
        text, opening = " ".join(words.split()), " ".join(words.partition("\n\n")[0].split())
        if re.match(r"multi\W?at+ack|extra attack", name):
            routines.append(opening)
            creature.blows.add(feature.name)
        elif "spellcasting" in name or (_SPELL_LISTS.search(text) and "spell" in text):
            creature.spells += [] if "coven" in name else _spells(feature.text[: 2 * _READ].lower())
        elif feature.section in ("action", "trait") and _ATTACK.search(opening[:120]):
            attacks |= _attack(creature, feature, opening)
        elif (feature.section == "action" or name.startswith("death ")) and not name.startswith(("lair", "variant")):
            _blast(creature, feature, text)
        if feature.section in ("action", "trait", "bonus action"):
            _gifts(creature, feature, opening)
    whole = "\n".join([*(f.text[:_READ] for f in features if f.section in ("action", "trait")), creature.lore]).lower()
    heads = mean_of(found[1]) if (found := re.search(rf"has ({COUNT}) heads", whole)) else _USUAL_HEADS
    close = {each: mean for each, mean in attacks.items() if not _SHOT.match(each.text[:40].lower())} or attacks
    rounds = [_routine(text, close, heads) for text in routines if close]
    creature.damage = max([0, *close.values(), *rounds])
    if (written := len(_A_BLOW.findall(whole))) > len(attacks):
        creature.doubts.append(f"of the attacks in its text, {written - len(attacks)} could not be read")
    are_known = all(any(_is_named(each, words) for each in features) for words in _CALLED.findall(" ".join(routines)))
    if close and not (any(rounds) and are_known) and (routines or re.search(rf"makes {COUNT} .{{,30}}attacks", whole)):
        creature.doubts.append(f"its Multiattack was not fully understood, so a round does {creature.damage:g} damage")


def _dice(match: re.Match[str]) -> str:
    return (match["inner"] or match["bare"] or match["fixed"]).strip("⟨⟩")


def _attack(creature: Creature, feature: Feature, text: str) -> dict[Feature, float]:
    after = with_dice_marked(text.partition("hit:")[2] or _HIT.split(text, maxsplit=1)[-1])
    save, found = _SAVE.search(after), list(_DAMAGE.finditer(after))
    poison = [part for part in found if part["type"] == "poison"]
    blow = found[:1] if found and not (save and save.start() < found[0].start() and found[0] in poison) else []
    for part in found[1:] if blow else ():
        between = after[blow[-1].end() : part.start()]
        if _ADDED.fullmatch(between) or (between.endswith(" plus ") and "." not in between):
            blow.append(part)
    venom = [part for part in poison if part not in blow]
    if (venom or "poisoned" in after) and "disease" not in after and (venom or "paraly" not in after):
        venom = venom or [part for part in poison if part is not found[0]]
        creature.gifts.append(Gift(feature.title, "venom", mean_of(_dice(venom[0])) if venom else 0))
    blow = [part for part in blow if part is blow[0] or part not in venom or "poisoned" not in after]
    if not blow:
        return {}
    if not save and len(after) - blow[-1].end() < 12:
        creature.blows.add(feature.name)
    if "ranged" in text[:40] or re.search(r"\brange [0-9]", text[:100]):
        reach = int(distance[1]) if (distance := _DISTANCE.search(text)) else 0
        creature.missiles.append(Harm(feature.title, _dice(blow[0]), blow[0]["type"] or "", reach))
    creature.wields |= bool(WEAPONS.search(feature.title.lower()))
    return {feature: sum(mean_of(_dice(part)) for part in blow)}


def _routine(text: str, attacks: Mapping[Feature, float], heads: float) -> float:
    """Return the damage of the best round that a Multiattack allows, or 0 if it names no count."""
    text = re.sub(r"as many ([\w ]{0,30})attacks.*|\w+ once with each of its heads", rf"{heads:.0f} \1attacks", text)
    text = re.sub(r"\(.*?\)|,? only (?:one|two) of which[^.]*|, each one [^.]*", "", text)
    text = re.sub(r"\ba (?!number)(?=[\w ]{1,25} attack)", "one ", text)
    for sentence in text.split(". "):
        if re.search(r"\b(?:replace|in place of|instead of)\b", sentence.partition(",")[0]):
            continue
        if best := _sentence(re.split(r"\b(?:can|may) replace|\beach of which", sentence)[0], attacks):
            return best
    return 0


def _sentence(text: str, attacks: Mapping[Feature, float]) -> float:
    """Read `three attacks: one with its bite and two with its claws, or three with its spikes`."""
    whole = re.search(rf"({COUNT}) (?:(?:melee|weapon) )*attacks|attacks (twice|thrice|{COUNT}(?= times))", text)
    whole = whole or re.search(rf"({COUNT}) (?:[\w'-]+ ){{1,4}}attacks", text)
    stated = mean_of(whole[1] or whole[2]) if whole else 0
    listed = whole and re.match(r"[^:]{0,20}:|--|—", text[whole.end() :])
    best, choices = 0.0, text[whole.end() :] if whole and listed else text
    for choice in re.split(rf"\bor (?:it )?(?:makes |can make )?(?={COUNT})", choices):
        parts = re.findall(rf"({COUNT})((?:(?!{COUNT}).)*)", choice)
        each = (mean_of(n) * max([0, *(attacks[f] for f in attacks if _is_named(f, words))]) for n, words in parts)
        best = max(best, sum(each))
    if best:
        return best
    named = [mean for feature, mean in attacks.items() if _is_named(feature, text)]
    if not stated and re.search(r"\battacks? with", text):
        return max(named, default=0) if " or " in text else sum(named)
    return (stated or bool(re.search(r"\bone (?:\w+ )?attack", text))) * max(named or attacks.values())


def _blast(creature: Creature, feature: Feature, text: str) -> None:
    """Add an action that harms whoever fails a saving throw, if it reaches some way."""
    save, shape, distance = _SAVE.search(text), _SHAPE.search(text), _DISTANCE.search(text)
    parts = _DAMAGE.finditer(with_dice_marked(text)) if save else ()
    damage = next((part for part in parts if part["type"] and not part["fixed"]), None)
    if not (save and damage and (shape or distance)) or _NEEDS_A_HOLD.search(f"{feature.name.lower()} {text}"):
        return
    own = feature.title.lower().startswith("breath weapon") and re.search(r"\b\w+ Breath\b", feature.text)
    usage = f"{feature.name} {text[:40]}".lower()
    form, size = ((shape[2] or shape[3]), int(shape[1] or shape[4])) if shape else ("", 0)
    if around := not shape and re.search(r"(?:each|all) (?:[\w-]+ ){0,8}?within ([0-9]{1,3})", text):
        form, size = "emanation", int(around[1])
    blast = Harm(
        own[0] if own else feature.title,
        _dice(damage),
        damage["type"],
        range=int(distance[1]) if distance else 0,
        shape="radius" if form in ("emanation", "sphere", "cube") else form,
        size=min(size // (1 + (form == "cube")), _WIDEST) if form in ("cube", "emanation") else size,
        save=save["by"] or save["by2"],
        difficulty=int(save["dc"] or save["dc2"]),
        halves=bool(re.search(r"\bhalf\b", text)),
        recharge=next((recharge for recharge, sign in _RECHARGES.items() if re.search(sign, usage)), "at will"),
    )
    creature.blasts.append(blast)


def _gifts(creature: Creature, feature: Feature, text: str) -> None:
    kind = str(named.lastgroup).replace("_", " ") if (named := _GIFT_IN_NAME.match(feature.name.lower())) else ""
    acts = feature.section == "action" or "gaze" in feature.name.lower()
    if not kind and acts and _SAVE.search(text) and "0 hit points" not in text:
        kind = next((kind for kind, words in _GIFTS_BY_TEXT.items() if re.search(words, text)), "")
    if kind:
        creature.gifts.append(Gift(feature.title, kind))


def _spells(text: str) -> list[str]:
    """Return what may be the names of spells. Only those that the library knows are taken up."""
    _, *lists = _SPELL_LISTS.split(text)
    lists = lists or re.findall(r"\bcast ([^,.(]{1,40})", text)
    names = (name for each in lists for name in re.split(r"[,;.]|\n\n|\n(?=[-•])", re.sub(r"\([^()]*\)", "", each)))
    return [words for name in names if (words := " ".join(name.split()).strip("*_•- "))]
