"""Names in prose are links, and written links follow a rename."""

import pytest

from phantasie_tui.rules.model.records import Entry
from phantasie_tui.rules.model.secret_text import public_text
from phantasie_tui.rules.names.spellings import spellings
from phantasie_tui.story.links import links_in, spellings_of
from phantasie_tui.visibility.view import view_for

PEOPLE = ["Maud Tolliver", "Brother Odo", "Granny Ould", "Flicker", "Tom Ash", "Tom Birch", "Goblin Chief", "Zoë"]


@pytest.fixture
def village(game):
    game.do(*(f'create individual "{name}"' for name in PEOPLE))
    game.do('create area "The Mill"', 'create area "Mill Pond"', "create journal Notes", "create magic-item Sting")
    return game


def linked(game, text):
    return [(text[link.start : link.end], link.name) for link in links_in(game.campaign, text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Maud Tolliver's purse", [("Maud Tolliver", "Maud Tolliver")]),
        ("Maud\u2019s, not Maudlin", [("Maud", "Maud Tolliver")]),
        ("Odo and Ould", [("Odo", "Brother Odo"), ("Ould", "Granny Ould")]),
        ("Brother Anselm, Granny Smith, Tom and a Goblin", []),
        ("a flicker of notes at the mill, which sting", []),
        ("FLICKER took Sting", [("FLICKER", "Flicker"), ("Sting", "Sting")]),
        ("from the Mill to Mill Pond", [("the Mill", "The Mill"), ("Mill Pond", "Mill Pond")]),
        ("tom ash, and Tom. Birch", [("tom ash", "Tom Ash")]),
        ("Zoe\u0308 sang", [("Zoe\u0308", "Zoë")]),
        ("[[flicker|Maud]] [[Notes#Day 1]]", [("[[flicker|Maud]]", "Flicker"), ("[[Notes#Day 1]]", "Notes")]),
        ("[[People/Maud]]", [("[[People/Maud]]", "Maud Tolliver")]),
    ],
)
def test_names_are_links(village, text, expected):
    assert linked(village, text) == expected


def test_a_link_to_nothing_has_no_kind(village):
    assert links_in(village.campaign, "[[Vane|a lord]]") == [(0, 15, "", "Vane", "a lord")]


def test_a_first_name_is_his_only_while_nobody_else_has_it(village):
    assert spellings_of(village.campaign, "individual", "Maud Tolliver") == ["Maud Tolliver", "Maud"]
    village.do('create individual "Maud Green"')
    assert linked(village, "Maud") == []
    village.do("undo")
    assert linked(village, "Maud") == [("Maud", "Maud Tolliver")]


def test_a_fight_does_not_gather_the_names_again(starter):
    before = spellings(starter.campaign)
    starter.do("add Goblin x2 to enemies", "damage enemies 1", "undo")
    assert spellings(starter.campaign) is before


def test_written_links_follow_a_rename_in_all_prose(village):
    text = "[[Flicker]], [[flicker|she]], [[Flicker#Past|then]], [[Sting]]"
    village.do(f"set individual Flicker notes {text}", 'set area "The Mill" items.new Cup')
    village.do(f'set area "The Mill" items.1.description {text}', "rename individual Flicker to Spark")
    who = village.campaign.individuals["Spark"]
    expected = "[[Spark]], [[Spark|she]], [[Spark#Past|then]], [[Sting]]"
    assert (who.notes, village.campaign.areas["The Mill"].items[0].description) == (expected, expected)
    assert who.formerly == ()


def test_a_plain_mention_stays_as_written_and_still_leads_to_her(village):
    village.do("set journal Notes text Maud lied.", 'rename individual "Maud Tolliver" to "Agnes Vane"')
    assert village.data("show journal Notes")["text"] == "Maud lied."
    assert linked(village, "Maud lied.") == [("Maud", "Agnes Vane")]
    village.do('create individual Twin from "Agnes Vane"')
    assert linked(village, "Maud lied.") == [("Maud", "Agnes Vane")]
    village.do("create individual Maud")
    assert linked(village, "Maud lied.") == [("Maud", "Maud")]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("[[Vane|a beggar]] met [[Odo#Past]].", "a beggar met Odo."),
        ("[[Vane\\|a beggar]]", "a beggar"),
        ("[[Vane|%%a lord%%]]", ""),
        ("[[Vane|a beggar %%and more", "a beggar"),
        ("%%[[Vane]]%% Rain.", "Rain."),
    ],
)
def test_a_player_reads_only_the_words(text, read):
    assert public_text(text) == read


def test_the_name_behind_a_link_reaches_no_player(starter):
    here = starter.campaign.area.name
    starter.do(
        f'set area "{here}" description [[Vane|A beggar]] sits.',
        "say [[Vane|A voice]] calls.",
        "whisper Tam [[Vane|A hand]] waves.",
        "create journal Letter",
        "set journal Letter text From [[Vane|a friend]].",
        "handout Letter",
    )
    seen = repr(view_for(starter.campaign, starter.steps(), "Tam"))
    assert all(words in seen for words in ("A beggar sits.", "A voice calls.", "From a friend."))
    assert "Vane" not in seen and "[[" not in seen


def test_a_link_in_a_note_follows_a_rename_into_the_evenings_entry(village):
    village.do("note [[Flicker|She]] lied.", "rename individual Flicker to Spark", "adjourn")
    entry = village.campaign.shelf(Entry)["Evening 1"]
    assert "[[Spark|She]] lied." in entry.text


def test_a_post_is_no_first_name(starter):
    assert linked(starter, "Pit, Hall, Barrow, Crake") == [("Barrow", "The Barrow"), ("Crake", "Sexton Crake")]


def test_one_who_is_named_for_his_work_has_no_first_name(village):
    village.do('create individual "Wool Packer"', 'create individual "River Bandit"')
    assert linked(village, "Wool lies by the River. Ask the Wool Packer.") == [("Wool Packer", "Wool Packer")]
