"""Tools that make machines: bodies of painted shapes, joints, and bridges of planks."""

import math
from collections.abc import Sequence
from typing import cast, get_args

from editor.marks import LineMark, Mark, RingMark, TextMark
from editor.model.gestures import Gesture
from editor.model.object_selection import bodies_at, reach
from editor.tools.options import BoolOption, ButtonOption, ChoiceOption, NumberOption, Option, bound
from editor.tools.solids import SolidTool
from editor.tools.tool import Cell, DragTool, ToolContext, centre
from scenes.objects.affine import Affine
from scenes.objects.copying import copies
from scenes.objects.linking import USUAL_SPEEDS
from scenes.objects.listing import outline_of
from sim.actors.bodies.body import Body
from sim.actors.bodies.joint import DRIVEN, PINS, JointKind, Motor
from sim.base.units import STANDARD_GRAVITY, Point
from sim.edits.bodies import AddBody
from sim.edits.detach import Detach
from sim.edits.edit import Edit
from sim.edits.joints import AddJoint
from sim.edits.solids import MakeSolid

_MOST_PLANKS = 200
_PLANK_FRICTION = 0.07  # of the torque that would hold one plank out level, so that a bridge comes to rest


class DetachTool(SolidTool):
    name = "Detach"
    key = "Shift+R"
    icon = "mdi6.puzzle-outline"
    hint = "Click a painted shape to make it a rigid body. Drag to take all terrain in a rectangle."

    def options(self) -> Sequence[Option]:
        return [ButtonOption("Drop islands", self._drop, "Makes a body of every island that nothing holds up.")]

    def take(self, shape: MakeSolid) -> None:
        self.context.submit([Detach(at=shape.at, size=shape.size)], Gesture.named("Detach"))

    def _drop(self) -> None:
        def drop(islands: bool) -> None:
            if islands:
                self.context.submit([Detach()], Gesture.named("Drop islands"))
            else:
                self.context.host.show_error("No island is loose: all terrain touches an edge or has bedrock in it.")

        self.context.ask(lambda session: bool(Detach().shapes(session.world)), drop)


class JointTool(DragTool):
    name = "Joint"
    key = "Shift+J"
    icon = "mdi6.link-variant"
    hint = "Click a body for a hinge or a weld. Drag a rope or a spring from end to end, or a slider along its track."
    kind, driven = "hinge", False

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._speeds = dict(USUAL_SPEEDS)

    def options(self) -> Sequence[Option]:
        options: list[Option] = [ChoiceOption("Kind", get_args(JointKind), *bound(self, "kind"))]
        if self.kind in DRIVEN:
            unit = "radians/s" if self.kind == "hinge" else "cells/s"
            options += [
                BoolOption("Motor", *bound(self, "driven"), "Link a trigger to it, and it waits for that."),
                NumberOption("Speed", (-600.0, 600.0), self._speeds[self.kind], self._change_speed, unit),
            ]
        return options

    def finish(self, start: Cell, end: Cell) -> None:
        if isinstance(joint := self._joint(start, end), str):
            self.context.host.show_error(f"{joint}. To make a body of a painted shape, use Detach.")
        else:
            self.context.add_objects([joint], f"Add a {self.kind}")

    def preview(self, start: Cell, end: Cell) -> Sequence[Mark]:
        if isinstance(joint := self._joint(start, end), str):
            return [LineMark([centre(start), centre(end)], "faint"), TextMark(end, joint)]
        ends, bodies = [joint.at, joint.end or joint.at], map(self.context.objects.body, (joint.body, joint.to))
        return [
            *(LineMark([*outline_of(body), outline_of(body)[0]], "cool", dashed=True) for body in bodies if body),
            LineMark(ends, "accent"),
            *(RingMark(point, 4 / self.context.zoom, "accent") for point in ends),
            TextMark(end, f"{joint.body} to {joint.to or 'the world'}"),
        ]

    def idle(self, cell: Cell) -> Sequence[Mark]:
        if self.kind in PINS and self.context.body_at(cell):
            return self.preview(cell, cell)
        return [RingMark(self._point(cell), 4 / self.context.zoom, "accent")]

    def _change_speed(self, speed: float) -> None:
        self._speeds[self.kind], self.driven = speed, True

    def _point(self, cell: Cell) -> Point:
        """Near a body's centre of mass it is exactly that, so that a wheel runs true."""
        near = max(reach(self.context.zoom), 1.5)
        centres = ((body.x, body.y) for body in self.context.bodies)
        return next((point for point in centres if math.dist(point, centre(cell)) <= near), centre(cell))

    def _joint(self, start: Cell, end: Cell) -> AddJoint | str:
        """Or what is missing."""
        at, far = self._point(end if self.kind in PINS else start), self._point(end)
        here, there = (list(bodies_at(self.context.bodies, point)) for point in (at, far))
        if self.kind in ("rope", "spring"):
            if not here:
                at, far, here, there = far, at, there, here
            here = [*here[:1], *(body for body in there if body not in here[:1])]
        elif self.kind == "slider":
            far = at[0] + end[0] - start[0], at[1] + end[1] - start[1]
        here = here or [body for body in self.context.bodies if (body.x, body.y) == at]  # the hub of a ring is empty
        if not here:
            return f"A {self.kind} needs a body"
        if self.kind not in PINS and start == end:
            return f"Drag a {self.kind} from one end to the other"
        return AddJoint(
            kind=cast(JointKind, self.kind),
            body=here[0].name,
            to=here[1].name if here[1:] else None,
            at=at,
            end=None if self.kind in PINS else far,
            motor=Motor(self._speeds[self.kind]) if self.driven and self.kind in DRIVEN else None,
        )


