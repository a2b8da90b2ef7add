"""When the editor runs the next tick. No version changes a result.

A version's `run` takes a `Pulse`, and answers with the seconds to wait.
"""

from sim.model.version import Family
from sim.rules.pacing import frame, realtime

FAMILY = Family(name="pacing", about="When the editor runs the next tick", versions=(frame.VERSION, realtime.VERSION))
