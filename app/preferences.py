"""The user's own settings, which outlast the window and belong to no scene."""

from PySide6.QtCore import QSettings

from sim.keyframes import DEFAULT_CAP


def store() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "siltworks", "siltworks")


def history_megabytes() -> int:
    text = str(store().value("history/megabytes", ""))
    return int(text) if text.isdecimal() else DEFAULT_CAP >> 20


def set_history_megabytes(megabytes: int) -> None:
    store().setValue("history/megabytes", megabytes)


def is_reviewed(family: str, version: str) -> bool:
    return str(store().value(f"reviewed/{family}.{version}", "")) == "yes"


def set_reviewed(family: str, version: str, reviewed: bool) -> None:
    store().setValue(f"reviewed/{family}.{version}", "yes" if reviewed else "no")
