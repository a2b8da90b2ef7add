"""The merged picture of a Photoshop file.

Pillow reads the header. Its own pixels are garbled when a compressed file has a channel that it does not expect, such
as a saved selection, or the alpha of a grey image.
"""

import struct
from typing import Any

import numpy as np
from PIL import Image

from sim.base.errors import InputError

_HEADER_BYTES = 26
_CLEAR_INDEX, _VERSION_INFO = 1047, 1057  # image resources


def check_depth(data: bytes) -> None:
    if (bits := struct.unpack_from(">H", data, 22)[0]) in (16, 32):
        raise InputError(f"a PSD of {bits} bits a channel is not supported; save it with 8, or export it as PNG")


def merged(image: Any, data: bytes) -> Image.Image:
    resources = {number: content for number, _, content in image.resources}
    if resources.get(_VERSION_INFO, b"")[4:5] == b"\0":
        raise InputError("this PSD holds only layers; save it with Maximize Compatibility on, or export it as PNG")
    if image.mode == "LAB":
        raise InputError("a PSD in Lab colour is not supported; save it as RGB, or export it as PNG")
    if image.mode == "1":
        return image.convert("L").point(lambda level: 255 - level)  # a set bit is ink
    mode = image.mode.removesuffix("A")
    start, layers = _sections(data)
    colors = Image.getmodebands(mode)
    # In a file with layers, a spare channel is a saved selection unless their count is written as negative.
    has_alpha = struct.unpack_from(">H", data, 12)[0] > colors and layers <= 0
    planes = _planes(data, start, image.size, colors + has_alpha)
    if mode == "P":
        planes[0].putpalette(image.palette.palette, "RGB;L")
        if _CLEAR_INDEX in resources:
            planes[0].info["transparency"] = int.from_bytes(resources[_CLEAR_INDEX])
        return planes[0]
    if mode == "CMYK":
        planes[:colors] = [plane.point(lambda level: 255 - level) for plane in planes[:colors]]
    picture = Image.merge(mode, planes[:colors]).convert("RGB")
    if has_alpha:
        picture.putalpha(planes[-1])
    return _without_matte(picture) if has_alpha and layers else picture


def _sections(data: bytes) -> tuple[int, int]:
    """Where the merged picture starts, and the signed count of layers."""
    offset = _HEADER_BYTES
    for _ in ("palette", "resources"):
        offset += 4 + struct.unpack_from(">I", data, offset)[0]
    (length,) = struct.unpack_from(">I", data, offset)
    listed, layers = struct.unpack_from(">Ih", data, offset + 4) if length >= 6 else (0, 0)
    return offset + 4 + length, layers if listed else 0


def _planes(data: bytes, start: int, size: tuple[int, int], count: int) -> list[Image.Image]:
    (channels,), (compression,) = struct.unpack_from(">H", data, 12), struct.unpack_from(">H", data, start)
    start += 2
    if compression == 0:
        decoder, lengths = "raw", [size[0] * size[1]] * count
    elif compression == 1:
        rows = np.frombuffer(data, ">u2", channels * size[1], start)
        decoder, lengths = "packbits", rows.reshape(channels, -1).sum(axis=1).tolist()[:count]
        start += rows.nbytes
    else:
        raise InputError("a PSD with ZIP compression is not supported; export it as PNG")
    planes = []
    for length in lengths:
        planes.append(Image.frombytes("L", size, data[start : start + length], decoder, "L"))
        start += length
    return planes


def _without_matte(picture: Image.Image) -> Image.Image:
    """The colours of a merged picture are blended with white where it is partly clear."""
    rgba = np.array(picture)
    partial = (rgba[..., 3] > 0) & (rgba[..., 3] < 255)
    edge = rgba[partial].astype(np.float32)
    edge[:, :3] = 255 - (255 - edge[:, :3]) * 255 / edge[:, 3:]
    rgba[partial] = edge.round().clip(0, 255)
    return Image.fromarray(rgba)
