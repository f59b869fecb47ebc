"""The chronicle: evenings, `previously`, notes and meetings."""

import pytest

from phantasie_tui.referee import Referee
from phantasie_tui.rules.model.records import Entry
from phantasie_tui.story.chronicle import last_met
from tests.support.game import Game

FILES = {
    "areas/village.toml": """
        name = "Village"
        individuals = ["Maud"]
        exits = [{ direction = "north", to = "Moor" }]
    """,
    "areas/moor.toml": 'name = "Moor"\nexits = [{ direction = "north", to = "Cave" }]',
    "areas/cave.toml": 'name = "Cave"\nmoney = 30',
    "species/goblin.toml": 'name = "Goblin"',
    "individuals/maud.toml": 'name = "Maud"',
    "individuals/grask.toml": 'name = "Grask"',
    "individuals/ann.toml": 'name = "Ann"\nplayer = true\nmoney = 50',
    "individuals/bob.toml": 'name = "Bob"\nplayer = true',
    "table.toml": """
        [here]
        area = "Village"
        seats = [{ name = "Ann", side = "players" }, { name = "Bob", side = "players" }]
    """,
}
TO_THE_CAVE = "go north", "go north", "add Grask to enemies", "add Goblin x4 to enemies"


@pytest.fixture
def game(empty):
    empty.write_all(FILES)
    empty.claim()
    return empty


def entry(game, name):
    return game.campaign.shelf(Entry)[name].text


def previously(game):
    return game.data("previously")["text"]


def test_an_evening_is_told_in_order_with_the_boss_by_name(game):
    game.do("talk Maud", "note She promised 300 silver", "note Maud limps", "thread The Bell", *TO_THE_CAVE)
    game.do("damage enemies 500", "Ann: take money")
    assert game.data("adjourn")["entry"] == "Evening 1"
    assert entry(game, "Evening 1").split("\n\n") == [
        "The party began in [[Village]]. There they met [[Maud]].",
        "They went on to [[Cave]], by way of [[Moor]]. They fought and killed [[Grask]] and four goblins. "
        "They came away with 30 silver.",
        "%%Still to be seen to: [[The Bell]].%%",
        "%%Notes:\n- With [[Maud]]: She promised 300 silver\n- Maud limps\n%%\n",
    ]
    assert previously(game) == (
        "The party began in Village. There they met Maud.\n\n"
        "They went on to Cave, by way of Moor. They fought and killed Grask and four goblins. "
        "They came away with 30 silver."
    )


def test_there_is_nothing_to_adjourn_before_play_or_twice(game):
    assert "Nothing has happened yet" in game.refused("adjourn")
    game.do("go north", "adjourn")
    assert "since Evening 1" in game.refused("adjourn")
    game.do("go north")
    assert game.data("adjourn")["entry"] == "Evening 2"
    assert previously(game) == "The party came to Cave."


def test_the_players_get_aliases_and_nothing_of_the_hidden_even_after_the_entry_is_edited(game):
    game.do(
        *TO_THE_CAVE, "hide goblin4", "Ann: fight Grask", "adjourn", "alias Grask as a robed figure", "hide goblin3"
    )
    game.do('set journal "Evening 1" text It was Maud all along', "handout previously")
    assert previously(game).endswith("They fought a robed figure and two goblins.")
    assert [copy.text for each in game.campaign.shelf(Entry) for copy in each.handed] == [previously(game)]


def test_what_one_group_saw_is_not_read_to_all(game):
    game.do("go north with Ann", "go north", "Ann: take money", "adjourn")
    assert "30 silver" in entry(game, "Evening 1")
    assert previously(game) == "There is nothing to tell yet."


def test_what_was_done_apart_is_told_once_they_have_met_again(game):
    game.do("go north with Ann", "go north", "Ann: take money", "add Grask to enemies", "hide Grask")
    game.do("damage Grask 500", "adjourn", "go south", "go south")
    assert previously(game) == "The party came to Cave, by way of Moor. They came away with 30 silver."


def test_a_group_that_dies_apart_tells_nobody(game):
    game.do("go north with Ann", "go north", "Ann: take money", "damage Ann 500")
    assert "silver" not in previously(game)


@pytest.mark.parametrize("note", ["Maud lies", "a %% b", "%%a%% b 50%", "%%%"])
def test_the_entry_handed_out_as_written_says_what_previously_does(game, note):
    game.do("talk Maud", f"note {note}", "thread The Bell", *TO_THE_CAVE, "alias Grask as a robed figure")
    game.do("hide goblin4", "Ann: fight Grask rolls 1", "adjourn", 'handout "Evening 1"')
    [copy] = game.campaign.shelf(Entry)["Evening 1"].handed
    assert copy.text.strip() == previously(game)
    assert "a robed figure and three goblins. %%They fought [[Grask]] and four goblins.%%" in entry(game, "Evening 1")


