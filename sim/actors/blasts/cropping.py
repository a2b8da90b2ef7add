"""Moves saved blasts into a world that is cropped or extended."""

from msgspec.structs import replace

from sim.actors.blasts.state import GRAIN_UNITS, BlastsState, Course, Thrown
from sim.base.packing import pack
from sim.base.shifting import shifted
from sim.base.units import Region


def cropped(blasts: BlastsState, frame: Region) -> BlastsState:
    """What lies outside the frame is left out, as the land there is."""
    fronts = []
    for front in blasts.fronts:
        if not (kept := front.course.region.clipped(frame)).empty:
            planes, part = front.course.unpacked(), kept.slices_in(front.course.region)
            charge, region = shifted(front.course.charge, frame), kept.moved(-frame.x, -frame.y)
            course = Course.of(charge, region, planes.detour[part], planes.spent[part])
            fronts.append(replace(front, course=course))
    thrown = blasts.thrown and _thrown(blasts.thrown, frame)
    return BlastsState(tuple(shifted(charge, frame) for charge in blasts.charges), tuple(fronts), thrown)


def _thrown(thrown: Thrown, frame: Region) -> Thrown | None:
    grains = thrown.unpacked()
    x, y = grains["x"] // GRAIN_UNITS, grains["y"] // GRAIN_UNITS
    if not (grains := grains[(x >= frame.x) & (x < frame.right) & (y >= frame.y) & (y < frame.bottom)]).size:
        return None
    grains["x"] -= frame.x * GRAIN_UNITS
    grains["y"] -= frame.y * GRAIN_UNITS
    return Thrown(len(grains), thrown.materials, pack(grains.tobytes()))
