"""Any edit, as it is after an `Affine` transform."""

import math
from typing import Any, TypeVar

import numpy as np
from msgspec.structs import fields, replace
from numpy.typing import NDArray

from scenes.objects.affine import Affine
from sim.actors.bodies.body import Body
from sim.actors.bodies.joint import Motor
from sim.actors.bodies.lattice import unpacked, warmed
from sim.actors.bodies.sprite import Patch, Sprite
from sim.base.errors import InputError
from sim.base.limits import MAX_BODY_SIDE
from sim.base.units import Cell, Extent, Point, Region
from sim.edits.bodies import AddBody, MoveBody
from sim.edits.copying import Paste, Placing, Transform
from sim.edits.edit import Edit
from sim.edits.fixtures import Marker
from sim.edits.holding import HoldBody
from sim.edits.joints import AddJoint
from sim.edits.masks import Stencil
from sim.edits.orientation import Orientation
from sim.edits.painting import Painting, Pattern, Polygon
from sim.edits.playtest import Input, Spawn
from sim.edits.selection import Area, bit_rows, pack_bits
from sim.engine.triggers import Trigger
from sim.measures.conditions import AXES, Condition
from sim.model.materials import MaterialTable

E = TypeVar("E", bound=Edit)

_COUNTED_FROM_CORNERS = (AddJoint, Area, HoldBody, Input, Marker, MoveBody, Polygon, Spawn)
_PLACES = ("at", "end", "start", "toward", "throw")


def transformed(edit: E, transform: Affine, materials: MaterialTable) -> E:
    """Pictures of cells, such as a `paste`, are moved, mirrored and turned by quarters, but never scaled."""
    changes: dict[str, Any]
    match edit:
        case AddBody():
            changes = _body(edit, transform, materials)
        case Trigger():
            actions = tuple(transformed(each, transform, materials) for each in edit.do)
            changes = {"when": _condition(edit.when, transform), "do": actions}
        case Marker(size=(width, height)):
            x, y, width, height = transform.area(*edit.at, width, height)
            changes = {"at": (x, y), "size": (width, height)}
        case Placing():
            changes = _placing(edit, transform)
        case Pattern():
            changes = _pattern(edit, transform)
        case AddJoint():
            changes = _places(edit, transform) | _joint(edit, transform)
        case _:
            changes = _places(edit, transform)
    if isinstance(edit, Painting) and edit.areas:
        changes["within"] = tuple(replace(area, **_places(area, transform)) for area in edit.areas)
    return replace(edit, **changes)


def _places(edit: Edit | Area, transform: Affine) -> dict[str, Any]:
    if isinstance(edit, Stencil | Area) and edit.at and edit.size and edit.bits:
        return _bits(edit.at, edit.size, edit.bits, transform)
    given = {field.name: field.type for field in fields(edit) if getattr(edit, field.name) is not None}
    values = {key: getattr(edit, key) for key in given}
    place = transform.point if isinstance(edit, _COUNTED_FROM_CORNERS) else transform.centre
    changes: dict[str, Any] = {key: place(values[key]) for key in _PLACES if key in values}
    if given.get("at") in (Cell, Cell | None):
        region = transform.region(Region(*values["at"], *values.get("size", (1, 1))))
        changes |= {"at": region[:2], "size": region[2:]} if "size" in values else {"at": region[:2]}
    derived = {
        "points": lambda points: tuple(map(place, points)),
        "radius": lambda radius: radius * transform.scale,
        "velocity": lambda velocity: _redirected(velocity, transform),
        "angle": lambda angle: _angle(angle, transform),
    }
    return changes | {key: change(values[key]) for key, change in derived.items() if key in values}


def _redirected(velocity: Point, transform: Affine) -> Point:
    x, y = transform.vector(velocity)
    factor = math.hypot(*velocity) / (math.hypot(x, y) or 1)
    return x * factor, y * factor


def _angle(angle: float, transform: Affine) -> float:
    """Of a body, which is mirrored from its own left to its own right."""
    x, y = transform.vector((-math.sin(angle), math.cos(angle)))
    return round(angle + math.remainder(math.atan2(-x, y) - angle, math.tau), 9) + 0.0


def _body(edit: AddBody, transform: Affine, materials: MaterialTable) -> dict[str, Any]:
    """A magnet whose north lies across it is instead mirrored from top to bottom, so that its poles follow."""
    body, flips = edit.body(materials), transform.mirrors
    axes = (math.cos(body.angle), math.sin(body.angle)), (-math.sin(body.angle), math.cos(body.angle))
    across, down = (round(math.hypot(*transform.vector(axis)), 6) for axis in axes)
    magnets = [materials[name] for name in (body.sprite.materials if body.sprite else [body.material])]
    inverted = flips and any(each.magnet_tesla and round(each.north_degrees / 90) % 2 for each in magnets)
    changes = {
        "at": transform.point(edit.at),
        "angle": _angle(edit.angle, transform) + math.pi * inverted,
        "velocity": _redirected(edit.velocity, transform),
        "spin": -edit.spin + 0.0 if flips else edit.spin,
    }
    if not flips and across == down == 1:
        return changes
    order = (slice(None, None, -1 if inverted else 1), slice(None, None, -1 if flips and not inverted else 1))
    if sprite := body.sprite:
        shape = round(_side(sprite.size[1] * down, 1)), round(_side(sprite.size[0] * across, 1))
        patch = Patch._make(_resampled(plane[order], shape) for plane in sprite.patch(materials))
        if not patch.ids.any():
            raise InputError(f"nothing would be left of {body.name!r} at that size")
        made = replace(body, sprite=Sprite.of(patch, materials))
    elif body.size:
        made = replace(body, size=(_side(body.size[0] * across), _side(body.size[1] * down)))
    else:
        made = replace(body, radius=_side(body.reach * transform.scale))
    return changes | _shape(made, _resampled(unpacked(body)[order], made.lattice_shape) if body.warmth else None)


