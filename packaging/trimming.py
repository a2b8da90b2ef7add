"""What PyInstaller would put in the bundle, and the editor never uses."""

import re
from collections.abc import Iterable

MODULES = (
    *("dask", "distributed"),  # a cluster's workers need the wheel, so a sweep on one starts from the wheel too
    "av",  # its wheels hold x264, which would put the whole bundle under the GPL
    *("hypothesis", "mypy", "pytest", "setuptools", "yaml", "jinja2", "pygments", "psutil"),
    *("tkinter", "curses", "readline", "sqlite3", "ssl"),
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "Test", "DBus", "Svg")),
    *("PIL._avif", "zstandard._cffi", "zstandard.backend_cffi"),
)

_FILES = re.compile(
    r"Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglFS|EglFs)"
    r"|/translations/"
    r"|/plugins/(egldeviceintegrations|generic|networkinformation|tls)/"
    r"|/platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc)"
    r"|/imageformats/(?!(lib)?q(svg|gif))"  # for the icon and the manual. Pillow reads users' images
    r"|qtvirtualkeyboard|qgtk3|tbbpool|omppool|OpenGL/DLLS"
)

Entry = tuple[str, str, str]


def kept(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if not _FILES.search(entry[0].replace("\\", "/"))]
