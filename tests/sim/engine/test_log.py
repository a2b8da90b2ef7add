from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from sim.edits.fixtures import Marker
from sim.edits.painting import Stroke
from sim.engine.log import Log


def dab(tick, x=0):
    return Stroke(tick=tick, material="sand", points=((x, 3),), radius=2.5)


STEPS = st.tuples(st.sampled_from(["dab"] * 5 + ["marker", "pack", "drop", "unmark", "start"]), st.integers(0, 9))


@settings(max_examples=60)
@given(steps=st.lists(STEPS, min_size=15, max_size=50))
@patch("sim.engine.log.BLOCK", 4)
def test_a_log_holds_what_a_list_would_with_its_notes_and_its_versions_never_change(steps):
    log, pairs, versions = Log(), [], []
    for serial, (action, number) in enumerate(steps):
        if action in ("dab", "marker"):
            edit = dab(number, serial) if action == "dab" else Marker(tick=number, name=f"m{serial}", at=(1, 1))
            index = sum(each.tick <= number for each, _ in pairs)
            assert log.count_until(number) == index
            log = log.inserted(index, edit, serial // 3)
            pairs.insert(index, (edit, serial // 3))
        elif action == "drop":
            log = log.replaced([edit for nth, edit in enumerate(log) if nth != number])
            del pairs[number : number + 1]
        elif action == "unmark":
            log = log.without(lambda edit, tick=number: edit.tick == tick)
            pairs = [(edit, note) for edit, note in pairs if isinstance(edit, Stroke) or edit.tick != number]
        elif action == "start":
            log = log.with_start([dab(0, serial)], replacing := min(number, len(pairs)))
            pairs[:replacing] = [(dab(0, serial), None)]
        else:
            log.pack()
        versions.append((log, [edit for edit, _ in pairs]))
    assert list(log.noted(0, 9)) == pairs
    assert [*map(id, log.others())] == [id(edit) for edit, _ in pairs if isinstance(edit, Marker)]
    log.pack()
    for version, edits in versions:
        assert (list(version.stream()), version[2:-1], [version[n] for n in range(len(edits))]) == (
            edits,
            edits[2:-1],
            edits,
        )
        alike = [one == other for one, (other, _) in zip(edits, pairs, strict=False)]
        assert version.shared_length(log) == [*alike, False].index(False)


def test_packing_lets_go_of_old_dabs_and_streaming_does_not_take_them_back():
    log = Log().replaced(dab(tick, tick % 50) for tick in range(1, 3000))
    log.pack()
    assert sum(1 for _ in log.stream()) == 2999
    assert (log[1500], log.count_until(1500)) == (dab(1501, 1), 1500)
    assert [block.held is None for block in log.blocks] == [True, True, False]
