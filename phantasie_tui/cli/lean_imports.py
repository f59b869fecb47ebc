"""Importing parts of the standard library without the optional libraries that they would load and we never use.

Whatever imports one of those later still gets it.
"""

import sys
from importlib import import_module
from importlib.util import find_spec


def import_without_openssl() -> None:
    """Spare the console the time and memory of OpenSSL. It needs no TLS, and Python has hashes of its own."""
    _import_without(["ssl"], "asyncio")
    if find_spec("_sha2") or find_spec("_sha256"):
        _import_without(["_hashlib"], "hashlib", "hmac")


def _import_without(optional: list[str], *modules: str) -> None:
    absent = [name for name in optional if name not in sys.modules]
    sys.modules.update(dict.fromkeys(absent))  # type: ignore[arg-type]  # None makes an import fail
    try:
        for module in modules:
            import_module(module)
    finally:
        for name in absent:
            del sys.modules[name]


_import_without(["bz2", "lzma"], "shutil")  # now, since storage imports it. They take half a megabyte, for tar files
