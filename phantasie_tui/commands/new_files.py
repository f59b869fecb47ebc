"""Files that the referee asks for outside the campaign, such as a sheet or the log. None is left half written."""

import os
from pathlib import Path


def write_new(file: Path, data: bytes) -> None:
    out = file.open("xb")
    try:
        with out:
            out.write(data)
    except OSError:
        file.unlink()
        raise


def replace_whole(file: Path, data: bytes) -> None:
    """Keep the old file until the new one is whole."""
    draft = file.with_name(f".sheet-{os.urandom(4).hex()}")
    write_new(draft, data)
    try:
        draft.chmod(file.stat().st_mode)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
