"""A Phaser project that plays a level: the plugin, the runtime and a small game. npm fetches Phaser itself."""

import html
import json
from string import Template

import resources
from scenes.runtime.game import LEVEL, WASM, Files, Game

_GAME, _PAGE, _MANIFEST = "game.mjs", "index.html", "package.json"

ONLY_IF_ABSENT = (_GAME, _PAGE, _MANIFEST)
"""The files that become the user's own game."""

_FOLDER = "siltworks"
_PLUGIN = ("blast", "colliders", "physics", "piece", "placement", "plugin", "stencil", "surface", "terrain", "texture")
_BINDING = {"siltworks.mjs": "siltworks.mjs", "siltworks.d.ts": "siltworks.d.ts", "siltworks.d.mts": "siltworks.d.ts"}
_PACKAGE = {
    "private": True,
    "type": "module",
    "scripts": {"start": "sirv . --dev"},
    "dependencies": {"phaser": "^4.3.0"},
    "devDependencies": {"sirv-cli": "^3.0.1"},
}


def files(game: Game) -> Files:
    scripts = [_GAME, *(f"{_FOLDER}/{name}.mjs" for name in _PLUGIN)]
    return {
        _PAGE: _page(game),
        _MANIFEST: f"{json.dumps(_PACKAGE, indent=2)}\n".encode(),
        LEVEL: game.level,
        f"{_FOLDER}/{WASM}": game.binaries[WASM],
        **{path: resources.read(f"runtime/phaser/{path}") for path in scripts},
        **{f"{_FOLDER}/{name}": resources.read(f"runtime/web/{source}") for name, source in _BINDING.items()},
    }


def _page(game: Game) -> bytes:
    left_behind = f"Left in the editor: {'; '.join(game.left_behind)}." if game.left_behind else ""
    template = Template(resources.read(f"runtime/phaser/{_PAGE}").decode())
    page = template.substitute(title=html.escape(game.title), left_behind=html.escape(left_behind))
    return page.encode(errors="replace")
