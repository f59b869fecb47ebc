"""The table screen, by keys alone."""

import re

from phantasie_tui.rules.bookkeeping import lists
from phantasie_tui.rules.model.records import Entry
from tests.ui.seat import Seat


def names(seat, side):
    return [body.name for body in lists.listed(seat.game.campaign, side)]


def timers(seat):
    return {timer.name: timer for timer in seat.game.campaign.table.timers}


def test_space_and_f_fight_it_out_and_z_takes_a_blow_back(seat):
    assert "Space" in seat.top
    while seat.game.campaign.table.here.fighting:
        seat.type(" ")
        before = seat.game.files()
        seat.type("f")
    assert "The fight is over" in seat.text
    assert "Took back fight" in seat.type("z")
    assert seat.game.files() == before
    seat.type("Z")
    assert not seat.game.campaign.table.here.fighting


def test_the_help_line_gives_the_exact_odds(seat):
    # Strikeroll 24 against maneuverability 18 needs 6.
    assert "Strike 24" in seat.lines[6][:40]
    assert "Man 18" in seat.lines[6][40:]
    assert f"Hits 30%, kills {seat.game.data('odds')['kill']:.0%}." in seat.top


def test_a_new_target_is_j_enter_or_a_few_letters(seat):
    assert "makes Goblin 2 the target" in seat.type("j")
    seat.type("\n")
    assert names(seat, "enemies")[0] == "Goblin 2"
    seat.type("/4\nf")
    assert re.search("Aldric (hits|misses) Goblin 4", seat.text)


def test_the_cursor_stays_with_whoever_was_raised(seat):
    seat.type("h<end>\n<escape>d1\n")
    assert lists.attacker(seat.game.campaign).name == "Brother Odo"
    assert seat.who("Brother Odo").wounds == 1


def test_x_swaps_the_swords(seat):
    seat.type("x")
    assert lists.attacker(seat.game.campaign).name == "Goblin 1"


def test_adding_and_removing(seat):
    seat.type("awolf x2\naorc\n")
    assert names(seat, "enemies")[4:] == ["Wolf 1", "Wolf 2", "Orc 1"]
    seat.type("<end>r")
    assert "Orc 1" not in names(seat, "enemies")


def test_damage_healing_and_the_folded_dead(seat):
    seat.type("d5\nD2\n")
    assert seat.who("Goblin 1").wounds == 3
    assert "1 dead" in seat.type("d999\n")
    seat.type("<end>\njD")
    assert seat.body("Goblin 1").life_force == 1


def test_a_wrong_answer_stays_to_be_mended(seat):
    assert "Damage to Goblin 1: 5x" in seat.type("d5x\n")
    seat.type("<backspace>\n")
    assert seat.who("Goblin 1").wounds == 5


def test_casting_on_several(seat):
    seat.type(" csleep\n2\t4\t\n")
    assert seat.last_command == '"Mirelle": cast "Sleep" on "Goblin 2", "Goblin 4"'


def test_using_a_potion_and_lighting_a_torch(seat):
    seat.game.do("damage mirelle 9")
    seat.type(" upotion\n\n")
    assert seat.who("Mirelle").wounds < 9
    assert "Potion of Healing" not in seat.carried("Mirelle")
    assert "Torch burns out" in seat.type("utorch\n") + seat.type("\t\t<end>")


def test_a_rule_is_overruled_with_one_key(seat):
    assert "does not know Fireball. ! does it anyway" in seat.type(":cast fireball\n")
    assert not seat.game.recent
    seat.type("!")
    assert seat.last_command == "cast fireball anyway"


def test_timers_are_made_changed_and_ended_from_the_pane(seat):
    seat.type("mFog\n  \nstrike -2 for 1m\nePatrol\nevery 10m\n")
    assert timers(seat)["Fog"].targets == ("Goblin 1", "Aldric")
    assert timers(seat)["Fog"].numbers.strikeroll == -2
    seat.type("\t<end>k\n2h\nkr")  # the last is the deadline of the starter's thread
    assert list(timers(seat)) == ["Patrol"]
    assert timers(seat)["Patrol"].ends == seat.game.campaign.table.clock + 72_000


