from tests.worlds import built, drawn, measure, picture, rect, rows, settle


def source(op, x, y, width, height, **rest):
    return {"op": op, "at": [x, y], "size": [width, height], **rest}


def test_an_emitter_refills_only_air():
    timeline = drawn(".#w. ....", source("emitter", 0, 0, 4, 1, material="sand"), gravity="none")
    assert picture(settle(timeline, 2)) == rows("s#ws ....")


def test_an_emitter_runs_from_its_tick_until_its_end():
    timeline = built((9, 60), source("emitter", 3, 0, 3, 1, material="sand", tick=5, until=25), powder="classic")
    timeline.seek(5)
    assert measure(timeline, "volume", "sand") == 0
    timeline.seek(40)
    assert measure(settle(timeline, 200), "volume", "sand") == 3 * 20


def test_a_smothered_emitter_sleeps_and_starts_again_when_there_is_room():
    timeline = built((4, 4), source("emitter", 0, 0, 4, 1, material="sand"), rect("air", 0, 3, 4, 1, tick=50))
    assert measure(settle(timeline, 45), "volume", "sand") == 16
    timeline.seek(50)
    assert measure(timeline, "volume", "sand") == 12
    assert measure(settle(timeline, 45), "volume", "sand") == 16


def test_sources_are_clipped_to_the_world():
    edits = source("emitter", -5, -5, 7, 6, material="water"), source("emitter", 900, 0, 5, 5, material="sand")
    assert picture(built((3, 2), *edits, gravity="none", ticks=3)) == rows("ww. ...")


def test_a_drain_takes_all_loose_matter_and_leaves_walls():
    timeline = drawn("swg#f swg#.", source("drain", 0, 0, 5, 1), gravity="none")
    assert picture(settle(timeline, 2)) == rows("...#. swg#.")


def test_a_drain_for_one_material_leaves_the_rest():
    timeline = drawn("swo", source("drain", 0, 0, 3, 1, material="water"), gravity="none")
    assert picture(settle(timeline, 2)) == ["s.o"]


def test_a_drain_empties_a_tank_until_its_end():
    tank = rect("water", 0, 0, 6, 20)
    assert measure(settle(built((6, 20), tank, source("drain", 0, 19, 6, 1)), 500), "volume") == 0
    stopped = built((6, 20), tank, source("drain", 0, 19, 6, 1, until=5), liquid="swap")
    assert measure(settle(stopped, 100), "volume") == 120 - 5 * 6
