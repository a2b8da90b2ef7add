"""Godot 4's text format for scenes."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import resources

Values = Mapping[str, str]
"""Properties, already in Godot's notation."""

ROOT = "."
_NOT_IN_NAMES = '.:@/"%\\'
_NEAREST = "1"  # CanvasItem.TEXTURE_FILTER_NEAREST


class SceneText:
    """The sections of a file. Resources have to come before the nodes that use them."""

    def __init__(self) -> None:
        self._resources: dict[str, dict[tuple[str, str], int]] = {"ext": {}, "sub": {}}
        self._nodes = [_section('node name="Level" type="Node2D"', {"texture_filter": _NEAREST})]
        self._names: Counter[tuple[str, str]] = Counter()

    def texture(self, path: str) -> str:
        textures = self._resources["ext"]
        return f'ExtResource("{textures.setdefault(("Texture2D", path), len(textures) + 1)}")'

    def resource(self, kind: str, values: Values) -> str:
        """Equal resources are shared."""
        shared = self._resources["sub"]
        return f'SubResource("{shared.setdefault((kind, _lines(values)), len(shared) + 1)}")'

    def script(self, name: str) -> str:
        """One of the bundled ones, built into the scene."""
        return self.resource("GDScript", {"script/source": quoted(resources.read(name).decode())})

    def node(self, parent: str, name: str, kind: str, values: Values, group: str = "") -> str:
        """Adds a node under the nearest name that Godot allows, and returns its path."""
        name = self._unused(parent, name)
        groups = f" groups=[{quoted(group)}]" if group else ""
        self._nodes.append(_section(f'node name="{name}" type="{kind}" parent="{parent}"{groups}', values))
        return name if parent == ROOT else f"{parent}/{name}"

    def text(self) -> str:
        outside, inside = self._resources.values()
        sections = [
            f"[gd_scene load_steps={len(outside) + len(inside) + 1} format=3]\n",
            *(f'[ext_resource type="{kind}" path={quoted(path)} id="{n}"]\n' for (kind, path), n in outside.items()),
            *(f'[sub_resource type="{kind}" id="{n}"]\n{lines}' for (kind, lines), n in inside.items()),
        ]
        return "\n".join([*sections, *self._nodes])

    def _unused(self, parent: str, wanted: str) -> str:
        stem = "".join(each if each.isprintable() and each not in _NOT_IN_NAMES else "_" for each in wanted)
        name = stem = stem.strip() or "_"
        while (parent, name) in self._names:
            self._names[parent, stem] += 1
            name = f"{stem}{self._names[parent, stem]}"
        self._names[parent, name] = 1
        return name


def _section(heading: str, values: Values) -> str:
    return f"[{heading}]\n{_lines(values)}"


def _lines(values: Values) -> str:
    return "".join(f"{key} = {value}\n" for key, value in values.items())


def numbers(kind: str, numbers: Iterable[float]) -> str:
    return f"{kind}({', '.join(map(repr, numbers))})"


def quoted(value: str) -> str:
    """Godot reads JSON's escapes, but takes other letters only as UTF-8, and cannot hold a NUL."""
    return json.dumps(value.replace("\0", "\ufffd"), ensure_ascii=False)


def literal(value: Any) -> str:
    """Any JSON value, as Godot's own."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{quoted(key)}: {literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    return quoted(value) if isinstance(value, str) else json.dumps(value)


def metadata(keys: Mapping[str, Any]) -> dict[str, str]:
    return {f"metadata/{key}": literal(value) for key, value in keys.items()}
