"""Pictures of what bodies collide with."""

import math

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.body import Body
from sim.actors.bodies.colliders import ColliderOptions, chunk_region, chunks_in, colliders
from sim.base.units import Region
from sim.cells.geometry.outlines import Edge, Ring, edges_of
from sim.cells.grid import CHUNK
from sim.model.version import Overlay, Trait
from sim.rules.collider.parameters import TOLERANCE
from sim.world.world import World

Values = NDArray[np.float64]

_TERRAIN, _BODY = 0.5, 0.75
_IDLE, _LOADED = 0.2, 0.75
_CONTACT = 1.0


def _colliders(world: World, region: Region) -> Values:
    solid = world.settings.has("collider", Trait.FILLED)
    tolerance = world.settings.value("collider", TOLERANCE)
    shaping, values = ColliderOptions("triangles" if solid else "chains", tolerance), _blank(region)
    for chunk in chunks_in(region.grown(1).clipped(world.cells.region)):
        edges = [edge for collider in colliders(world.cells, chunk, shaping) for edge in edges_of(collider.points)]
        _draw(values, region.moved(-chunk[0] * CHUNK, -chunk[1] * CHUNK), edges, _TERRAIN)
    for body in world.bodies.near(region.grown(1)):
        rings = [tuple(map(body.to_world, ring)) for ring in _rings(body)]
        _draw(values, region, [edge for ring in rings for edge in edges_of(ring)], _BODY)
    return values


def _rings(body: Body) -> list[Ring]:
    if body.sprite:
        return body.sprite.pieces
    if body.radius:
        turns = [nth * math.tau / 24 for nth in range(24)]
        return [tuple((body.reach * math.cos(turn), body.reach * math.sin(turn)) for turn in turns)]
    left, top, right, bottom = body.frame
    return [((left, top), (right, top), (right, bottom), (left, bottom))]


def _chunks(world: World, region: Region) -> Values:
    values, loaded = _blank(region), world.bodies.loaded_chunks()
    for chunk in chunks_in(region):
        square = chunk_region(chunk)
        for part, value in ((square, _LOADED if chunk in loaded else _IDLE), (square.grown(-1), np.nan)):
            values[part.clipped(region).slices_in(region)] = value
    return values


def _contacts(world: World, region: Region) -> Values:
    values = _blank(region)
    for x, y in world.bodies.contacts():
        _draw(values, region, [((x - 1, y), (x + 1, y)), ((x, y - 1), (x, y + 1))], _CONTACT)
    return values


def _blank(region: Region) -> Values:
    return np.full((region.height, region.width), np.nan)


def _draw(values: Values, region: Region, edges: list[Edge], value: float) -> None:
    if not edges:
        return
    starts, ends = np.array(edges, np.float64).transpose(1, 0, 2)
    counts = np.ceil(abs(ends - starts).max(axis=1)).astype(np.intp) + 2
    which = np.repeat(np.arange(len(edges)), counts)
    shares = (np.arange(len(which)) - (counts.cumsum() - counts)[which]) / (counts[which] - 1)
    x, y = (np.floor(starts[which] + (ends - starts)[which] * shares[:, None]).astype(np.intp) - region[:2]).T
    shown = (x >= 0) & (x < region.width) & (y >= 0) & (y < region.height)
    values[y[shown], x[shown]] = value


OVERLAYS = (
    Overlay(name="colliders", about="The shapes of the terrain and of bodies", values=_colliders, scale=(0, 1)),
    Overlay(name="chunks", about="The chunks. Those that have colliders now are bright", values=_chunks, scale=(0, 1)),
    Overlay(name="contacts", about="Where bodies that are awake touch anything", values=_contacts, scale=(0, 1)),
)
