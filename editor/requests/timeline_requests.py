"""Requests that seek, and rearrange the log."""

from editor.model.gestures import LogEntry
from editor.worker.session import Session


def seek(session: Session, tick: int) -> None:
    session.stop()
    session.run_to(tick)


def step_back(session: Session) -> None:
    seek(session, max(session.world.tick - 1, 0))


def move_entry(session: Session, entry: LogEntry, tick: int) -> None:
    session.document.move(entry, tick)


def delete_entry(session: Session, entry: LogEntry) -> None:
    session.document.delete(entry)


def limit_history(session: Session, megabytes: int) -> None:
    session.history_cap = megabytes << 20
    session.apply_history_cap()
