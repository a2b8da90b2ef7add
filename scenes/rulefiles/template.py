"""Writes a first rule file, which works as it is and obeys the laws."""

import re
from itertools import chain, count
from pathlib import Path
from string import Template

import resources
from scenes.io import files
from scenes.rulefiles import loader
from sim.base.errors import unknown
from sim.engine import catalogue

_SINKING = {"moves": "sinks", "other": "lighter", "compare": "<", "dy": "1", "direction": "BOTTOM_UP"}
_RISING = {"moves": "rises", "other": "heavier", "compare": ">", "dy": "-1", "direction": "TOP_DOWN"}
_TEMPLATES = {
    "powder": ("moving", _SINKING | {"reach": "1"}),
    "liquid": ("moving", _SINKING | {"reach": "24"}),
    "gas": ("moving", _RISING | {"reach": "24"}),
    "fire": ("burning", {}),
}

FAMILIES = tuple(_TEMPLATES)
"""Those that have a template."""


def write_template(family: str, path: Path) -> str:
    """Writes a rule file, and returns the id of its version, which is made from the file's name."""
    if family not in _TEMPLATES:
        raise unknown("family of cells", family, FAMILIES)
    (name, words), version = _TEMPLATES[family], _free_id(family, path)
    text = Template(resources.read(f"templates/{name}.py.txt").decode()).substitute(words, family=family, id=version)
    with files.atomic_write(path) as stream:
        stream.write(text.encode())
    return version


def _free_id(family: str, path: Path) -> str:
    stem = "_".join(re.findall(r"[a-z0-9]+", path.stem.casefold()))[:20].lstrip("0123456789_") or "mine"
    ids = (version.id for version in catalogue.FAMILIES.family(family).versions)
    taken = {each for each in ids if loader.origin(family, each) != path.resolve()}
    return next(each for each in chain([stem], (f"{stem}_{nth}" for nth in count(2))) if each not in taken)
