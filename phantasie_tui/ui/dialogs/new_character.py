"""The questions that make a player's character. Nothing is stored until the last, which runs one command."""

from collections.abc import Callable
from functools import cache, partial

from ...commands.language.builder import CommandText, command
from ...commands.people.characters import callings_in, first_spells, spells_for
from ...fields.field import label_of
from ...forecast import beginners
from ...rules.bookkeeping.purse import wealth
from ...rules.fight.matchup import numbers_of
from ...rules.figures.bodies import STAND_IN, body_of, real_statistic
from ...rules.magic.casting import cost_of
from ...rules.model.quantities import read_whole
from ...rules.model.records import Role, Species, Spell
from ...rules.model.refusal import Refusal
from ...rules.model.shelf import fold
from ...rules.model.values import STATISTICS, Ratios
from ...rules.people import characters
from ...rules.step import Step
from ...text import sheets, wording
from ...visibility.own_sheet import spell_facts
from ..base.campaign_screen import CampaignScreen
from ..widgets.picker import Choice, Details, LetterChoice, Option
from ..widgets.prompt import Question

_ESC = "Esc leaves nothing behind."


def ask_name_and_species(screen: CampaignScreen, label: str, help: str, then: Callable[[str, str], object]) -> None:
    campaign = screen.campaign
    worths = cache(partial(beginners.worths, campaign, first_spells(campaign)))
    screen.session.background.prepare(map(worths, characters.peoples(campaign)))  # while the name is typed

    def named(name: str) -> None:
        screen.session.referee.try_out(command("create individual {}", name))

        def about(name: str) -> list[str]:
            species = screen.campaign.species.get(name)
            return about_species(species, worths(species)) if species else []

        choice = Choice("Species", species_options(screen, worths), partial(then, name.strip()))
        choice.details = Details(7, about)
        screen.pick(choice)

    screen.ask(Question(label, named, help))


def species_options(screen: CampaignScreen, worths: Callable[[Species], dict[str, float]]) -> list[Option[str]]:
    """Return every species: the peoples that are near a human, then the stronger ones, then the rest."""
    peoples = characters.peoples(screen.campaign)
    strong = [species for species in peoples if beginners.outshines(worths(species))]
    options = [Option(species.name, species.name, "playable") for species in peoples if species not in strong]
    options += [Option(species.name, species.name, "playable, but strong") for species in strong]
    options += [Option(kind.name, kind.name) for kind in screen.campaign.species.sorted() if kind not in peoples]
    return options or [Option("None yet", "", f"{screen.key_for('screen_species')} makes species")]


def about_species(species: Species, worths: dict[str, float]) -> list[str]:
    maxima = ", ".join(f"{label_of(key).lower()} {species.maximum.of(key)}" for key in STATISTICS)
    gifts = ["sees in the dark"] if species.sees_in_dark else []
    gifts += [ability.name for ability in species.abilities]
    best_first = ", ".join(f"{name} {worths[name]:.1f}" for name in sorted(worths, key=lambda name: -worths[name]))
    fighting = [f"In a fight, where a human of the calling is 1: {best_first}."] if worths else []
    return [*fighting, f"At best: {'; '.join([maxima, *gifts])}.", species.description]


