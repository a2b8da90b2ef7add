"""Finds which static cells have changed, in a game's runtime: what `TerrainTracker` does in the editor."""

import numpy as np

from sim.actors.bodies.terrain_changes import BEDROCK, SOLID, learn
from sim.cells.arena import Scratch, room, shaped
from sim.cells.grid import CHUNK, TERRAIN
from sim.jit.kernel import routine
from sim.physics.islands.chunk_graph import Cuts
from sim.world.record import WorldRecord, arena_of, grid_of

RESHAPED = TERRAIN << 1
"""A flag of `Grid.touched`, for chunks whose colliders may be out of date."""

_KNOWN = Scratch("terrain.known", np.int64, lasting=True)
_CHUNKS, _REMOVED, _BEDROCK = (
    Scratch(f"terrain.cut {name}", (np.int64, size))
    for name, size in (("chunks", 2), ("cells", CHUNK), ("bedrock", CHUNK))
)


@routine
def take_cuts(world: WorldRecord) -> Cuts:
    """The chunks that have lost static cells since the last call, in reading order."""
    grid, arena, total = grid_of(world), arena_of(world), 0
    known = shaped(arena, _KNOWN, (*grid.touched.shape, 2, CHUNK))
    for row in range(grid.touched.shape[0]):
        for column in range(grid.touched.shape[1]):
            if grid.touched[row, column] & TERRAIN:
                grid.touched[row, column] = grid.touched[row, column] ^ TERRAIN | RESHAPED
                chunks, words, lost = room(arena, _CHUNKS, total + 1), known[row, column], 0
                removed, bedrock = room(arena, _REMOVED, total + 1)[total], room(arena, _BEDROCK, total + 1)[total]
                chunks[total, 0], chunks[total, 1] = column, row
                for y in range(CHUNK):
                    removed[y], bedrock[y] = words[SOLID, y], words[BEDROCK, y]
                learn(grid, chunks[total : total + 1], known)
                for y in range(CHUNK):
                    removed[y] &= ~words[SOLID, y]
                    lost |= removed[y]
                total += lost != 0
    return Cuts(room(arena, _CHUNKS)[:total], room(arena, _REMOVED)[:total], room(arena, _BEDROCK)[:total])
