"""A comparison's findings in words, for the terminal and the report alike."""

from scenes.compare.comparison import Comparison, ComparisonSide
from scenes.compare.spread import Spread, Verdict

NOTHING = "-"


def number(value: float | None, sign: str = "") -> str:
    if value is None:
        return NOTHING
    if abs(value) < 1e-9:
        return "0"
    return f"{value:{sign},.2f}".rstrip("0").rstrip(".") if abs(value) >= 0.1 else f"{value:{sign}.2g}"


def mean_and_spread(each: Spread, seeds: int) -> str:
    spread = "" if each.spread is None else f" ± {number(each.spread)}"
    return number(each.mean) + spread + (f" ({each.runs} of {seeds})" if 0 < each.runs < seeds else "")


def judgement(verdict: Verdict) -> str:
    if verdict.exceeds_spread:
        return "exceeds the spread"
    return "within the spread" if verdict.exceeds_spread is False and verdict.a != verdict.b else ""


def choices(side: ComparisonSide) -> list[str]:
    return [f"{key}={value}" for key, value in side.changes.items()] or ["the scene as it is"]


def headline(comparison: Comparison) -> str:
    if comparison.first_difference is None:
        return f"A and B are the same at every tick up to {comparison.ticks:,}"
    return f"A and B first differ at tick {comparison.first_difference:,}"


def conclusion(comparison: Comparison) -> str:
    """How much the differences mean."""
    if comparison.seeds == 1:
        chance = "Chance alone can make two runs differ; use --seeds to see which differences exceed it."
        return "" if comparison.first_difference is None else chance
    verdicts = comparison.verdicts().values()
    beyond = sum(bool(verdict.exceeds_spread) for verdict in verdicts)
    return (
        f"Over {comparison.seeds:,} seeds, the difference exceeds the spread in {beyond} of {len(verdicts)} measures."
    )
