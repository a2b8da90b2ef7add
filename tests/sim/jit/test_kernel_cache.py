import ast
from pathlib import Path

from sim.jit import cache

PROJECT = Path(cache.__file__).parents[2]


def test_a_kernel_s_folder_changes_with_any_file_that_it_imports(monkeypatch):
    source, read = PROJECT / "sim/rules/powder/classic.py", cache._text
    before = cache.cache_folder([source], "classic")
    for changed, matters in (
        ("sim/cells/grid.py", True),
        ("sim/jit/lanes.py", True),
        ("sim/engine/timeline.py", False),
    ):
        monkeypatch.setattr(
            cache, "_text", lambda path, changed=changed: read(path) + "#" * (path == PROJECT / changed)
        )
        assert (cache.cache_folder([source], "classic") != before) == matters


def test_no_package_hides_an_import_from_the_cache():
    """The cache follows imports of modules, so a kernel's helper must never be reached through a relative import."""
    sources = [path for package in ("sim", "scenes") for path in (PROJECT / package).rglob("*.py")]
    nodes = (node for path in sources for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    assert not [node for node in nodes if isinstance(node, ast.ImportFrom) and node.level]
