"""The manual's page of versions, made from the catalogue."""

from collections.abc import Iterable, Iterator

from sim.engine import catalogue
from sim.model.editions import FIRST, NEWEST
from sim.model.version import Family, Parameter, Version

_EDITIONS = range(FIRST, NEWEST + 1)
_INTRODUCTION = """\
# Rule versions

<!-- Made from the catalogue by `siltworks versions --markdown > docs/versions.md`. Do not edit it by hand. -->

A family is one job in the tick, and a version is one way to do it. Choose a version in the editor, under `versions` in
a scene file, or with `--use FAMILY=VERSION`; set a parameter with `--set KEY=VALUE`. A scene that names no version of a
family gets the default of its [edition](reference/scene-format.md#editions). Each demo is under File > Examples.
A parameter is listed with its default, its range and, if only some versions have it, those versions.
[Compare two versions](guides/compare-two-rules.md), or [write your own](reference/rule-files.md)."""


def versions_page() -> str:
    families = catalogue.FAMILIES.values()
    rows = ((f"[{each.name}](#{each.name})", each.about, *_choices(each)) for each in families)
    parts = [_INTRODUCTION, _table(("Family", "Job", *(f"Edition {each}" for each in _EDITIONS), "Others"), rows)]
    for family in families:
        parts.append(f"## {family.name}")
        for version in family.versions:
            parts += _describe(family, version)
        if parameters := "\n".join(_parameters(family)):
            parts += ["### Parameters", parameters]
    return "\n\n".join(parts) + "\n"


def _choices(family: Family) -> list[str]:
    """The default of each edition, and then the rest."""
    defaults = [family.default_in(edition).id for edition in _EDITIONS]
    others = (f"`{version.id}`" for version in family.versions if version.id not in defaults)
    return [*(f"`{name}`" for name in defaults), ", ".join(others)]


def _describe(family: Family, version: Version) -> Iterator[str]:
    yield f"### `{family.name}={version.id}` ({version.standing})"
    yield f"{version.summary} {version.why} Demo: `{version.demo}`."
    facts = {"Flaws": version.flaws, "Choose it when": version.choose_when}
    yield from (f"**{label}:** {text}" for label, text in facts.items() if text)


def _parameters(family: Family) -> Iterator[str]:
    """Each once, with the versions that have it unless all do."""
    owners: dict[Parameter, list[str]] = {}
    for version in family.versions:
        for each in version.parameters:
            owners.setdefault(each, []).append(f"`{version.id}`")
    for each, names in owners.items():
        only = f" ({', '.join(names)})" if len(names) < len(family.versions) else ""
        span = f"{each.minimum:,.10g} to {each.maximum:,.10g} {each.unit}".rstrip()
        yield f"- `{family.name}.{each.name}={each.default:.10g}`, {span}{only}. {each.about.removesuffix('.')}."


def _table(heads: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = (heads, ("---",) * len(heads), *rows)
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)
