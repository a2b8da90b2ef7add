"""A pytest plugin with the `command` fixture."""

import json
from typing import NamedTuple

import pytest

from app.cli import main
from scenes.rulefiles import loader


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs `siltworks` in an empty folder. As in a new process, no rule file is loaded before or after."""

    def run(line, *more):
        try:
            status = main([*line.split(), *map(str, more)])
        finally:
            loader.replace_loaded(())
        return Result(status, *capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    return run
