"""Reads the manual's pages: their headings, the table of contents, and the text that is searched."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextBlock, QTextDocument, QTextFragment

import resources

HOME = "index.md"

_PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"


class Entry(NamedTuple):
    """A line of the table of contents."""

    group: str
    title: str
    url: QUrl


class Section(NamedTuple):
    """A heading, and the text from there to the next."""

    page: str
    heading: str
    url: QUrl
    text: str


def url_of(place: str) -> QUrl:
    """`place` is as in a link from the manual's home, such as `reference/editor.md#docks`."""
    return QUrl.fromLocalFile(resources.manual_folder() / HOME).resolved(QUrl(place))


def page_of(url: QUrl) -> Path | None:
    """None for anything but a page of the manual."""
    return Path(url.toLocalFile()) if url.isLocalFile() and url.path().endswith(".md") else None


def example_of(url: QUrl) -> str | None:
    """The bundled scene that a link is to. Its path is the clone's, wherever the manual is."""
    found = re.search(r"/scenes/examples/([\w-]+)\.json$", url.path())
    return found[1] if found and url.isLocalFile() else None


def blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def fragments(block: QTextBlock) -> Iterator[QTextFragment]:
    """Its runs of one format."""
    at = block.begin()
    while not at.atEnd():
        yield at.fragment()
        at += 1


def headings(document: QTextDocument) -> dict[str, QTextBlock]:
    """By the anchors that GitHub gives them, so that one link serves both there and here."""
    found, seen = {}, Counter[str]()
    for block in blocks(document):
        if block.blockFormat().headingLevel():
            anchor = re.sub(r"[^\w\- ]", "", block.text().lower()).replace(" ", "-")
            found[f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor] = block
            seen[anchor] += 1
    return found


def contents() -> list[Entry]:
    """The pages that the home links to from its lists and tables, each under the heading above it."""
    document, group = _read(url_of(HOME)), ""
    entries: dict[Path, Entry] = {}
    for block in blocks(document):
        if block.blockFormat().headingLevel() > 1:
            group = block.text()
        elif block.textList() or document.frameAt(block.position()) != document.rootFrame():
            for text, target in _links(block):
                if (page := page_of(url := url_of(target))) and not url.hasFragment():
                    entries.setdefault(page, Entry(group, text[:1].upper() + text[1:], url))
    return list(entries.values())


def sections(page: QUrl) -> Iterator[Section]:
    document = _read(page)
    starts = headings(document)
    ends = [*(block.blockNumber() for block in starts.values()), document.blockCount()][1:]
    lines = [block.text().replace(_PICTURE, "") for block in blocks(document)]
    for (anchor, block), end in zip(starts.items(), ends, strict=True):
        text = " ".join(" ".join(lines[block.blockNumber() + 1 : end]).split())
        yield Section(lines[0], block.text(), page.resolved(QUrl(f"#{anchor}")), text)


def _read(page: QUrl) -> QTextDocument:
    document = QTextDocument()
    document.setMarkdown(Path(page.toLocalFile()).read_text("utf-8"))
    return document


def _links(block: QTextBlock) -> Iterator[tuple[str, str]]:
    for target, run in groupby(fragments(block), lambda fragment: fragment.charFormat().anchorHref()):
        if target:
            yield "".join(fragment.text() for fragment in run), target
