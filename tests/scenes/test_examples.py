import pytest

from scenes import examples
from scenes.format import reader
from scenes.model.checks import run_checks
from tests.worlds import unexpected


@pytest.mark.parametrize("name", examples.paths())
def test_example_passes_its_checks(name):
    scene = reader.read(examples.paths()[name], unexpected)
    assert scene.name
    assert scene.about
    assert scene.checks
    assert [str(outcome) for outcome in run_checks(scene.open(), scene.checks) if not outcome.passed] == []
