"""The bundled scenes. Each is the demo of a version, and a test."""

from pathlib import Path

FOLDER = Path(__file__).parent
WELCOME = "welcome"  # what the editor opens with


def paths() -> dict[str, Path]:
    """Every example, by name."""
    return {path.stem: path for path in sorted(FOLDER.glob("*.json"))}
