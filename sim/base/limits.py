"""How large things may be. Input past a limit is refused before memory is allocated for it."""

from sim.base.errors import InputError

MAX_SIDE = 65_536
MAX_CELLS = 134_217_728
MAX_MATERIALS = 256
MAX_BODIES = 10_000
MAX_BODY_SIDE = 2_048
MAX_BODY_SPEED = 6_000
MAX_WIND = 240  # cells a second
MAX_COORDINATE = 1_000_000_000
MAX_TICK = 2_000_000_000


def check_size(width: int, height: int, place: str = "") -> None:
    """Refuses a world or an image that is too large."""
    if max(width, height) > MAX_SIDE:
        raise InputError(f"{width}×{height} is past the limit of {MAX_SIDE:,} cells a side", place)
    if width * height > MAX_CELLS:
        raise InputError(f"{width}×{height} is past the limit of {MAX_CELLS:,} cells in all", place)
