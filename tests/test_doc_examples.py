"""The manual's examples, read out of its pages and run on a fresh starter, which is the folder `camp`.

A page's blocks run in order, on one campaign. The words after a block's opening fence say what it is:

| `sh`             | Lines for the shell |
| `phantasie`      | Commands, as typed after `:` |
| `toml PATH`      | A file of the campaign, or config.toml |
| `caddyfile`      | Caddy's settings, for the players' host |
| `markdown NAME`  | An adventure, which is imported |
| `text NAME KIND` | A file to import, which must give a record of that kind. Later lines of the page may name it |

A command in running text is run too, unless it has a PLACEHOLDER in it.
"""

import re
import shlex
import subprocess
from importlib.util import find_spec
from itertools import takewhile
from typing import NamedTuple

import pytest
from markdown_it import MarkdownIt

from phantasie_tui import cli, home
from phantasie_tui.commands.catalogue import COMMANDS
from phantasie_tui.commands.language.applying import apply
from phantasie_tui.commands.language.parsing import read_sentence
from phantasie_tui.players.net.hosting import WEB_PORT
from phantasie_tui.rules.bookkeeping import lists
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.rules.model.table import FORMAT
from phantasie_tui.storage import content
from phantasie_tui.ui.keys.config import Config
from phantasie_tui.ui.session import forecasts
from tests.support.arena import write
from tests.support.game import Game
from tests.support.terminal import PHANTASIE, Terminal
from tests.tools.reference import DOCS
from tests.ui.seat import SEATED, Seat

ROOT = DOCS.parent
PAGES = {page.name: MarkdownIt().enable("table").parse(page.read_text("utf-8")) for page in DOCS.rglob("*.md")}
for name in "README.md", "CHANGELOG.md":
    PAGES[name] = MarkdownIt().enable("table").parse((ROOT / name).read_text("utf-8"))


class Block(NamedTuple):
    kind: str
    arguments: list[str]
    text: str


def blocks(page):
    found = [token for token in PAGES[page] if token.type in ("fence", "code_block")]
    return [Block((token.info.split() or [""])[0], token.info.split()[1:], token.content) for token in found]


def spans(token):
    return [child.content for child in token.children or () if child.type == "code_inline"]


