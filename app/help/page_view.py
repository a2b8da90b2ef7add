"""Shows one page of the manual in a column of comfortable width, and follows its links."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QRegularExpression, Qt, QUrl, Signal
from PySide6.QtGui import (
    QDesktopServices,
    QHideEvent,
    QMovie,
    QPainter,
    QResizeEvent,
    QShowEvent,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from app.help import pages, search
from app.help.typesetting import typeset
from app.ui import theme

_TEXT_SIZE = 1.2  # times the window's
_COLUMN_CHARACTERS = 104
_LEAST_MARGIN = 28


class PageView(QTextBrowser):
    example_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * _TEXT_SIZE)
        self.setFont(font)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or the column would move with it
        self._pictures: list[QMovie] = []  # a still one has a single frame
        self._typeset_in: dict[str, str] | None = None  # which colours
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(self._prepare)

    def highlight(self, words: Sequence[str]) -> None:
        marks: list[Any] = []  # PySide's stubs lack their fields
        for word in words:
            pattern, found = QRegularExpression(search.pattern_of(word)), QTextCursor()
            while not (found := self.document().find(pattern, found)).isNull():
                marks.append(QTextEdit.ExtraSelection())
                marks[-1].cursor = found
                marks[-1].format.setBackground(theme.color("accent", 90))
        self.setExtraSelections(marks)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind == QTextDocument.ResourceType.MarkdownResource:
            self._typeset_in = None
        return super().loadResource(kind, name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._typeset_in not in (None, theme.COLORS):
            scrolled = self.verticalScrollBar().value()
            self.reload()
            self.verticalScrollBar().setValue(scrolled)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        for picture in self._pictures:
            picture.setPaused(False)

    def hideEvent(self, event: QHideEvent) -> None:
        for picture in self._pictures:
            picture.setPaused(True)

    @property
    def column_width(self) -> int:
        widest = _COLUMN_CHARACTERS * self.fontMetrics().averageCharWidth()
        return max(min(widest, self.viewport().width() - 2 * _LEAST_MARGIN), 1)

    def _follow(self, link: QUrl) -> None:
        url = self.source().resolved(link)
        if pages.page_of(url):
            self.setSource(url)
        elif example := pages.example_of(url):
            self.example_chosen.emit(example)
        else:
            QDesktopServices.openUrl(url)

    def _prepare(self, url: QUrl) -> None:
        """Qt's Markdown gives headings no anchors, so the scrolling to one is done here."""
        if self._typeset_in is None:
            self._typeset_in = dict(theme.COLORS)
            self.setExtraSelections([])
            typeset(self.document())
            self._load_pictures(url)
            self._fit()
        if heading := pages.headings(self.document()).get(url.fragment()):
            top = self.document().documentLayout().blockBoundingRect(heading).top()
            self.verticalScrollBar().setValue(round(top) - _LEAST_MARGIN)

    def _load_pictures(self, page: QUrl) -> None:
        for picture in self._pictures:
            picture.stop()
            picture.deleteLater()
        names = {each.toImageFormat().name() for each in self.document().allFormats() if each.isImageFormat()}
        self._pictures = [QMovie(page.resolved(QUrl(name)).toLocalFile(), parent=self) for name in names]
        for picture in self._pictures:
            picture.jumpToFrame(0)
            if picture.frameCount() > 1:
                picture.frameChanged.connect(partial(self._show_frame, picture))
                picture.start()

    def _show_frame(self, picture: QMovie, _: int = 0) -> None:
        """Qt would shrink a picture without smoothing it."""
        image, scale = picture.currentPixmap(), self.devicePixelRatioF()
        if not image.isNull():
            width = round(min(image.width(), self.column_width) * scale)
            image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            with QPainter(image) as painter:  # or a picture of the window would merge with the page
                painter.setPen(theme.color("line"))
                painter.drawRect(image.rect().adjusted(0, 0, -1, -1))
            image.setDevicePixelRatio(scale)
            self.document().addResource(
                QTextDocument.ResourceType.ImageResource, QUrl.fromLocalFile(picture.fileName()), image
            )
            self.viewport().update()

    def _fit(self) -> None:
        for picture in self._pictures:
            self._show_frame(picture)
        page = self.document().rootFrame()
        style, side = page.frameFormat(), (self.viewport().width() - self.column_width) // 2
        style.setMargin(_LEAST_MARGIN)
        style.setLeftMargin(side)
        style.setRightMargin(side)
        page.setFrameFormat(style)
