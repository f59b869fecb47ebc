"""`find`, and the mentions of a name."""

import pytest

from phantasie_tui.referee import Referee
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.storage.log_entry import Remark
from phantasie_tui.story import index, passages, search


def found(game, words):
    return [hit["text"] for hit in game.run(f"find {words}").data["hits"]]


def mentions(game, name, most=50):
    return [hit.text for hit in search.mentions_of(game, "individual", name, most)]


def test_a_hit_is_the_sentence_and_names_its_record(game):
    game.write("journal/tale.toml", 'name = "Tale"\ntext = "It rained. Mr. Wick promised\\na zither! Nobody came."')
    assert game.data("find zither")["hits"] == [
        {"kind": "journal", "name": "Tale", "text": "Mr. Wick promised a zither!"}
    ]


@pytest.mark.parametrize(
    "words", ["promise", "PROMISING", "promise zith", "eloise", "ÉLOÏSE", "strasse", "soren", "龍", "zither eloise"]
)
def test_words_are_found_whatever_their_case_accents_order_or_ending(game, words):
    game.do("say Éloïse promised Søren a zither in the Straße of 赤龍山")
    assert len(found(game, words)) == 1


@pytest.mark.parametrize(
    "words", ['"zither', "zither*", "zither AND", "NEAR(zither", "text:zither", "-zither ^not", "rolls anyway"]
)
def test_the_signs_of_a_query_language_are_only_text(game, words):
    game.do("say The text rolls anyway near a zither and not far", "say A harp")
    assert found(game, words) == ["To everyone: The text rolls anyway near a zither and not far"]


def test_or_is_a_word_and_signs_alone_find_nothing(game):
    game.do("say A zither", "say A harp")
    assert found(game, "zither OR harp") == found(game, "*:()") == []
    with pytest.raises(Refusal, match="What to find is missing"):
        game.do("find")


def test_the_prose_of_lines_within_a_record_is_searched(game):
    game.write("areas/loft.toml", 'name = "Loft"\nitems = [{name = "Box", description = "It holds a zither."}]')
    assert game.data("find zither")["hits"] == [{"kind": "area", "name": "Loft", "text": "It holds a zither."}]


def test_whispers_and_the_players_talk_are_searched(game):
    game.do("whisper Ann A zither plays")
    assert found(game, "zither") == ["To Ann alone: A zither plays"]
    game.talk.add(Remark("say", game.head, who="Bob", text="I want the zither"))
    assert game.data("find zither want")["hits"] == [
        {"kind": "talk", "name": "Bob", "text": "Bob says to all: I want the zither"}
    ]


def test_a_note_is_one_hit_even_after_the_evening_has_copied_it(game):
    game.do("note The zither is cursed. Burn it.", "adjourn")
    (hit,) = found(game, "zither")
    assert hit.endswith(": The zither is cursed. Burn it.")


def test_hits_follow_undo_redo_and_branches(game):
    game.do("say A zither")
    assert found(game, "zither")
    game.do("undo")
    assert not found(game, "zither")
    game.do("redo")
    assert found(game, "zither")
    game.do("undo", "say A sackbut")
    assert (len(found(game, "zither")), len(found(game, "sackbut"))) == (0, 1)
    game.do("branch 1")
    assert (len(found(game, "zither")), len(found(game, "sackbut"))) == (1, 0)


@pytest.mark.parametrize("verb", ["say", "note"])
def test_hits_follow_corrections_and_their_undoing(game, verb):
    def counts():
        return len(found(game, "zither")), len(found(game, "sackbut"))

    game.do(f"{verb} A zither", "damage Orc 1")
    assert counts() == (1, 0)
    game.do("void 2")
    assert counts() == (0, 0)
    game.do("undo")
    assert counts() == (1, 0)
    game.do(f"amend 2 to {verb} A sackbut")
    assert counts() == (0, 1)
    game.do("void 1")
    assert counts() == (1, 0)