@pytest.fixture
def camp(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    content.create(tmp_path / "camp", "starter", 7)
    return tmp_path / "camp"


# Blocks


def run_phantasie(words):
    options = cli._options(words)
    if words[:1] == ["host"]:  # the page's address has been parsed, and a test listens only on loopback
        words, sign = [*words, "--listen", "127.0.0.1", "--port", "0", "--web-port", "0"], "Players join with"
    elif words[:1] == ["watch"]:
        sign = "console"
    elif options.run is cli._open:
        sign = "People"
    else:
        assert cli.main(words) == 0, words
        return
    with Terminal([*PHANTASIE, *words]) as terminal:
        terminal.wait_for(sign)


def run_shell_line(line):
    match shlex.split(line, comments=True):
        case ["phantasie", *words]:
            run_phantasie(words)
        case ["make", target]:  # only planned, since these would install, measure for minutes or run this test
            subprocess.run(["make", "--dry-run", target], cwd=ROOT, check=True, capture_output=True)
        case ["python", "-m", module, *_] if module.startswith("tests."):  # these take minutes too
            assert find_spec(module)
        case ["pipx", "install", *_, "."] | ["git", "pull"]:
            pass  # they need the network. test_package.py installs the checkout without it, and runs the command
        case _:
            pytest.fail(f"No test knows how to run: {line}")


def run_file(camp, path, text):
    if path == "config.toml":
        home.FOLDERS.user_config_path.mkdir(parents=True, exist_ok=True)
        (home.FOLDERS.user_config_path / path).write_text(text)
        assert Config(*home.read_config()).faults == []
        return
    with Game(camp) as game:
        before = game.campaign
        game.write(path, text)
        assert game.campaign != before
    assert cli.main(["check", str(camp)]) == 0


def run_import(camp, name, kind, text):
    (camp.parent / name).write_text(text, encoding="utf-8")
    with Game(camp) as game:
        report = game.try_out(f"import {name} tune off").data
    assert report["problems"] == []
    assert kind in {found for found, _ in report["records"]}


def run_the_books_blow(camp, text):
    """The rule book gives the numbers in the sentence above it, and the log's words under the command."""
    command, *told = text.splitlines()
    with Game.in_memory(camp.with_name("book"), "empty") as game:
        write(game, "species", "Man", natural_damage=65)
        write(game, "individuals", "Ann", species="Man")
        write(game, "individuals", "Orc", species="Man", adjustments={"protection": 30})
        game.do("add Ann to players", "add Orc to enemies", "attacker Ann")
        assert game.do(command).split() == " ".join(told).split()


def run_block(camp, block):
    match block:
        case Block("sh", []):
            for line in block.text.replace("\\\n", "").splitlines():
                run_shell_line(line)
        case Block("phantasie", []):
            with Game(camp) as game:
                game.do(*block.text.splitlines())
        case Block("toml", [path]):
            run_file(camp, path, block.text)
        case Block("text", [name, kind]):
            run_import(camp, name, kind, block.text)
        case Block("markdown", [name]):
            (camp.parent / name).write_text(block.text, encoding="utf-8")
            run_phantasie(["import", "camp", name])
        case Block("caddyfile", []):  # Caddy is not run, but it must be pointed at the host's usual port
            assert f"reverse_proxy 127.0.0.1:{WEB_PORT}\n" in block.text
        # These have no fence. The console's help shows the rule book's as they stand.
        case Block("") if block.text.startswith("[rules]"):
            run_file(
                camp, "campaign.toml", f"format = {FORMAT}\n" + block.text.replace("[rules]", "[rules]\nedition = 3", 1)
            )
        case Block("") if block.text.startswith("fight rolls"):
            run_the_books_blow(camp, block.text)
        case Block("") if block.text.startswith("make "):
            run_shell_line(block.text)
        case _:
            pytest.fail(f"No test knows how to run this block. Mark it as this file's docstring says:\n{block.text}")


@pytest.mark.slow
@pytest.mark.parametrize("page", sorted(filter(blocks, PAGES)))
def test_a_pages_blocks_run(page, camp, capfd):
    for block in blocks(page):
        run_block(camp, block)
    assert not re.search(r"\bwarning:", capfd.readouterr().out)


@pytest.mark.parametrize("block", [Block("json", [], "{}"), Block("", [], "next"), Block("sh", [], "ls")])
def test_a_block_of_no_known_kind_fails(block, camp):
    with pytest.raises(pytest.fail.Exception, match="No test knows"):
        run_block(camp, block)


# Commands in running text

PEACE = ["damage enemies 999", "finish"]
ON_THE_ROAD = [*PEACE, "go south for 30s"]
CHEST = "new 1,Chest", "chest.lid open", "chest.contents.new 1,Gem"
# What an example takes for granted. Files that its page gives are there too.
GIVEN = {
    "paint cover c3 to c6": ["grid room"],
    "bring to enemies": ["draw Ditch rolls 5"],
    "go down with Tam, Odo": [*PEACE, "dig down Cellar"],
    "thief take-trap": [
        *PEACE,
        "set individual Aldric inventory.new Bear Trap",
        "Aldric: thief set-trap anyway rolls 1",
    ],
    "go on": ON_THE_ROAD,
    "go back": ON_THE_ROAD,
    "take gem from chest": [f"set area Guardroom items.{each}" for each in CHEST],
    "give gem to sack": ["set individual Aldric inventory.new 1,Gem"],
}


def commands_in_the_text(page):
    found = (span for token in PAGES[page] for span in spans(token))
    return [
        span
        for span in dict.fromkeys(found)
        if " " in span and span.split()[0] in COMMANDS and not re.search(r"\b[A-Z]+\b|[\[|=]|\.\.\.", span)
    ]


def test_the_commands_in_running_text_run(starter, tmp_path, monkeypatch, few_fights):
    """They are applied and not saved, so that each starts afresh."""
    monkeypatch.chdir(tmp_path)
    refused, tried = [], set()
    starter.connect_console = lambda waiting_moves: None  # as a console would, for the autopilot
    for block in (block for page in PAGES for block in blocks(page)):
        if block.kind == "toml" and "/" in "".join(block.arguments):
            starter.write(block.arguments[0], block.text)
    for page in PAGES:
        for command in commands_in_the_text(page):
            campaign = starter.campaign
            tried.add(command)
            try:
                for text in *GIVEN.get(command, ()), command:
                    campaign = apply(starter, read_sentence(text), campaign).campaign
            except Refusal as refusal:
                refused.append(f"{page}: {command}: {refusal}")
    assert not refused, "\n".join(refused)
    assert tried >= GIVEN.keys()


# The first evening


def rows_of_the_first_evening():
    """Of each row of the first table: its keys, whether they are repeated, and the bold words that must be seen."""
    named = {"Space": " ", "Enter": "\n", "Esc": "<escape>"}
    tokens = list(takewhile(lambda token: token.type != "table_close", PAGES["play.md"]))
    cells = [tokens[n + 1] for n, token in enumerate(tokens) if token.type == "td_open"]
    for press, happens in zip(cells[::2], cells[1::2], strict=True):
        keys = "".join(named.get(span, span) for span in spans(press))
        yield keys, "again and again" in press.content, re.findall(r"\*\*(.+?)\*\*", happens.content)


def fight_to_the_end(seat, turn):
    """A blow kills one at most, so turns go in bursts until the last, after which no key may follow."""
    for _ in range(100):
        foes = len(lists.living(seat.game.campaign, "enemies"))
        seat.press(turn * (foes - 1) or turn[0])
        if not seat.game.campaign.table.here.fighting:
            return
        if foes == 1:
            seat.press(turn[1:])


def test_the_first_evening_goes_as_it_is_told(starter, monkeypatch):
    monkeypatch.setattr(forecasts, "MOST_FIGHTS", 5)
    seat, rows = Seat(starter), list(rows_of_the_first_evening())
    try:
        for keys, again, words in rows:
            seat.press(keys)
            if again:
                fight_to_the_end(seat, keys)
            screen = (seat.pause() if "players win" in words else seat.text).lower()  # a forecast waits for a pause
            unwrapped = " ".join(row.removesuffix("│").rpartition("│")[2].strip() for row in screen.split("\n"))
            assert words and [word for word in words if word.lower() not in screen + unwrapped] == [], (
                f"{keys!r}\n{screen}"
            )
    finally:
        SEATED.pop().close()
    assert "Rats next" in starter.data("show journal Notes")["text"]
