"""`new`, `do` and `check`, and their exit statuses."""

import errno
import io
import json
import subprocess

import pytest

from phantasie_tui import __version__, cli
from phantasie_tui.cli import main
from phantasie_tui.referee import Referee
from tests.support.game import Game
from tests.support.terminal import PHANTASIE


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode(errors="surrogateescape")), "utf-8"))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("flags", "has_library", "has_party"), [([], True, False), (["--starter"], True, True), (["--empty"], False, False)]
)
def test_new_makes_a_sound_campaign(run, tmp_path, flags, has_library, has_party):
    root = tmp_path / "games" / "my game"
    assert run("new", root, *flags, "--seed", "5") == (0, f"Made {root}. Open it with: phantasie '{root}'\n", "")
    campaign = Game(root).campaign
    assert (campaign.settings.name, campaign.settings.seed) == ("my game", 5)
    assert ("Goblin" in campaign.species, "Aldric" in campaign.individuals) == (has_library, has_party)
    status, out, _ = run("check", root)
    assert (status, out[:11]) == (0, "No problems")


def test_new_spares_a_folder_that_holds_anything(run, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    for target in tmp_path, tmp_path / "thesis.txt", tmp_path / "thesis.txt" / "inside":
        status, _, error = run("new", target)
        assert (status, error.count("\n")) == (1, 1)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_do_reports_each_step_and_stops_at_the_first_refusal(run, empty):
    status, out, error = run("do", empty.root, "create species Orc", "fihgt", "create species Elf")
    assert (status, out.count("\n"), error.count("\n")) == (1, 1, 1)
    assert "did you mean fight" in error
    assert empty.data("list species")["names"] == ["Orc"]


def test_do_reads_lines_and_passes_over_blanks_and_comments(run, empty):
    assert run("do", empty.root, stdin="\ufeffcreate species Orc\r\n\r\n# a remark\n  create species Elf")[0] == 0
    assert empty.data("list species")["names"] == ["Elf", "Orc"]


def test_json_is_one_line_a_command_with_numbers_as_numbers(run, starter):
    status, out, error = run("do", starter.root, "set individual tam money 2.5", "--json", "sheet tam", "sheet nobody")
    step, sheet, refusal = map(json.loads, out.splitlines())
    assert (status, error, set(step), step["ok"]) == (1, "", {"ok", "text", "data"}, True)
    assert sheet["data"]["money"] == 2.5
    assert (set(refusal), refusal["ok"]) == ({"ok", "error"}, False)


@pytest.mark.slow
def test_do_answers_each_line_before_it_reads_the_next_and_holds_the_lock(run, empty):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*PHANTASIE, "do", empty.root, "--json"], **pipes) as process:
        print("create species Orc", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["ok"]
        assert "species/orc.toml" in empty.files()
        status, _, error = run("do", empty.root, "note hello")
        assert (status, "is in use" in error) == (1, True)
        assert run("check", empty.root)[0] == run("do", empty.root, "table", "log", "rule")[0] == 0
    assert process.returncode == 0


def test_check_names_every_problem_and_a_warning_alone_passes(run, empty):
    empty.write("species/orc.toml", 'name = "Orc"\nhieght = 3\n')
    status, out, _ = run("check", empty.root)
    assert (status, "warning: hieght" in out, "is height" in out) == (0, True, True)
    empty.write("spells/zap.toml", 'name = "Zap"\n\nlevel = \x1b[2J\n')
    empty.write("individuals/ann.toml", 'name = "Ann"\nspecies = "Orcc"\n')
    status, out, _ = run("check", empty.root)
    assert (status, "\x1b" in out) == (1, False)
    assert "spells/zap.toml: line 3: " in out
    assert 'individuals/ann.toml: species: there is no species "Orcc"; did you mean Orc?' in out
    status, _, error = run("do", empty.root, "note hello")
    assert (status, "spells/zap.toml" in error) == (0, True)


def test_check_warns_of_a_record_that_notepad_saved_as_text(run, empty):
    (empty.root / "spells").mkdir(exist_ok=True)
    (empty.root / "spells/zap.toml.txt").write_text('name = "Zap"\n')
    status, out, _ = run("check", empty.root)
    assert (status, out.startswith("spells/zap.toml.txt: warning: it is not read")) == (0, True)


@pytest.mark.parametrize("subcommand", ["do", "check"])
def test_what_is_no_campaign_gets_one_line_and_is_not_made(run, tmp_path, subcommand):
    status, _, error = run(subcommand, tmp_path / "typo")
    assert (status, error.count("\n"), "phantasie new" in error) == (1, 1, True)
    assert not (tmp_path / "typo").exists()


@pytest.mark.parametrize(
    "words",
    ["new", "do", "check a b", "--nonsense", "new a --starter --empty", "new a --seed x", f"new a --seed {2**63}"],
)
def test_wrong_usage_is_status_2(run, words):
    status, out, error = run(*words.split())
    assert (status, out, error[:6]) == (2, "", "usage:")


def test_version_and_help(run):
    assert run("--version") == (0, f"phantasie {__version__}\n", "")
    status, out, _ = run("--help")
    assert status == 0
    assert all(f"phantasie {name}" in out for name in ("new", "do", "check"))
    assert "--json" in run("do", "--help")[1]


def test_the_console_says_that_it_needs_a_terminal(run, empty):
    status, _, error = run(empty.root)
    assert (status, "needs a terminal" in error) == (1, True)


def test_a_disk_error_with_no_file_and_no_folder_to_name_gives_only_its_cause(run, monkeypatch):
    def open_on_a_full_disk(options):
        raise OSError(errno.ENOSPC, "No space left on device")  # a failed write names no file

    monkeypatch.setattr(cli, "_open", open_on_a_full_disk)
    status, _, error = run()
    assert (status, error) == (1, "no space left on device\n")


def test_a_bug_gives_one_line_and_a_report(run, empty, monkeypatch, home):
    monkeypatch.setattr(Referee, "run", lambda *_: 1 / 0)
    status, _, error = run("do", empty.root, "table")
    [report] = home.rglob("crash-*")
    assert (status, error.count("\n"), str(report) in error) == (1, 1, True)
    assert "ZeroDivisionError" in report.read_text()


@pytest.mark.slow
def test_bytes_that_are_no_text_are_refused_in_one_line(empty):
    done = subprocess.run([*PHANTASIE, "do", empty.root], input=b"note caf\xe9\n", capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n"), b"UTF-8" in done.stderr) == (1, 1, True)


@pytest.mark.slow
def test_a_closed_pipe_ends_it_quietly(empty):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PHANTASIE, "do", empty.root], **pipes) as process:
        process.stdout.close()
        assert process.communicate(b"help\n")[1] == b""
    assert process.returncode == 1


def test_do_takes_in_a_file_that_is_edited_between_two_lines(empty):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*PHANTASIE, "do", empty.root, "--json"], **pipes) as process:
        print("create species Orc", file=process.stdin, flush=True)
        process.stdout.readline()
        (empty.root / "species/elf.toml").write_text('name = "Elf"\n')
        print("show species Elf", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["ok"]
