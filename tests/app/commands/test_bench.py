import pytest

from app.bench import ticks, workloads
from app.bench.measurement import BenchConfig

pytest_plugins = ["tests.app.command_line"]


def test_a_section_is_measured_in_a_child_and_reported_as_json(command):
    rows = command("bench --only memory --json").json
    assert {row["section"] for row in rows} == {"memory"}
    assert 6 <= next(row["value"] for row in rows if row["unit"] == "B") <= 16


def test_a_workload_reports_its_phases_and_the_cost_of_a_moving_cell(monkeypatch):
    monkeypatch.setattr(workloads, "standard", lambda: {"small": workloads.mixed((64, 64))})
    figures = list(ticks.standard(BenchConfig(repeats=1, threads=1)))
    assert [figure.setting for figure in figures] == list(workloads.RULES)
    assert all(list(figure.parts) == ["p99", "sim", "phys", "box2d", "ns/cell"] for figure in figures)


@pytest.mark.parametrize("section", ["window", "soak"])
def test_a_section_that_needs_a_display_says_so(command, monkeypatch, section):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    result = command(f"bench --only {section}")
    assert (result.status, "no display" in result.err) == (2, True)
