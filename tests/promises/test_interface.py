"""Every name that users' programs and scenes can depend on. Run this module to add new ones; none is ever removed."""

import inspect
import json
from pathlib import Path

import siltworks
import siltworks_rules
from app import cli
from scenes import schema
from scenes.export.exporter import FORMATS
from sim.engine import catalogue
from sim.measures.registry import MEASURES
from sim.model.materials import built_in
from tests.promises.runtime_names import runtime_names

PROMISED = Path(__file__).with_name("interface.txt")


def python_names():
    for module in (siltworks, siltworks_rules):
        for name in module.__all__:
            yield from described(f"python {module.__name__}.{name}", getattr(module, name))
    for kind in (siltworks.Simulation, siltworks.PlacedSprite, siltworks.Hit, siltworks_rules.Span):
        for name in {*vars(kind), *getattr(kind, "__annotations__", ())}:
            if not name.startswith("_"):
                yield from described(f"python {kind.__name__}.{name}", getattr(kind, name, None))


def described(label, value):
    """An argument that can be given by place is promised in that place, and an optional one stays optional."""
    yield label
    if inspect.isfunction(function := getattr(value, "py_func", value)):
        for place, each in enumerate(inspect.signature(function).parameters.values()):
            if each.name != "self":
                where = f" at {place}" if each.kind is each.POSITIONAL_OR_KEYWORD else ""
                yield f"{label} takes {each.name}{where}"
                if each.default is not each.empty:
                    yield f"{label} does without {each.name}"


def flags():
    for name in ("", *cli.COMMANDS):
        for action in cli.parser_of(name)._actions:
            for flag in action.option_strings or [action.dest.upper()]:
                if flag not in ("-h", "--help"):
                    yield (label := " ".join(filter(None, ("command siltworks", name, flag))))
                    yield from (f"{label} {choice}" for choice in action.choices or ())


def scene_keys(definitions, node, path, above=()):
    if name := node.get("$ref", "").rpartition("/")[2]:
        if name not in above:
            yield from scene_keys(definitions, definitions[name], path, (*above, name))
        return
    properties = node.get("properties", {})
    path += "".join(f"({op})" for op in properties.get("op", {}).get("enum", ()))
    for key, inner in properties.items():
        if key != "op" and not path.endswith(("versions", "keyframe.actors")):
            yield f"{path}.{key}"
            yield from scene_keys(definitions, inner, f"{path}.{key}", above)
    for inner in (*node.get("anyOf", ()), node.get("items"), node.get("additionalProperties")):
        if isinstance(inner, dict):
            yield from scene_keys(definitions, inner, path, above)


def offered():
    document = json.loads(schema.text())
    return {
        *python_names(),
        *flags(),
        *runtime_names(),
        *(f"export {name}" for name in FORMATS),
        *scene_keys(document["$defs"], document, "scene $"),
        *(f"measure {name}" for name in MEASURES),
        *(f"material {name}" for name in built_in()),
        *(f"parameter {key}" for key in catalogue.FAMILIES.parameters()),
        *(f"version {name}={version.id}" for name, each in catalogue.FAMILIES.items() for version in each.versions),
    }


def promised():
    return set(PROMISED.read_text(encoding="utf-8").splitlines())


def test_every_promised_name_is_still_offered():
    assert sorted(promised() - offered()) == []


def test_every_public_name_is_promised():
    assert sorted(offered() - promised()) == [], "run: python -m tests.promises.test_interface"


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(promised() | offered())), encoding="utf-8")
