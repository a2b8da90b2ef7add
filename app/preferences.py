"""The user's own settings, which outlast the window and belong to no scene."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSettings

from sim.engine.keyframes import DEFAULT_CAP

_MOST_RECENT = 10


def store() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "siltworks", "siltworks")


def folder(name: str) -> Path:
    """Beside the settings file. If it cannot be made, writing to it says so."""
    path = Path(store().fileName()).parent / name
    with suppress(OSError):
        path.mkdir(parents=True, exist_ok=True)
    return path


def library() -> Path:
    """The folder that the Library dock shows. The user's own is where the first release kept stamps."""
    latest = next(iter(_paths("libraries")), Path())
    return latest if latest.is_absolute() and latest.is_dir() else own_library()


def own_library() -> Path:
    return folder("stamps")


def libraries() -> list[Path]:
    """Those that have been chosen, the latest first."""
    return [path for path in _paths("libraries") if path.is_dir()]


def set_library(path: Path) -> None:
    _keep_latest("libraries", [path.absolute(), *libraries()])


def recent_files() -> list[Path]:
    return _paths("recent")


def note_recent(path: Path) -> None:
    _keep_latest("recent", [path.absolute(), *recent_files()])


def _paths(key: str) -> list[Path]:
    return [Path(line) for line in text(key, "").splitlines()]


def _keep_latest(key: str, paths: list[Path]) -> None:
    store().setValue(key, "\n".join(map(str, list(dict.fromkeys(paths))[:_MOST_RECENT])))


def text(key: str, default: str) -> str:
    return str(store().value(key, default))


def is_on(key: str, default: bool) -> bool:
    return text(key, "on" if default else "off") == "on"


def set_on(key: str, on: bool) -> None:
    store().setValue(key, "on" if on else "off")


def history_megabytes() -> int:
    chosen = text("history/megabytes", "")
    return int(chosen) if chosen.isdecimal() else DEFAULT_CAP >> 20


def set_history_megabytes(megabytes: int) -> None:
    store().setValue("history/megabytes", megabytes)


def is_reviewed(family: str, version: str) -> bool:
    return text(f"reviewed/{family}.{version}", "") == "yes"


def set_reviewed(family: str, version: str, reviewed: bool) -> None:
    store().setValue(f"reviewed/{family}.{version}", "yes" if reviewed else "no")
