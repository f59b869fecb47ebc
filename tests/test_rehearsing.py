"""A command that is rehearsed on a copy and then adopted does what it would have done at once."""

import pytest

from phantasie_tui import workers
from phantasie_tui.rehearsing import adopt, bookmark, received, rehearse
from phantasie_tui.rules.model.progress import unwatched
from phantasie_tui.rules.model.refusal import Refusal
from tests.support.game import Game

PLAYED = ("next", "fight", "note Rain", "undo 2", "damage Tam 3", "damage Tam 1", "note Sun", "undo")
COMMANDS = (
    "undo 3",
    "redo",
    "branch 1",
    "void 2",
    "grid cave 20x20",
    "rename individual Tam to Tom",
    'import pasted "Eel: AC 12, HD 2, Att 1 x bite (1d6)" tune off',
    "log all",
)


def rehearsed(game, text):
    task = workers.Task(rehearse, game.root, game.store.folder.detached(), text)
    return received(game, task.result(unwatched), bookmark(game))


@pytest.mark.parametrize("in_place", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_adopting_gives_the_words_files_and_log_of_running(tmp_path, monkeypatch, in_place):
    monkeypatch.setattr(workers, "IN_PLACE", in_place)
    for n, text in enumerate(COMMANDS):
        one, other = (Game.on_disk(tmp_path / f"{n}/{side}/starter", "starter") for side in "ab")
        with one, other:
            one.do(*PLAYED)
            other.do(*PLAYED)
            before, rehearsal = other.files(), rehearsed(other, text)
            assert other.files() == before
            assert adopt(other, rehearsal) == one.run(text)
            assert (other.campaign, other.files(), other.recent) == (one.campaign, one.files(), one.recent)
            assert other.branches() == one.branches()
            assert list(other.talk.with_notices(99)) == list(one.talk.with_notices(99))
    workers.dismiss()


def test_steps_are_not_taken_back_by_a_count_that_another_step_has_shifted(starter):
    starter.do("note One", "note Two")
    rehearsal = rehearsed(starter, "undo 2")
    starter.do("say Three")
    with pytest.raises(Refusal, match="The log has changed meanwhile"):
        adopt(starter, rehearsal)
    assert starter.head == 3


def test_a_comment_that_was_written_meanwhile_is_not_overwritten(starter):
    starter.claim()
    rehearsal = rehearsed(starter, "damage Tam 3")
    path = starter.store.folder.path_of(starter.campaign.individuals["Tam"])
    starter.write(path, "# He limps\n" + (starter.root / path).read_text())
    assert adopt(starter, rehearsal) is None
    assert adopt(starter, rehearsed(starter, "damage Tam 3"))
    assert (starter.root / path).read_text().startswith("# He limps\n")


@pytest.mark.parametrize(
    ("quick", "slow"),
    [
        ("undo", "undo 500"),
        ("redo 20", "redo 500"),
        ("void 3", "void 40"),
        ("grid room", "grid cave 200x200"),
        ("export out only species Goblin", "export out"),
        ("log all", "simulate"),
    ],
)
def test_only_a_large_instance_of_a_command_is_slow(starter, quick, slow):
    assert (starter.is_slow(quick), starter.is_slow(slow)) == (False, True)
