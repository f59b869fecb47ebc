"""The Individual editor. Load, agility and the four numbers follow each edit."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from ...commands.language.builder import CommandText, command
from ...drawing.rows import Row, plain
from ...fields.field import label_of
from ...rules.bookkeeping import experience
from ...rules.fight.matchup import numbers_of
from ...rules.figures.bodies import body_of
from ...rules.goods.clearing_away import is_out_of_the_story
from ...rules.model.records import Individual
from ...rules.model.refusal import Refusal
from ...rules.model.shelf import Shelf
from ...rules.model.values import STATISTICS, TRACKS
from ...text import sheets
from ..base.campaign_screen import Bar
from ..dialogs import common, shopping
from ..dialogs.common import MenuItem
from ..dialogs.forging import ForgeScreen
from ..dialogs.learning import learn_a_spell
from ..keys.bindings import bindings_in
from ..widgets.picker import Choice, Option
from .editor import Editor


def _players_first(who: Individual) -> tuple[bool, bool]:
    return bool(who.copy_of), not who.player


class PeopleScreen(Editor[Individual]):
    kind = Individual
    BINDINGS: ClassVar[list[BindingType]] = bindings_in("people")
    scopes = ("people", "editor")

    def narrowed(self, shelf: Shelf[Individual]) -> Sequence[Individual]:
        """Players first and numbered copies last, unless a filter ranks them. The long dead must be asked for."""
        records = super().narrowed(shelf)
        if self.filter:
            return records
        listed = (
            who for who in shelf.sorted() if who.name == self.asked_for or not is_out_of_the_story(self.campaign, who)
        )
        return sorted(listed, key=_players_first)

    def action_new(self) -> None:
        from ..dialogs import new_character

        def create(name: str, species: str) -> None:
            self.run(command("create individual {} as {}" if species else "create individual {}", name, species))
            self.start_on_new_record()

        def of_species(name: str, species: str) -> None:
            entries = [
                MenuItem(
                    "A player's character",
                    "Choose his ratios, his calling and any spells, and he is seated.",
                    new_character.NewCharacter(self, name, species).ask_for_ratios,
                ),
                MenuItem(
                    "Someone you play",
                    "Rolled ratios, and the species' usual levels and kit.",
                    partial(create, name, species),
                ),
            ]
            common.menu(self, name, entries)

        help = "The name. Then choose a species, and whether a player plays him."
        new_character.ask_name_and_species(self, "New individual:", help, of_species)

    def _track(self) -> str | None:
        hop = self.hop
        return hop.field.key.removeprefix("levels.") if hop and hop.field.key.startswith("levels.") else None

    def action_train(self) -> None:
        who = self.chosen()

        def train(track: str) -> None:
            if track:
                self.run(command("train {}", CommandText(track), by=who.name))
            else:
                learn_a_spell(self, who.name)

        if track := self._track():
            train(track)
            return
        prices = (experience.level_price(who.levels.of(track) + 1, self.campaign.rules) for track in TRACKS)
        options = [Option[str](label_of(t), t, f"{price} experience") for t, price in zip(TRACKS, prices, strict=True)]
        options += [Option("Learn a spell", "", "for money")] if who.levels.magic else []
        self.pick(Choice("Buy a level", options, train, f"{who.name} has {who.experience} experience."))

    def action_roll_ratios(self) -> None:
        who = self.chosen()
        self.run(command("roll-ratios {}", who.name))
        was, now = (" ".join(str(each.ratio.of(s)) for s in STATISTICS) for each in (who, self.chosen()))
        self.session.say(f"Ratios {was} are now {now}. {self.key_for('undo')} takes that back.")

    def action_shop(self) -> None:
        shopping.buy(self, self.chosen().name)

    def action_wear(self) -> None:
        common.equip(self, self.chosen().name)

    def action_show_sheet(self) -> None:
        common.show_sheet(self, self.chosen().name)

    def action_forge_record(self) -> None:
        if not self.campaign.species:
            raise Refusal(f"There is no species to forge from: {self.key_for('screen_species')} makes one")
        self.app.push_screen(ForgeScreen(self, seats=False, forged=self.select))

    def help(self) -> str:
        who = self.record
        if who and who.player and not self.hop and not self.campaign.seat(who.name):
            him = body_of(self.campaign, who).him
            return f"{who.name} is not at the table. {self.key_for('seat_him')} seats {him} among the players."
        return super().help()

    def action_seat_him(self) -> None:
        who = self.chosen()
        self.run(command("add {} to players" if who.player else "add {} to enemies", who.name))

    def extra_actions(self) -> Bar:
        return (
            ["train", "shop", "wear", "seat_him", "roll_ratios"]
            if self.hop
            else ["shop", "forge_record", "show_sheet", "wear"]
        )

    def summary(self, record: Individual) -> list[Row]:
        body = body_of(self.campaign, record)
        numbers = numbers_of(self.campaign, record.name)
        life = f"Life {body.life_force}/{body.max_life_force}"
        load = f"Load {sheets.pounds(body)}: agility {body.unloaded_agility} to {body.real['agility']}"
        worth = f"Worth {experience.value(body, self.campaign.rules)}"
        return [plain(f" {sheets.numbers_in_brief(numbers)}  {life}", "strong"), plain(f" {load}  {worth}", "strong")]
