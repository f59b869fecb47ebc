"""Making what is written outlast a power cut."""

import os
from pathlib import Path


def write_all(descriptor: int, data: bytes) -> None:
    written = 0
    while written < len(data):
        written += os.write(descriptor, data[written:])


def write_synced(file: Path, data: bytes) -> None:
    """Write a new file and sync its bytes. Its name lasts only once its folder is synced."""
    file.unlink(missing_ok=True)  # whatever it was, or was linked to, is not written through
    descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666)
    try:
        write_all(descriptor, data)
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
