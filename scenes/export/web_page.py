"""A level as one HTML file, which plays it and needs nothing else."""

import base64
import gzip
import html
import json
import re
from string import Template

import resources
from scenes.runtime.game import WASM, Game

_MAIN = "main.mjs"
_IMPORT = re.compile(r'from "\.[./a-z]*/(\w+\.mjs)"')


def page(game: Game) -> bytes:
    return (
        Template(_text("page/page.html"))
        .substitute(
            title=html.escape(game.title),
            left_behind="".join(f"<li>{html.escape(phrase)}</li>" for phrase in game.left_behind),
            style=_text("page/page.css"),
            imports=json.dumps({"imports": _modules()}),
            level=_packed(game.level),
            wasm=_packed(game.binaries[WASM]),
        )
        .encode(errors="replace")
    )


def _modules() -> dict[str, str]:
    """Each module's data URL, by its bare name: nothing can be relative to a data URL."""
    urls, wanted = {}, {_MAIN}
    while wanted:
        name = wanted.pop()
        source = _text(f"web/{name}" if name == "siltworks.mjs" else f"page/{name}")
        urls[name] = "data:text/javascript;base64," + _base64(_IMPORT.sub(r'from "\1"', source).encode())
        wanted |= set(_IMPORT.findall(source)) - urls.keys()
    return dict(sorted(urls.items()))


def _text(path: str) -> str:
    return resources.read(f"runtime/{path}").decode()


def _packed(data: bytes) -> str:
    return _base64(gzip.compress(data, mtime=0))


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
