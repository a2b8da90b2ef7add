import compileall
import gc
import shutil
import sys

import pytest
from hypothesis import HealthCheck, settings

from app.commands import progress
from app.system import missing_packages
from scenes.runtime import binaries
from sim.cells import thread_pool
from sim.jit import native

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="module")
def earlier_objects_are_not_searched_again():
    """The libraries and the collected tests are most of the heap, and every full collection would go through them."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def one_thread_unless_asked(monkeypatch):
    """Other tests have the other cores. Those that are about threads say how many they want."""
    monkeypatch.setattr(thread_pool, "default_threads", lambda: 1)


@pytest.fixture(autouse=True)
def no_progress_unless_asked(monkeypatch):
    """Or what a command prints would depend on the machine's speed."""
    monkeypatch.setattr(progress, "QUIET_SECONDS", None)


@pytest.fixture(autouse=True)
def built_in_kernels_keep_to_their_annotations(monkeypatch):
    """A call that does not would have a user wait for the compiler."""

    def fail(kernel, misfit):
        raise AssertionError(f"{kernel.order.module}.{kernel.order.name} cannot use prebuilt code: {misfit}")

    monkeypatch.setattr(native, "report", fail)


@pytest.fixture
def any_runtime(monkeypatch):
    """For tests that never run it. Between releases the prebuilt one is stale, and building another takes minutes."""
    monkeypatch.setattr(binaries, "fresh", lambda names: {name: name.encode() for name in names})


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """Tests start dozens of processes. Where Python writes no bytecode, each would compile all of the source again."""
    for package in ("app", "editor", "scenes", "sim"):
        compileall.compile_dir(session.config.rootpath / package, quiet=1)


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    """Runs before pytest-qt imports Qt, which would fail on the first missing library without naming the rest."""
    if sys.platform.startswith("linux"):
        programs = {"Xvfb": "xvfb", "xauth": "xauth"}
        if missing := missing_packages() + [package for name, package in programs.items() if not shutil.which(name)]:
            advice = f"sudo apt-get install {' '.join(missing)}"
            raise pytest.UsageError(f"the window's tests need system packages; on Debian or Ubuntu, run: {advice}")
