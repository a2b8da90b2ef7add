"""The request that exports the world as it is on screen."""

from collections.abc import Sequence
from pathlib import Path

from editor.session import Session
from scenes.export import exporter


def export(session: Session, to: str, path: Path, tolerance: float, include: Sequence[str]) -> None:
    inputs, notes = session.document.inputs, list[str]()
    with session.cancellable(f"Exporting {path.name}"):
        written = exporter.export(session.world, to, path, tolerance, include, warn=notes.append, inputs=inputs)
    lines = [
        f"Exported {', '.join(each.name for each in written)}.",
        *(f"{note[0].upper()}{note[1:]}." for note in notes),
    ]
    session.warn("\n\n".join(lines))
