"""Sets a page in the editor's theme. Qt's Markdown takes no style sheet, so each part is formatted after it is read."""

from itertools import groupby

from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QTextBlock,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
    QTextTableCellFormat,
)

from app.help import pages
from app.ui import theme

_HEADING_SIZES = {1: 1.9, 2: 1.35, 3: 1.1}  # times the text's
_TABLE_SIZE, _CODE_SIZE, _LISTING_SIZE = 0.94, 0.92, 0.82
_LINE_PERCENT, _TIGHT_LINE_PERCENT = 132, 118
_TABLE_PERCENT = 99.5  # Qt rounds the columns, and at 100 a pixel too many would bring a scroll bar
_GAP = 12
_PROPORTIONAL = QTextBlockFormat.LineHeightTypes.ProportionalHeight.value


def typeset(document: QTextDocument) -> None:
    document.setIndentWidth(2 * _GAP)
    edit = QTextCursor(document)
    edit.beginEditBlock()  # or each change would lay the page out again
    for block in pages.blocks(document):
        _set_paragraph(block)
        _set_words(block)
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            _set_table(table)
    _box_listings(document)
    edit.endEditBlock()


def _set_paragraph(block: QTextBlock) -> None:
    style, above, below, line = block.blockFormat(), 0, _GAP, _LINE_PERCENT
    if level := style.headingLevel():
        above, line = (0 if level == 1 else 2 * _GAP), 100
    elif _is_listing(block) or _in_table(block):
        below, line = 0, _TIGHT_LINE_PERCENT
        style.setNonBreakableLines(False)
    elif any(each.charFormat().isImageFormat() for each in pages.fragments(block)):
        above, below, line = _GAP // 2, 3 * _GAP // 2, 100
    elif block.textList() and block.next().textList():
        below = _GAP // 3
    style.setTopMargin(above)
    style.setBottomMargin(below)
    style.setLineHeight(line, _PROPORTIONAL)
    QTextCursor(block).setBlockFormat(style)


def _set_words(block: QTextBlock) -> None:
    document, level, is_listing = block.document(), block.blockFormat().headingLevel(), _is_listing(block)
    size = document.defaultFont().pointSizeF() * _HEADING_SIZES.get(level, _TABLE_SIZE if _in_table(block) else 1)
    fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
    runs = [(each.position(), each.length(), each.charFormat()) for each in pages.fragments(block)]
    for start, length, style in runs:
        is_code = is_listing or style.fontFixedPitch()
        style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
        style.setFontPointSize(size * (_LISTING_SIZE if is_listing else _CODE_SIZE if is_code else 1))
        if is_code:
            style.setFontFamilies([fixed])
        if level:
            style.setFontWeight(QFont.Weight.DemiBold)
        if style.isImageFormat() and not style.anchorHref():  # a click shows it at its full size
            style.setAnchor(True)
            style.setAnchorHref(style.toImageFormat().name())
        if style.anchorHref():
            style.setForeground(theme.color("cool"))
            style.setFontUnderline(False)
        elif is_code and not is_listing:
            style.setForeground(theme.color("accent"))
        _cursor(document, start, start + length).setCharFormat(style)


def _set_table(table: QTextTable) -> None:
    style = table.format()
    style.setWidth(QTextLength(QTextLength.Type.PercentageLength, _TABLE_PERCENT))
    style.setBorder(0)
    style.setBorderCollapse(True)
    style.setCellSpacing(0)
    style.setTopMargin(_GAP)
    style.setBottomMargin(3 * _GAP // 2)
    table.setFormat(style)
    for row in range(table.rows()):
        for column in range(table.columns()):
            cell = QTextTableCellFormat()
            cell.setPadding(_GAP // 2)
            cell.setRightPadding(_GAP)
            cell.setBottomBorder(1)
            cell.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            cell.setBottomBorderBrush(theme.color("hover" if row else "line"))
            if not row:
                cell.setBackground(theme.color("card"))
            table.cellAt(row, column).setFormat(cell)


def _box_listings(document: QTextDocument) -> None:
    box = QTextFrameFormat()
    box.setBackground(theme.color("field"))
    box.setPadding(_GAP)
    box.setTopMargin(_GAP)
    box.setBottomMargin(_GAP)
    runs = [list(run) for is_listing, run in groupby(pages.blocks(document), _is_listing) if is_listing]
    for start, end in reversed([(run[0].position(), run[-1].position() + run[-1].length() - 1) for run in runs]):
        lines = document.findBlock(start).blockFormat()
        frame = _cursor(document, start, end).insertFrame(box)
        frame.firstCursorPosition().setBlockFormat(lines)
        for edge in (frame.firstPosition() - 1, frame.lastPosition() + 1):  # a frame leaves an empty line at each end
            document.findBlock(edge).setVisible(False)


def _is_listing(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)


def _in_table(block: QTextBlock) -> bool:
    return QTextCursor(block).currentTable() is not None


def _cursor(document: QTextDocument, start: int, end: int) -> QTextCursor:
    cursor = QTextCursor(document)
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    return cursor
