"""A trigger's condition and its list of edits, in the Objects dock."""

from functools import partial
from typing import Any

import msgspec
from msgspec import structs
from PySide6.QtWidgets import QLayout, QWidget

from app.docks.object_forms import ChangeFields, edit_form, name_choices
from app.ui import widgets
from app.ui.record_form import RecordForm
from editor.model.gestures import describe
from editor.tools.context import ToolContext
from sim.engine.triggers import Trigger
from sim.measures.conditions import Condition
from sim.measures.registry import MEASURES
from sim.measures.subject import TAKES

_MOST_LISTED = 12


class TriggerForm(QWidget):
    def __init__(self, trigger: Trigger, context: ToolContext, change: ChangeFields) -> None:
        super().__init__()
        self._trigger, self._context, self._change = trigger, context, change
        self._names = name_choices(Condition.refers, context)
        when = trigger.when
        keys = "measure", *TAKES[MEASURES[when.measure].of], "min", "max", *(["equals"] * (when.equals is not None))
        self.when = RecordForm(
            Condition,
            {key: getattr(when, key) for key in keys},
            context.materials,
            self._change_condition,
            choices=self._names | {"measure": [name for name in MEASURES if name != "hash"]},
            offers={"region": (0, 0, *context.size)},
        )
        self.record = widgets.toggle(
            "Record", self._record, "Adds whatever you do with any tool, until it is pressed again."
        )
        self.record.setChecked(bool(context.picks.recording))
        self.actions_shown: list[RecordForm] = []
        column = widgets.column(
            widgets.label("When", "title"), self.when, widgets.row(widgets.label("Do", "title"), 1, self.record)
        )
        for nth in range(min(len(trigger.do), _MOST_LISTED)):
            column.addLayout(self._action(nth))
        if more := trigger.do[_MOST_LISTED:]:
            column.addWidget(
                widgets.button(f"Remove {len(more):,} more", lambda: change({"do": trigger.do[:_MOST_LISTED]}))
            )
        elif not trigger.do:
            column.addWidget(
                widgets.label("Nothing yet. Drag a link with the Trigger tool, or record.", "muted", wrap=True)
            )
        self.setLayout(column)

    def _action(self, nth: int) -> QLayout:
        action = self._trigger.do[nth]
        self.actions_shown.append(edit_form(action, self._context, partial(self._change_action, nth), timed=False))
        heading = widgets.row(
            widgets.label(f"{nth + 1}. {describe(action)}", wrap=True),
            widgets.button("Remove", partial(self._change_action, nth, None)),
        )
        heading.setStretch(0, 1)
        return widgets.column(heading, self.actions_shown[-1])

    def _record(self) -> None:
        self._context.record(self.record.isChecked())

    def _change_action(self, nth: int, fields: dict[str, Any] | None) -> None:
        actions = [msgspec.to_builtins(each) for each in self._trigger.do]
        actions[nth : nth + 1] = [] if fields is None else [actions[nth] | fields]
        self._change({"do": actions})

    def _change_condition(self, key: str, value: Any) -> None:
        """Another measure keeps what it can use of the subject, and takes the first name that it needs."""
        when = structs.replace(self._trigger.when, **{key: value})
        if key == "measure":
            usable, given = TAKES[MEASURES[value].of], when.subject._asdict()
            first = {
                field: given[field] or names[0] for field, names in self._names.items() if names and field in usable
            }
            when = structs.replace(when, **{field: None for field in given if field not in usable}, **first)
        self._change({"when": msgspec.to_builtins(when)})
