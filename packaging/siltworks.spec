# PyInstaller's recipe. Run build.py, which also draws the icon.

import os
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

ROOT = Path(SPECPATH).parent
sys.path[:0] = [str(ROOT), SPECPATH]

import notices
import trimming

from app.ui import icons
from sim.jit import prebuilt, targets

DOCS = ROOT / "docs"
MANUAL = [path for path in DOCS.rglob("*.*") if path.suffix not in (".py", ".pyc")]

analysis = Analysis(
    [str(ROOT / "packaging/entry.py")],
    pathex=[str(ROOT)],
    datas=[
        *collect_data_files("resources", excludes=["prebuilt"]),
        *((str(path), "resources/prebuilt") for name in (targets.host_name(), "runtime") for path in prebuilt.FOLDER.glob(f"{name}.zip")),
        *collect_data_files("scenes.examples"),
        *((str(path), str("resources/manual" / path.parent.relative_to(DOCS))) for path in MANUAL),
        *copy_metadata("siltworks"),
        *copy_metadata("QtAwesome"),
        *((str(path), "qtawesome/fonts") for path in icons.font_files()),
    ],
    hiddenimports=[
        *("siltworks", "siltworks_rules"),  # for users' rule files
        *("glcontext", "_moderngl"),  # which moderngl imports from C
    ],
    excludes=trimming.MODULES,
    # Kernels are keyed by the text of these.
    module_collection_mode={"sim": "py", "scenes": "py", "siltworks_rules": "py"},
)
if sys.platform.startswith("linux"):
    analysis.exclude_system_libraries()  # the system's graphics drivers need the system's own
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="siltworks",
    icon=None if sys.platform.startswith("linux") else os.environ["SILTWORKS_ICON"],
)
files = trimming.kept([*analysis.binaries, *analysis.datas])
bundle = COLLECT(program, files, name="siltworks")
notices.write(Path(bundle.name), [source for _, source, _ in (*analysis.scripts, *analysis.pure, *files) if source])
