"""The editor of materials and reactions. Each change is an edit, so it shows at once, undoes, and is saved."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QComboBox, QDialog, QScrollArea, QTabWidget, QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.dialogs.file_chooser import FileChooser
from app.dialogs.material_groups import groups_of
from app.ui import prompts, widgets
from app.ui.record_form import RecordForm
from app.ui.swatches import material_box
from editor.model.gestures import Gesture
from editor.requests import material_requests
from editor.worker.session import Session
from scenes.io import files
from scenes.model.material_names import is_own
from scenes.picture import textures
from sim.base.errors import InputError, within
from sim.base.validation import convert
from sim.edits.settings import React
from sim.model.material import Material
from sim.model.reactions import Reaction

_PLAIN, _IMAGE = "none", "an image…"


class MaterialEditor(QDialog):
    """It edits the material that is chosen in the palette, and stays open beside the running scene."""

    def __init__(self, window: QWidget, bridge: WorkerBridge, chooser: FileChooser) -> None:
        super().__init__(window)
        self.setWindowTitle("Materials")
        self._window, self._bridge, self._chooser = window, bridge, chooser
        self._shown: object = None
        self._expected = 0  # the number of the last request made here
        self.title = widgets.label(role="title", wrap=True)
        self.derive = widgets.button("New like this…", partial(prompts.ask_name, self, "New material", self._add))
        self.rename = widgets.button("Rename…", partial(prompts.ask_name, self, "Rename the material", self._rename))
        self.delete = widgets.button("Delete…", self._ask_to_delete)
        self._pages = {title: QScrollArea(widgetResizable=True) for title in ("Properties", "Reactions")}
        self.tabs = QTabWidget(documentMode=True)
        for title, page in self._pages.items():
            self.tabs.addTab(page, title)
        header = widgets.row(self.title, self.derive, self.rename, self.delete)
        header.setStretch(0, 1)
        self.setLayout(widgets.column(header, self.tabs, margin=10))
        bridge.refresh_due.connect(self._refresh)

    def show_and_raise(self) -> None:
        if not self.isVisible():  # beside the view, which shows each change
            self.resize(440, min(760, self._window.height() - 100))
            self.move(self._window.geometry().topRight() + QPoint(-self.width(), 40))
        self.show()
        self.raise_()
        self._refresh()

    def _refresh(self) -> None:
        """A field's own change leaves the form alone, or the focus would be lost after every value."""
        context, frame = self._bridge.context, self._bridge.frame
        if self.isVisible() and frame and frame.answered >= self._expected:
            material = context.materials[context.material]
            state = context.material, context.materials.names, material, self._reactions()
            if state != self._shown:
                self._shown = state
                self.title.setText(context.material)
                for button in (self.rename, self.delete):
                    button.setEnabled(own := is_own(frame.status.settings, context.material))
                    button.setToolTip("" if own else "A built-in material is in every scene. Make one like it.")
                for page, contents in zip(
                    self._pages.values(), (self._properties(material), self._reaction_list()), strict=True
                ):
                    place = page.verticalScrollBar().value()
                    if old := page.takeWidget():
                        old.deleteLater()
                    page.setWidget(contents)
                    page.verticalScrollBar().setValue(place)

    def _properties(self, material: Material) -> QWidget:
        groups = groups_of(material)
        values = {key: getattr(material, key) for keys in groups.values() for key in keys if key != "texture"}
        self.form, row = RecordForm(Material, values, self._bridge.context.materials, self._change), 0
        for title, keys in groups.items():
            if title:
                self.form.insertRow(row, widgets.label(title, "heading"))
            row += bool(title)
            if "texture" in keys:
                self.form.insertRow(
                    row + keys.index("texture"), widgets.label("Texture", "muted"), self._textures(material)
                )
            row += len(keys)
        return widgets.container(widgets.column(self.form, 1, margin=6))

    def _textures(self, material: Material) -> QComboBox:
        self.texture = QComboBox()
        self.texture.addItems([_PLAIN, *textures.PATTERNS, _IMAGE])
        self.texture.setCurrentText(
            material.texture if material.texture in textures.PATTERNS else _IMAGE if material.texture else _PLAIN
        )
        self.texture.textActivated.connect(self._choose_texture)
        return self.texture

    def _change(self, key: str, value: Any) -> None:
        context = self._bridge.context
        try:
            table = context.materials.changed(context.material, key, value)
        except InputError as error:
            self._shown = None
            prompts.show_message(self._window, f"{key}: {error.cause}", is_error=True)
            return
        self._bridge.change_setting(f"materials.{context.material}.{key}", value)
        self._expected = self._bridge.worker.sent
        old, new = context.materials[context.material], table[context.material]
        alike = groups_of(old) == groups_of(new)
        self._shown = (context.material, table.names, new, self._reactions()) if alike else None

    def _choose_texture(self, choice: str) -> None:
        if choice == _IMAGE:
            self._chooser.choose_image("Choose a texture", self._use_image)
        else:
            self._change("texture", "" if choice == _PLAIN else choice)

    def _use_image(self, path: Path) -> None:
        def read(session: Session) -> str:
            data = files.read_bytes(path)
            session.document.note_images(path)
            with within(file=str(path)):
                return textures.embed(data)

        self._bridge.context.ask(read, partial(self._change, "texture"))

    def _add(self, name: str) -> None:
        self._choose_result(self._bridge.send(material_requests.add, name, self._bridge.context.material))

    def _rename(self, name: str) -> None:
        self._choose_result(self._bridge.send(material_requests.rename, self._bridge.context.material, name))

    def _choose_result(self, name: Future[str]) -> None:
        self._bridge.when_shown(name, lambda: self._bridge.tool_host.choose_material(name.result()))

    def _ask_to_delete(self) -> None:
        context, name = self._bridge.context, self._bridge.context.material

        def ask(is_used: bool) -> None:
            if not is_used:
                self._bridge.send(material_requests.delete, name, None)
                return
            heirs = material_box({key: each for key, each in context.materials.items() if key != name}, "air")
            form = prompts.FormDialog(self, f"Delete {name}", {"Replace it with": heirs}, "Delete")
            form.note.setText("The scene uses it. Its cells, objects and checks will have the other instead.")
            form.accepted.connect(lambda: self._bridge.send(material_requests.delete, name, heirs.currentData()))
            form.open()

        context.ask(partial(material_requests.is_used, name=name), ask)

    # Reactions

    def _reactions(self) -> list[Reaction]:
        context = self._bridge.context
        return [each for each in context.materials.reactions if context.material in each.between and each.chance]

    def _reaction_list(self) -> QWidget:
        context, layout = self._bridge.context, widgets.column(margin=6, spacing=8)
        self.reactions: list[RecordForm] = []
        for each in self._reactions():
            values = {"become": each.become, "chance": each.chance}
            self.reactions.append(form := RecordForm(Reaction, values, context.materials, partial(self._react, each)))
            remove: Callable[[], Any] = partial(self._react, each, "chance", 0)
            heading = widgets.row(
                widgets.label(" beside ".join(each.between), "title"), 1, widgets.button("Remove", remove)
            )
            layout.addWidget(widgets.card(widgets.column(heading, form, margin=8)))
        self.partner = material_box(context.materials, "water")
        self.add_reaction = widgets.button("Add", self._add_reaction)
        layout.addLayout(
            widgets.row(widgets.label(f"A reaction of {context.material} with"), self.partner, self.add_reaction, 1)
        )
        layout.addStretch()
        return widgets.container(layout)

    def _add_reaction(self) -> None:
        pair = self._bridge.context.material, self.partner.currentData()
        self._react(Reaction(between=pair, become=("air", pair[1])), "chance", 0.05)

    def _react(self, reaction: Reaction, key: str, value: Any) -> None:
        changed = convert(structs.asdict(reaction) | {key: value}, React)
        self._bridge.context.submit([changed], Gesture.named("Change a reaction"))
        self._expected = self._bridge.worker.sent
