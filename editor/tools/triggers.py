"""The tool that draws triggers' areas, and links them to what they act on."""

from collections.abc import Sequence

from editor.marks import LineMark, Mark, TextMark
from editor.model.object_marks import TRIGGER_COLOR, outline
from editor.requests import object_requests
from editor.tools.options import BoolOption, ChoiceOption, Option, bound
from editor.tools.tool import Cell, DragTool, centre, region_between
from scenes.objects.listing import SceneObject, box_of, middle
from sim.actors.bodies.naming import Names
from sim.base.units import Region
from sim.engine.triggers import Trigger
from sim.measures.conditions import Condition

_WHEN = ("it fills", "it empties", "the player enters", "a body enters", "it burns")


class TriggerTool(DragTool):
    name = "Trigger"
    key = "Shift+T"
    icon = "mdi6.lightning-bolt-outline"
    hint = (
        "Drag an area to watch. Then drag from inside it to a joint, a body, an emitter, a charge or a door of terrain."
    )
    when, repeat = _WHEN[0], False

    def options(self) -> Sequence[Option]:
        about = "Gives the selected trigger whatever you do with other tools, until you press this again."
        return [
            ChoiceOption("When", _WHEN, *bound(self, "when"), "It fills halfway, or empties, of the chosen material."),
            BoolOption("Repeat", *bound(self, "repeat"), "Fires each time, and not only the first."),
            BoolOption("Record", bool(self.context.picks.recording), self.context.record, about),
        ]

    def finish(self, start: Cell, end: Cell) -> None:
        context = self.context
        if trigger := self._trigger_at(start):
            context.select_objects([trigger.id])
            if start != end:
                target = self._target(end)
                context.change_objects(object_requests.link, trigger.id, target.id if target else end, context.shift)
        elif start != end:
            name = Names(each.name.casefold() for each in context.objects.logged).unused("trigger")
            when = self._condition(region_between(start, end))
            context.add_objects([Trigger(name=name, when=when, repeat=self.repeat)], "Add a trigger")

    def preview(self, start: Cell, end: Cell) -> Sequence[Mark]:
        if not (trigger := self._trigger_at(start)):
            when = self._condition(region := region_between(start, end))
            note = f"{when.material or when.measure}: {when.expectation}"
            return [LineMark.around(region, TRIGGER_COLOR), TextMark(end, note)]
        link = LineMark([middle(box_of([trigger])), centre(end)], TRIGGER_COLOR, arrow=True)
        target = self._target(end)
        return [link, outline(target, "text", zoom=self.context.zoom), TextMark(end, target.name)] if target else [link]

    def idle(self, cell: Cell) -> Sequence[Mark]:
        return [TextMark(cell, "Drag to what it acts on")] if self._trigger_at(cell) else []

    def _trigger_at(self, cell: Cell) -> SceneObject | None:
        return self.context.object_at(cell, ignored=("body", "joint", "marker", "emitter", "drain", "charge"))

    def _target(self, cell: Cell) -> SceneObject | None:
        return self.context.object_at(cell, ignored=("marker", "trigger"))

    def _condition(self, region: Region) -> Condition:
        area, material = (region.x, region.y, region.width, region.height), self.context.material
        return (
            Condition(measure="volume", material=material, region=area, min=region.width * region.height / 2),
            Condition(measure="volume", material=material, region=area, max=0.5),
            *(Condition(measure=measure, region=area, min=1) for measure in ("player.inside", "bodies", "burning")),
        )[_WHEN.index(self.when)]
