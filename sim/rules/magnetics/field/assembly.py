"""Puts pieces in their places, and induces their soft iron."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel, routine
from sim.rules.magnetics.field.law import CHARGE, CORE, FieldLaw, Floats, Poles, X, Y, potential_of
from sim.rules.magnetics.field.pieces import Piece

_ROUNDS = 3  # in which each piece of iron answers the others


class PieceArrays(NamedTuple):
    """Pieces end to end, as kernels receive them."""

    poles: Poles  # each about its piece's own origin
    starts: NDArray[np.int64]  # of each piece's poles, and then their number
    blocks: NDArray[np.int64]  # how many of each piece's poles, at their end, are induced
    responses: NDArray[np.float64]

    @classmethod
    def of(cls, pieces: Sequence[Piece]) -> "PieceArrays":
        return cls(
            np.concatenate([np.zeros((0, 4)), *(piece.poles for piece in pieces)]),
            np.cumsum([0, *(len(piece.poles) for piece in pieces)]),
            np.array([len(piece.response) for piece in pieces], np.int64),
            np.concatenate([np.zeros(0), *(piece.response.ravel() for piece in pieces)]),
        )


class Assembly(NamedTuple):
    poles: Poles  # in the order of the rig's
    potentials: NDArray[np.float64]  # at each induced pole, from all but its own piece's iron


def assemble(law: FieldLaw, arrays: PieceArrays, poses: Floats, kept: Floats) -> Assembly:
    """A pose is x, y and an angle. `kept` is a field along each piece's own axes, which it feels as well."""
    assembly = Assembly(arrays.poles.copy(), np.zeros(len(arrays.poles)))
    _assemble(law, arrays, poses, kept, assembly, np.zeros(len(arrays.poles)))
    return assembly


@kernel
def _assemble(
    law: FieldLaw,
    arrays: PieceArrays,
    poses: Array2D[np.float64],
    kept: Array2D[np.float64],
    assembly: Assembly,
    permanent: NDArray[np.float64],
) -> None:
    poles, pieces = assembly.poles, len(arrays.blocks)
    for piece in range(pieces):
        cos, sin = np.cos(poses[piece, 2]), np.sin(poses[piece, 2])
        for nth in range(arrays.starts[piece], arrays.starts[piece + 1]):
            x, y = arrays.poles[nth, X], arrays.poles[nth, Y]
            poles[nth, X], poles[nth, Y] = poses[piece, X] + x * cos - y * sin, poses[piece, Y] + x * sin + y * cos
    for piece in range(pieces):
        for nth in range(arrays.starts[piece + 1] - arrays.blocks[piece], arrays.starts[piece + 1]):
            permanent[nth] = _potential(law, poles, nth, 0, len(poles))
    for _ in range(_ROUNDS):
        response = 0
        for piece in range(pieces):
            for nth in range(arrays.starts[piece + 1] - arrays.blocks[piece], arrays.starts[piece + 1]):
                assembly.potentials[nth] = permanent[nth] + _from_other_iron(law, arrays, poles, piece, nth)
            _respond(arrays, piece, response, kept[piece, X], kept[piece, Y], assembly)
            response += arrays.blocks[piece] ** 2


@helper
def _from_other_iron(law: FieldLaw, arrays: PieceArrays, poles: Poles, piece: int, nth: int) -> float:
    total = 0.0
    for other in range(len(arrays.blocks)):
        if other != piece and arrays.blocks[other]:
            total += _potential(
                law, poles, nth, arrays.starts[other + 1] - arrays.blocks[other], arrays.starts[other + 1]
            )
    return total


@routine
def _potential(law: FieldLaw, poles: Poles, at: int, start: int, stop: int) -> float:
    total = 0.0
    for nth in range(start, stop):
        if poles[nth, CHARGE]:
            dx, dy = poles[at, X] - poles[nth, X], poles[at, Y] - poles[nth, Y]
            total += poles[nth, CHARGE] * potential_of(law, dx, dy, max(poles[at, CORE], poles[nth, CORE]))
    return total


@helper
def _respond(arrays: PieceArrays, piece: int, response: int, kept_x: float, kept_y: float, assembly: Assembly) -> None:
    blocks = arrays.blocks[piece]
    first = arrays.starts[piece + 1] - blocks
    for block in range(blocks):
        charge = 0.0
        for other in range(blocks):
            own = kept_x * arrays.poles[first + other, X] + kept_y * arrays.poles[first + other, Y]
            charge += arrays.responses[response + block * blocks + other] * (assembly.potentials[first + other] - own)
        assembly.poles[first + block, CHARGE] = charge
