"""Reads what a file says of its materials."""

from collections.abc import Mapping
from typing import Any

from scenes.picture import textures
from sim.base.errors import unknown, within
from sim.base.units import Name
from sim.base.validation import convert
from sim.model.material import Material
from sim.model.materials import Entry


def read_entries(materials: Mapping[str, Mapping[str, Any]]) -> dict[str, Entry]:
    with within(".materials"):
        return {name: _entry(name, entry) for name, entry in materials.items()}


def check_texture(material: Material, place: str) -> None:
    if material.texture:
        with within(place):
            textures.tile_of(material.texture, material.color)


def _entry(name: str, entry: Mapping[str, Any]) -> Entry:
    with within(f".{name}"):
        properties = {key: value for key, value in entry.items() if key != "like"}
        for key in properties.keys() - Material.__struct_fields__:
            raise unknown("key", key, ["like", *Material.__struct_fields__], f".{key}")
        material = convert(properties, Material)
        check_texture(material, ".texture")
        with within(".like"):
            like = {"like": convert(entry["like"], Name)} if "like" in entry else {}
        return like | {key: getattr(material, key) for key in properties}
