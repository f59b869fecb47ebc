"""A player's link to the console, through restarts and renames."""

import stat

from phantasie_tui.players.flow import kept
from phantasie_tui.players.flow.link import ConsoleLink
from phantasie_tui.players.flow.player import Player
from phantasie_tui.players.net import rendezvous
from phantasie_tui.players.net.wire import Hello, Intent
from phantasie_tui.players.terminal.ansi import Display
from phantasie_tui.players.terminal.viewer import Viewer
from tests.players.harness import codes


def join(evening, name):
    """Return a player with a link of his own, as after a restart of the host, and the task that follows."""
    player = Player()
    task = evening.loop.create_task(ConsoleLink(evening.game.root, Hello(name, True), player, lambda: None).follow())
    evening.until(lambda: player.view)
    return player, task


def test_he_keeps_his_own_pages_though_the_console_and_the_host_have_both_gone(evening):
    game = evening.game
    file = kept.file_for(game.root, codes(game)["tam"])
    game.do('handout "Rumours at the Inn"', "whisper Tam The well is false")
    before, task = join(evening, "Tam")
    evening.until(file.exists)
    task.cancel()
    evening.close_console()
    after, _ = join(evening, "Tam")
    assert (after.live, after.view.sheet, after.view.play) == (False, before.view.sheet, None)
    assert [handout.title for handout in after.view.handouts] == ["Rumours at the Inn"]
    assert (stat.S_IMODE(file.stat().st_mode), b"well is false" in file.read_bytes()) == (0o600, False)


def test_what_was_kept_for_a_code_goes_when_it_is_renewed(evening):
    game = evening.game
    file = kept.file_for(game.root, codes(game)["tam"])
    join(evening, "Tam")
    evening.until(file.exists)
    game.do("renew Tam")
    join(evening, "Aldric")
    assert not file.exists()


def test_a_damaged_copy_is_no_copy(evening):
    file = rendezvous.folder(evening.game.root) / "kept-0.json"
    file.write_bytes(b'{"view": \xff')
    assert kept.read(file) == kept.Kept()


def test_he_stays_himself_when_another_takes_his_name(evening):
    codes(evening.game)
    tam, _ = join(evening, "Tam")
    seen, receive = set(), tam.receive
    tam.receive = lambda view: (seen.add(view.sheet.name), receive(view))
    evening.game.do("rename individual Tam to Wren", "rename individual Aldric to Tam")
    evening.until(lambda: seen)
    assert (seen, tam.live, tam.notice) == ({"Wren"}, True, "You are called Wren from now on.")


def test_he_is_told_of_a_move_that_a_restart_dropped(evening):
    tam, _ = join(evening, "Tam")
    tam.send_line("/parry", False)
    evening.until(lambda: tam.play.choice)
    evening.close_console()
    evening.until(lambda: not tam.live)
    evening.game.waiting_moves.receive("Tam", Intent("cancel"))  # as a new console knows nothing of it
    evening.open_console()
    evening.until(lambda: tam.live)
    assert "your move (parry) was dropped" in tam.notice


def test_q_does_not_disconnect_a_guest(evening):
    left = []

    async def press(hello):
        viewer = Viewer(evening.game.root, hello, lambda text: None, lambda: left.append(hello), Display())
        viewer.feed(b"q")

    for hello in Hello(over_ssh=True), Hello():
        evening.run(press(hello))
    assert left == [Hello()]
