"""Finds the parts of the terrain that a cut has set loose, by searching outward from the cut.

The parts around a wound were one mass before it. Each is explored in turn, a chunk's piece at a time, until it meets
another, reaches an anchor or runs out. When one part is left and nothing else held the mass up, that part stays
whether it is anchored or not. So a crater costs a few chunks, and a piece that falls costs its own size.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush

from sim.actors.bodies.colliders import Chunk
from sim.actors.bodies.terrain_changes import Change
from sim.base.units import Cell, Region
from sim.cells.masks import Mask
from sim.physics.islands.chunk_graph import ChunkGraph, Node, chunk_of
from sim.world.world import World


@dataclass(eq=False)
class _Mass:
    """Terrain that was connected before the cut."""

    anchored: bool
    wounds: list[Node]
    parts: dict["_Part", None] = field(default_factory=dict)  # a set that keeps its order


@dataclass(eq=False)
class _Part:
    """Terrain that is connected now, as far as it has been explored."""

    mass: _Mass
    nodes: list[Node] = field(default_factory=list)
    frontier: list[tuple[int, Cell]] = field(default_factory=list)  # a heap
    size: int = 0
    anchored: bool = False

    @property
    def open(self) -> bool:
        return bool(self.frontier) and not self.anchored


def loose_islands(world: World, changes: list[Change]) -> Iterator[tuple[Region, Mask]]:
    """The parts that touch neither an edge nor bedrock, except the largest part of a mass that already did not."""
    if cuts := {change.chunk: change for change in changes if change.cuts}:
        search = _Search(world, cuts)
        for part in search.run():
            yield search.graph.cells_of(part.nodes)


class _Search:
    def __init__(self, world: World, cuts: dict[Chunk, Change]) -> None:
        self.graph = ChunkGraph(world, cuts)
        self._cuts = cuts
        self._rows, self._columns = world.cells.grid.touched.shape
        self._masses: dict[Node, _Mass] = {}  # by wound
        self._parts: dict[Node, _Part] = {}  # by solid piece

    def run(self) -> list[_Part]:
        self._seed()
        for wound in self._masses:
            while undecided := self._undecided(wound):
                for node in undecided:
                    self._grow(self._parts[node])
        return [part for mass in dict.fromkeys(self._masses.values()) for part in _falling(mass)]

    def _seed(self) -> None:
        for chunk, chunk_labels in self.graph.wounds.items():
            for nth in range(1, len(chunk_labels.sizes)):
                if chunk_labels.sizes[nth]:
                    self._masses[chunk, nth] = _Mass(chunk_labels.anchored[nth], [(chunk, nth)])
        for chunk, nth in self._masses:
            for cell in self.graph.wounds[chunk].exits[nth]:
                self._join_masses(self._masses[chunk, nth], self._masses[self.graph.wound_at(cell)])
        for chunk in self._cuts:
            for wound, node in self.graph.rims(chunk):
                if node in self._parts:
                    self._join_masses(self._masses[wound], self._parts[node].mass)
                else:
                    part = _Part(self._masses[wound])
                    part.mass.parts[part] = None
                    self._claim(part, node)

    def _undecided(self, wound: Node) -> list[Node]:
        """A node of each part that must be explored further."""
        mass = self._masses[wound]
        if len(mass.parts) == 1 and not mass.anchored:
            return []
        unexplored = [part for part in mass.parts if part.open]
        if len(unexplored) == 1 and not mass.anchored and unexplored[0] is _largest(mass):
            return []
        return [part.nodes[0] for part in unexplored]

    def _grow(self, part: _Part) -> None:
        """Takes one new node, or merges with the part that has it."""
        while part.open:
            node = self.graph.solid_at(heappop(part.frontier)[1])
            if node not in self._parts:
                self._claim(part, node)
                return
            if self._parts[node] is not part:
                self._join_parts(part, self._parts[node])
                return

    def _claim(self, part: _Part, node: Node) -> None:
        chunk_labels, nth = self.graph.solids(node[0]), node[1]
        self._parts[node] = part
        part.nodes.append(node)
        part.size += chunk_labels.sizes[nth]
        part.anchored |= chunk_labels.anchored[nth]
        part.mass.anchored |= part.anchored
        for cell in chunk_labels.exits[nth]:
            heappush(part.frontier, (self._urgency(chunk_of(cell)), cell))

    def _urgency(self, chunk: Chunk) -> int:
        """Lowest first: round the cut, where parts are likely to meet, and then toward an edge, the floor by choice."""
        column, row = chunk
        if chunk in self._cuts:
            return -1
        return min(self._rows - 1 - row, 3 * min(row, column, self._columns - 1 - column))

    def _join_parts(self, one: _Part, other: _Part) -> None:
        self._join_masses(one.mass, other.mass)
        small, large = sorted((one, other), key=lambda part: len(part.nodes))
        del large.mass.parts[small]
        self._parts.update(dict.fromkeys(small.nodes, large))
        large.nodes += small.nodes
        large.size += small.size
        large.anchored |= small.anchored
        for entry in small.frontier:
            heappush(large.frontier, entry)

    def _join_masses(self, one: _Mass, other: _Mass) -> None:
        if one is not other:
            small, large = sorted((one, other), key=lambda mass: len(mass.wounds) + len(mass.parts))
            self._masses.update(dict.fromkeys(small.wounds, large))
            large.wounds += small.wounds
            large.parts |= small.parts
            large.anchored |= small.anchored
            for part in small.parts:
                part.mass = large


def _largest(mass: _Mass) -> _Part | None:
    return max(mass.parts, key=lambda part: part.size, default=None)


def _falling(mass: _Mass) -> list[_Part]:
    staying = None if mass.anchored else _largest(mass)
    return [part for part in mass.parts if not part.anchored and part is not staying]
