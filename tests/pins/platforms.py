"""Names the floating-point behaviour of this machine, so that a hash is only compared where it can hold.

The name comes from what the libraries answer, and not from their versions or the processor's model, because the C
library, NumPy and BLAS each choose their code for the processor as they start. Numba's own arithmetic needs no probe:
it is IEEE's on every processor, as long as no kernel asks for `fastmath`.
"""

import hashlib
import math
import platform
import sys
from functools import cache
from importlib.metadata import version

import numpy as np

# A routine that differs in the last bit may do so for only one argument in thousands.
SAMPLES = 50_000


def platform_key(magnets):
    """Only magnets use BLAS and NumPy's `exp`, which differ between far more machines than the rest."""
    key = f"{sys.platform} {platform.machine()} pymunk {version('pymunk')} maths {_maths()}"
    return f"{key} algebra {_algebra()}" if magnets else key


@cache
def _maths():
    xs, ys = _numbers(2, SAMPLES) * 8
    across, down, positive = xs.tolist(), ys.tolist(), (abs(xs) + 0.01).tolist()
    return _digest(
        *(list(map(function, across)) for function in (math.sin, math.cos, math.tan, math.exp)),
        *(list(map(function, positive, down)) for function in (math.atan2, math.hypot, math.pow)),
        list(map(math.log, positive)),
        sum(across),  # compensated, from Python 3.12 on
        np.sin(xs),
        np.cos(xs),
        np.hypot(xs, ys),
        (xs + 1j * ys) * (ys - 0.3j * xs),
        xs.sum(),
    )


@cache
def _algebra():
    """BLAS picks its routine, and its number of threads, by the size of the matrix."""
    answers = [np.exp(_numbers(SAMPLES) * 8)]
    for side in (3, 7, 18, 45, 130):
        first, second = _numbers(2, side, side)
        answers += [first @ second, first @ second[0], first[:2] @ second[0]]
        answers += [np.linalg.solve(first, second), np.linalg.pinv(first[:, :2])]
    return _digest(*answers)


def _numbers(*shape):
    """From -1 to 1. NumPy does not promise that its generators keep their streams."""
    draws = np.frombuffer(hashlib.shake_128(b"probe").digest(4 * math.prod(shape)), "<i4")
    return draws.reshape(shape) / (2**31 - 1)


def _digest(*answers):
    return hashlib.sha256(b"".join(np.asarray(each).tobytes() for each in answers)).hexdigest()[:8]
