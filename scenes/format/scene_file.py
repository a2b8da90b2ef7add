"""The scene file's keys and their types."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from scenes.io.json_text import whole_numbers
from scenes.library.prefabs import PlacePrefab
from scenes.model.checks import Check
from scenes.model.image_edit import ImageEdit
from scenes.model.import_origin import Origin
from sim.actors.saved import SavedActors
from sim.base.units import Coordinate, Edge, Edges, Gravity, Kelvin, Label, Name, Seed, Tick, Wind
from sim.edits.edit import Edit
from sim.edits.registry import PlainEdit
from sim.edits.settings import Set
from sim.engine.snapshot import Snapshot
from sim.engine.triggers import Trigger, with_actions
from sim.model.fixtures import SEA_MATERIAL
from sim.model.look import Look
from sim.model.reactions import Reaction

VERSION = 1

AnyEdit = PlainEdit | Trigger | ImageEdit | PlacePrefab
Count = Annotated[int, Meta(ge=0, le=2**40)]
Side = Annotated[int, Meta(ge=1)]
Corner = Annotated[str, Meta(pattern=r"^[0-9]{1,6},[0-9]{1,6}$", extra={"example": "256,0"})]


class Contents(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A `Snapshot`'s cells and actors."""

    materials: dict[Name, Annotated[int, Meta(ge=0, le=255)]] = {}
    planes: dict[str, dict[Corner, bytes]] = {}
    actors: SavedActors = SavedActors()

    @classmethod
    def of(cls, snapshot: Snapshot, **rest: int) -> Any:
        planes = {
            name: {f"{x},{y}": blocks[x, y] for x, y in sorted(blocks, key=lambda corner: corner[::-1])}
            for name, blocks in snapshot.planes.items()
            if blocks
        }
        return cls(materials=dict(snapshot.materials), planes=planes, actors=snapshot.actors, **rest)

    def snapshot(self, **rest: int) -> Snapshot:
        planes = {name: {_corner(key): data for key, data in blocks.items()} for name, blocks in self.planes.items()}
        return Snapshot(materials=self.materials, planes=planes, actors=self.actors, **rest)


class StoredKeyframe(Contents, frozen=True, kw_only=True):
    tick: Tick
    edits: Count  # how many of the log it includes
    active: Count = 0
    last_change: Tick = 0


class StoredResume(Struct, frozen=True, kw_only=True, omit_defaults=True):
    digest: Name
    tick: Tick
    keyframe: StoredKeyframe | None = None


class SceneFile(Struct, frozen=True, kw_only=True, omit_defaults=True):
    schema: Label = msgspec.field(default="", name="$schema")  # for text editors
    siltworks: int
    name: Label = ""
    about: Label = ""
    size: tuple[Side, Side]
    seed: Seed = 0
    edges: Edge | Edges = "closed"
    gravity: Gravity = "down"
    ambient: Kelvin = 293.0
    wind: Wind = 0.0
    sea_level: Coordinate | None = None
    catalogue: Count | None = None
    versions: dict[Name, Name] = {}
    parameters: dict[Name, float | dict[Name, float]] = {}
    library: tuple[Annotated[str, Meta(min_length=1)], ...] = ()  # files of materials, or folders of them
    materials: dict[Name, dict[str, Any]] = {}
    reactions: tuple[Reaction, ...] = ()
    look: Name | Look | None = None  # a name is a preset's
    edits: tuple[AnyEdit, ...] = ()
    checks: tuple[Check, ...] = ()
    start: Contents | None = None
    resume: StoredResume | None = None
    origin: Origin | None = None
    images: tuple[str, ...] = ()  # that it was made from, and that no other key names

    def digest(self) -> str:
        """Covers everything that a run depends on, and nothing about how it is spelt."""
        essential = msgspec.structs.replace(
            self, schema="", name="", about="", look=None, edits=(), checks=(), resume=None, origin=None, images=()
        )
        content = whole_numbers(msgspec.to_builtins(essential))
        content["materials"] = _folded(content.get("materials", {}))
        encode = msgspec.json.Encoder(order="sorted").encode
        before, after = encode(content | {"edits": [msgspec.Raw(b"\0")]}).split(b"\0")  # JSON has no other bare NUL
        hashed = hashlib.sha256(before)
        for nth, edit in enumerate(records_of(self.edits)):
            hashed.update(b"," * (nth > 0) + encode(_folded(edit) if edit["op"] == "set" else edit))
        hashed.update(after)
        return hashed.hexdigest()[:32]


def records_of(edits: Iterable[Edit]) -> Iterator[dict[str, Any]]:
    """As JSON values, one at a time, since an hour's play makes hundreds of thousands."""
    return (whole_numbers(msgspec.to_builtins(edit)) for edit in edits)


def sea_materials(sea_level: int | None, edits: Iterable[Edit]) -> list[str]:
    """What the sea is made of, if a scene ever has one."""
    later = any(
        isinstance(edit, Set) and edit.key == "sea_level" and edit.value is not None for edit in with_actions(edits)
    )
    return [SEA_MATERIAL] if sea_level is not None or later else []


def _corner(key: str) -> tuple[int, int]:
    x, y = key.split(",")
    return int(x), int(y)


def _folded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _folded(item) for key, item in value.items() if key != "about"}
    return value.casefold() if isinstance(value, str) else value
