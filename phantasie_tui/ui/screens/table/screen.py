"""The book's main referee screen: what its keys do.

Dialogs are imported when they are first opened, so that the first frame need not wait.
"""

from typing import ClassVar

from textual.binding import BindingType

from ....commands.language.builder import CommandText, command
from ....rules.bookkeeping import lists
from ....rules.bookkeeping.turns import who_is_up
from ....rules.figures.bodies import Body
from ....rules.model.exits import Way
from ....rules.model.refusal import Refusal
from ....rules.model.roads import Road, grid_here
from ....rules.model.table import Timer
from ....rules.people import attitudes
from ...base.outcome_pages import seat_the_hostile
from ...dialogs import common
from ...keys.bindings import bindings_in
from ...keys.stray_typing import StrayAnswers
from ...widgets.prompt import Filter
from .layout import TableLayout
from .panes import FoldedDead, ListEntry, Local
from .top_line import blow_line, help_line, proposal


class TableScreen(TableLayout):
    BINDINGS: ClassVar[list[BindingType]] = [*bindings_in("table"), *bindings_in("grid")]
    scopes = ("table", "grid")

    def action_filter(self) -> None:
        pane_before, self.pane = self.pane, (pane := self._scene if self.is_a_scene else self._sides[self._side])
        line_before = pane.cursor.at

        def changed(text: str) -> None:
            pane.filter = text
            pane.to_top()

        def done() -> None:
            entry = self.entry
            changed("")
            if isinstance(entry, Body) and not entry.alive:
                self._sides[lists.seat_of(self.campaign, entry.name).side].shows_the_dead = True
                pane.cursor.at = pane.entries().index(entry)
            else:
                self._choose(entry)

        def put_back() -> None:
            self.pane, pane.cursor.at = pane_before, line_before

        self.ask(Filter(changed, self.action_move, done, put_back))

    def _attacker_does(self, action: CommandText) -> None:
        common.act(self, self._attacker().name, action)

    def _blow(self, verb: CommandText, foe: str = "") -> None:
        if grid_here(self.campaign):
            from . import previews

            verb = previews.blow(self.campaign, self._attacker().name, verb, foe)
        self._attacker_does(verb)

    def action_fight(self) -> None:
        self._blow(command("fight"))

    def action_sneak(self) -> None:
        self._blow(command("sneak"))

    def action_parry(self) -> None:
        self._attacker_does(command("parry"))

    def action_skip(self) -> None:
        self._attacker_does(command("skip"))

    def action_play(self) -> None:
        """Play a player's waiting move, or else what the top line proposes. A move that is not shown is not made."""
        if self.session.moves and self.session.moves.play():
            return
        campaign, attacker = self.campaign, self._attacker()
        defender, up = lists.defender(campaign), who_is_up(campaign)
        if defender and self.help() == blow_line(campaign, attacker, defender) and attacker.individual.player:
            self.action_fight()
        elif attacker.individual.player and not defender:
            raise Refusal("No player's move is waiting, and there is nobody to fight")
        elif attacker.individual.player:
            raise Refusal(f"No move is proposed for {attacker.name}: {self.key_for('fight')} strikes a blow")
        elif defender and (up is None or up.name != attacker.name):
            raise Refusal(f"{attacker.name} is not up, so no move is proposed: {self.key_for('next')} goes on")
        elif defender and proposal(campaign, attacker, defender) not in self.help():
            self.face_the_defender()
            raise Refusal(f"Look first. {help_line(campaign, None, self.key_for)}")
        else:
            self._attacker_does(command("play"))

    def action_turn_down(self) -> None:
        if not (self.session.moves and self.session.moves.turn_down()):
            raise Refusal("No player's move is waiting to be turned down")

    def action_autopilot(self) -> None:
        self.run(
            command("autopilot off" if self.session.moves and self.session.moves.autopilot_is_on else "autopilot on")
        )

    def action_next(self) -> None:
        self.run(command("next"))

    def action_auto(self) -> None:
        self.run(command("auto"))

    def action_look(self) -> None:
        self.run(command("look"))

    def action_reveal_floor(self) -> None:
        self.run(command("reveal floor"))

    def action_reroll(self) -> None:
        self.run(command("reroll"))

    def action_seat(self) -> None:
        if attitudes.hostile(self.campaign):
            seat_the_hostile(self)
        else:
            self.run(command("seat"))

    def action_people_here(self) -> None:
        from .questions.people import people_here

        people_here(self)

    def action_switch(self) -> None:
        self.run(command("switch"))

    def action_tallies(self) -> None:
        self.run(command("stats"))

    def action_forecast(self) -> None:
        self.run_any(command("simulate"))

    def action_event(self) -> None:
        from .questions import timers

        timers.event(self)

    def action_wait(self) -> None:
        from .questions import timers

        timers.wait(self)

    def action_finish(self) -> None:
        from .questions import splitting

        splitting.split_experience(self)

    def action_go(self) -> None:
        from .questions import world

        world.go(self)

    def action_choose(self) -> None:
        if link := self._place.chosen:
            if page := self._follow(link):
                self.show_page(page)
        elif self.pane is self._place:
            self.action_look()
        else:
            self._choose(self.entry)

    def _choose(self, entry: ListEntry | None) -> None:
        from .questions import timers

        if isinstance(entry, Timer):
            timers.retime(self, entry)
        elif isinstance(entry, FoldedDead):
            self._sides[self._side].shows_the_dead ^= True
        elif isinstance(entry, Local) and entry.is_foe:
            seat_the_hostile(self)
        elif isinstance(entry, Local):
            self.run(command("talk {}", entry.name))
        elif isinstance(entry, Way):
            self.run(command("go {}", entry.direction))
        elif isinstance(entry, Road):
            self.run(command("go on"))
        elif entry is None:
            raise Refusal(f"Nobody is there to raise: {self.key_for('add')} adds someone")
        else:
            attacks = self.pane in (self._timekeeper, self._scene) or self._side == self.campaign.table.here.swords
            self.run(command("attacker {}" if attacks else "defender {}", entry.name))
            self.pane.to_top()

    def action_swap(self) -> None:
        defender = lists.defender(self.campaign)
        if defender is None:
            raise Refusal("Nobody living is in the other list to take the swords")
        self.run(command("attacker {}", defender.name))
        self.face_the_defender()

    def action_add(self) -> None:
        from .questions import adding

        adding.add(self, self._side)

    def action_remove(self) -> None:
        from .questions import timers

        if isinstance(entry := self.entry, Timer):
            timers.end(self, entry)
        else:
            bodies = self._dead() if isinstance(entry, FoldedDead) else [self._pointed_at()]
            self.run(command("remove {}", [body.name for body in bodies]))

    def action_damage(self) -> None:
        name = self._pointed_at().name
        help = "A number or dice. Armour does not help."
        common.ask(self, f"Damage to {name}:", help, command("damage {}", name))

    def action_heal(self) -> None:
        if isinstance(self.entry, FoldedDead):
            common.pick_several(self, "Revive", self._dead(), lambda who: self.run(command("revive {}", who)))
        elif (body := self._pointed_at()).alive:
            help, lost = "A number or dice. At first it is all that was lost.", str(body.individual.wounds)
            common.ask(self, f"Heal {body.name}:", help, command("heal {}", body.name), lost)
        else:
            self.run(command("revive {}", body.name))
            self.session.stray = StrayAnswers(f"{body.name} is revived, which takes no number", is_a_number=True)

    def action_cast(self) -> None:
        from .questions import casting

        casting.cast(self, self._attacker(), self.likeliest_target())

    def action_use(self) -> None:
        from .questions import casting

        casting.use(self, self._attacker(), self.likeliest_target())

    def action_thieves(self) -> None:
        from .questions import thieving

        thieving.offer_thieving(self, self._attacker().name)

    def action_manoeuvres(self) -> None:
        from .questions.manoeuvres import manoeuvres_menu

        manoeuvres_menu(self, self._attacker())

    def action_rulings(self) -> None:
        from .questions import rulings

        rulings.rulings_menu(self, self._pointed_at())

    def action_modifier(self) -> None:
        from .questions import timers

        timers.modifier(self, entry if isinstance(entry := self.entry, Body) else None)

    def action_stranger(self) -> None:
        self.run(command("stranger"))

    def action_party(self) -> None:
        from ...dialogs.party import show_party

        show_party(self)

    def action_draw(self) -> None:
        from ...dialogs import random_tables

        random_tables.pick_table(self)

    def action_doors(self) -> None:
        from .questions import world

        world.doors(self, self._attacker().name)

    def action_equip(self) -> None:
        common.equip(self, self._attacker().name)

    def action_sheet(self) -> None:
        common.show_sheet(self, self._pointed_at_or_attacker().name)

    def action_goods(self) -> None:
        from ...dialogs import shopping

        shopping.goods_menu(self, self._attacker().name)

    def action_forge(self) -> None:
        from ...dialogs.forging import ForgeScreen

        self.app.push_screen(ForgeScreen(self, seats=True))

    def action_note(self) -> None:
        help = "A line for the journal entry Notes, stamped with the game's time."
        common.ask(self, "Note:", help, lambda text: command("note {}", text))

    def action_say(self) -> None:
        common.ask(self, "Say:", "An announcement on every player's screen.", lambda text: command("say {}", text))

    def action_grid(self) -> None:
        from ....rules.grid.board import required_board
        from .questions import aiming

        if self.campaign.area.grid:
            required_board(self.campaign)
            self.go_to("grid")
        else:
            aiming.lay(self)

    def action_walk(self) -> None:
        from .questions import aiming

        aiming.walk(self, self._attacker().name, keeps_facing=False)

    def action_walk_facing(self) -> None:
        from .questions import aiming

        aiming.walk(self, self._attacker().name, keeps_facing=True)

    def action_walk_away(self) -> None:
        self._attacker_does(command("walk away"))

    def action_face(self) -> None:
        from .questions import aiming

        aiming.face(self, self._attacker().name)

    def action_put(self) -> None:
        from .questions import aiming

        aiming.put(self, self._pointed_at_or_attacker().name)

    def action_take_up(self) -> None:
        self.run(command("grid off"))
