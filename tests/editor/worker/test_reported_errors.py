"""Work that goes on after an error still tells of it."""

import multiprocessing
import operator
import threading

import pytest
from numba.core.errors import TypingError

from editor.model.document import Document
from editor.worker import compiler
from editor.worker.session import Session
from editor.worker.worker import Worker
from scenes.model.scene import Scene
from scenes.rulefiles.copies import RuleFile
from sim.base.errors import InputError
from sim.jit.disk_cache import Order


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


def fail_to_compile():
    raise TypingError("no such types")


@pytest.fixture
def worker(monkeypatch):
    monkeypatch.setattr(compiler.Compiler, "fill", lambda *_: None)
    made = Worker(Document(Scene(size=(8, 8))), False, lambda: None)
    made.start()
    yield made
    made.close()


@pytest.mark.parametrize("error", [InputError("the disk is full", file="film.gif"), RuntimeError("the disk is full")])
def test_a_recording_that_is_lost_on_closing_is_reported(worker, monkeypatch, caplog, error):
    monkeypatch.setattr(Session, "finish_recording", failing(error))
    worker.close()
    assert str(error) in caplog.text


def test_a_failed_recovery_is_not_passed_off_as_a_pause(worker, monkeypatch):
    monkeypatch.setattr(Session, "recover", failing(RuntimeError("second")))
    worker.send(failing(RuntimeError("first"))).exception(timeout=120)
    (message,) = worker.take_messages()
    assert message.text == (
        "RuntimeError: first\n\nThe world could not be put back as it was before the error. RuntimeError: second"
    )


def test_a_compiling_child_reports_all_but_the_compiler_s_refusals_and_goes_on(caplog):
    ours, theirs = multiprocessing.Pipe()
    child = threading.Thread(target=compiler._answer_calls, args=(theirs,))
    child.start()
    with ours:
        calls = [(fail_to_compile,), (operator.truediv, 1, 0), (operator.add, 1, 2)]
        answers = [compiler._call(ours, *call) for call in calls]
    child.join()
    assert answers == [None, None, 3]
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]


def test_compiling_a_rule_file_does_not_show_the_name_of_its_copy(worker, monkeypatch, tmp_path):
    shown, order = [], Order(RuleFile(tmp_path / "syrup.py", b"").module, "fall", None)
    monkeypatch.setattr(compiler.Compiler, "fill", lambda _, each: each is order and shown.append(worker.task.label))
    worker.send(lambda _: worker._compile(order)).result(30)
    assert shown == ["Compiling your rule (first use only)"]
