"""Record a release's library for `update-library`: python -m tests.tools.fingerprints RELEASE CONTENT_FOLDER"""

import json
import sys
from pathlib import Path

from phantasie_tui.storage import libraries

if __name__ == "__main__":
    release, content = sys.argv[1:]
    libraries.RELEASES.mkdir(exist_ok=True)
    text = json.dumps(libraries.fingerprints_of(Path(content)), indent=1, sort_keys=True)
    (libraries.RELEASES / f"{release}.json").write_text(text + "\n")