class BridgeTool(DragTool):
    name = "Bridge"
    key = "Shift+B"
    icon = "mdi6.bridge"
    hint = "Drag from bank to bank for a row of hinged planks, of the chosen solid or else of wood."
    length, thickness = 10, 3

    def options(self) -> Sequence[Option]:
        return [
            NumberOption("Plank", (3, 200), *bound(self, "length"), "cells"),
            NumberOption("Thickness", (1, 32), *bound(self, "thickness"), "cells"),
        ]

    def finish(self, start: Cell, end: Cell) -> None:
        context = self.context
        if len(planks := self._planks(start, end)) < 2:
            context.host.show_error("Drag a bridge from one bank to the other. It has at least two planks.")
            return
        step = (end[0] - start[0]) / len(planks), (end[1] - start[1]) / len(planks)
        weight = planks[0].mass(context.materials) * STANDARD_GRAVITY
        friction = Motor(0.0, _PLANK_FRICTION * weight * math.hypot(*step))
        edits: list[Edit] = [
            AddBody(
                name=each.name,
                shape="box",
                size=each.size,
                at=(each.x, each.y),
                angle=each.angle,
                material=each.material,
            )
            for each in planks
        ]
        for nth in range(len(planks) + 1):
            at = centre(start)[0] + nth * step[0], centre(start)[1] + nth * step[1]
            first, *other = (each.name for each in planks[max(nth - 1, 0) : nth + 1])
            edits.append(
                AddJoint(
                    name=f"link {nth + 1}", kind="hinge", body=first, to=next(iter(other), None), at=at, motor=friction
                )
            )
        beside = (each.edit for each in context.objects.all())
        context.add_objects(copies(edits, Affine(), beside, context.materials), "Add a bridge")

    def preview(self, start: Cell, end: Cell) -> Sequence[Mark]:
        outlines = map(outline_of, planks := self._planks(start, end))
        return [*(LineMark([*each, each[0]], "accent") for each in outlines), TextMark(end, f"{len(planks)} planks")]

    def _planks(self, start: Cell, end: Cell) -> list[Body]:
        (x, y), dx, dy = centre(start), end[0] - start[0], end[1] - start[1]
        count, material = min(round(math.hypot(dx, dy) / self.length), _MOST_PLANKS), self.context.solid("wood")
        size = max(math.hypot(dx, dy) / max(count, 1) - 1, 1.0), float(self.thickness)
        middles = ((x + dx * (nth + 0.5) / count, y + dy * (nth + 0.5) / count) for nth in range(count))
        return [
            Body(f"plank {nth}", "box", material, None, size, *at, math.atan2(dy, dx))
            for nth, at in enumerate(middles, 1)
        ]
