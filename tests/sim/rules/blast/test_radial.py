from sim.measures.registry import volumes
from tests.sim.rules.blast.blasting import ball, blast, blasted, speed
from tests.worlds import measure, rect


def test_the_crater_and_the_impulse_come_at_once_and_only_once():
    edits = rect("stone", 0, 0, 60, 60), ball("ball", 70, 28), blast(30, 28, 13, tick=3)
    timeline = blasted((200, 60), *edits, ticks=3, blast="radial", gravity="none")
    assert measure(timeline, "volume", "stone") == 3600 - 529
    at_once = speed(timeline, "ball")
    timeline.seek(30)
    assert speed(timeline, "ball") == at_once > 10


def test_it_ignores_hardness_and_deletes_loose_matter():
    for material in ("iron", "leaves", "sand", "water"):
        timeline = blasted((60, 60), rect(material, 0, 0, 60, 60), blast(30, 28, 13), ticks=1, blast="radial")
        assert volumes(timeline.world) == {material: 3600 - 529}


def test_it_reaches_through_bedrock():
    edits = rect("bedrock", 30, 0, 3, 60), rect("stone", 33, 0, 4, 60), ball("ball", 45, 30), blast(27, 30, 10)
    timeline = blasted((80, 60), *edits, ticks=1, blast="radial", gravity="none", debris="off")
    assert measure(timeline, "volume", "stone") < 240
    assert speed(timeline, "ball") > 50
