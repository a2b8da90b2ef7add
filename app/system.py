"""Finds the installed release, and why a window cannot open. Qt would abort the process instead of saying."""

import ctypes
import os
import sys
from importlib.metadata import PackageNotFoundError, version

from sim.base.errors import InputError

LIBRARIES = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
"""What Qt needs on Linux, with the Debian package of each."""

_HEADLESS = "the commands `siltworks run`, `import` and `test` need none"


def release() -> str:
    try:
        return version("siltworks")
    except PackageNotFoundError:
        return "(not installed)"


def require_desktop() -> None:
    if not sys.platform.startswith("linux"):
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    x11 = platform.startswith("xcb")
    if x11 and not os.environ.get("DISPLAY"):
        raise InputError(f"there is no display to open the editor on; {_HEADLESS}")
    if missing := missing_packages(x11):
        raise InputError(
            f"the editor needs system libraries; on Debian or Ubuntu, run: sudo apt-get install {' '.join(missing)}"
        )
    if x11 and not _x_server_answers():
        raise InputError(f"the display {os.environ['DISPLAY']} does not answer; {_HEADLESS}")


def missing_packages(x11: bool = True) -> list[str]:
    return [
        package
        for name, package in LIBRARIES.items()
        if (x11 or ("xcb" not in name and "x11" not in name)) and not _loads(name)
    ]


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # The connection stays open, because a server resets when its last client leaves.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
