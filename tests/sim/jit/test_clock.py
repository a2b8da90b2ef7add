import subprocess
import sys
from pathlib import Path

# Each import takes an hour on this clock.
FIRST_TICK = """
import sys
import siltworks
from sim.jit import clock

clock.perf_counter = lambda: 3600.0 * len(sys.modules)
scene = siltworks.new(16, 16)
scene.deposit("sand", at=(8, 4), radius=2)
start = clock.now()
scene.step()
print(clock.now() - start)
"""


def test_what_the_first_tick_loads_is_not_timed():
    ended = subprocess.run([sys.executable, "-c", FIRST_TICK], cwd=Path(__file__).parents[3], capture_output=True)
    assert float(ended.stdout) == 0
