"""Requests that change a scene's look. An item is named by its place in its layer, counted from the back."""

from collections.abc import Sequence
from itertools import chain, takewhile
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from editor.frame import Task
from editor.model.gestures import Gesture
from editor.worker.session import Session
from scenes.model import look_changes, looks
from scenes.model.look_changes import Item, with_layer, with_shown
from scenes.phrases import counted
from scenes.picture.scenery.images import pixels_of
from sim.base.errors import InputError, within
from sim.base.validation import convert
from sim.model.look import PRESETS, Decal, LayerName, Look, PatternName

LAYER_TITLES: dict[LayerName, str] = {"backdrop": "backdrop", "wall": "back wall", "foreground": "foreground"}

_MOST_DECALS = 100_000  # that a file may have on a layer
_PARALLAXES = {decal.pattern: decal.parallax for preset in PRESETS.values() for decal in preset.backdrop}


def choose_preset(session: Session, name: str) -> None:
    preset = looks.embedded(name, Path())
    look = preset and look_changes.under_preset(session.document.latest_look() or preset, preset)
    session.document.change_look(look, Gesture.named(f"Use the {name} look"))


def change(session: Session, key: str, value: Any, gesture: Gesture) -> None:
    checked = getattr(_validated(key, value, Look), key)
    session.document.change_look(replace(_look(session), **{key: checked}), gesture)


def show_layer(session: Session, layer: LayerName, shown: bool) -> None:
    label = f"{'Show' if shown else 'Hide'} the {LAYER_TITLES[layer]}"
    session.document.change_look(with_shown(_look(session), layer, shown), Gesture.named(label))


def add_image(session: Session, layer: LayerName, path: Path) -> None:
    session.progress(Task(f"Reading {path.name}"))
    image = look_changes.placed_image(path, layer, session.document.timeline.size)
    session.document.note_images(path)
    add(session, layer, image, Gesture.named(f"Add {path.name}"))


def add_pattern(session: Session, name: PatternName) -> None:
    add(session, "backdrop", Decal(pattern=name, parallax=_PARALLAXES.get(name, 1.0)), Gesture.named(f"Add {name}"))


def add(session: Session, layer: LayerName, decal: Decal, gesture: Gesture) -> None:
    """Puts a decal at the front of a layer, and shows the layer."""
    look = with_shown(_look(session), layer, True)
    if len(decals := getattr(look, layer)) >= _MOST_DECALS:
        raise InputError(f"a layer has at most {_MOST_DECALS:,} images and strokes")
    session.document.change_look(with_layer(look, layer, (*decals, decal)), gesture)


def join_strokes(session: Session, layer: LayerName, strokes: Sequence[Decal], gesture: Gesture) -> None:
    """Ends a gesture, by joining, in the order given, those of its strokes that an undo on the way has not taken."""
    look, order = _look(session), {id(stroke): nth for nth, stroke in enumerate(strokes)}
    decals = getattr(look, layer)
    if count := len([*takewhile(lambda decal: id(decal) in order, reversed(decals))]):
        left = sorted(decals[-count:], key=lambda decal: order[id(decal)])
        whole = (*decals[:-count], *look_changes.joined(left))
        session.document.change_look(with_layer(look, layer, whole), gesture)


def clear_painting(session: Session, layer: LayerName) -> None:
    kept = [item for item in _items(session, layer) if not item[0].points]
    _set_items(session, layer, kept, f"Clear the painting on the {LAYER_TITLES[layer]}")


def remove(session: Session, layer: LayerName, place: int) -> None:
    if 0 <= place < len(items := _items(session, layer)):
        label = f"Remove {title_of(items.pop(place))}"
        _set_items(session, layer, items, label)


def reorder(session: Session, layer: LayerName, place: int, to: int) -> None:
    if 0 <= min(place, to) <= max(place, to) < len(items := _items(session, layer)):
        items.insert(to, item := items.pop(place))
        _set_items(session, layer, items, f"Move {title_of(item)} {'forward' if to > place else 'back'}")


def change_item(session: Session, layer: LayerName, place: int, key: str, value: Any) -> None:
    """Of an image or a pattern."""
    if 0 <= place < len(items := _items(session, layer)) and not items[place][0].points:
        decal = replace(items[place][0], **{key: getattr(_validated(key, value, Decal), key)})
        if decal.data:
            pixels_of(decal.data, decal.scale)  # refuses a scale at which it could not be drawn
        items[place] = (decal,)
        _set_items(session, layer, items, f"Change {title_of(items[place])}")


def title_of(item: Item) -> str:
    first = item[0]
    if first.points:
        return counted(len(item), "stroke")
    return first.pattern or Path(first.path).name or "an image"


def _look(session: Session) -> Look:
    """A plain scene gains a look with its first change."""
    return session.document.latest_look() or PRESETS["day"]


def _items(session: Session, layer: LayerName) -> list[Item]:
    look = session.document.scene.look
    return look_changes.items_of(look, layer) if look else []


def _set_items(session: Session, layer: LayerName, items: Sequence[Item], label: str) -> None:
    if look := session.document.scene.look:
        session.document.change_look(with_layer(look, layer, chain.from_iterable(items)), Gesture.named(label))


def _validated(key: str, value: Any, record: type) -> Any:
    with within("look"):
        return convert({key: value}, record)
