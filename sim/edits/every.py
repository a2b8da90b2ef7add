"""Every edit that needs no file."""

from sim.edits.bodies import BodyEdit
from sim.edits.fixtures import Drain, Emitter, Marker
from sim.edits.masks import Stencil
from sim.edits.painting import Circle, Pattern, Polygon, Rect, Stroke
from sim.edits.tuning import Set, Use

PlainEdit = Rect | Circle | Stroke | Polygon | Pattern | Stencil | Emitter | Drain | Marker | Use | Set | BodyEdit
