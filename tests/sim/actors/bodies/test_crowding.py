from sim.measures.registry import world_hash
from tests.sim.actors.bodies.scenery import ball, box, reopened
from tests.worlds import built, scene


def waiting(timeline):
    return sum((body.x, body.y) == (160, 90) for body in timeline.world.bodies.all())


def test_balls_on_one_spot_move_off_a_few_hundred_at_a_time():
    crowd = scene((320, 180), *[ball(160, 90, name="")] * 1500)
    timeline = crowd.open(threads=1)
    timeline.step()
    assert waiting(timeline) == 1500 - 316  # 316 make 49,770 pairs
    assert timeline.world.notices == [
        "Some bodies wait for room to move: at most 50,000 pairs can lie inside each other."
    ]
    timeline.seek(3)
    assert 0 < waiting(timeline) < 1500 - 316
    assert len(timeline.world.bodies.all()) == 1500
    assert world_hash(reopened(crowd, timeline).world) == world_hash(timeline.world)


def test_a_close_pile_under_a_slab_is_no_crowd():
    pile = [ball(1 + nth % 40 * 2, 79 - nth // 40 * 2, 1, name="") for nth in range(800)]
    timeline = built((80, 80), *pile, box(40, 38, 78, 4), ticks=1)
    assert timeline.world.notices == []
