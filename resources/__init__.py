"""Data that ships with the program: the material table, shaders and icons."""

from importlib.resources import files


def read(name: str) -> bytes:
    """The contents of one bundled file."""
    return files(__name__).joinpath(name).read_bytes()