def test_a_player_throws_his_own_dice_one_by_one(seat):
    seat.game.do("set individual aldric own_dice yes")
    need = seat.game.data("odds")["need"]
    assert f"d20, needs {need}" in seat.type("f")
    assert "must be a whole number" in seat.type("25\n")
    assert "(to get past armour)" in seat.type("<ctrl+u>1\n")  # nobody owns the die of his damage
    assert len(seat.game.recent) == 1
    seat.type("2\n")
    while seat.screen.dialog:
        seat.type("\n")
    assert re.search(r"Aldric hits \(1 vs", seat.text)
    assert len(seat.game.recent) == 2
    assert [face.by_hand for face in seat.game.recent[-1].replay.faces[:3]] == [True, False, True]


def test_the_thieves_menu_has_all_seven_and_picks_the_real_lock(seat):
    text = seat.type("h/tam\nt")
    for skill in "Pick pocket", "Hide", "Move silently", "Pick lock", "Disarm trap", "Find trap", "Climb":
        assert skill in text
    seat.type("lock\n\n")
    assert seat.last_command == '"Tam": thief pick-lock "east"'
    seat.type("tclimb\n15\ntpocket\n\n")
    assert [step.label for step in seat.game.recent[-2:]] == ['"Tam": thief climb 15', '"Tam": thief pick-pocket']


def test_rulings(seat):
    seat.type("bfall\n10\nbhide\nbcheck\nagi\n-10\nbchange\n1m\n")
    assert [step.label for step in seat.game.recent] == [
        'fall "Goblin 1" 10',
        'hide "Goblin 1"',
        'check "Goblin 1" agility -10',
        'side "Goblin 1" for 1m',
    ]


def test_a_monsters_move_is_proposed_and_one_key_takes_it(seat):
    seat.game.do(f"damage goblin3 {seat.body('Goblin 3').life_force - 1}")
    assert "y for Goblin 3: flee" in seat.type(" s ")
    seat.type("y")
    assert "Goblin 3" not in names(seat, "enemies")
    seat.type("A")
    assert seat.game.campaign.table.here.up == "Aldric"


def test_the_forecast_appears_by_itself_in_a_pause(seat):
    assert "players win" not in seat.text
    assert re.search(r"[A-Z]\w+: players win (about |~)\d+%", seat.pause())
    assert not seat.game.recent


def test_the_forge_shows_numbers_as_you_type_and_seats_the_monster(seat):
    low = re.search(r"Life (\d+)  Worth", seat.type("NGrishna\torc"))[1]
    high = re.search(r"Life (\d+)  Worth", seat.type("\t90\tbrute"))[1]
    assert "He joins the enemies" in seat.text
    seat.type("\n")
    assert int(low) < int(high) == seat.body("Grishna").max_life_force
    assert "Grishna" in names(seat, "enemies")


def test_the_split_is_offered_and_either_list_can_be_changed(peace):
    values = {bounty.name: bounty.value for bounty in peace.game.campaign.table.bounties}
    assert f"E splits {sum(values.values())} experience" in peace.top
    peace.type("E \ntam\t\n")
    assert peace.who("Aldric").experience == (sum(values.values()) - values["Goblin 1"]) // 3
    assert peace.who("Tam").experience == 0


def test_goods_by_menu(peace):
    peace.type("oloot\n\notake\nsack\nkey\nobuy\nlantern\n2 for 9\n<escape>ogive\ntam\nlantern\n1\nosell\nlantern\n\n")
    assert "Iron Key" in peace.carried("Aldric")
    assert "Lantern" not in peace.carried("Aldric")
    assert peace.carried("Tam")["Lantern"] == 1
    assert peace.who("Goblin 1").inventory == ()


def test_what_lies_here_is_taken_from_the_first_list_and_a_container_from_its_own(peace):
    peace.type(":set area Goblin Guardroom items.new Brass Whistle\n")
    assert "Brass Whistle" in peace.type("otake\n")
    peace.type("whistle\notake\nsack\nitself\n")
    assert {"Brass Whistle", "Sack"} <= set(peace.carried("Aldric"))


def test_a_scene_speaks_of_no_attacker_and_no_blow(peace):
    assert "Tam is the one who acts." in peace.type(":attacker Tam\n")
    assert "there is nobody to fight" in peace.type("y")


def test_equipping_by_picker(seat):
    seat.type("h/tam\nwdagger\n")
    assert seat.body("Tam").weapon.name == "Dagger"


