"""The Library dock: the prefabs and materials of one folder, which any scene can use."""

from functools import lru_cache, partial
from pathlib import Path

from PySide6.QtCore import QFile, QFileSystemWatcher, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem

from app import preferences
from app.bridge.worker_bridge import WorkerBridge
from app.dialogs.file_chooser import FileChooser
from app.ui import prompts, theme, widgets
from app.ui.swatches import swatch
from editor.requests import clipboard, material_requests
from scenes.io import files
from scenes.library import storage
from scenes.library.pictures import THUMBNAIL_SIDE

_PATH = Qt.ItemDataRole.UserRole
_EMPTY = "Nothing is kept here yet. Select part of a scene (V) or choose a material, and keep it."
_SHARING = "Chooses another folder. One in your project can be shared in git."


class LibraryDock(widgets.Dock):
    prefab_chosen = Signal(object)  # its path

    def __init__(self, bridge: WorkerBridge, chooser: FileChooser) -> None:
        super().__init__("Library")
        self._bridge, self._context, self._stale = bridge, bridge.context, True
        self.folders = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.folders.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.folders.activated.connect(lambda: self.use(Path(self.folders.currentData())))
        self.browse = widgets.button("Folder…", partial(chooser.choose_folder, "Choose a library", self.use), _SHARING)
        self.list = QListWidget()
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setIconSize(QSize(72, 72))
        self.list.setGridSize(QSize(92, 102))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.itemClicked.connect(self._take)
        self.note = widgets.label(_EMPTY, "muted", wrap=True)
        ask = partial(prompts.ask_name, self, "Keep as a prefab", self._keep_selection)
        self.keep_selection = widgets.button("Keep selection…", ask, "Keeps its cells, objects and materials.")
        self.keep_material = widgets.button("Keep material", self._keep_material, "Keeps the one in hand.")
        self.delete = widgets.button("Delete", self._delete, "Moves the chosen entry's file to the bin.")
        top, bottom = (
            widgets.row(self.folders, self.browse),
            widgets.row(self.keep_selection, self.keep_material, self.delete, spacing=3),
        )
        top.setStretch(0, 1)
        self.set_contents(widgets.column(top, self.note, self.list, bottom, margin=6))
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self._outdate)
        self._watcher.fileChanged.connect(self._outdate)
        bridge.refresh_due.connect(self._refresh)

    def use(self, folder: Path) -> None:
        preferences.set_library(folder)
        self._outdate()

    def _outdate(self) -> None:
        self._stale = True

    def _refresh(self) -> None:
        if self.isVisible() and not self.visibleRegion().isEmpty():
            self.keep_selection.setEnabled(self._context.selection is not None)
            self.delete.setEnabled(self.list.currentRow() >= 0)
            if self._stale:
                self._stale = False
                self._list(preferences.library())

    def _list(self, folder: Path) -> None:
        own, paths = preferences.own_library(), storage.entries(folder)
        self.folders.clear()
        for each in dict.fromkeys([own, *preferences.libraries()]):
            self.folders.addItem("My library" if each == own else f"{each.parent.name}/{each.name}", str(each))
        self.folders.setCurrentIndex(self.folders.findData(str(folder)))
        self.folders.setToolTip(widgets.tooltip(str(folder)))
        if watched := [*self._watcher.directories(), *self._watcher.files()]:
            self._watcher.removePaths(watched)
        self._watcher.addPaths([str(each) for each in (folder, *paths)])
        self.note.setVisible(not paths)
        self.list.clear()
        for path in paths:
            self.list.addItem(_item(path))

    def _take(self, item: QListWidgetItem) -> None:
        if storage.is_material(path := Path(item.data(_PATH))):
            self._context.ask(partial(material_requests.clashes, path=path), partial(self._offer, path))
        else:
            self.prefab_chosen.emit(path)

    def _offer(self, path: Path, clashes: list[str]) -> None:
        def take(replacing: bool) -> None:
            taken = self._bridge.send(material_requests.take, path, replacing)
            self._bridge.when_shown(taken, lambda: self._bridge.tool_host.choose_material(taken.result()))

        if clashes:
            answers = {"Keep both": partial(take, False), "Use the library's": partial(take, True)}
            prompts.ask(self, f"The scene's {' and '.join(clashes)} is not as it is in the library.", answers)
        else:
            take(False)

    def _keep_selection(self, name: str) -> None:
        def write(path: Path) -> None:
            self._bridge.send(lambda session: storage.write(clipboard.prefab_of(session, *chosen), path))

        if self._context.selection:
            chosen = self._context.selection, self._context.takes_objects
            self._bridge.tool_host.keep(name, storage.PREFAB, write)

    def _keep_material(self) -> None:
        name = self._context.material
        self._bridge.tool_host.keep(
            name, storage.MATERIAL, lambda path: self._bridge.send(material_requests.keep, name, path)
        )

    def _delete(self) -> None:
        def delete() -> None:
            if not (file.moveToTrash() or file.remove()):
                prompts.show_message(self, f"{file.fileName()}: {file.errorString()}", is_error=True)

        if item := self.list.currentItem():
            file = QFile(item.data(_PATH))
            prompts.ask(
                self, f"Delete “{item.text()}”? Scenes that have used it keep their copies.", {"Delete": delete}
            )


def _item(path: Path) -> QListWidgetItem:
    icon, about = _shown(path, files.signature(path))
    item = QListWidgetItem(icon, storage.name_of(path))
    item.setData(_PATH, str(path))
    item.setToolTip(widgets.tooltip(item.text(), about))
    return item


@lru_cache(maxsize=1024)
def _shown(path: Path, signature: object) -> tuple[QIcon, str]:
    thumbnail, material, problem = storage.summary(path)
    if material:
        return swatch(material), material.about or f"A {material.kind} material. Click to paint with it."
    if problem:
        return theme.icon("mdi6.alert-outline", "bad"), problem
    picture, square = QPixmap(), QPixmap(THUMBNAIL_SIDE, THUMBNAIL_SIDE)
    picture.loadFromData(thumbnail)
    square.fill(theme.world_color("well"))
    with QPainter(square) as painter:
        painter.drawPixmap(square.rect().center() - picture.rect().center(), picture)
    return QIcon(square), "A prefab. Click to take it in hand."
