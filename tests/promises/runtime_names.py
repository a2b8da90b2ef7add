"""The names that a game's code can use, read from the sources that are exported."""

import re

import resources

PHASERS_OWN = ("constructor", "preDestroy", "willRender")


def runtime_names():
    yield from (f"c {name}" for name in re.findall(r"\b(?:silt|SILT)_\w+", source("c/siltworks.h")))
    yield from members("js", source("web/siltworks.d.ts"))
    yield from (f"js {name}" for name in re.findall(r"^export \w+ (\w+)", source("web/siltworks.d.ts"), re.MULTILINE))
    for name in ("plugin", "terrain"):
        yield from members("phaser", source(f"phaser/siltworks/{name}.mjs"))
    declared = r"^(?:@export\w*(?:\(.*\))? )?(?:signal|var|func) ([a-z]\w*)"
    yield from (
        f"godot SiltTerrain.{name}" for name in re.findall(declared, source("godot/silt_terrain.gd"), re.MULTILINE)
    )


def members(label, script):
    for owner, body in re.findall(r"^export (?:interface|class) (\w+).*?{$(.*?)^}", script, re.MULTILINE | re.DOTALL):
        for name in re.findall(r"^  (?:readonly |get )?(\w+)\??[(:]", body, re.MULTILINE):
            if name not in PHASERS_OWN:
                yield f"{label} {owner}.{name}"


def source(name):
    return re.sub(r"/\*.*?\*/", "", resources.read(f"runtime/{name}").decode(), flags=re.DOTALL)
