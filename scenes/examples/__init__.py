"""The bundled scenes. Each is the demo of a version, and a test."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
WELCOME = "welcome"  # what the editor opens with


@cache
def paths() -> Mapping[str, Path]:
    """Every example, by name."""
    return {path.stem: path for path in sorted(FOLDER.glob("*.json"))}
