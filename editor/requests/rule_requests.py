"""The requests that bring the user's own rule files into the editor."""

from pathlib import Path

from editor.requests import comparison_requests
from editor.worker.session import Session
from scenes.model.inputs import check_output
from scenes.rulefiles import loader, template
from sim.edits.settings import Set, Use


def create(session: Session, family: str, path: Path) -> None:
    check_output(path, session.document.inputs)
    template.write_template(family, path)
    load(session, path)


def load(session: Session, path: Path) -> None:
    """Loads a file, or loads it again. If the scene uses it, the run is replayed to the present under the new code."""
    in_use = _versions_in_use(session)
    if in_use.isdisjoint(loader.load(path, in_use)):
        return
    tick, comparison = session.world.tick, session.comparison
    session.document.timeline.restart()
    session.outcomes = (0, ())
    if comparison:
        comparison_requests.compare(session, comparison.changes, [plot.spec for plot in comparison.plots])
    session.run_to(tick)


def _versions_in_use(session: Session) -> set[tuple[str, str]]:
    """Also those that undo or redo could bring back."""
    history = session.document.history
    states = [*(step.before for step in history.past), *(after for _, after in history.future)]
    used: set[tuple[str, str]] = set()
    for start, edits in [*((each.start, each.edits) for each in session.timelines), *(each[:2] for each in states)]:
        used.update(start.settings.versions.items())
        used.update(
            (edit.key, edit.version if isinstance(edit, Use) else str(edit.value))
            for edit in edits.others()
            if isinstance(edit, Use | Set)
        )
    return used
