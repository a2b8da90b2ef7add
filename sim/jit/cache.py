"""Where compiled kernels are kept.

Numba notices a change to a kernel's own file, but not to a helper, constant or record in another, and then answers
with old code. So each file's kernels live in a folder named after every source file that it imports, however
indirectly.
"""

import atexit
import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import llvmlite
import numba
import platformdirs

from sim.jit.pruning import prune

_PROJECT = Path(__file__).parents[2]
_IMPORT = re.compile(
    r"^(?:from|import) ((?:sim|scenes|siltworks_rules)[\w.]*)(?: import (\([^)]*\)|.*))?", re.MULTILINE
)

_own_folders: set[Path] = set()


@cache
def cache_root() -> Path:
    """The user's cache folder, or a temporary one where that cannot be written."""
    chosen = os.environ.get("SILTWORKS_CACHE") or platformdirs.user_cache_dir("siltworks", appauthor=False)
    try:
        Path(chosen).mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=chosen).close()
    except OSError:
        chosen = os.environ["SILTWORKS_CACHE"] = tempfile.mkdtemp(prefix="siltworks-")
        atexit.register(shutil.rmtree, chosen, ignore_errors=True)
    return Path(chosen)


def cache_folder(sources: Iterable[Path], label: str) -> Path:
    """The folder for whatever is compiled from `sources` and their imports."""
    digest = hashlib.sha256(f"{numba.__version__} {llvmlite.__version__} {numba.config.BOUNDSCHECK}".encode())
    pending, found = list(sources), set()
    while pending:
        if (source := pending.pop()) not in found:
            found.add(source)
            pending.extend(_imports(source))
    for source in sorted(found):
        digest.update(_text(source).encode())
    _own_folders.add(folder := cache_root() / f"{label}-{digest.hexdigest()[:16]}")
    return folder


@cache
def prune_once() -> None:
    """Prunes all but the folders that this process may need. It is for a process that adds to the cache."""
    prune(cache_root(), _own_folders)


@cache
def _text(source: Path) -> str:
    return source.read_text(encoding="utf-8-sig", errors="backslashreplace")  # a rule file may be in any encoding


@cache
def _imports(source: Path) -> list[Path]:
    modules = []
    for module, names in _IMPORT.findall(_text(source)):
        modules += [module, *(f"{module}.{name}" for name in re.findall(r"\w+", names))]
    candidates = (_PROJECT / f"{module.replace('.', '/')}.py" for module in modules)
    return [path for path in candidates if path.is_file()]
