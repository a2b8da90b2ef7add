"""Everything in a world that makes a field. It is only a cache: what it answers depends on the world alone."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.body import Body
from sim.actors.bodies.lattice import made_of
from sim.actors.bodies.magnetised import MOST_KEPT
from sim.physics.remanence import REMANENCE, unpacked
from sim.rules.magnetics.field.assembly import Assembly, PieceArrays, assemble
from sim.rules.magnetics.field.curie import CuriePoints
from sim.rules.magnetics.field.field import Field
from sim.rules.magnetics.field.law import CHARGE, NO_DIPOLES, Dipoles, FieldLaw, Floats
from sim.rules.magnetics.field.magnetic_cells import SOLID, MagneticCells, roles_of
from sim.rules.magnetics.field.pieces import Piece, Shape, piece_of
from sim.world.world import World

MOST_BLOCKS = 2_048
"""Of soft iron in all, since inducing it costs as the square of their number."""

_TERRAIN_DETAIL, _BODY_DETAIL = (384, 96), (32, 25)  # the most permanent poles and blocks of iron in a piece
_FINEST = 64  # cells across a ball or a box

_POSE = attrgetter("x", "y", "angle")


class SourceSet(NamedTuple):
    """The sources at one moment. The pieces of terrain come first, and then one for each of `bodies`."""

    pieces: list[Piece]
    bodies: list[Body]
    arrays: PieceArrays
    poses: Floats
    kept: Floats
    assembly: Assembly
    field: Field
    loose: Dipoles = NO_DIPOLES  # the blocks of loose matter, if the field includes theirs

    @property
    def terrain(self) -> list[Piece]:
        return self.pieces[: len(self.pieces) - len(self.bodies)]


class Sources:
    def __init__(self, world: World, law: FieldLaw, keeps: bool = False, warm_bodies: bool = False) -> None:
        """`keeps` says that iron stays magnetised. Without `warm_bodies`, every body counts as ambient."""
        self._world, self._law, self._keeps = world, law, keeps
        self.magnetic = MagneticCells(world)
        table = world.settings.materials
        cool = (world.settings.ambient < table.records["curie_kelvin"]) | warm_bodies
        self._curie = CuriePoints(world) if warm_bodies else None
        self._solid: NDArray[np.bool_] = (roles_of(table.records) == SOLID) & cool
        self._names = {name for name, solid in zip(table.names, self._solid.tolist(), strict=False) if solid}
        self._terrain: dict[object, Piece] = {}
        self._moulds: dict[object, Piece] = {}  # by the shape and material of a body
        self._surveyed, self._everyone = -1, world.bodies.all()
        self._scenery: SourceSet | None = None

    def now(self) -> SourceSet:
        """It holds the same `field` for as long as that has not changed."""
        self.magnetic.update()
        old, everyone = self._scenery, self._world.bodies.all()
        if old and self._surveyed == self.magnetic.revision and everyone is self._everyone:
            pieces, bodies, poses = old.pieces, old.bodies, old.poses
        else:
            self._everyone, bodies = everyone, [body for body in everyone if self._magnetic_in(body)]
            hot = self._curie.passed_by(bodies) if self._curie else {}
            bodies = [body for body in bodies if body.name not in hot or self._magnetic_in(body) - hot[body.name]]
            pieces = [*self._terrain_pieces(), *self._body_pieces(bodies, hot)]
            poses = np.array([(0.0, 0.0, 0.0)] * len(self._terrain) + list(map(_POSE, bodies))).reshape(-1, 3)
        kept = self._kept(bodies)
        alike = old is not None and list(map(id, pieces)) == list(map(id, old.pieces))
        if old and alike and np.array_equal(poses, old.poses) and np.array_equal(kept, old.kept):
            self._scenery = old._replace(bodies=bodies)
        else:
            arrays = old.arrays if old and alike else PieceArrays.of(self._affordable(pieces))
            assembly = assemble(self._law, arrays, poses, kept)
            field = Field(self._law, assembly.poles[assembly.poles[:, CHARGE] != 0])
            self._scenery = SourceSet(pieces, bodies, arrays, poses, kept, assembly, field)
        return self._scenery

    def _magnetic_in(self, body: Body) -> set[str]:
        return self._names.intersection(made_of(body))

    def _terrain_pieces(self) -> list[Piece]:
        if self._surveyed != self.magnetic.revision:
            shapes = {(each[1:], each.ids.shape, each.ids.tobytes()): each for each in self.magnetic.shapes()}
            self._terrain = {
                key: self._terrain.get(key) or self._piece(shape, _TERRAIN_DETAIL) for key, shape in shapes.items()
            }
            self._surveyed = self.magnetic.revision
        return list(self._terrain.values())

    def _body_pieces(self, bodies: list[Body], hot: dict[str, frozenset[str]]) -> list[Piece]:
        keys = [(body.sprite or (body.material, body.radius, body.size), hot.get(body.name)) for body in bodies]
        known, self._moulds = self._moulds, {}
        for key, body in zip(keys, bodies, strict=True):
            if key not in self._moulds:
                self._moulds[key] = known.get(key) or self._piece(self._shape(body, key[1] or ()), _BODY_DETAIL)
        return [self._moulds[key] for key in keys]

    def _piece(self, shape: Shape, detail: tuple[int, int]) -> Piece:
        return piece_of(shape, self._world.settings.materials.records, self._law, *detail)

    def _shape(self, body: Body, hot: Iterable[str]) -> Shape:
        table, (left, top, right, bottom) = self._world.settings.materials, body.frame
        if body.sprite:
            ids = body.sprite.patch(table).ids
            return Shape(ids * self._solid[ids] * ~np.isin(ids, [table.id_of(name) for name in hot]), left, top)
        columns, rows = (min(max(round(side), 2), _FINEST) for side in (right - left, bottom - top))
        inside = np.ones((rows, columns), np.bool_)
        if body.radius:
            inside = np.hypot(*(np.indices(inside.shape) + 0.5 - rows / 2)) <= rows / 2
        ids = inside * np.uint8(table.id_of(body.material))
        return Shape(ids, left, top, (right - left) / columns, (bottom - top) / rows)

    def _kept(self, bodies: list[Body]) -> Floats:
        world, terrain = self._world, len(self._terrain)
        kept = np.zeros((terrain + len(bodies), 2))
        if self._keeps and REMANENCE in world.cells.slots:
            for nth, piece in enumerate(self._terrain.values()):
                codes = world.cells.layer(REMANENCE)[piece.shape.region.slices]
                kept[nth] = unpacked(int(codes[piece.shape.ids > 0].max()))
            kept *= MOST_KEPT
        for nth, body in enumerate(bodies if self._keeps else (), terrain):
            kept[nth] = world.bodies.magnetised[body.name].kept if body.name in world.bodies.magnetised else 0
        return kept

    def _affordable(self, pieces: list[Piece]) -> list[Piece]:
        """Bodies come before terrain, and older ones first."""
        room, chosen, terrain = MOST_BLOCKS, list(pieces), len(self._terrain)
        for nth in (*range(terrain, len(pieces)), *range(terrain)):
            piece, blocks = pieces[nth], len(pieces[nth].response)
            if blocks > room:
                self._world.notify(f"Some iron is not magnetised: at most {MOST_BLOCKS:,} blocks of it are.")
                chosen[nth] = piece._replace(poles=piece.poles[:-blocks], response=np.zeros((0, 0)))
            else:
                room -= blocks
        return chosen
