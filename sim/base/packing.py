"""Packs arrays with Zstandard, for keyframes and files."""

import threading
from contextlib import suppress

import zstandard

from sim.base.errors import InputError


class _Contexts(threading.local):
    """Making one takes longer than packing a body's cells, and no two threads may share one."""

    def __init__(self) -> None:
        self.compressor, self.decompressor = zstandard.ZstdCompressor(level=1), zstandard.ZstdDecompressor()


_contexts = _Contexts()


def pack(raw: bytes | memoryview, compressor: zstandard.ZstdCompressor | None = None) -> bytes:
    """The result is copied, because the library's own keeps room for data that would not compress at all."""
    return bytes(memoryview((compressor or _contexts.compressor).compress(raw)))


def unpack(data: bytes) -> bytearray:
    """For data that was packed here, or has been `checked`."""
    return bytearray(_contexts.decompressor.decompress(data))


def checked(data: bytes, length: int, fault: str, place: str) -> bytes:
    """Unpacks data from a file. The length is checked first, because a few bytes can claim to hold gigabytes."""
    with suppress(zstandard.ZstdError):
        if zstandard.frame_content_size(data) == length and len(raw := zstandard.decompress(data)) == length:
            return raw
    raise InputError(fault, place)
