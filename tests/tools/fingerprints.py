"""Record a release's library for `update-library`: python -m tests.tools.fingerprints RELEASE CONTENT_FOLDER"""

import json
import sys
from pathlib import Path

from phantasie_tui.rules.campaign import KIND_OF
from phantasie_tui.storage import libraries


def fingerprints_of(content):
    found = {}
    for record in libraries.records_in(content):
        found.setdefault(KIND_OF[type(record)], {})[record.name] = libraries.fingerprint(record)
    return found


if __name__ == "__main__":
    release, content = sys.argv[1:]
    libraries.RELEASES.mkdir(exist_ok=True)
    text = json.dumps(fingerprints_of(Path(content)), indent=1, sort_keys=True)
    (libraries.RELEASES / f"{release}.json").write_text(text + "\n")
