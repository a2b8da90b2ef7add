import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

import resources
from app.help import pages
from app.help.manual_window import ManualWindow
from app.help.search import search
from app.ui import theme
from docs import generate
from editor.tools.machines import JointTool
from editor.tools.registry import GROUPS, MANUAL_PAGES
from tests.app.driver import LEFT

FILLER = "Some words to scroll past.\n\n" * 80
PAGES = {
    "index.md": """# Home
Begin with [sand](guides/sand.md).
## Guides
- [Water](guides/water.md): wet
## Reference
| Page | On |
|---|---|
| [sand](guides/sand.md) | Grains |
""",
    "guides/sand.md": f"""# Sand
![A dune](../dune.png)

{FILLER}Go [on](water.md#the-u-tube-again) or [away](https://example.org/a).
It runs in an [hourglass](../../scenes/examples/hourglass.json), and no siphon lifts it.
""",
    "guides/water.md": f"""# Water
{FILLER}## The `U`-tube, again
{FILLER}## Siphons
```
lift = <b>
```
{FILLER}""",
}


@pytest.fixture
def small_manual(tmp_path, monkeypatch):
    (tmp_path / "guides").mkdir()
    for name, text in PAGES.items():
        (tmp_path / name).write_text(text, "utf-8")
    Image.new("RGB", (2000, 100), "#ff00ff").save(tmp_path / "dune.png")
    monkeypatch.setattr(resources, "manual_folder", lambda: tmp_path)


@pytest.fixture
def manual(small_manual, application, qtbot):
    qtbot.addWidget(editor := QWidget())
    manual = ManualWindow(editor)
    with qtbot.waitActive(manual):
        manual.show_page(pages.HOME)
    yield manual


def listed(manual):
    items = map(manual.sidebar.item, range(manual.sidebar.count()))
    notes = manual.sidebar.itemWidget
    return [each.text() or each.data(Qt.ItemDataRole.AccessibleTextRole) or notes(each).text() for each in items]


def choose(manual, title):
    sidebar = manual.sidebar
    QTest.mouseClick(
        sidebar.viewport(), LEFT, pos=sidebar.visualItemRect(sidebar.item(listed(manual).index(title))).center()
    )


def follow(manual, text):
    page = manual.page
    cursor = page.document().find(text, 0, page.document().FindFlag.FindWholeWords)
    cursor.setPosition(cursor.selectionStart() + 1)
    page.setTextCursor(cursor)
    QTest.mouseClick(page.viewport(), LEFT, pos=page.cursorRect(cursor).center())


def first_heading_shown(manual):
    page = manual.page
    tops = {each.text(): page.cursorRect(QTextCursor(each)).top() for each in pages.headings(page.document()).values()}
    return next((text for text, top in tops.items() if 0 <= top < page.height() / 4), None)


def test_the_contents_are_the_lists_and_tables_of_the_home_and_open_their_pages(manual):
    assert listed(manual) == ["Home", "GUIDES", "Water", "REFERENCE", "Sand"]
    choose(manual, "Water")
    assert first_heading_shown(manual) == "Water"
    assert manual.windowTitle().startswith("Water")


def test_a_link_goes_to_its_heading_and_back_returns_to_the_same_line(manual):
    bar = manual.page.verticalScrollBar()
    assert not manual.back.isEnabled()
    follow(manual, "sand")
    follow(manual, "on")
    assert first_heading_shown(manual) == "The U-tube, again"
    assert manual.sidebar.currentItem().text() == "Water"
    QTest.keySequence(manual.page, "Alt+Left")
    assert manual.sidebar.currentItem().text() == "Sand"
    assert bar.value() > 0.9 * bar.maximum() > 0
    QTest.mouseClick(manual.page.viewport(), Qt.MouseButton.ForwardButton, pos=QPoint(5, 5))
    assert first_heading_shown(manual) == "The U-tube, again"


def test_a_web_link_goes_to_the_browser_and_an_example_opens_in_the_editor(small_manual, editor, monkeypatch):
    user = editor()
    user.keys("Shift+F1")
    manual = user.dialog(ManualWindow)
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    choose(manual, "Sand")
    follow(manual, "away")
    follow(manual, "hourglass")
    assert (opened, user.status.title) == (["https://example.org/a"], "Hourglass")
    assert manual.windowTitle().startswith("Sand")


