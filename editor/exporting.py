"""The request that exports the world as it is on screen."""

from collections.abc import Sequence
from pathlib import Path

from editor.session import Session
from scenes.export import exporter


def export(session: Session, to: str, path: Path, tolerance: float, include: Sequence[str]) -> None:
    document, notes = session.document, list[str]()
    inputs = [*exporter.inputs_of(document.scene), *([document.path] if document.path else [])]
    with session.cancellable(f"Exporting {path.name}"):
        written = exporter.export(session.world, to, path, tolerance, include, warn=notes.append, inputs=inputs)
    lines = [
        f"Exported {', '.join(each.name for each in written)}.",
        *(f"{note[0].upper()}{note[1:]}." for note in notes),
    ]
    session.warn("\n\n".join(lines))
