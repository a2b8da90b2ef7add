import numpy as np

from sim.actors.bodies import colliders
from sim.actors.bodies.colliders import ColliderOptions


def test_recent_shapes_are_reused_and_the_oldest_go_once_they_weigh_too_much(monkeypatch):
    monkeypatch.setattr(colliders, "_KEPT_COLLIDERS", 1_000)
    recent, shaping = colliders._Recent(), ColliderOptions("chains", 0)
    specks = [(np.random.default_rng(seed).random(66 * 66) < 0.02).tobytes() for seed in range(8)]
    first, second = (recent.shape(ids, shaping) for ids in specks[:2])
    for ids in specks[2:]:
        assert recent.shape(specks[0], shaping) is first
        recent.shape(ids, shaping)
        assert recent.weight <= 1_000
    again = recent.shape(specks[1], shaping)
    assert again == second and again is not second
