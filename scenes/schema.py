"""The scene file's JSON Schema, from the types that read it. `python -m scenes.schema` rewrites the bundled copy."""

import json
from pathlib import Path
from typing import Any

import msgspec

import resources
from scenes.format.scene_file import VERSION, SceneFile
from sim.engine import catalogue
from sim.measures.registry import MEASURES
from sim.model.editions import NEWEST
from sim.model.material import Material

PATH = Path(resources.__file__).with_name("scene.schema.json")


def text() -> str:
    (scene, _), definitions = msgspec.json.schema_components((SceneFile, Material), ref_template="#/$defs/{name}")
    for definition in definitions.values():
        definition["additionalProperties"] = False
    keys: dict[str, Any] = definitions["SceneFile"]["properties"]
    keys["siltworks"] = {"const": VERSION}
    keys["catalogue"] = {"type": "integer", "maximum": NEWEST, "description": "The edition whose defaults it takes"}
    keys["materials"]["additionalProperties"] = {"$ref": "#/$defs/Material"}
    keys["versions"]["properties"] = {
        name: {"type": "string", "description": family.about, "examples": [version.id for version in family.versions]}
        for name, family in catalogue.FAMILIES.items()
    }
    definitions["Material"]["properties"]["like"] = {"type": "string"}
    definitions["Check"]["properties"]["measure"] = {"enum": list(MEASURES)}
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Siltworks scene"}
    return json.dumps({**header, **scene, "$defs": definitions}, indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    PATH.write_text(text(), encoding="utf-8")
