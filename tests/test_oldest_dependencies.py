"""The main job, in a new environment that holds exactly the lower bounds of pyproject.toml. It needs the network."""

import asyncio
import json
import os
import re
import subprocess
import sys
import tomllib
import urllib.request
import venv
from pathlib import Path

import asyncssh
import pytest

from phantasie_tui.exchange.readers.registry import FORMATS
from tests.exchange import test_adventures, test_diku, test_random_tables
from tests.exchange.monsters import blocks, test_games
from tests.support import dungeons, spreadsheets
from tests.support.terminal import PATIENCE, Terminal

pytestmark = pytest.mark.slow

CHECKOUT = Path(__file__).parents[1]
SAMPLES = {  # by the module that reads each
    "own_toml": ("gnat.toml", 'name = "Gnat"\nnatural_damage = 3\nresists = { cold = 50 }'),
    "adventure": ("mill.md", test_adventures.MILL),
    "dungeons.watabou": ("cellar.json", json.dumps(dungeons.watabou(dungeons.CELLAR))),
    "dungeons.donjon": ("pit.json", json.dumps(dungeons.donjon())),
    "dungeons.picture": ("Cave.txt", "#####\n#...#\n#...#\n#####\n"),
    "diku.reader": ("keep.zon", test_diku.zone(test_diku.GUARD)),
    "monsters.listing": ("bog.json", json.dumps(blocks.FIFTH)),
    "monsters.rows": ("Fen.csv", "Name,AC,HD,Damage\nFen Eel,7,2,1d6\n"),
    "tables.foundry": ("omens.json", test_random_tables.SPELLINGS["foundry 13"]),
    "tables.delimited": ("Omens.csv", test_random_tables.SPELLINGS["semicolons"]),
    "tables.listed": ("Omens.txt", test_random_tables.SPELLINGS["no dice"]),
    "canvas": ("Plot.canvas", json.dumps({"nodes": [{"id": "a", "type": "text", "text": "Who rang the bell?"}]})),
    "page": ("omens.md", test_random_tables.SPELLINGS["markdown"]),
    "legacy.labels": ("Species/Gnat", "Height: 20"),
    "price_list.reader": ("gear.csv", "Grapnel,10,2\n"),
}


def lower_bounds():
    wanted = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]
    return [re.fullmatch(r"([\w-]+)>=([\d.]+)(,<.*)?", each).expand(r"\1==\2") for each in wanted]


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("oldest")
    venv.create(folder, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", "--python", folder / "bin/python"]
    clean = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    subprocess.run([*pip, "install", "--no-compile", *lower_bounds()], check=True, env=clean)
    return folder / "bin/python"


def test_every_format_has_a_sample():
    assert SAMPLES.keys() == {each.module for each in FORMATS}


def test_the_main_job_runs_on_the_lower_bounds(python, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT))
    phantasie = [python, "-m", "phantasie_tui"]

    def run(*words):
        done = subprocess.run([*phantasie, *words], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def do(*commands):
        return [json.loads(line)["data"] for line in run("do", "camp", "--json", *commands).splitlines()]

    run("new", "camp", "--starter", "--seed", "1")
    tam = Path("camp/individuals/tam.toml")
    tam.write_text(f"# Mind him\n{tam.read_text()}")
    do("simulate", "next", "fight", "damage Tam 1", "undo", "redo", "sheet Tam to tam.html", "update-library")
    assert "# Mind him" in tam.read_text()

    for module, (name, text) in SAMPLES.items():
        file = Path(module, name)
        file.parent.mkdir(parents=True)
        file.write_text(text, encoding="utf-8")
    reports = do(*(text for module in SAMPLES for text in (f"import {module} tune off", "undo")))[::2]
    assert [module for module, report in zip(SAMPLES, reports, strict=True) if not report["added"]] == []
    for form in spreadsheets.xlsx, spreadsheets.ods:
        Path(f"fair.{form.__name__}").write_bytes(form({"Fair": [["Grapnel", 10, 2]]}))
        assert do(f"import fair.{form.__name__}", "undo")[0]["added"] == ["store Fair, 1 good"]
    assert do("import monsters.listing tune on")[0]["added"]
    Path("heron.md").write_text(test_games.fenced(test_games.YAML))
    assert do("import heron.md tune off")[0]["added"][0].startswith("species Heron")

    for form in "", "classic", "toml":
        exported, imported = do(f"export out{form} {form}", f"import out{form}")
        assert exported["files"] and imported["added"] == []
        assert all(clash.endswith("is the same") for clash in imported["clashes"])
    assert do("export out.md adventure", "import out.md")[1]["added"] == []
    run("check", "camp")

    code = re.search(r"(?i)tam\b.*?(\b\w{4}-\w{4}\b)", run("do", "camp", "codes"))[1]
    with Terminal([*phantasie, "camp"]) as first:
        first.wait_for("Batter Up")
        with (
            Terminal([*phantasie, "camp"]) as console,
            Terminal([*phantasie, "host", "camp", "--listen=127.0.0.1", "--port=0", "--web-port=0"]) as host,
        ):
            console.wait_for("Batter Up")
            assert first.wait_for_exit() == 0
            console.send(":say Well met\r")
            console.wait_for("Well met")
            host.wait_until(lambda: re.search(r"-p (\d+) ", host.text))
            asyncio.run(asyncio.wait_for(join(int(re.search(r"-p (\d+) ", host.text)[1]), code), PATIENCE))
            play_in_a_browser(do("codes")[0]["links"]["Tam"])
            console.send(":invite\r")
            console.wait_for(" ▄▄▄▄▄ ")  # the corner of a QR code


def play_in_a_browser(link):
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
    with browser.open(link, timeout=PATIENCE) as page:
        assert b"Tam" in page.read()
    said = urllib.request.Request(f"{page.url}act", b"do=say&text=Ale+%26+pie", {"Origin": link.partition("/join/")[0]})
    browser.open(said, timeout=PATIENCE).close()
    with browser.open(f"{page.url}events", timeout=PATIENCE) as stream:
        assert any(b"Ale &amp; pie" in line for line in stream)


async def join(port, code):
    options = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
    async with asyncssh.connect("127.0.0.1", port, username="tam", password=code, **options) as connection:
        player = await connection.create_process(term_type="xterm", term_size=(80, 24))
        await player.stdout.readuntil("Well met")
