"""How powder takes up water."""

from sim.model.version import Family
from sim.rules.wetting import off

FAMILY = Family(name="wetting", about="How powder takes up water", versions=(off.VERSION,))
