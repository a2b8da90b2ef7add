import numpy as np
import pytest

from sim.cells.arena import ROWS, Arena, Directory, Scratch, room
from sim.jit.kernel import kernel
from tests.worlds import built, rect

NUMBERS = Scratch("test numbers", np.int64)
SQUARES = Scratch("test squares", np.int64, lambda count: np.arange(count) ** 2)


@kernel
def count_up(arena: Directory, length: int) -> int:
    numbers = room(arena, NUMBERS, length)
    numbers[length - 1] += room(arena, SQUARES)[3]
    return numbers[0]


def test_an_array_grows_with_what_it_held_until_it_is_forgotten():
    arena = Arena(4)
    assert [count_up(arena.directory, length) for length in (1, 1_000, 1)] == [9, 9, 18]
    assert np.flatnonzero(arena[NUMBERS]).tolist() == [0, 999]
    arena.forget()
    assert count_up(arena.directory, 2) == 0


def test_arrays_whose_keys_collide_stay_apart():
    arena = Arena(4)
    rivals = (Scratch(f"test rival {nth}", np.int64) for nth in range(3 * ROWS))
    rival = next(each for each in rivals if each.key % ROWS == NUMBERS.key % ROWS)
    arena.provide(rival.key, 5)
    assert count_up(arena.directory, 1) == 9
    assert not arena[rival].any()


def test_a_stage_raises_whatever_kept_its_host_from_providing(monkeypatch):
    def interrupted(key, length):
        raise KeyboardInterrupt

    timeline = built((20, 20), rect("water", 5, 5, 5, 5))
    monkeypatch.setattr(timeline.world.core, "provide", interrupted)
    with pytest.raises(KeyboardInterrupt):
        timeline.step()


PAIRS = Scratch("test pairs", (np.int64, 2), lambda _: np.array([[1, 2, 3], [4, 5, 6]]).T)


@kernel
def second_of_pair(arena: Directory, nth: int) -> int:
    return room(arena, PAIRS)[nth, 1]


def test_a_table_reads_alike_whatever_its_order_in_memory():
    arena = Arena()
    assert [second_of_pair(arena.directory, nth) for nth in range(3)] == [4, 5, 6]
