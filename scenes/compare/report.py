"""A comparison as one HTML file, with no script and nothing to fetch."""

from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import resources
from scenes.compare import pictures, wording
from scenes.compare.charts import chart
from scenes.compare.comparison import Comparison, ComparisonSide
from scenes.compare.markup import Markup, tag
from scenes.compare.spread import Spread
from scenes.io import files
from scenes.model.measure_specs import MeasureSpec
from scenes.output.sides import A_COLOR, B_COLOR
from sim.engine import catalogue
from sim.measures.registry import MEASURES

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_ROWS = ("surface", "centre.y", "body.y")  # plotted downward, as they lie in the world
_VIEWS = {"a": "A", "b": "B", "difference": "Difference"}
_PHASES = {"tick": "The whole tick", "sim": "Cells", "phys": "Colliders", "box2d": "Bodies"}


def write_report(comparison: Comparison, path: Path) -> None:
    """The comparison must be `illustrated`."""
    scene = comparison.a.scene
    title = scene.name or Path(scene.source).stem or "Untitled"
    parts = (_last_tick, _filmstrips, _measures, _charts, _timings)
    body = tag("body", _header(comparison, title), *(part(comparison) for part in parts))
    with files.atomic_write(path) as stream:
        stream.write(f"<!doctype html>\n{tag('html', _head(title), body, lang='en')}\n".encode(errors="replace"))


def _head(title: str) -> Markup:
    colors = f":root {{ --a: {A_COLOR}; --b: {B_COLOR}; --both: {pictures.BOTH_COLOR}; }}\n"
    return tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", Markup(colors + resources.read("report.css").decode())),
    )


def _header(comparison: Comparison, title: str) -> Markup:
    scene = comparison.a.scene
    facts = f"Siltworks comparison · {scene.size[0]:,}×{scene.size[1]:,} cells · {comparison.ticks:,} ticks"
    return tag(
        "header",
        tag("p", facts, class_="eyebrow"),
        tag("h1", title),
        tag("p", scene.about, class_="note"),
        tag("div", _choices("a", comparison.a), _choices("b", comparison.b), class_="pair"),
        tag("p", tag("strong", f"{wording.headline(comparison)}."), " ", wording.conclusion(comparison), class_="lead"),
    )


def _choices(name: str, side: ComparisonSide) -> Markup:
    chosen = side.scene.settings.versions
    summaries = (catalogue.FAMILIES.family(key).version(chosen[key]).summary for key in side.changes if key in chosen)
    return tag(
        "div",
        tag("h3", _badge(name), *(tag("code", each) for each in wording.choices(side))),
        *(tag("p", each, class_="note") for each in summaries),
        class_=f"card choice {name}",
    )


def _last_tick(comparison: Comparison) -> Markup:
    last = comparison.stills[-1]
    a, b, difference = (_image(getattr(last, view), f"{name} at tick {last.tick}") for view, name in _VIEWS.items())
    keys = {"a": "more in A", "b": "more in B", "both": "as much, but not the same"}
    legend = (tag("span", text, class_=f"key {name}") for name, text in keys.items())
    return _section(
        f"At tick {last.tick:,}",
        "The pictures are of the first seed." if comparison.seeds > 1 else "",
        tag("div", tag("figure", a, _badge("a")), tag("figure", b, _badge("b")), class_="pair"),
        tag("figure", difference, tag("figcaption", f"Cells that differ: {last.cells:,}", *legend), class_="wide"),
    )


def _filmstrips(comparison: Comparison) -> Markup:
    stills = comparison.stills
    rows = [
        [
            _badge(view) if view != "difference" else tag("b", "≠", class_="badge both", title=name),
            *(_image(getattr(still, view), f"{name} at tick {still.tick}") for still in stills),
        ]
        for view, name in _VIEWS.items()
    ]
    heads = ["", *(f"tick {still.tick:,}" for still in stills)]
    return _section("Filmstrips", "", _table(heads, map(_row, rows), "film"))


def _measures(comparison: Comparison) -> Markup:
    rows = (
        _row(
            [
                tag("code", str(spec), title=MEASURES[spec.measure].about),
                *(wording.mean_and_spread(each, comparison.seeds) for each in (verdict.a, verdict.b)),
                wording.number(verdict.difference, "+"),
                tag("span", wording.judgement(verdict), class_="verdict"),
            ],
            "beyond" if verdict.exceeds_spread else "alike" if verdict.a == verdict.b else "",
        )
        for spec, verdict in comparison.verdicts().items()
    )
    note = (
        f"The mean and the spread (one standard deviation) over {comparison.seeds:,} seeds. "
        "A difference exceeds the spread when it is greater than A’s and B’s together."
    )
    table = _table(["Measure", _badge("a"), _badge("b"), "B − A", ""], rows, "card numbers")
    return _section(f"Measures at tick {comparison.ticks:,}", note if comparison.seeds > 1 else "", table)


def _charts(comparison: Comparison) -> Markup:
    ticks = comparison.sampled_ticks
    series = {
        spec: {name: [getattr(comparison, name).spread(nth, tick) for tick in ticks] for name in "ab"}
        for nth, spec in enumerate(comparison.specs)
    }
    differing_first = sorted(series, key=lambda spec: series[spec]["a"] == series[spec]["b"])
    figures = (_chart(spec, ticks, series[spec]) for spec in differing_first)
    note = "By tick. A is solid and B is dashed" + (", each in a band of its spread." if comparison.seeds > 1 else ".")
    return _section("Measures over time", note, tag("div", *figures, class_="charts"))


def _chart(spec: MeasureSpec, ticks: Sequence[int], sides: Mapping[str, Sequence[Spread]]) -> Markup | None:
    drawing = chart(f"{spec} over time", ticks, sides, downward=spec.measure in _ROWS)
    caption = tag("figcaption", tag("code", str(spec)), tag("small", MEASURES[spec.measure].about))
    return drawing and tag("figure", caption, drawing, class_="card")


def _timings(comparison: Comparison) -> Markup:
    spent = {"a": comparison.a.result["ms"], "b": comparison.b.result["ms"]}
    longest = max(each["tick"] for each in spent.values()) or 1
    rows = (
        _row(
            [
                label,
                *(f"{each[phase]:.3f}" for each in spent.values()),
                tag("div", *(tag("i", class_=n, style=f"width:{ms[phase] / longest:.1%}") for n, ms in spent.items())),
            ]
        )
        for phase, label in _PHASES.items()
    )
    table = _table(["", _badge("a"), _badge("b"), ""], rows, "card numbers timings")
    return _section("Timings", "Mean milliseconds a tick, without loading or compiling.", table)


def _section(heading: str, note: str, *parts: Markup) -> Markup:
    return tag("section", tag("h2", heading), note and tag("p", note, class_="note"), *parts)


def _table(heads: Sequence[str], rows: Iterable[Markup], style: str) -> Markup:
    head = tag("thead", tag("tr", *(tag("th", each) for each in heads)))
    return tag("div", tag("table", head, tag("tbody", *rows)), class_=style)


def _row(cells: Sequence[str], style: str = "") -> Markup:
    return tag("tr", *(tag("td", cell) for cell in cells), class_=style)


def _badge(side: str) -> Markup:
    return tag("b", side.upper(), class_=f"badge {side}")


def _image(png: bytes, about: str) -> Markup:
    return tag("img", src=f"data:image/png;base64,{b64encode(png).decode()}", alt=about)
