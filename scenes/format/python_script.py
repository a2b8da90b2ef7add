"""Writes a scene file as the Python that builds it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sim.model.look import LAYER_NAMES

_NOT_KEYWORDS = ("siltworks", "size", "edits", "checks", "resume")


def python_for(document: Mapping[str, Any], folder: Path) -> str:
    """Every value is written with `repr`, so no text can become code. `folder` is where its images are."""
    width, height = document["size"]
    if isinstance(look := document.get("look"), Mapping):
        layers = {name: [_located(decal, folder) for decal in look[name]] for name in LAYER_NAMES if name in look}
        document = {**document, "look": {**look, **layers}}
    keys = "".join(
        f"    {key}={value!r},\n" for key, value in document.items() if key not in _NOT_KEYWORDS and key.isidentifier()
    )
    lines = ["import siltworks", "", f"scene = siltworks.new(\n    {width!r}, {height!r},\n{keys})"]
    lines += [_call("edit", "op", _located(edit, folder)) for edit in document.get("edits", ())]
    lines += [_call("pin", "measure", check) for check in document.get("checks", ())]
    return "\n".join([*lines, 'scene.save("scene.json")', ""])


def _located(record: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """An edit or a decal, with the whole path of any file that it names."""
    return {key: str(folder / each) if key in ("path", "art") and each else each for key, each in record.items()}


def _call(method: str, first: str, fields: Mapping[str, Any]) -> str:
    rest = "".join(f", {key}={value!r}" for key, value in fields.items() if key != first and key.isidentifier())
    return f"scene.{method}({fields[first]!r}{rest})"
