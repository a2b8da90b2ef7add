"""A sweep's CSV file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from scenes.output import reports
from scenes.sweep.job import JobResult
from scenes.sweep.plan import PlannedRun, SweepPlan
from sim.base.errors import InputError

_PHASES = ("tick", "sim", "phys", "box2d")


class ResultTable:
    """Each row reaches the file as its run finishes, so that it survives even a kill."""

    def __init__(self, plan: SweepPlan, runs: Sequence[PlannedRun], stream: BinaryIO) -> None:
        self._plan, self._runs, self._stream = plan, runs, stream
        self._measures = [str(spec) for spec in plan.specs]
        timings = (f"ms.{phase}" for phase in _PHASES)
        self.columns = [*dict.fromkeys(["run", "scene", *plan.varied, "seed", "tick", "hash", *self._measures])]
        self.columns += [*timings, "error"]
        self.rows: dict[int, list[Any]] = {}
        self._append(self.columns)

    def add(self, number: int, outcome: JobResult) -> None:
        run = self._runs[number]
        cells = {"run": number + 1, "scene": str(run.scene), "seed": None, **run.values, "error": outcome.error}
        if run.seed is not None:
            cells["seed"] = run.seed
        if outcome.milliseconds:
            cells |= {"tick": self._plan.ticks, "hash": outcome.hash}
            cells |= zip(self._measures, outcome.readings, strict=True)
            cells |= {f"ms.{phase}": spent for phase, spent in outcome.milliseconds.items()}
        self.rows[number] = [cells.get(column) for column in self.columns]
        self._append(self.rows[number])

    def _append(self, row: Sequence[Any]) -> None:
        self._stream.write(reports.csv_bytes([row]))
        self._stream.flush()


@contextmanager
def writing_table(plan: SweepPlan, runs: Sequence[PlannedRun], path: Path) -> Iterator[ResultTable]:
    """However the sweep ends, the rows that it has are then put in the plan's order."""
    table = None
    try:
        with path.open("wb") as stream:
            yield (table := ResultTable(plan, runs, stream))
    except OSError as error:
        raise InputError(f"the sweep stopped: {str(error.strerror or error).lower()}", file=str(path)) from None
    finally:
        if table and list(table.rows) != sorted(table.rows) and path.is_file():
            reports.write_csv([table.columns, *(table.rows[number] for number in sorted(table.rows))], path)
