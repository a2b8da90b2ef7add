"""What becomes of a body or a solid that is wholly outside the world.

One that has left by an open edge is removed, at the top too. One that is squeezed into a closed edge is put back, and
one that an edit puts wholly beyond it is removed, with a notice.
"""

from msgspec.structs import replace

from sim.actors.actor import Host
from sim.actors.bodies.body import Body, Box
from sim.base.units import Point


def edges_passed(world: Host, box: Box) -> set[str]:
    """Which kinds of edge, `open` or `closed`, a box lies wholly beyond."""
    (left, top, right, bottom), (width, height), edges = box, world.size, world.settings.edges
    if right > 0 and bottom > 0 and left < width and top < height:
        return set()
    sides = (edges.left, right > 0), (edges.top, bottom > 0), (edges.right, left < width), (edges.bottom, top < height)
    return {edge for edge, within in sides if not within}


def way_back(world: Host, box: Box) -> Point:
    """The shortest move that puts the middle of a box among the centres of the world's cells."""
    middle = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    dx, dy = (min(max(place, 0.5), side - 0.5) - place for place, side in zip(middle, world.size, strict=True))
    return dx, dy


def confined(world: Host, body: Body) -> Body:
    """A body that is wholly inside a closed edge is put back on it, and stopped. Any other is returned as it is.

    A wall only pushes, so a squeeze or a blow can overcome it.
    """
    if edges_passed(world, box := body.box) != {"closed"}:
        return body
    dx, dy = way_back(world, box)
    return replace(body, x=body.x + dx, y=body.y + dy, vx=0.0 if dx else body.vx, vy=0.0 if dy else body.vy)
