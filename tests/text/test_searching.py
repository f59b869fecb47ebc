from phantasie_tui.text.searching import entries_with

LINES = ["The amount of damage.", "Mounts go faster.", "He tries pick-lock (see locks)."]


def test_a_word_is_sought_at_the_start_of_words_and_only_failing_that_inside_them():
    assert entries_with("mount", LINES) == ["Mounts go faster."]
    assert entries_with("ount", LINES) == LINES[:2]
    assert entries_with("LOCK (see", LINES) == LINES[2:]
