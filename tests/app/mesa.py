"""Marks the tests that count on OpenGL being there."""

import platform
import sys

import pytest

needs_mesa = pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"),
    reason="only Linux is sure to have OpenGL, and moderngl has no wheel for it on ARM",
)
