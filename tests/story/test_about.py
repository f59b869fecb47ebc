"""The page about a name."""

import pytest


@pytest.fixture
def village(game):
    game.do("create area Inn", "create area Mill", 'create individual "Maud Tolliver"', "create magic-item Sting")
    game.do('set area Mill individuals.new "Maud Tolliver"', "enter Inn")
    return game


def test_it_says_where_she_is_and_gives_each_mention_newest_first(village):
    village.do("note Maud promised 300 silver", "wait 1h", "note Rain", "note Maud's brother is missing")
    data = village.data("about maud")
    newest, oldest = [each["text"] for each in data["mentions"] if each["name"] == "Notes"]
    assert (data["name"], data["where"]) == ("Maud Tolliver", "Mill")
    assert "brother is missing" in newest and "promised 300 silver" in oldest and "Inn" in oldest
    assert set(data["mentions"][0]) == {"kind", "name", "text"}
    village.do("undo")
    assert "brother" not in village.do("about maud")


def test_talk_shows_the_same_page(village):
    village.do("note Maud promised 300 silver", "enter Mill", "talk maud")
    assert village.do("talk maud") == village.do("about maud")
    assert {"name", "attitude", "description", "notes", "mentions"} <= set(village.data("talk maud"))


def test_a_former_name_finds_her_and_her_old_mentions(village):
    village.do("note Maud promised 300 silver", "rename individual maud to Agnes")
    page = village.do("about Maud")
    assert page.startswith("Agnes") and "promised 300 silver" in page


def test_in_doubt_it_names_the_candidates(village):
    assert "Maud Tolliver" in (refusal := village.refused("about m")) and "Mill" in refusal
    assert village.data("about toll")["name"] == "Maud Tolliver"
    assert "did you mean Sting?" in village.refused("about Stink")


def test_her_threads_are_those_that_name_her(village):
    village.do('thread "Pay Maud back" worth 50', "thread Rats", "thread Flour", "set journal Flour text For Maud.")
    page = village.do("about maud")
    assert "• Pay Maud back: open, worth 50" in page and "• Flour: open" in page and "Rats" not in page


def test_a_magic_item_is_where_its_bearer_is(village):
    village.do("set individual maud inventory.new Sting")
    assert village.data("about Sting")["where"] == "Mill"
    assert "Carried by Maud Tolliver." in village.do("about Sting")


def test_its_plain_text_has_the_words_of_a_link_without_the_marks(village):
    village.do("note [[Maud Tolliver|the miller]] lies", "enter Mill")
    for page in village.do("about maud"), village.do("talk maud"):
        assert "Inn: the miller lies" in page and "[[" not in page


def test_a_sentence_from_a_secret_is_shown_with_both_its_marks(village):
    village.do("set area Inn description %%Rats. Maud spies. Mice.%% Maud drinks. %%Maud lies.%% Rain.")
    texts = {each["text"] for each in village.data("about maud")["mentions"]}
    assert texts == {"%%Maud spies.%%", "Maud drinks.", "%%Maud lies.%%"}


def test_a_table_of_names_does_not_mention_her_but_a_rumour_does(village):
    for name, line in ("Hill Names", "Maud of the Ford"), ("Locals", "Maud Pipkin"), ("Gossip", "Maud waters the ale."):
        village.write(f"tables/{name.lower().replace(' ', '-')}.toml", f'name = "{name}"\nrows = [{{text = "{line}"}}]')
    assert [each["name"] for each in village.data("about maud")["mentions"] if each["kind"] == "table"] == ["Gossip"]


def test_a_rename_keeps_a_note_that_was_typed_without_capitals(village):
    village.do("note maud promised 300 silver", "rename individual maud to Agnes")
    assert "maud promised 300 silver" in village.do("about Agnes")


def test_only_a_mention_with_a_date_is_called_the_latest(village):
    village.do("set individual maud description " + "She is tall. " * 200, "set area Inn notes Maud drinks here.")
    assert "Latest" not in (page := village.do("about maud")) and "Maud drinks here." in page
    village.do("note Maud snores")
    assert "Latest" in village.do("about maud")