def test_going_on_offers_to_seat_those_who_are_there(peace):
    assert "Enter seats" in peace.type("gnorth\n")
    assert not names(peace, "enemies")
    assert "┌ Winch House" in peace.type("<escape>")
    peace.type("zZS")
    assert "Nettle" in names(peace, "enemies")
    peace.type("zzgnorth\n\n")
    assert "Nettle" in names(peace, "enemies")


def test_a_split_party_is_switched_with_a_key(peace):
    peace.type("gpart\ntam\nsouth\n<escape>")
    assert names(peace, "players") == ["Tam"]
    assert "G Other group" in peace.type("G")
    assert names(peace, "players") == ["Aldric", "Mirelle", "Brother Odo"]


def test_doors_by_menu(peace):
    assert "nobody has Iron Key" in peace.type("Oopen the door east\n")
    peace.game.do("take key from sack")
    peace.type("Oopen the door east\n")
    assert [exit.door for exit in peace.game.campaign.area.exits if exit.direction == "east"] == ["open"]


def test_waiting_resting_and_a_note(peace):
    start = peace.game.campaign.table.clock
    peace.type("W\nWrest\nnOwes the ferryman\n")
    assert peace.game.campaign.table.clock - start == (10 * 60 + 8 * 3600) * 10
    assert peace.game.campaign.shelf(Entry)["Notes"].text == "Day 1 17:24, [[Goblin Guardroom]]: Owes the ferryman\n"


def test_a_week_later_it_opens_on_a_recap_that_takes_no_key(starter):
    starter.do("damage tam 5", "damage goblin1 999", "event Patrol in 10m", "note Ask about the bell")
    seat = Seat(starter, size=(160, 24))
    for fact in "Recap", "Goblin Guardroom, Day 1", "Tam 29/34", "Patrol 10m", "Unpaid", "Ask about the bell":
        assert fact in seat.text
    assert "Recap" not in seat.type(" ")
    assert starter.campaign.table.here.up


def test_a_page_gives_way_to_the_next_key(seat):
    assert "20 base" in seat.type("i")
    seat.type(" ")
    assert seat.game.campaign.table.here.up == "Mirelle"


def test_the_command_line_completes_and_remembers(seat):
    seat.type(":dama\tmir\t3\n:<up>\n")
    assert seat.who("Mirelle").wounds == 6


def test_the_palette_finds_actions_records_and_commands(seat):
    seat.type("<ctrl+p>parry\n")
    assert seat.last_command == '"Aldric": parry'
    seat.type("<ctrl+p>red dragon\n")
    assert (seat.screen.name, seat.screen.record.name) == ("species", "Red Dragon")
    seat.type("<ctrl+p>surprise\ntam\n")
    assert seat.last_command == "surprise tam"


def test_the_log_searches_and_goes_back_to_a_step(seat):
    seat.type(":damage tam 1\n:damage odo 2\n:damage aldric 3\nL/odo\n")
    assert "Aldric" not in seat.text
    seat.type("g")
    assert [seat.who(name).wounds for name in ("Tam", "Brother Odo", "Aldric")] == [1, 2, 0]


def test_the_map_picks_an_area_to_travel_to_or_open(peace):
    assert "Gorse Moor:" in peace.type("Mj")
    peace.type("\n")
    assert peace.game.campaign.area.name == "Gorse Moor"
    peace.type("<escape>M/barrow\ne")
    assert peace.screen.record.name == "The Barrow"


def test_an_action_that_cannot_be_done_says_why(empty):
    seat = Seat(empty)
    assert "Nobody living is at the table" in seat.type("f")
    assert "nothing to undo" in seat.type("z")
    assert "does nothing here" in seat.type("~")


def test_a_long_name_and_a_large_life_force_widen_their_columns(seat):
    seat.game.do("create species Barrow Guardian from goblin", "add barrow guardian x2 to enemies")
    rows = [line[40:] for line in seat.type("ared dragon\n").split("\n")[2:9]]
    assert "Barrow Guardian 2" in rows[5]
    assert len({row.index("/") for row in rows}) == 1


def test_travelling_from_the_map_ends_on_the_scene_of_a_new_place(starter):
    starter.do("damage enemies 999")
    seat = Seat(starter)
    assert "▎Spoil heaps lie among the gorse" in seat.type("M/withy\n\n") and "Aldric acts" in seat.text
    seat.type("<escape>M/guard\n\n")
    assert "Smoke hangs" in seat.text and starter.campaign.area.name == "Goblin Guardroom"
