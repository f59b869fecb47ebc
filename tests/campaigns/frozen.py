"""The frozen campaigns, one for each format."""

import shutil
from pathlib import Path

FORMAT_1 = Path(__file__).parent / "format-1"


def copy_of_format_1(folder):
    return Path(shutil.copytree(FORMAT_1, folder / "salt-road"))
