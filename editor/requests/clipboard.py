"""The requests behind select, cut, copy and paste."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from editor.model.gestures import Gesture
from editor.worker.session import Session
from scenes.io import files, json_text
from sim.base.errors import within
from sim.base.units import Region
from sim.base.validation import convert
from sim.edits.copying import Paste
from sim.edits.painting import Rect
from sim.model.clipping import Clipping
from sim.model.materials import MaterialTable

_LARGEST_PREVIEW = 1024


class ClipboardItem(NamedTuple):
    """Copied cells, with a picture of them."""

    clipping: Clipping
    rgba: NDArray[np.uint8]

    @classmethod
    def of(cls, clipping: Clipping, materials: MaterialTable) -> "ClipboardItem":
        planes, step = clipping.planes(), -(-max(clipping.size) // _LARGEST_PREVIEW)
        colors = [materials[name].color if name in materials else "#ff00ff" for name in clipping.materials]
        palette = np.frombuffer(b"".join(bytes.fromhex(color[1:]) + b"\xff" for color in colors), np.uint32).copy()
        palette[0] = 0
        art = planes.art[::step, ::step]
        return cls(clipping, np.where(art, art, palette[planes.numbers[::step, ::step]])[..., None].view(np.uint8))


def copy(session: Session, region: Region) -> ClipboardItem:
    world = session.world
    return ClipboardItem.of(
        Clipping.cut(world.cells, world.settings.materials, region.clipped(world.cells.region)),
        world.settings.materials,
    )


def delete(session: Session, region: Region, gesture: Gesture) -> None:
    session.edit(Rect(material="air", at=region[:2], size=region[2:]), gesture)


def cut(session: Session, region: Region) -> ClipboardItem:
    item = copy(session, region)
    delete(session, region, Gesture.named("Cut"))
    return item


def move_cells(
    session: Session, label: str, region: Region, to: Region, change: Callable[[Clipping], Clipping] | None = None
) -> None:
    """Lifts a region's cells and puts them down elsewhere, changed, as one gesture."""
    world, gesture = session.world, Gesture.named(label)
    clipping = Clipping.cut(world.cells, world.settings.materials, region.clipped(world.cells.region))
    delete(session, region, gesture)
    session.edit(Paste(at=to[:2], cells=change(clipping) if change else clipping), gesture)


def write_stamp(clipping: Clipping, path: Path) -> None:
    with files.atomic_write(path) as stream:
        stream.write(msgspec.json.encode(clipping))


def read_stamp(path: Path) -> Clipping:
    data = files.read_bytes(path)
    with within("$", str(path)):
        clipping = convert(json_text.parse(data), Clipping)
        clipping.planes()
    return clipping
