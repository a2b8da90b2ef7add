"""Writes the manual's pages of tools and shortcuts from the editor itself. Run it as: uv run docs/generate.py"""

import posixpath
import tempfile
from itertools import chain
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from app.help import shortcuts
from app.window.main_window import MainWindow
from editor.model.document import Document
from editor.tools.registry import GROUPS, MANUAL_PAGES
from scenes.model.scene import Scene

FOLDER = Path(__file__).with_name("reference")


def main() -> None:
    application = QApplication(["siltworks", "-platform", "offscreen"])
    with tempfile.TemporaryDirectory() as settings:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings)
        window = MainWindow(Document(Scene(size=(8, 8))), use_gl=False)
        application.processEvents()
        for name, text in pages(window).items():
            (FOLDER / name).write_text(text, "utf-8", newline="\n")
        window.close_without_asking()


def pages(window: MainWindow) -> dict[str, str]:
    return {"tools.md": tools_page(), "shortcuts.md": shortcuts_page(window)}


def tools_page() -> str:
    lines = ["# Tools", "F1 opens more on the tool in hand."]
    for tool in chain(*GROUPS):
        more = posixpath.relpath(MANUAL_PAGES[tool], FOLDER.name)
        lines += [f"## {tool.name}", f"`{tool.key}`: {tool.hint} [More]({more})"]
    return "\n\n".join(lines) + "\n"


def shortcuts_page(window: MainWindow) -> str:
    """The tools' own keys are on their page."""
    lines = ["# Shortcuts", "", "Each [tool](tools.md) has a key too. On macOS, Ctrl is ⌘."]
    for title, group in shortcuts.by_group(window, QKeySequence.SequenceFormat.PortableText).items():
        lines += ["", f"{title} | Keys", "---|---"]
        lines += [
            f"{each.name} | {' '.join(f'`{key}`' for key in each.keys)}"
            for each in group
            if each.name not in window.action_sets.tools.tools
        ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    main()
