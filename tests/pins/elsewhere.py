"""Checks the pins with prebuilt code alone, and without pytest, so that it can run under an emulator."""

from sim.jit.targets import host
from tests.pins import frozen
from tests.scenes.tour import forbid_compiling


def main():
    forbid_compiling()
    pins, problems = frozen.read(frozen.PINS), []
    for scene in frozen.SCENES:
        pinned = pins[scene].get(frozen.EVERYWHERE)
        for tick, state, failures in frozen.moments(scene):
            problems += [f"{scene}: {how}" for how in failures]
            if pinned and state != pinned[str(tick)]:
                problems.append(f"{scene} differs from its pin at tick {tick}")
                break
    exact = sum(map(frozen.uses_cells_alone, frozen.SCENES))
    if problems:
        raise SystemExit("\n".join([f"On {host().name}:", *problems]))
    print(f"On {host().name}, {exact} scenes have their pinned hashes, and {len(pins) - exact} their pinned measures.")


if __name__ == "__main__":
    main()
