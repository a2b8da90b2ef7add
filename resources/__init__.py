"""Data that ships with the program: the material table, shaders, icons and the manual."""

from importlib.resources import files
from pathlib import Path


def read(name: str) -> bytes:
    """The contents of one bundled file."""
    return files(__name__).joinpath(name).read_bytes()


def manual_folder() -> Path:
    """A clone keeps the manual in `docs`, which the wheel and the bundle hold as `resources/manual`."""
    here = Path(__file__).resolve().parent
    return here / "manual" if (here / "manual").is_dir() else here.with_name("docs")