def test_hits_follow_hand_edits(game):
    game.do("note A zither")
    assert found(game, "zither")
    game.write("journal/notes.toml", game.read("journal/notes.toml").replace("zither", "sackbut"))
    assert (len(found(game, "zither")), len(found(game, "sackbut"))) == (0, 1)


def test_a_new_name_finds_what_was_said_under_the_old(game):
    game.do("say Ann owes a zither", "rename individual Ann to Hilda")
    assert found(game, "hilda zither") == mentions(game, "Hilda")[:1] == ["To everyone: Ann owes a zither"]


def test_an_old_name_counts_only_until_another_takes_it(game):
    game.do("say Bob sings", 'rename individual Bob to "Old O\'Hara"', "rename individual Ann to Bob", "say Bob hums")
    assert mentions(game, "Old O'Hara") == ["To everyone: Bob sings"]
    assert mentions(game, "Bob") == ["To everyone: Bob hums"]


def test_a_persons_story_is_not_drowned_by_blows_or_editing(game):
    game.do("note Ann owes a zither", "wait 5m", "say Ann sings", "set individual Orc adjustments.life_force 9000")
    game.do(*["Ann: fight Orc anyway", "set individual Ann money 1", "set individual Ann money 2"] * 12)
    assert [text.rpartition(": ")[2] for text in found(game, "ann")[:2]] == ["Ann owes a zither", "Ann sings"]
    assert [text.rpartition(": ")[2] for text in mentions(game, "Ann", 5)] == ["Ann sings", "Ann owes a zither"]


def test_mentions_within_a_minute_are_newest_first_and_are_whole_names(game):
    game.do("note Ann one", "say Ann two", "note Ann three", "note Annals")
    assert [text.split()[-1] for text in mentions(game, "Ann")] == ["three", "two", "one"]


# The saved index


@pytest.fixture
def saved(game, monkeypatch):
    """A campaign on the disk whose index has been saved."""
    monkeypatch.setattr(search, "MUCH", 5)
    game.move_to_disk()
    game.do("say A zither", "note A sackbut")
    assert found(game, "zither")
    assert (game.root / index.FILE).is_file()
    return game


def found_by_another(game, words):
    """The game keeps its lock meanwhile, as a console does."""
    with Referee(game.root) as other:
        return found(other, words)


def test_another_program_reads_only_what_has_changed(saved, monkeypatch):
    saved.do("note A zither too")
    read, of_record = [], passages.of_record
    monkeypatch.setattr(passages, "of_record", lambda record: read.append(record.name) or of_record(record))
    assert len(found_by_another(saved, "zither")) == 2
    assert read == ["Notes"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(file.read_bytes()[:9000]),
        lambda file: file.write_bytes(file.read_bytes().replace(b"zither", b"dither")),
    ],
    ids=["deleted", "emptied", "cut", "changed"],
)
def test_a_spoilt_index_is_made_again(saved, spoil):
    spoil(saved.root / index.FILE)
    assert found_by_another(saved, "zither") == ["To everyone: A zither"]


def test_a_stale_index_is_not_believed(saved):
    saved.do("undo 2", "say A harp", "say A shawm", "say A viol")
    assert [len(found_by_another(saved, word)) for word in ("zither", "sackbut", "harp", "viol")] == [0, 0, 1, 1]


def test_a_campaign_that_cannot_be_written_is_searched(saved, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    (saved.root / index.FILE).unlink()
    monkeypatch.setattr("os.replace", refuse)
    assert found_by_another(saved, "zither") == ["To everyone: A zither"]
    assert not list(saved.root.glob(f"{index.FILE}*"))


def test_and_in_capitals_only_joins_words(game):
    game.do("say She promised a zither")
    assert found(game, "zither AND promised") == ["To everyone: She promised a zither"]
    assert found(game, "zither and promised") == []
