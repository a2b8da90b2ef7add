"""The Linux library, through ctypes."""

import ctypes as c
import os
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from scenes.runtime import binaries
from scenes.runtime.game import LINUX
from scenes.runtime.level import level_of

PIECE, BODY, BLAST, TRIGGER = range(4)


def struct(*groups):
    fields = [(name, kind) for kind, names in groups for name in names.split()]
    return type("Struct", (c.Structure,), {"_fields_": fields})


Polygon = struct((c.c_int32, "material is_hole count"), (c.POINTER(c.c_float), "points"))
Chunk = struct((c.c_int32, "column row outline_count part_count"), (c.POINTER(Polygon), "outlines parts"))
Picture = struct((c.c_int32, "dirty_count"), (c.c_void_p, "dirty"), (c.POINTER(c.c_uint8), "rgba"))
Sprite = struct(
    (c.c_double, "x y angle scale"), (c.c_int32, "width height step threshold flip_x flip_y"), (c.c_char_p, "alpha")
)
Event = struct(
    (c.c_double, "x y angle vx vy spin mass moment radius centre_x centre_y"),
    (c.c_int32, "type tick material width height part_count"),
    (c.c_char_p, "name"),
    (c.POINTER(c.c_uint8), "rgba"),
    (c.POINTER(Polygon), "parts"),
)
RESULTS = {
    "load": c.c_void_p,
    "save": c.c_void_p,
    "raycast": c.c_void_p,
    "checksum": c.c_uint64,
    "volume": c.c_double,
    "error": c.c_char_p,
    "failure": c.c_char_p,
    "material_at": c.c_char_p,
    "cells": c.POINTER(c.c_uint8),
    "next_chunk": c.POINTER(Chunk),
    "next_event": c.POINTER(Event),
    "draw": c.POINTER(Picture),
}


@cache
def library():
    """`SILTWORKS_LIBRARY` names another build of it, such as one with sanitizers."""
    with tempfile.TemporaryDirectory() as folder:
        if not (path := os.environ.get("SILTWORKS_LIBRARY")):
            (path := Path(folder, LINUX)).write_bytes(binaries.fresh([LINUX])[LINUX])
        loaded = c.CDLL(str(path))
    for name, result in RESULTS.items():
        getattr(loaded, f"silt_{name}").restype = result
    return loaded


class Refused(Exception):
    pass


class Runtime:
    """A world. Each function of the header is a method, and takes Python's floats as doubles."""

    def __init__(self, level):
        self.pointer = c.c_void_p(library().silt_load(level, c.c_size_t(len(level))))
        if not self.pointer:
            raise Refused(library().silt_error().decode())

    @classmethod
    def of(cls, timeline, **options):
        return cls(level_of(timeline.world, timeline.later, **options).data)

    def __getattr__(self, name):
        def call(*values):
            given = (c.c_double(v) if isinstance(v, float) else v.encode() if isinstance(v, str) else v for v in values)
            return getattr(library(), f"silt_{name}")(self.pointer, *given)

        return call

    def __del__(self):
        self.free()

    def saved(self):
        return c.string_at(self.save(c.byref(size := c.c_size_t())), size.value)

    def ids(self):
        return np.ctypeslib.as_array(self.cells(), (self.height(), self.width())).copy()

    def picture(self, sky=True):
        return np.ctypeslib.as_array(self.draw(sky).contents.rgba, (self.height(), self.width(), 4)).copy()

    def events(self):
        """Each is good until the next."""
        while event := self.next_event():
            yield event.contents

    def chunks(self):
        while chunk := self.next_chunk():
            yield chunk.contents


def points_of(polygon):
    return [*map(tuple, np.ctypeslib.as_array(polygon.points, (polygon.count, 2)).tolist())]