class NewCharacter:
    def __init__(self, screen: CampaignScreen, name: str, species: str) -> None:
        self._screen, self._name, self._species = screen, name, species
        self._throw = 1
        self._typed: Ratios | None = None

    def _command(self, calling: Role | None, spells: list[Spell] | None = None) -> CommandText:
        text = (
            command("character {} as {}", self._name, calling.name) if calling else command("character {}", self._name)
        )
        if self._species:
            text = command("{} species {}", text, self._species)
        if self._typed:
            text = command("{} ratios {}", text, CommandText(_in_a_row(self._typed)))
        elif self._throw > 1:
            text = command("{} throw {}", text, self._throw)
        if spells is not None:
            text = command("{} spells {}", text, [spell.name for spell in spells] or CommandText("none"))
        return text

    # Ratios

    def ask_for_ratios(self) -> None:
        campaign = self._screen.campaign
        ratios = characters.thrown_ratios(Step(campaign), self._throw)
        maxima = (campaign.species.get(self._species) or STAND_IN).maximum
        lines = [
            f"{label_of(key):<14}{ratios.of(key):>4}%   real {real_statistic(ratios.of(key), maxima.of(key))}"
            for key in STATISTICS
        ]
        options: list[Option[Callable[[], None]]] = [
            Option("Keep these", self._ask_for_calling),
            Option("Roll again", self._roll_again),
            Option("Type your own", partial(self._type_ratios, ratios)),
        ]
        title = f"{self._name}'s ratios" + (f", throw {self._throw}" if self._throw > 1 else "")
        choice = LetterChoice(title, options, lambda go: go(), f"Each is a percentage of the species' best. {_ESC}")
        choice.details = Details(len(lines), lambda _: lines)
        self._screen.pick(choice)

    def _roll_again(self) -> None:
        if self._throw < characters.MOST_THROWS:
            self._throw += 1
        else:
            self._screen.session.refuse(f"That is the limit of {characters.MOST_THROWS} throws: keep these, or type")
        self.ask_for_ratios()

    def _type_ratios(self, rolled: Ratios) -> None:
        labels = [label_of(key) for key in STATISTICS]

        def answered(text: str) -> None:
            words = text.replace(",", " ").split()
            if len(words) != len(labels):
                raise Refusal(f"Six numbers are wanted, and that is {len(words)}: {', '.join(labels).lower()}")
            self._typed = Ratios(*(read_whole(word, label, 1) for word, label in zip(words, labels, strict=True)))
            self._ask_for_calling()

        help = f"{', '.join(labels).capitalize()}."
        self._screen.ask(Question("Six ratios:", answered, help, _in_a_row(rolled)))

    # The calling

    def _ask_for_calling(self) -> None:
        campaign = self._screen.campaign
        options: list[Option[Role | None]] = [
            Option(calling.name, calling, sheets.levels_in_words(calling.starting_levels))
            for calling in callings_in(campaign)
        ]
        options.append(Option("No calling", None, "he shops for himself"))
        previews: dict[Role | None, list[str]] = {}

        def preview(calling: Role | None) -> list[str]:
            if calling not in previews:
                previews[calling] = self._preview(calling)
            return previews[calling]

        def picked(calling: Role | None) -> None:
            if calling and calling.starting_spells:
                self._ask_for_spell(calling, [])
            else:
                self._make(calling)

        choice = Choice(f"{self._name}'s calling", options, picked, f"His first levels, and his kit. {_ESC}")
        choice.details = Details(6, preview)
        self._screen.pick(choice)

    def _preview(self, calling: Role | None) -> list[str]:
        try:
            call = self._screen.session.referee.try_out(self._command(calling))
        except Refusal as refusal:
            return [str(refusal)]
        campaign, name = call.campaign, call.data["name"]
        body, rules = body_of(campaign, name), campaign.rules
        coins = set(map(fold, rules.coins))
        kit = [wording.item(item) for item in body.individual.inventory if fold(item.name) not in coins]
        kit.append(wording.money(wealth(body.individual, rules), rules))
        spells = f"  Spells {calling.starting_spells}" if calling and calling.starting_spells else ""
        numbers = f"{sheets.numbers_in_brief(numbers_of(campaign, name))}  Life {body.max_life_force}{spells}"
        return [numbers, f"{wording.series(kit)}.", calling.description if calling else ""]

    # Spells

    def _ask_for_spell(self, calling: Role, chosen: list[Spell]) -> None:
        campaign = self._screen.campaign
        left = [spell for spell in spells_for(campaign, calling) if spell not in chosen]
        if len(chosen) >= calling.starting_spells or not left:
            self._make(calling, chosen)
            return

        def note(spell: Spell) -> str:
            return f"level {spell.level}" + (f", cost {cost_of(spell)}" if campaign.rules.spell_points else "")

        def about(spell: Spell | None) -> list[str]:
            if spell is None:
                return ["Seat him with the spells that he has so far."]
            return [f"{spell_facts(campaign, spell).capitalize()}.", spell.description, spell.referee_description]

        def picked(spell: Spell | None) -> None:
            if spell is None:
                self._make(calling, chosen)
            else:
                kept = [each for each in chosen if each != spell]
                self._ask_for_spell(calling, kept if spell in chosen else [*chosen, spell])

        options: list[Option[Spell | None]] = [Option(spell.name, spell, note(spell)) for spell in left]
        options += [Option(spell.name, spell, "chosen: Enter puts it back") for spell in chosen]
        options.append(Option("No more spells", None))
        so_far = f"So far: {wording.series(spell.name for spell in chosen)}." if chosen else ""
        title = f"{self._name}'s spell {len(chosen) + 1} of {calling.starting_spells}"
        choice = Choice(title, options, picked, so_far or f"Enter learns one. His calling's own come first. {_ESC}")
        choice.details = Details(7, about)
        self._screen.pick(choice)

    def _make(self, calling: Role | None, spells: list[Spell] | None = None) -> None:
        outcome = self._screen.run(self._command(calling, spells))
        self._screen.select(outcome.data["name"])


def _in_a_row(ratios: Ratios) -> str:
    return " ".join(str(ratios.of(key)) for key in STATISTICS)
