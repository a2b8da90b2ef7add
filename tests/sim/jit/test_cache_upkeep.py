"""Damage to the kernel cache, and pruning it."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from sim.jit import cache, pruning
from sim.jit.kernel import kernel

HASH = "0123456789abcdef"


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_root", lambda: tmp_path / "cache")
    cache.prune_once.cache_clear()
    return tmp_path / "cache"


def triple(number):
    return 3 * number


def fresh_call(number):
    """The answer of a kernel that this process has not loaded, and whether it came from the cache."""
    compiled = kernel(triple)
    return compiled(number), bool(compiled.stats.cache_hits)


def aged(path, days, size=10):
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.write_bytes(bytes(size))
    os.utime(path, (time.time() - days * 86_400,) * 2)
    return path


def kernel_file(root, label, days, size=10, ending=f"{HASH}.nbc"):
    return aged(root / f"{label}-{HASH}" / f"{label}.fall-12.py311.{ending}", days, size)


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


DAMAGE = {
    "a zeroed block": lambda data: data[:1024] + bytes(4096) + data[5120:],
    "one bit": lambda data: flipped(data, len(data) // 4),
    "the first bit": lambda data: flipped(data, 0),
    "cut short": lambda data: data[:-1],
    "emptied": lambda data: b"",
    "lengthened": lambda data: data + b"\0",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_kernel_is_not_run_but_rebuilt(root, damage):
    assert fresh_call(5) == (15, False)
    (path,) = root.glob("*/*.bin")
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert [fresh_call(5), fresh_call(5)] == [(15, False), (15, True)]


def test_a_sound_kernel_under_another_s_name_is_not_run(root):
    fresh_call(5)
    (whole,) = root.glob("*/*.bin")
    fresh_call(0.5)
    (fractional,) = set(root.glob("*/*.bin")) - {whole}
    shutil.copyfile(whole, fractional)
    assert [fresh_call(0.5), fresh_call(0.5), fresh_call(5)] == [(1.5, False), (1.5, True), (15, True)]


def test_a_kernel_runs_where_its_file_cannot_be_replaced(root):
    fresh_call(5)
    (path,) = root.glob("*/*.bin")
    path.unlink()
    path.mkdir()
    assert fresh_call(5) == (15, False)
    assert list(path.parent.iterdir()) == [path]


def test_compiling_prunes_what_has_lain_unused(root):
    fresh_call(5)
    (used,) = root.glob("*/*.bin")
    stale = [kernel_file(root, "classic", 31), aged(used.with_name(f"fall-{HASH}01234567.bin"), 31)]
    cache.prune_once.cache_clear()
    fresh_call(0.5)
    assert [path.exists() for path in (used, *stale)] == [True, False, False]


def test_loading_a_kernel_keeps_it_from_another_release_s_pruning(root):
    fresh_call(5)
    (path,) = root.glob("*/*.bin")
    aged(path, 90)
    fresh_call(5)
    assert time.time() - path.stat().st_mtime < 3600
    pruning.prune(root)
    assert fresh_call(5) == (15, True)


def test_pruning_takes_every_kind_of_stale_file_and_nothing_of_the_user_s(root, tmp_path):
    for ending in ("nbi", "1.nbc", f"{HASH}.nbc", f"{HASH}.nbc.tmp.{HASH}"):
        kernel_file(root, "classic", 31, ending=ending)
    kernel_file(root, "shared", 31)
    aged(root / f"rules/mine_{HASH}.py", 31)
    aged(root / f"rules/__pycache__/mine_{HASH}.cpython-311.pyc", 31)
    names = ("a.txt", "rules/mine.py", f"shared-{HASH}/a.txt", f"build-{HASH}/other.f-1.py311.nbi", "x/x.f-1.py311.nbi")
    kept = {kernel_file(root, "recent", 29), *(aged(root / name, 400) for name in names)}
    (empty := root / f"empty-{HASH}").mkdir()
    linked = kernel_file(tmp_path, "linked", 400)
    (root / linked.parent.name).symlink_to(linked.parent)
    pruning.prune(root)
    assert {path for path in root.rglob("*") if path.is_file()} == kept
    assert (linked.exists(), empty.exists(), (root / f"classic-{HASH}").exists()) == (True, True, False)


@pytest.mark.parametrize(("limit", "left"), [(400, "abcd"), (399, "abc"), (0, "ab")])
def test_past_its_size_the_cache_loses_the_least_recently_used_but_not_today_s(root, monkeypatch, limit, left):
    monkeypatch.setattr(pruning, "MAX_BYTES", limit)
    for label, days in zip("abcd", (0, 0.9, 2, 3), strict=True):
        kernel_file(root, label, days, size=100)
    pruning.prune(root)
    assert "".join(sorted(folder.name[0] for folder in root.iterdir())) == left


def test_several_can_prune_at_once(root):
    for nth in range(100):
        kernel_file(root, f"rule{nth}", 31)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(pruning.prune, [root] * 4))
    assert not list(root.iterdir())