def test_search_puts_headings_first_and_marks_the_words(manual):
    QTest.keySequence(manual.page, "Ctrl+F")
    QTest.keyClicks(manual.focusWidget(), "SIPHON lift")
    assert listed(manual) == ["Siphons", "Sand"]
    QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert first_heading_shown(manual) == "Siphons"
    assert [each.cursor.selectedText() for each in manual.page.extraSelections()] == ["Siphon", "lift"]
    QTest.keyClick(manual.search, Qt.Key.Key_Down)
    QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert first_heading_shown(manual) == "Sand"
    for typed, found in (("<b>", ["Siphons"]), ("iphon (", ["No page has all of those words."])):
        manual.search.selectAll()
        QTest.keyClicks(manual.search, typed)
        assert listed(manual) == found
    QTest.keyClick(manual.search, Qt.Key.Key_Escape)
    assert (listed(manual)[0], manual.isVisible()) == ("Home", True)
    QTest.keyClick(manual.page, Qt.Key.Key_Escape)
    assert not manual.isVisible()


def test_search_prefers_a_phrase_to_its_words_apart():
    apart = pages.Section("Playtest a level", "Playtest a level", pages.url_of("a.md"), "Search for a way.")
    phrase = pages.Section("Liquids", "The sea", pages.url_of("b.md"), "Set the `sea_level`.")
    assert search([apart, phrase], ["sea", "level"]) == [phrase, apart]


def test_no_page_of_the_real_manual_scrolls_sideways(application, qtbot):
    qtbot.addWidget(editor := QWidget())
    manual = ManualWindow(editor)
    manual.show_page(pages.HOME)
    for entry in pages.contents():
        manual.page.setSource(entry.url)
        manual.page.document().size()  # finishes the layout
        assert manual.page.horizontalScrollBar().maximum() == 0, entry.title


def test_a_wide_picture_is_fitted_to_the_column(manual, qtbot):
    page, widths = manual.page, set()
    choose(manual, "Sand")
    for width in (700, 900):
        manual.resize(width, 600)
        qtbot.waitUntil(lambda width=width: page.geometry().right() == width - 1)
        shot = Image.fromqpixmap(page.viewport().grab()).convert("RGB")
        left, _, right, _ = shot.getchannel("G").point(lambda green: green == 0).getbbox()
        assert (right - left) / page.devicePixelRatioF() == pytest.approx(page.column_width, abs=3)
        assert page.horizontalScrollBar().maximum() == 0
        widths.add(page.column_width)
    assert len(widths) == 2


def test_the_page_follows_the_theme(manual, qtbot):
    def link_color():
        return manual.page.document().find("sand").charFormat().foreground().color()

    dark = link_color()
    try:
        theme.apply("light")
        qtbot.waitUntil(lambda: link_color() == theme.color("cool") != dark)
    finally:
        theme.apply("dark")


def test_f1_opens_the_page_for_the_tool_in_hand(editor):
    user = editor()
    assert not user.window.findChild(ManualWindow)
    user.keys(JointTool.key, "F1")
    manual = user.dialog(ManualWindow)
    assert manual.page.source() == pages.url_of(MANUAL_PAGES[JointTool])
    assert first_heading_shown(manual) == pages.headings(manual.page.document())[manual.page.source().fragment()].text()


def test_every_tool_has_a_place_in_the_manual(application):
    assert set(MANUAL_PAGES) == {tool for group in GROUPS for tool in group}
    for place in set(MANUAL_PAGES.values()):
        url = pages.url_of(place)
        anchors = [each.url.fragment() for each in pages.sections(url)]
        assert url.fragment() in ("", *anchors), f"{place}: see MANUAL_PAGES in editor/tools/registry.py"


def test_the_generated_pages_are_fresh(editor):
    for name, text in generate.pages(editor().window).items():
        assert (generate.FOLDER / name).read_text("utf-8") == text, "run: python docs/generate.py"