def test_a_hurried_note_mentions_a_person_in_any_case_but_not_a_place(game):
    game.do("go north", "note maud promised 300 for the cave")
    assert [each["text"].endswith("for the cave") for each in game.data("about Maud")["mentions"]].count(True) == 1
    assert not [each for each in game.data("about Cave")["mentions"] if "300" in each["text"]]


@pytest.mark.parametrize(
    "steps",
    [
        ("talk Maud", "pay Bob 3", "void 1"),
        ("talk Maud", "pay Bob 3", "pay Ann 1", "void 2"),
        ("talk Maud", "pay Bob 3", "pay Ann 1", "void 2", "void 2"),
        ("pay Bob 3", "pay Ann 1", "talk Maud", "void 2"),
        ("talk Maud", "pay Bob 3", "void 1", "undo"),
    ],
)
def test_a_talk_outlasts_a_correction(game, steps):
    game.do(*steps, "note One")
    assert entry(game, "Notes") == "Day 1 00:00, [[Village]], with [[Maud]]: One\n"


def test_what_the_players_are_given_passes_over_the_absent(game):
    game.do("absent Bob", "award players 10", "pay players 7", "present Bob")
    ann, bob = game.campaign.individuals["Ann"], game.campaign.individuals["Bob"]
    assert (ann.experience, ann.money, bob.experience, bob.money) == (10, 57, 0, 0)


def test_a_place_is_not_on_the_way_to_itself(game):
    game.do("go north", "go north", "go south")
    assert previously(game) == "The party came to Moor, by way of Cave."


def test_coming_back_does_not_bury_what_was_said_of_someone(game):
    game.do("note Maud promised 300", "go north", "go south")
    assert game.data("about Maud")["mentions"][0]["text"].endswith("Maud promised 300")


def test_the_recap_reads_a_note_without_link_marks(game):
    game.do("talk Maud", "note One")
    assert "Village, with Maud: One" in game.do("recap")


def test_a_thread_is_told_once_it_is_handed_out(game):
    game.do("thread The Bell", 'set journal "The Bell" text Find it', "go north")
    assert "Bell" not in previously(game)
    game.do("handout The Bell")
    assert previously(game).endswith("Still to be seen to: The Bell.")


def test_the_chronicle_follows_undo_corrections_and_renames(game):
    game.do(*TO_THE_CAVE, "damage Grask 500", "damage goblin1 500", "damage goblin2 500", "undo", "void 2")
    game.do("rename individual Grask to Snag", "rename area Cave to Pit")
    assert previously(game).endswith("to Pit, by way of Moor. They fought Snag and four goblins, and killed a goblin.")


def test_a_foe_who_is_taken_off_before_any_blow_was_not_fought(game):
    game.do(*TO_THE_CAVE, "remove Grask")
    assert "fought" not in previously(game)
    game.do("Ann: fight goblin1 rolls 1")
    assert previously(game).endswith("They fought four goblins.")


def test_only_the_first_blow_of_a_fight_writes_the_chronicle(game):
    game.do(*TO_THE_CAVE, "Ann: fight Grask rolls 1")
    written = game.campaign.chronicle
    game.do("Bob: fight Grask rolls 1")
    assert game.campaign.chronicle is written


def test_a_note_knows_with_whom_it_was_written_across_runs_until_they_leave(tmp_path):
    with Game.new(tmp_path / "c", "empty") as game:
        game.write_all(FILES)
    for command in "talk Maud", "note One", "note Two", "go north", "note Three":
        with Referee(tmp_path / "c") as referee:
            referee.run(command)
            head, campaign = referee.head, referee.campaign
    assert head == 4
    assert [line.split(", ", 1)[1] for line in campaign.shelf(Entry)["Notes"].text.splitlines()] == [
        "[[Village]], with [[Maud]]: One",
        "[[Village]], with [[Maud]]: Two",
        "[[Moor]]: Three",
    ]


def test_a_correction_keeps_whom_a_note_was_written_with(game):
    game.do("pay Bob 3", "talk Maud", "note One", "void 2")
    assert entry(game, "Notes") == "Day 1 00:00, [[Village]], with [[Maud]]: One\n"


def test_talking_again_does_not_hide_what_passed_before(game):
    game.do(
        "talk Maud", "note she promised 300 silver", "Ann: give 5 silver to Maud", "adjourn", "wait 1h", "talk Maud"
    )
    assert last_met(game, "Maud") == [
        "Last met: Day 1 01:00, Village.",
        "Before that: Day 1 00:00, Village. She promised 300 silver. They gave 5 silver to Maud.",
    ]


def test_play_goes_on_while_the_chronicle_is_broken(game):
    game.write("chronicle.toml", "tonight = [")
    game.do("go north")
    assert game.read("chronicle.toml") == "tonight = ["
    assert "chronicle.toml" in game.refused("adjourn")


def test_the_log_can_leave_out_preparation(game):
    game.do("create individual Col", "go north", "note Fog", "set individual Col notes A spy")
    assert [step["command"] for step in game.data("log play")["steps"]] == ["go north", "note Fog"]
