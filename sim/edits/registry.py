"""Every edit that needs no file, other than a trigger, which holds a list of these."""

from sim.edits.ants import AddAnts, RemoveAnts
from sim.edits.blast import Blast
from sim.edits.bodies import BodyEdit
from sim.edits.copying import Fill, Paste, Transform
from sim.edits.detach import Detach
from sim.edits.fixtures import Drain, Emitter, Marker, Switch
from sim.edits.heating import Heat
from sim.edits.holding import HoldEdit
from sim.edits.joints import JointEdit
from sim.edits.masks import Stencil
from sim.edits.painting import Circle, Ellipse, Pattern, Polygon, Rect, Stroke
from sim.edits.playtest import Input, Spawn
from sim.edits.settings import React, Set, Use
from sim.edits.solids import MakeSolid

_Fixture = Emitter | Drain | Marker | Switch
_Machine = BodyEdit | HoldEdit | JointEdit | Detach
_Ants = AddAnts | RemoveAnts
_Painting = Rect | Circle | Ellipse | Stroke | Polygon | Pattern | Stencil | Fill | Paste | Transform | Heat

PlainEdit = _Painting | _Fixture | Use | Set | React | _Machine | MakeSolid | Blast | Spawn | Input | _Ants
