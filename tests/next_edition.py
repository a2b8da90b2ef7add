"""A made-up newest edition, which differs from the first in every way that an edition can."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from sim.engine.catalogue import FAMILIES, default_settings
from sim.model import editions
from sim.model.reactions import Reaction

MUD = Reaction(between=("sand", "water"), become=("mud", "air"))
FIZZ = Reaction(between=("soda", "water"), become=("gas", "water"))
REVISION = editions.Revision(
    materials={"sand": {"density": 1.9, "friction": 0.1}, "soda": {"kind": "powder", "density": 2.2}},
    reactions=(MUD, FIZZ),
)


@contextmanager
def next_edition():
    """Powder defaults to `classic` in it, and gas to `swap`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(editions, "revisions", lambda: {editions.NEWEST: REVISION})
        for name, chosen in (("powder", "classic"), ("gas", "swap")):
            versions = FAMILIES[name].versions
            versions = (replace(each, default_from=editions.NEWEST if each.id == chosen else None) for each in versions)
            patch.setitem(FAMILIES, name, replace(FAMILIES[name], versions=tuple(versions)))
        _forget()
        try:
            yield
        finally:
            _forget()


def _forget():
    editions.built_ins.cache_clear()
    default_settings.cache_clear()
