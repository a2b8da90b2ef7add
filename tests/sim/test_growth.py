import pickle
import random

import numpy as np

from sim.actors.bodies.naming import Names
from sim.base.appender import Appender
from sim.base.chain import Chain
from tests.worlds import built


def test_a_chain_is_unchanged_by_those_that_grow_from_it():
    stem = Chain([1, 2])
    assert (stem.plus(3), stem.plus(4), stem) == ((1, 2, 3), (1, 2, 4), (1, 2))


def test_many_markers_keep_their_order_through_a_pickle():
    timeline = built((8, 8), *({"op": "marker", "name": str(nth), "at": [1, 1]} for nth in range(5000)))
    markers = pickle.loads(pickle.dumps(timeline.world.settings.markers))
    assert [marker.name for marker in markers] == [str(nth) for nth in range(5000)]


def test_appending_shares_room_and_never_changes_an_earlier_array():
    appender = Appender()
    first = appender.joined(np.array([1, 2]), np.array([3]))
    second = appender.joined(first, np.array([4]))
    other = appender.joined(first, np.array([5]))
    assert np.shares_memory(first, second)
    assert [each.tolist() for each in (first, second, other)] == [[1, 2, 3], [1, 2, 3, 4], [1, 2, 3, 5]]


def test_a_new_name_has_the_lowest_number_that_is_free():
    dice, names, taken = random.Random(1), Names(), set()
    for _ in range(2000):
        name = f"ball {dice.randint(1, 12)}"
        if dice.random() < 0.5:
            names.take(name), taken.add(name)
        else:
            names.free(name), taken.discard(name)
        assert names.unused("ball") == next(f"ball {nth}" for nth in range(1, 14) if f"ball {nth}" not in taken)
