"""Moves the places that a record names, for a world that is cropped or extended."""

from typing import Annotated, Any, TypeVar, get_args, get_origin

from msgspec import Struct, structs

from sim.base.units import Cell, Point, Region

R = TypeVar("R", bound=Struct)


def shifted(record: R, frame: Region) -> R:
    """A copy in which each field that is declared as a `Cell`, a `Point` or a list of points counts from `frame`."""
    values = zip(structs.fields(record), structs.astuple(record), strict=True)
    return structs.replace(record, **{field.name: _moved(field.type, value, frame) for field, value in values})


def placed_in(record: Any, frame: Region) -> Any:
    """As `shifted`, for a record whose own place is its `x` and `y`."""
    return structs.replace(shifted(record, frame), x=record.x - frame.x, y=record.y - frame.y)


def _moved(kind: Any, value: Any, frame: Region) -> Any:
    if get_origin(kind) is Annotated:
        kind = get_args(kind)[0]
    if value is not None and kind in (Cell, Point, Cell | None, Point | None):
        return value[0] - frame.x, value[1] - frame.y
    return tuple(_moved(Point, each, frame) for each in value) if kind == tuple[Point, ...] else value
