"""Writes a scene file as the Python that builds it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

_NOT_KEYWORDS = ("siltworks", "size", "edits", "checks", "resume")


def python_for(document: Mapping[str, Any], folder: Path) -> str:
    """Every value is written with `repr`, so no text can become code. `folder` is where its images are."""
    width, height = document["size"]
    keys = "".join(
        f"    {key}={value!r},\n" for key, value in document.items() if key not in _NOT_KEYWORDS and key.isidentifier()
    )
    lines = ["import siltworks", "", f"scene = siltworks.new(\n    {width!r}, {height!r},\n{keys})"]
    lines += [_call("edit", "op", _located(edit, folder)) for edit in document.get("edits", ())]
    lines += [_call("pin", "measure", check) for check in document.get("checks", ())]
    return "\n".join([*lines, 'scene.save("scene.json")', ""])


def _located(edit: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    files = ("path", "art") if edit["op"] == "image" else ()
    return {key: str(folder / each) if key in files and isinstance(each, str) else each for key, each in edit.items()}


def _call(method: str, first: str, fields: Mapping[str, Any]) -> str:
    rest = "".join(f", {key}={value!r}" for key, value in fields.items() if key != first and key.isidentifier())
    return f"scene.{method}({fields[first]!r}{rest})"
