import io
import sys
import time
from pathlib import Path

import pytest
from numba.core import event

from app.commands import console, progress, run

pytest_plugins = ["tests.app.command_line"]


class Terminal(io.StringIO):
    def isatty(self):
        return True


def wait_for(stream, words):
    deadline = time.monotonic() + 30
    while words not in stream.getvalue():
        assert time.monotonic() < deadline, stream.getvalue()
        time.sleep(0.01)


def test_a_log_is_told_of_compiling_while_it_goes_on(command, monkeypatch):
    scene = run._scene

    def slow(arguments):
        with event.trigger_event("numba:compile"):
            wait_for(log, "compiling")
        return scene(arguments)

    Path("empty.json").write_text('{"siltworks": 1, "size": [8, 8]}')
    monkeypatch.setattr(sys, "stderr", log := io.StringIO())
    monkeypatch.setattr(run, "_scene", slow)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "_LOG_SECONDS", 0.01)
    assert command("run empty.json --ticks 0 --json").json["tick"] == 0
    assert "siltworks: compiling rules, which is needed only once\n" in log.getvalue()
    assert "\x1b" not in log.getvalue()


@pytest.mark.parametrize("kind", [io.StringIO, Terminal])
def test_progress_leaves_results_and_warnings_as_they_are(kind, monkeypatch, capsys):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", stream := kind())
    progress.report(progress.Count("tick", 1200, 6000))
    with progress.shown(at_once=True):
        wait_for(stream, "tick 1,200 of 6,000")
        console.warn(name := "[/bold] :smile: " + "long " * 30 + "name")
        print("result")
    assert f"siltworks: warning: {name}\n" in stream.getvalue()
    assert ("\x1b[" in stream.getvalue(), capsys.readouterr().out) == (kind is Terminal, "result\n")


def test_a_quick_command_shows_none(monkeypatch, capsys):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 600)
    with progress.shown():
        assert list(progress.tracked("ab", 2, "letter")) == ["a", "b"]
    assert capsys.readouterr().err == ""