def _shape(body: Body, warmth: NDArray[Any] | None) -> dict[str, Any]:
    shape: dict[str, Any] = {"radius": body.radius, "size": body.size, "sprite": body.sprite, "rows": (), "legend": {}}
    return shape | {"warmth": None if warmth is None else warmed(warmth)}


def _side(cells: float, least: float = 0.5) -> float:
    return min(max(round(cells, 3), least), MAX_BODY_SIDE)


def _resampled(plane: NDArray[Any], shape: tuple[int, int]) -> NDArray[Any]:
    rows, columns = ((2 * np.arange(new) + 1) * old // (2 * new) for old, new in zip(plane.shape, shape, strict=True))
    return plane[np.ix_(rows, columns)]


def _joint(edit: AddJoint, transform: Affine) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if edit.length and edit.end and (span := math.dist(edit.at, edit.end)):
        changes["length"] = edit.length * round(math.dist(*map(transform.point, (edit.at, edit.end))) / span, 6)
    if transform.mirrors and edit.kind == "hinge":
        changes["limits"] = edit.limits and (-edit.limits[1], -edit.limits[0])
        changes["motor"] = edit.motor and Motor(-edit.motor.speed, edit.motor.force)
    return changes


def _condition(when: Condition, transform: Affine) -> Condition:
    """A bound on a place follows too, to the other axis if need be."""
    when = replace(when, region=when.region and tuple(transform.region(Region(*when.region))))
    if when.measure not in AXES or (when.measure == "surface" and transform.quarters % 2):
        return when
    old = AXES[when.measure]
    new = (old + transform.quarters) % 2
    step = (transform.right, transform.down)[old][new]
    least, most, exact = (
        bound * step + transform.origin[new] if isinstance(bound, int | float) else None
        for bound in (when.min, when.max, when.equals)
    )
    least, most = (least, most) if step > 0 else (most, least)
    measure = when.measure if new == old else when.measure[:-1] + "xy"[new]
    return replace(when, measure=measure, min=least, max=most, equals=exact)


def _orientation(transform: Affine) -> Orientation:
    return Orientation(flip_x=transform.mirrors, turns=transform.quarters)


def _placing(edit: Placing, transform: Affine) -> dict[str, Any]:
    if isinstance(edit, Paste):
        turned = edit.orientation.flipped(True) if transform.mirrors else edit.orientation
        turned = turned._replace(turns=(turned.turns + transform.quarters) % 4)
        corner = _corner(edit.orientation.region(Region(*edit.at, *edit.cells.size)), transform)
        x, y, _, _ = turned.region(Region(0, 0, *edit.cells.size))
        return {"at": (corner[0] - x, corner[1] - y), **turned._asdict()}
    by = transform.vector(edit.by if isinstance(edit, Transform) else (0, 0))
    flips = (edit.flip_y, edit.flip_x) if transform.quarters % 2 else (edit.flip_x, edit.flip_y)
    turns = -edit.turns if transform.mirrors else edit.turns
    return {"by": (round(by[0]), round(by[1])), "flip_x": flips[0], "flip_y": flips[1], "turns": turns}


def _bits(at: Cell, size: Extent, bits: bytes, transform: Affine) -> dict[str, Any]:
    mask = _orientation(transform).plane(np.unpackbits(bit_rows(bits, size), axis=1, count=size[0]).view(np.bool_))
    return {"at": _corner(Region(*at, *size), transform), "size": mask.shape[::-1], "bits": pack_bits(mask)}


def _pattern(edit: Pattern, transform: Affine) -> dict[str, Any]:
    width = max(map(len, edit.rows), default=0)
    letters = np.array([list(row.ljust(width)) for row in edit.rows], str).reshape(len(edit.rows), width)
    across, down = edit.size or (width, len(edit.rows))
    return {
        "at": _corner(Region(*edit.at, across, down), transform),
        "rows": tuple(map("".join, _orientation(transform).plane(letters))),
        "size": edit.size and edit.size[:: -1 if transform.quarters % 2 else 1],
    }


def _corner(region: Region, transform: Affine) -> Cell:
    """Where a picture's top-left corner goes, as it keeps its size."""
    x, y = transform.point((region.x + region.width / 2, region.y + region.height / 2))
    width, height = region[2:][:: -1 if transform.quarters % 2 else 1]
    return math.floor(x - width / 2 + 0.5), math.floor(y - height / 2 + 0.5)
