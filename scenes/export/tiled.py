"""A level as a Tiled map: layers of artwork and of objects, with no tiles."""

import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from scenes.export.entities import Fixture, keys_of
from scenes.export.level import Level, LevelPiece
from scenes.export.pictures import Artwork
from sim.actors.bodies.body import Body
from sim.base.units import Point, Region
from sim.cells.geometry.outlines import Ring
from sim.edits.joints import AddJoint
from sim.model.fixtures import Landmark

Record = dict[str, Any]
Properties = Mapping[str, str | float]

_GRID = 16
_OPACITIES = {"Terrain": 0.3, "Liquids": 0.3}  # the lines round their many parts would hide the artwork
_TYPES = {str: "string", bool: "bool"}


def text(level: Level, artwork: Artwork) -> str:
    groups = {
        "Terrain": [*_regions(level.pieces, "terrain", level.solid_properties)],
        "Liquids": [*_regions(level.liquids, "liquid", level.liquid_properties)],
        "Bodies": [each for body in level.bodies for each in _body(level, body)],
        "Markers": [*map(_marker, level.markers)],
    }
    for joint in level.joints:
        groups.setdefault("Joints", []).append(_joint(joint))
    for fixture in level.fixtures:
        groups.setdefault(f"{fixture.kind.capitalize()}s", []).append(_fixture(fixture))
    objects = [each for group in groups.values() for each in group]
    layers = [
        *_images("Backdrop", artwork.scenery["backdrop"], visible=True),
        *_images("Back wall", artwork.scenery["wall"], visible=True),
        *_images("Artwork", artwork.whole, visible=True),
        *_images("Terrain artwork", artwork.terrain, visible=False),
        *_images("Loose artwork", artwork.loose, visible=False),
        *_images("Foreground", artwork.scenery["foreground"], visible=True),
        *(
            _layer(name, "objectgroup", draworder="index", opacity=_OPACITIES.get(name, 1), objects=group)
            for name, group in groups.items()
        ),
    ]
    for records in (objects, layers):
        for number, record in enumerate(records, 1):
            record["id"] = number
    _link_to_bodies(groups.get("Joints", []), groups["Bodies"])
    numbering = {"nextlayerid": len(layers) + 1, "nextobjectid": len(objects) + 1}
    return json.dumps(_header(*level.size) | numbering | {"layers": layers}, allow_nan=False) + "\n"


def _header(width: int, height: int) -> Record:
    """A map is measured in tiles, so their side has to divide the level's."""
    side = math.gcd(width, height, _GRID)
    kind = {"type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down"}
    grid = {"width": width // side, "height": height // side, "tilewidth": side, "tileheight": side}
    return {**kind, **grid, "infinite": False, "tilesets": []}


def _layer(name: str, kind: str, **contents: Any) -> Record:
    return {"name": name, "type": kind, "x": 0, "y": 0, "opacity": 1, "visible": True, **contents}


def _images(layer: str, sheets: Mapping[str, Region], *, visible: bool) -> Iterator[Record]:
    for name, sheet in sheets.items():
        place = {"offsetx": sheet.x, "offsety": sheet.y, "imagewidth": sheet.width, "imageheight": sheet.height}
        yield _layer(layer, "imagelayer", visible=visible, image=name, **place)


def _regions(pieces: Sequence[LevelPiece], kind: str, describe: Callable[[str], Properties]) -> Iterator[Record]:
    """Convex parts, because Tiled's polygons have no holes, and Matter loses bits of a concave one.

    They have no names, which Tiled would show as labels.
    """
    for number, piece in enumerate(pieces, 1):
        properties = {**describe(piece.material), "piece": number}
        for ring in piece.convex:
            first = ring.index(min(ring))  # Tiled draws a blot on the first point, which spills least at the top left
            yield _object("", kind, ring[first], properties, polygon=_points(ring[first:] + ring[:first], ring[first]))


def _body(level: Level, body: Body) -> Iterator[Record]:
    """Tiled turns an object about its position, which for an ellipse is the top-left corner."""
    rotation, properties = math.degrees(body.angle), level.body_properties(body)
    if body.radius:
        corner, side = body.to_world((-body.radius, -body.radius)), 2 * body.radius
        yield _object(body.name, "body", corner, properties, rotation=rotation, ellipse=True, width=side, height=side)
    for ring in level.body_parts[body.name]:
        yield _object(body.name, "body", (body.x, body.y), properties, rotation=rotation, polygon=_points(ring, (0, 0)))


def _marker(marker: Landmark) -> Record:
    shape = {"width": marker.size[0], "height": marker.size[1]} if marker.size else {"point": True}
    made = _object(marker.name, marker.type or "marker", marker.at, {}, **shape)
    typed = ({"name": key, "type": _own_type(value), "value": value} for key, value in marker.properties.items())
    return made | {"properties": [*typed]}


def _joint(joint: AddJoint) -> Record:
    """A point, or a line to its `end`."""
    keys = {key: value for key, value in keys_of(joint).items() if key not in ("name", "kind", "at", "end")}
    shape = {"polyline": _points((joint.at, joint.end), joint.at)} if joint.end else {"point": True}
    return _object(joint.name, joint.kind, joint.at, _flattened(keys), **shape)


def _link_to_bodies(joints: Sequence[Record], bodies: Sequence[Record]) -> None:
    """Makes a joint's `body` and `to` references, to the first part of each, which Tiled draws as arrows."""
    numbers = {each["name"]: each["id"] for each in reversed(bodies)}
    for entry in (each for joint in joints for each in joint["properties"] if each["name"] in ("body", "to")):
        entry.update(type="object", value=numbers[entry["value"]])


def _fixture(fixture: Fixture) -> Record:
    x, y, width, height = fixture.area or (0, 0, 0, 0)
    keys = {key: value for key, value in fixture.keys.items() if key not in ("name", "at", "size")}
    shape = {"ellipse": True} if fixture.kind == "charge" else {} if fixture.area else {"point": True}
    return _object(fixture.name, fixture.kind, (x, y), _flattened(keys), width=width, height=height, **shape)


def _flattened(keys: Mapping[str, Any], prefix: str = "") -> dict[str, str | float]:
    """A property holds one value, so a record's keys are joined by dots, and a list is JSON."""
    flat: dict[str, str | float] = {}
    for key, value in keys.items():
        if isinstance(value, dict):
            flat |= _flattened(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = json.dumps(value, ensure_ascii=False) if isinstance(value, list | tuple) else value
    return flat


def _own_type(value: str | float) -> str:
    """Tiled's whole numbers have 32 bits."""
    return _TYPES.get(type(value), "int" if isinstance(value, int) and abs(value) < 2**31 else "float")


def _object(name: str, kind: str, at: Point, properties: Properties, **shape: Any) -> Record:
    typed = [{"name": key, "type": _type(key, value), "value": value} for key, value in properties.items()]
    place = {"x": at[0], "y": at[1], "width": 0, "height": 0, "rotation": 0}
    return {"name": name, "type": kind, **place, "visible": True, **shape, "properties": typed}


def _type(key: str, value: str | float) -> str:
    return "int" if key in ("piece", "until", "delay") else _TYPES.get(type(value), "float")


def _points(ring: Ring, origin: Point) -> list[Record]:
    return [{"x": x - origin[0], "y": y - origin[1]} for x, y in ring]
