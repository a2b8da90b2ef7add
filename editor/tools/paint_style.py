"""The options that painting tools share: what they paint over, keeping art, dampness, and mirror symmetry."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from msgspec.structs import replace

from editor.tools.options import BoolOption, ChoiceOption, Option, bound
from sim.edits.edit import Edit
from sim.edits.painting import Coat
from sim.model.materials import MaterialTable

T = TypeVar("T")

Cell = tuple[int, int]
Mirror = Callable[[Cell], Cell]

NATURAL, EVERYTHING = "as suits", "everything"

_DAMP = 0.4  # about what a grain keeps once it has drained


@dataclass
class PaintStyle:
    over: str = NATURAL  # or EVERYTHING, or a material
    keep_art: bool = False
    damp: bool = False
    mirror_x: bool = False
    mirror_y: bool = False

    def over_for(self, material: str, materials: MaterialTable) -> str:
        if self.over in materials and not (material == self.over == "air"):
            return self.over
        loose = materials[material].kind not in ("static", "air")
        return "air" if self.over == NATURAL and loose and not self._keeps_art_of(material, materials) else "all"

    def styled(self, edit: Edit, materials: MaterialTable) -> Edit:
        """With Keep art, air is left alone too, so that the picture stays as it is."""
        if isinstance(edit, Coat) and self.damp and materials[edit.material].kind == "powder":
            edit = replace(edit, moisture=_DAMP)
        if isinstance(edit, Coat) and self._keeps_art_of(edit.material, materials):
            return replace(edit, keep_art=True, keep_air=self.over != "air")
        return edit

    def _keeps_art_of(self, material: str, materials: MaterialTable) -> bool:
        return self.keep_art and materials[material].kind in ("static", "powder")

    def mirrored(self, make: Callable[[Mirror], T], size: tuple[int, int]) -> list[T]:
        """An edit and its reflections. `make` passes each of its cells through the mirror that it is given."""

        def mirror(across: bool, down: bool) -> Mirror:
            return lambda at: (size[0] - 1 - at[0] if across else at[0], size[1] - 1 - at[1] if down else at[1])

        return [make(mirror(across, down)) for across in {False, self.mirror_x} for down in {False, self.mirror_y}]

    def options(self, materials: MaterialTable) -> Sequence[Option]:
        about = (
            "As suits: solids cover everything, and loose matter fills only air. Choose a material to paint only that."
        )
        choices = (NATURAL, EVERYTHING, "air", *sorted(materials.names[1:]))
        keeping = "A solid or a powder takes the place of what is there, and the pixels stay. Air is left alone."
        return [
            ChoiceOption("Over", choices, *bound(self, "over"), about),
            BoolOption("Keep art", *bound(self, "keep_art"), keeping),
            BoolOption("Damp", *bound(self, "damp"), "Powder is painted damp, so that it holds a steep face."),
            *self.mirror_options(),
        ]

    def mirror_options(self) -> Sequence[Option]:
        return [
            BoolOption("Mirror ↔", *bound(self, "mirror_x"), "Paints the left and the right alike."),
            BoolOption("Mirror ↕", *bound(self, "mirror_y"), "Paints the top and the bottom alike."),
        ]
