"""The manual's page of versions, made from the catalogue."""

from collections.abc import Iterable, Iterator

from scenes import examples
from sim.engine import catalogue
from sim.model.editions import FIRST, NEWEST
from sim.model.version import Family, Version

_EDITIONS = range(FIRST, NEWEST + 1)
_INTRODUCTION = """\
# Rule versions

<!-- Made from the catalogue by `siltworks versions --markdown > docs/versions.md`. Do not edit it by hand. -->

A family is one job in the tick, and a version is one way to do it. Choose a version in the editor, under `versions` in
a scene file, or with `--use FAMILY=VERSION`; set a parameter with `--set KEY=VALUE`. A scene that names no version of a
family gets the default of its [edition](scene-format.md#editions). [Compare two versions](compare-and-sweep.md), or
[write your own](own-rules.md)."""


def versions_page() -> str:
    families = catalogue.FAMILIES.values()
    rows = ((f"[{each.name}](#{each.name})", each.about, *_choices(each)) for each in families)
    parts = [_INTRODUCTION, _table(("Family", "Job", *(f"Edition {each}" for each in _EDITIONS), "Others"), rows)]
    for family in families:
        parts += [f"## {family.name}", f"{family.about}."]
        for version in family.versions:
            parts += _describe(family, version)
    return "\n\n".join(part for part in parts if part) + "\n"


def _choices(family: Family) -> list[str]:
    """The default of each edition, and then the rest."""
    defaults = [family.default_in(edition).id for edition in _EDITIONS]
    others = (f"`{version.id}`" for version in family.versions if version.id not in defaults)
    return [*(f"`{name}`" for name in defaults), ", ".join(others)]


def _describe(family: Family, version: Version) -> Iterator[str]:
    yield f"### `{family.name}={version.id}` ({version.standing})"
    yield version.summary
    demo = f"[{version.demo}](../scenes/examples/{version.demo}.json)" if version.demo in examples.paths() else ""
    facts = {"Why": version.why, "Flaws": version.flaws, "Choose it when": version.choose_when, "Demo": demo}
    yield "\n".join(f"- **{label}:** {text}" for label, text in facts.items() if text)
    if version.parameters:
        rows = (
            (
                f"`{family.name}.{each.name}`",
                f"{each.default:,.10g}",
                f"{each.minimum:,.10g} to {each.maximum:,.10g} {each.unit}".rstrip(),
                each.about,
            )
            for each in version.parameters
        )
        yield _table(("Parameter", "Default", "Range", "Meaning"), rows)


def _table(heads: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = (heads, ("---",) * len(heads), *rows)
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)
