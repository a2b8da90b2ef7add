"""A Godot 4 project that plays a level: the addon, the level as a resource, and a demo."""

import re
from string import Template

import resources
from scenes.export.godot_text import literal, numbers, quoted
from scenes.runtime.game import LINUX, LINUX_ARM, MACOS, WINDOWS, Files, Game

_ADDON, _LEVELS = "addons/siltworks", "siltworks"
_EXTENSION, _DEMO = f"{_ADDON}/siltworks.gdextension", f"{_LEVELS}/demo.tscn"
_PROJECT = "project.godot"
# Godot's editor keeps these two lists. A project that it has never opened cannot run without them.
_EXTENSION_LIST, _CLASS_LIST = ".godot/extension_list.cfg", ".godot/global_script_class_cache.cfg"

ONLY_IF_ABSENT = (_PROJECT, _EXTENSION_LIST, _CLASS_LIST)
"""The files that belong to a project that is already there."""

_SCRIPTS = ("blast", "bodies", "body", "colliders", "level", "mask", "material", "picture", "shapes", "terrain")
_LIBRARIES = {"linux.x86_64": LINUX, "linux.arm64": LINUX_ARM, "windows.x86_64": WINDOWS, "macos.arm64": MACOS}
_LONGEST_STEM = 40


def files(game: Game) -> Files:
    scripts = {f"{_ADDON}/silt_{name}.gd": _source(f"silt_{name}.gd") for name in _SCRIPTS}
    level = f"{_LEVELS}/{_stem(game.title)}.tres"
    texts = {
        **scripts,
        _EXTENSION: _extension(),
        level: _level(game),
        _DEMO: Template(_source("demo.tscn")).substitute(level=quoted(f"res://{level}")),
        f"{_LEVELS}/demo.gd": _source("demo.gd"),
        _PROJECT: Template(_source("project.cfg")).substitute(title=quoted(game.title)),
        _EXTENSION_LIST: f"res://{_EXTENSION}\n",
        _CLASS_LIST: f"list={literal([_class_entry(*script) for script in scripts.items()])}\n",
    }
    libraries = {f"{_ADDON}/{name}": game.binaries[name] for name in _LIBRARIES.values()}
    return {path: text.encode(errors="replace") for path, text in texts.items()} | libraries


def _source(name: str) -> str:
    return resources.read(f"runtime/godot/{name}").decode()


def _stem(title: str) -> str:
    """Levels of different names can share a project. The prefix keeps clear of names that Windows reserves."""
    return "_".join(["level", *re.findall(r"[^\W_]+", title.lower()[:_LONGEST_STEM])])


def _extension() -> str:
    """A double-precision build of Godot lays its values out otherwise, so it is offered no library."""
    libraries = "\n".join(f'{system}.single = "{name}"' for system, name in _LIBRARIES.items())
    return Template(_source("siltworks.gdextension")).substitute(libraries=libraries)


def _level(game: Game) -> str:
    values = {"title": quoted(game.title), "bytes": numbers("PackedByteArray", game.level)}
    return Template(_source("level.tres")).substitute(values)


def _class_entry(path: str, script: str) -> dict[str, str | bool]:
    heading = dict(re.findall(r"^(class_name|extends) (\w+)", script, re.MULTILINE))
    return {
        "class": heading["class_name"],
        "base": heading["extends"],
        "path": f"res://{path}",
        "language": "GDScript",
        "icon": "",
        "is_tool": script.startswith("@tool"),
        "is_abstract": False,
    }
