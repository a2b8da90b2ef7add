"""The manual's window: the contents or a search's results at the side, and a page beside them."""

from functools import cached_property

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QUrl
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QToolBar, QWidget

from app.help import pages
from app.help.page_view import PageView
from app.help.search import search
from app.help.sidebar import Sidebar
from app.ui import widgets

_PREFERRED_SIZE = QSize(1180, 860)
_SIDEBAR_WIDTH = 290


class ManualWindow(QMainWindow):
    def __init__(self, editor: QWidget) -> None:
        super().__init__(editor)
        self.setObjectName("Manual")
        self.page = PageView()
        self.sidebar = Sidebar()
        self.search = QLineEdit(placeholderText="Search the manual  (Ctrl+F)", clearButtonEnabled=True)
        self._contents = [pages.Entry("", "Home", pages.url_of(pages.HOME)), *pages.contents()]
        self.back = widgets.action(self, "Back", self.page.backward, ["Alt+Left"], "mdi6.arrow-left")
        self.forward = widgets.action(self, "Forward", self.page.forward, ["Alt+Right"], "mdi6.arrow-right")
        widgets.action(self, "Search", self._begin_search, ["Ctrl+F", "/"])
        widgets.action(self, "Close", self._leave, ["Esc"])
        widgets.action(self, "Close", self.close, ["Ctrl+W"])
        self._lay_out()
        self.page.sourceChanged.connect(self._show_place)
        self.page.historyChanged.connect(self._enable)
        self.sidebar.chosen.connect(self._open)
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(self.sidebar.choose_current)
        self.search.installEventFilter(self)
        self.page.viewport().installEventFilter(self)
        self._list()

    def show_page(self, place: str) -> None:
        self.search.clear()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        self.page.setSource(pages.url_of(place))
        self.page.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrow keys move from the search into its results, and a mouse's side buttons go back and forward."""
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return QApplication.sendEvent(self.sidebar, event)
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            buttons = {Qt.MouseButton.BackButton: self.back, Qt.MouseButton.ForwardButton: self.forward}
            if action := buttons.get(event.button()):
                action.trigger()
        return False

    @cached_property
    def _sections(self) -> list[pages.Section]:
        return [section for entry in self._contents for section in pages.sections(entry.url)]

    def _lay_out(self) -> None:
        arrows = QToolBar(iconSize=QSize(18, 18))
        arrows.addActions([self.back, self.forward])
        side = widgets.container(widgets.column(widgets.row(arrows, self.search), self.sidebar, margin=8))
        side.setObjectName("Sidebar")
        side.setFixedWidth(_SIDEBAR_WIDTH)
        self.setCentralWidget(widgets.container(widgets.row(side, self.page, spacing=0)))
        self.resize(_PREFERRED_SIZE.boundedTo(self.screen().availableSize() * 0.9))

    def _list(self) -> None:
        if words := self.search.text().split():
            self.sidebar.show_results(search(self._sections, words), words)
        else:
            self.sidebar.show_contents(self._contents)
            self.sidebar.mark(self.page.source())
        self.page.highlight(words)

    def _open(self, url: QUrl) -> None:
        self.page.setSource(url)
        self.page.highlight(self.search.text().split())

    def _show_place(self, url: QUrl) -> None:
        self.setWindowTitle(f"{self.page.document().begin().text()} – Siltworks Help")
        if not self.search.text().strip():
            self.sidebar.mark(url)

    def _enable(self) -> None:
        self.back.setEnabled(self.page.isBackwardAvailable())
        self.forward.setEnabled(self.page.isForwardAvailable())

    def _begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _leave(self) -> None:
        """First the search, and then the window."""
        if self.search.text():
            self.search.clear()
            self.page.setFocus()
        else:
            self.close()
