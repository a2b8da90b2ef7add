"""A form for a record's values, made from its types, so that its ranges are those that a file allows."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import inspect, structs
from PySide6.QtWidgets import QFormLayout, QWidget

from app.ui import widgets
from app.ui.fields import NONE, Change, ColorField, chooser, reporting, text_field, tick_box
from app.ui.swatches import material_box
from sim.model.material import Material


class RecordForm(QFormLayout):
    """`changed(key, value)` is called for each finished change."""

    def __init__(
        self,
        record: type,
        values: Mapping[str, Any],
        materials: Mapping[str, Material],
        changed: Callable[[str, Any], Any],
        labels: Collection[str] = (),
        choices: Mapping[str, Sequence[str]] | None = None,
        offers: Mapping[str, Any] | None = None,
        units: Mapping[str, str] | None = None,
    ) -> None:
        """A name is taken for a material's, unless its key is among `labels` or has `choices`.

        A list or a record that may be left out has a tick box, which gives it its value from `offers`.
        """
        super().__init__()
        self.fields: dict[str, QWidget] = {}
        self._materials, self._labels = materials, labels
        self._choices, self._offers, self._units = choices or {}, offers or {}, units or {}
        kinds = _kinds(inspect.type_info(record))
        for key, value in values.items():
            self._add(key, kinds[key], value, partial(changed, key))

    def _add(self, key: str, kind: inspect.Type, value: Any, change: Change) -> None:
        title = key.rpartition(".")[2].replace("_", " ").replace("color", "colour").capitalize()
        heading: QWidget = widgets.label(title, "muted")
        if isinstance(kind, inspect.UnionType) and key in self._offers:
            heading = tick_box(value is not None, lambda on: change(self._offers[key] if on else None), title)
            self.fields[f"has {key}"] = heading
            if value is None or isinstance(kind := kind.types[0], inspect.StructType):
                self.addRow(heading)
                for name, inner in _kinds(kind).items() if value else ():
                    change_part = partial(lambda name, part: change(structs.asdict(value) | {name: part}), name)
                    self._add(f"{key}.{name}", inner, getattr(value, name), change_part)
                return
        self.fields[key] = self._field(key, kind, value, change)
        self.addRow(heading, self.fields[key])

    def _field(self, key: str, kind: inspect.Type, value: Any, change: Change, optional: bool = False) -> QWidget:
        match kind:
            case inspect.UnionType(types=(inner, *_, inspect.NoneType())):
                return self._field(key, inner, value, change, optional=True)
            case _ if key in self._choices:
                return chooser([*dict.fromkeys([*[None] * optional, *self._choices[key], value])], value, change)
            case inspect.TupleType(item_types=items):
                return self._pair(key, items, list(value), change)
            case inspect.FloatType(le=None):
                return text_field("" if value is None else f"{value:.10g}", lambda text: change(_parsed(text)), "any")
            case inspect.IntType() | inspect.FloatType():
                return _number(kind, value, change, optional, self._units.get(key, ""))
            case inspect.BoolType():
                return tick_box(value, change)
            case inspect.LiteralType(values=choices):
                return chooser([str(each) for each in choices if each != "air"], value, change)
            case inspect.Metadata(type=inspect.StrType(pattern=str())):
                return ColorField(value, change, optional)
            case inspect.Metadata() if key not in self._labels:
                return reporting(material_box(self._materials, value, NONE if optional else None), change)
        return text_field(value, change)

    def _pair(self, key: str, kinds: tuple[inspect.Type, ...], values: list[Any], change: Change) -> QWidget:
        def change_one(nth: int, value: Any) -> None:
            values[nth] = value
            change(list(values))

        parts = [self._field(key, kind, values[nth], partial(change_one, nth)) for nth, kind in enumerate(kinds)]
        rows = (widgets.row(*parts[first : first + 2], spacing=3) for first in range(0, len(parts), 2))
        return widgets.container(widgets.column(*rows, spacing=3))


def _number(
    kind: inspect.IntType | inspect.FloatType, value: float | None, change: Change, optional: bool, unit: str
) -> QWidget:
    """An optional one reads "none" just below its least value."""
    whole = isinstance(kind, inspect.IntType)
    least, most = (kind.ge if kind.ge is not None else (kind.gt or 0) + 0.0001), kind.le or 0
    field = widgets.NumberField(
        least - optional,
        most,
        0 if whole else 4,
        lambda new: change(None if new < least else int(new) if whole else new),
        unit,
    )
    field.setSingleStep(1 if whole or most > 1_000 else 0.05 if most <= 10 else 0.5)
    field.setSpecialValueText(NONE if optional else "")
    field.show_value(least - 1 if value is None else value)
    return field


def _kinds(record: inspect.Type) -> dict[str, inspect.Type]:
    return {field.name: field.type for field in record.fields} if isinstance(record, inspect.StructType) else {}


def _parsed(text: str) -> float | str | None:
    """Text that is no number is passed on, to be refused as in a file."""
    try:
        return float(text) if text.strip() else None
    except ValueError:
        return text
