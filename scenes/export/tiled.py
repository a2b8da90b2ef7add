"""A level as a Tiled map: layers of artwork and of objects, with no tiles."""

import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from scenes.export.level import Level, LevelPiece
from scenes.export.pictures import Artwork
from sim.actors.bodies.body import Body
from sim.base.units import Point, Region
from sim.cells.geometry.outlines import Ring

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
        "Markers": [_object(marker.name, "marker", marker.at, {}, point=True) for marker in level.markers],
    }
    objects = [each for group in groups.values() for each in group]
    layers = [
        *_images("Artwork", artwork.whole, visible=True),
        *_images("Terrain artwork", artwork.terrain, visible=False),
        *_images("Loose artwork", artwork.loose, visible=False),
        *(
            _layer(name, "objectgroup", draworder="index", opacity=_OPACITIES.get(name, 1), objects=group)
            for name, group in groups.items()
        ),
    ]
    for records in (objects, layers):
        for number, record in enumerate(records, 1):
            record["id"] = number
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


def _object(name: str, kind: str, at: Point, properties: Properties, **shape: Any) -> Record:
    typed = [{"name": key, "type": _type(key, value), "value": value} for key, value in properties.items()]
    place = {"x": at[0], "y": at[1], "width": 0, "height": 0, "rotation": 0}
    return {"name": name, "type": kind, **place, "visible": True, **shape, "properties": typed}


def _type(key: str, value: str | float) -> str:
    return "int" if key == "piece" else _TYPES.get(type(value), "float")


def _points(ring: Ring, origin: Point) -> list[Record]:
    return [{"x": x - origin[0], "y": y - origin[1]} for x, y in ring]
