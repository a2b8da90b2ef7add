"""How bodies and loose matter act on each other. A version runs just before powder and liquid move."""

from sim.model.version import Family
from sim.rules.coupling import off, one_way, two_way, unified

FAMILY = Family(
    name="coupling",
    about="How bodies and loose matter act on each other",
    versions=(off.VERSION, one_way.VERSION, two_way.VERSION, unified.VERSION),
)
