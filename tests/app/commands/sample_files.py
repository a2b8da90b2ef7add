"""Scene files and rule files for the tests of the lab's commands."""

import json

from tests.worlds import rect


def write_scene(path, *edits, **keys):
    """A column of water in a stone tray, with any more edits."""
    document = {
        "siltworks": 1,
        "size": [48, 32],
        "versions": {"liquid": "swap", "powder": "classic", "scheduler": "active"},
        "edits": [rect("stone", 0, 30, 48, 2), rect("water", 4, 10, 8, 20), *edits],
        **keys,
    }
    path.write_text(json.dumps(document))
    return path


def write_rule(path, *lines, declared='"liquid", "mine"'):
    """A rule file whose `run` is plain Python, so that nothing is compiled. The first of `lines` is line 5."""
    body = "".join(f"    {line}\n" for line in lines or ["pass"])
    path.write_text(f"from siltworks_rules import *\n\n@version({declared})\ndef run(turn):\n{body}")
    return path
