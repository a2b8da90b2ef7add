"""Built-in kernels: how they are called, and which code they run."""

import threading
from typing import Annotated, Any, NamedTuple

import numpy as np
import pytest
from numpy.typing import NDArray

from sim.jit import cache, native, prebuilt, targets
from sim.jit.arrays import Array2D
from sim.jit.atomic import current, publish
from sim.jit.kernel import routine
from sim.jit.native import Kernel
from sim.jit.targets import SHIPPED, host

ITEM = np.dtype([("count", np.int64), ("mass", np.float32)])
HUGE = np.arange(200_000)


class Spot(NamedTuple):
    x: int
    y: float


class Table(NamedTuple):
    cells: Array2D[np.int32]
    items: Annotated[NDArray[Any], ITEM]
    corner: tuple[int, int]


def mixed(table: Table, share: float, flag: bool = True) -> tuple[int, Spot, bool]:
    table.cells[table.corner] += 1
    return table.cells.shape[1], Spot(table.items[1].count, share * 3 - 1), not flag


@routine
def refuse(count):
    if count == 2:
        raise MemoryError
    if count == 3:
        raise ValueError('a "naïve" \\ text', 7)


def tally(item: Annotated[np.void, ITEM]) -> None:
    item.count += 1
    refuse(item.count)


def handshake(flags: NDArray[np.int64]) -> None:
    publish(flags, 0, 1)
    while not current(flags, 1):
        pass


def double(number: int) -> int:
    return 2 * number


def vague(numbers: NDArray[Any]) -> int:
    return len(numbers)


def lying(number: int) -> int:
    return number / 2


def addressed(nth: int) -> int:
    return HUGE[nth]


MIXED, TALLY = Kernel(mixed), Kernel(tally)


def outer(item: Annotated[np.void, ITEM]) -> int:
    TALLY(item)
    return item.count


@pytest.fixture
def table():
    return Table(np.zeros((3, 8), np.int32), np.ones(2, ITEM), (1, 2))


@pytest.fixture
def misfits(monkeypatch):
    monkeypatch.setattr(native, "report", lambda _, misfit: found.append(str(misfit)))
    return (found := [])


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """Empties the cache and the prebuilt folder, and lists what is compiled."""
    monkeypatch.setattr(cache, "cache_root", lambda: tmp_path / "cache")
    monkeypatch.setattr(prebuilt, "FOLDER", tmp_path / "prebuilt")
    build, names = Kernel.build, []
    monkeypatch.setattr(Kernel, "build", lambda self, *to: names.append(self.__name__) or build(self, *to))
    return names


def test_arguments_and_results_keep_their_values_and_types(table):
    for _ in range(2):
        result = MIXED(table, 0.5, True)
        assert (result, list(map(type, result))) == ((8, (1, 0.5), False), [int, Spot, bool])
    assert table.cells.sum() == table.cells[1, 2] == 2


def test_a_product_is_rounded_before_it_is_added_to(table):
    assert MIXED(table, 1 / 3, True)[1].y == 0


def test_any_kind_of_number_defaults_and_keywords_need_no_other_code(table):
    assert MIXED(table, 2, 0) == MIXED(table, np.float32(2), flag=np.False_) == (8, (1, 5), True)
    assert MIXED(table._replace(corner=(np.uint8(1), 2.0)), 2) == (8, (1, 5), False)
    assert table.cells[1, 2] == 3


def test_nor_do_arrays_that_have_gaps_or_are_read_only(table):
    items = np.frombuffer(np.ones(4, ITEM).tobytes(), ITEM)
    assert MIXED(Table(table.cells[:, ::2], items[::2], (1, 2)), 1.0, True)[0] == 4
    assert MIXED(Table(table.cells.T, items, (4, 1)), 1.0, True)[0] == 3
    assert table.cells.sum() == table.cells[1, 4] == 2


def test_arguments_of_other_types_are_left_to_numba(table, misfits):
    MIXED(table, 1.0, True)
    assert MIXED(table._replace(cells=(cells := np.zeros((2, 3)))), 1.0, True)[0] == 3
    assert (cells[1, 2], misfits) == (1, ["it was given 2-D float64 where its annotations say 2-D int32"])
    with pytest.raises(TypeError):
        MIXED(table)


@pytest.mark.filterwarnings("ignore::numba.NumbaWarning")
@pytest.mark.parametrize(
    ("function", "given", "answer", "why"),
    [(vague, np.zeros(3), 3, "too vague"), (lying, 3, 1.5, "returns float64"), (addressed, 9, 9, "a running Numba")],
)
def test_so_is_a_kernel_that_cannot_be_prebuilt(misfits, function, given, answer, why):
    kernel = Kernel(function)
    assert (kernel(given), kernel(given), kernel.overloads) == (answer, answer, True)
    assert [why in each for each in misfits] == [True]


def test_errors_reach_python_with_their_type_and_arguments():
    item = np.zeros(1, ITEM)[0]
    assert TALLY(item) is None
    with pytest.raises(MemoryError):
        TALLY(item)
    with pytest.raises(ValueError, match="naïve") as caught:
        TALLY(item)
    assert caught.value.args == ('a "naïve" \\ text', 7)


def test_a_kernel_can_call_another():
    assert Kernel(outer)(np.zeros(1, ITEM)[0]) == 1


def test_a_kernel_releases_the_gil():
    flags = np.zeros(2, np.int64)
    (thread := threading.Thread(target=Kernel(handshake), args=(flags,))).start()
    while not flags[0]:
        thread.join(0.01)
    flags[1] = 1
    thread.join()


def test_a_kernel_is_compiled_once_and_then_cached(builds):
    assert [Kernel(double)(4), Kernel(double)(5), builds] == [8, 10, ["double"]]


def ship(target, key=None):
    kernel = Kernel(double)
    prebuilt.save(target, {key or kernel.key: kernel.build(target)[0]})
    return prebuilt.path_of(target)


def test_fresh_prebuilt_code_is_run(builds, tmp_path):
    first = ship(host()).read_bytes()
    assert ship(host()).read_bytes() == first
    builds.clear()
    assert (Kernel(double)(4), builds, (tmp_path / "cache").exists()) == (8, [], False)


@pytest.mark.parametrize("fault", ["stale", "foreign", "emptied", "cut short", "one bit"])
def test_other_prebuilt_code_is_not(builds, fault):
    target = next(each for each in SHIPPED if each != host()) if fault == "foreign" else host()
    data = ship(target, "0" * 24 if fault == "stale" else None).read_bytes()
    flipped = data[:200] + bytes([data[200] ^ 1]) + data[201:]
    prebuilt.path_of(host()).write_bytes({"emptied": b"", "cut short": data[:-30], "one bit": flipped}.get(fault, data))
    builds.clear()
    assert (Kernel(double)(4), builds) == (8, ["double"])


@pytest.mark.parametrize(("lacking", "name"), [(None, "linux-x86_64"), ("avx2", "local"), ("bmi2", "local")])
def test_an_older_processor_gets_code_of_its_own(monkeypatch, lacking, name):
    features = targets.llvm.FeatureMap({each: each != lacking for each in targets._X86_64_V3.split()})
    monkeypatch.setattr(targets.llvm, "get_host_cpu_features", lambda: features)
    monkeypatch.setattr(targets, "host_name", lambda: "linux-x86_64")
    assert host.__wrapped__().name == name
