"""Gathers the licences of all that a bundle holds."""

import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

_LICENCE_NAMES = ("licen", "copying", "notice")
_COMMON = Path("/usr/share/common-licenses")  # the wheels of Qt and of the icon font carry no text of their own
_COMMON_TEXTS = ("LGPL-3", "GPL-3", "Apache-2.0")

_PREAMBLE = """\
Siltworks is under the MIT licence, in LICENSE. This bundle also holds the works below.
The folder `licenses` has the text of their licences.

Qt and Qt for Python (PySide6, Shiboken6) are copyright The Qt Company Ltd. and other contributors, and are used
unmodified under the GNU LGPL, version 3 (LGPL-3, which builds on GPL-3). They are shared libraries in
_internal/PySide6 and _internal/shiboken6, which you may replace with your own builds. Their source is at
https://download.qt.io/official_releases/ and the works that Qt itself includes, such as ICU, are listed with their
licences at https://doc.qt.io/qt-6/licenses-used-in-qt.html.

The icons are Material Design Icons, by Pictogrammers, under the Apache License 2.0.

pymunk holds Munk2D, a fork of Chipmunk2D, copyright Scott Lembcke and Howling Moon Software, under the MIT licence.
zstandard holds Zstandard, copyright Meta Platforms, Inc. and affiliates, under the BSD 3-Clause licence.
mapbox_earcut holds earcut.hpp, copyright Mapbox, under the ISC licence.
PyInstaller's start-up code is under the GPL with an exception that puts no terms on this program.

The libraries that an export gives to a game hold a little of their toolchain's code, from Zig, musl and Emscripten
(MIT) and mingw-w64 (public domain and ZPL).

"""


def write(bundle: Path, sources: Iterable[str]) -> None:
    """`sources` are the files that the bundle was made from."""
    folder, lines = bundle / "licenses", [f"Python {sys.version.split()[0]}: PSF-2.0"]
    for each in _owners(sources):
        terms = str(
            each.metadata.json.get("license_expression") or each.metadata.json.get("license") or "see its folder"
        )
        lines.append(f"{each.name} {each.version}: {terms.splitlines()[0]}")
        for file in each.files or ():
            if ".dist-info" in file.parts[0] and any(part in str(file).lower() for part in _LICENCE_NAMES):
                _copy(Path(str(file.locate())), folder / each.name / "-".join(file.parts[1:]).removeprefix("licenses-"))
    for home in (sysconfig.get_path("stdlib"), sys.base_prefix):
        _copy(Path(home, "LICENSE.txt"), folder / "Python" / "LICENSE.txt")
    for name in _COMMON_TEXTS:
        if not _copy(_COMMON / name, folder / name):
            print(f"Before you give this bundle to anyone, save the text of {name} as {folder / name}", file=sys.stderr)
    (bundle / "NOTICES.txt").write_text(_PREAMBLE + "\n".join(lines) + "\n", encoding="utf-8")


def _owners(sources: Iterable[str]) -> list[Distribution]:
    """Going by requirements would miss a package that another imports only where it is installed."""
    held = set(map(Path, sources))
    found = (each for each in distributions() if any(Path(str(file.locate())) in held for file in each.files or ()))
    return sorted((each for each in found if each.name != "siltworks"), key=lambda each: each.name.lower())


def _copy(source: Path, target: Path) -> bool:
    if source.is_file():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    return source.is_file()
