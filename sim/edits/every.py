"""Every edit that needs no file."""

from sim.edits.blast import Blast
from sim.edits.bodies import BodyEdit
from sim.edits.fixtures import Drain, Emitter, Marker
from sim.edits.masks import Stencil
from sim.edits.painting import Circle, Pattern, Polygon, Rect, Stroke
from sim.edits.playtest import Input, Spawn
from sim.edits.tuning import Set, Use

_Painting = Rect | Circle | Stroke | Polygon | Pattern | Stencil

PlainEdit = _Painting | Emitter | Drain | Marker | Use | Set | BodyEdit | Blast | Spawn | Input
