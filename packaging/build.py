"""Builds the wheel, the source archive and the one-folder bundle, in `dist`.

Run it as: uv run --group bundle packaging/build.py
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from PySide6.QtGui import QImageReader

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST, WORK = ROOT / "dist", ROOT / "build"


def main() -> None:
    subprocess.run([sys.executable, HERE / "prebuild.py"], check=True)
    subprocess.run([os.environ.get("UV", "uv"), "build", "--out-dir", DIST, ROOT], check=True)
    icon, bundle = _draw_icon(), DIST / "siltworks"
    recipe = ["--noconfirm", "--log-level=WARN", "--distpath", DIST, "--workpath", WORK, HERE / "siltworks.spec"]
    environment = os.environ | {"SILTWORKS_ICON": str(icon)}
    subprocess.run([sys.executable, "-m", "PyInstaller", *map(str, recipe)], check=True, env=environment)
    for path in (icon, HERE / "siltworks.desktop", ROOT / "LICENSE"):
        shutil.copy(path, bundle)
    size = sum(path.lstat().st_size for path in bundle.rglob("*"))
    print(f"Built {bundle}, {size >> 20} MB")


def _draw_icon() -> Path:
    reader, path = QImageReader(str(ROOT / "resources/icon.svg")), WORK / "siltworks.png"
    reader.setScaledSize(reader.size() * (256 / reader.size().width()))
    WORK.mkdir(exist_ok=True)
    if not reader.read().save(str(path)):
        raise SystemExit(f"cannot draw {path}: {reader.errorString()}")
    return path


if __name__ == "__main__":
    main()
