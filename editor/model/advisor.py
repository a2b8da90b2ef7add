"""Notices when the user's edit will not do what they expect under the chosen versions."""

from editor.model.gestures import Gesture
from sim.edits.edit import Edit
from sim.engine import catalogue
from sim.model.settings import Settings
from sim.model.version import Advice


class Advisor:
    """Holds the latest advice until it is taken or dismissed. What was dismissed is not given again."""

    def __init__(self) -> None:
        self._advice: Advice | None = None
        self._gesture: Gesture | None = None
        self._dismissed: set[Advice | None] = {None}
        self._effective: Gesture | None = None  # the last that changed anything
        self.remark = ""  # on the last gesture

    def note_outcome(self, gesture: Gesture, why_idle: str | None) -> None:
        if why_idle is None and gesture != self._effective:
            self._effective, self.remark = gesture, ""
        elif gesture != self._effective:
            self.remark = f"Nothing changed: {why_idle}."

    def consider(self, settings: Settings, edit: Edit, gesture: Gesture) -> None:
        if gesture != self._gesture:
            self._gesture = gesture
            given = (family.advise(settings, edit) for family in catalogue.FAMILIES.values() if family.advise)
            self._advice = next((advice for advice in given if advice not in self._dismissed), self._advice)

    def advice(self, settings: Settings) -> Advice | None:
        if self._advice and settings.versions[self._advice.family] == self._advice.version:
            self._advice = None
        return self._advice

    def dismiss(self) -> None:
        if self.remark:
            self.remark = ""
        else:
            self._dismissed.add(self._advice)
            self._advice = None
