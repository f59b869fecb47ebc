"""The wheel, built with no network and installed outside the checkout, runs with its content and stylesheet."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.terminal import Terminal

pytestmark = pytest.mark.slow

CHECKOUT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-index", "--no-deps"]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A new environment that holds the wheel, and borrows only the dependencies from this one."""
    folder = tmp_path_factory.mktemp("package")
    subprocess.run([*PIP, "wheel", *OFFLINE, "--no-build-isolation", "--wheel-dir", folder, CHECKOUT], check=True)
    [wheel] = folder.glob("*.whl")
    venv.create(folder / "env", symlinks=True)
    clean = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    subprocess.run([*PIP, "--python", folder / "env/bin/python", "install", *OFFLINE, wheel], check=True, env=clean)
    [packages] = folder.glob("env/lib/python*/site-packages")
    # The .pth files of a folder added in this way are not read, so the editable checkout stays out of reach.
    (packages / "dependencies.pth").write_text(f"{sysconfig.get_path('purelib')}\n{sysconfig.get_path('platlib')}\n")
    return folder / "env"


def test_the_wheel_holds_every_file_of_the_content_the_stylesheet_and_the_players_page(installed):
    [package] = installed.glob("lib/python*/site-packages/phantasie_tui")
    content = [file.relative_to(CHECKOUT) for file in CHECKOUT.glob("content/**/*.*")]
    styles = [file.relative_to(CHECKOUT / package.name) for file in CHECKOUT.glob("phantasie_tui/**/*.tcss")]
    page = [file.relative_to(CHECKOUT / package.name) for file in CHECKOUT.glob("phantasie_tui/players/web/[st]*/*")]
    assert content and styles and {file.suffix for file in page} >= {".html", ".css", ".js"}
    assert [file for file in content + styles + page if not (package / file).is_file()] == []


def test_the_installed_program_opens_the_starter_campaign(installed, tmp_path):
    where = "import phantasie_tui.storage.content as content; print(content.CONTENT)"
    found = subprocess.check_output([installed / "bin/python", "-I", "-c", where], text=True)
    assert Path(found.strip()).is_relative_to(installed.resolve())
    with Terminal([installed / "bin/phantasie"], cwd=tmp_path, env={"PYTHONPATH": ""}) as terminal:
        terminal.wait_for("Batter Up")
        terminal.wait_for("Aldric")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
