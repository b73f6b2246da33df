"""Plain text laid out for a terminal."""

from __future__ import annotations

import shutil
from collections.abc import Collection, Iterable, Sequence
from textwrap import wrap
from typing import TYPE_CHECKING

from warbench.engine.options import show
from warbench.engine.rules import ORIGINS, OWN

if TYPE_CHECKING:
    from warbench.lab.reference import Reference
    from warbench.lab.sweep import Sweep


def line_width() -> int:
    return min(100, max(40, shutil.get_terminal_size().columns - 1))


def hanging(start: str, text: str, indent: int = 4) -> list[str]:
    """Wrapped text whose later lines are indented."""
    return wrap(
        text,
        line_width(),
        initial_indent=start,
        subsequent_indent=" " * indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def paragraphs(texts: Iterable[str]) -> list[str]:
    return [line for text in texts for line in hanging("", text, 2)]


def columns(
    rows: Sequence[Sequence[str]], indent: int = 0, right: Collection[int] = ()
) -> list[str]:
    """Rows as aligned columns. Those numbered in `right` are aligned to the right."""
    from rich.cells import cell_len

    count = max(map(len, rows), default=0)
    widths = [max(cell_len(row[i]) for row in rows if i < len(row)) for i in range(count)]

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - cell_len(cell))
        return gap + cell if index in right else cell + gap

    lines = ("  ".join(padded(index, cell) for index, cell in enumerate(row)) for row in rows)
    return [(" " * indent + line).rstrip() for line in lines]


def heading(title: str) -> list[str]:
    return ["", title, "-" * len(title)]


def reference_lines(reference: Reference) -> list[str]:
    lines = [reference.title, "=" * len(reference.title), *hanging("", reference.about, 0)]
    if reference.designer:
        credit = f"Designed by {reference.designer}. This version is unofficial. {reference.link}"
        lines += hanging("", credit, 0)
    origins = {rule.origin for rules in reference.chapters.values() for rule in rules} - {OWN}
    if origins:
        lines += ["", *columns([(f"[{o}]", ORIGINS[o]) for o in ORIGINS if o in origins])]
    for title, rules in reference.chapters.items():
        lines += heading(title)
        for rule in rules:
            origin = "" if rule.origin == OWN else f" [{rule.origin}]"
            lines += hanging("", f"{rule.name}{origin}: {rule.text}")
    for name, rows in reference.tables.items():
        lines += [*heading(f"Table: {name}"), *columns(rows)]
    for title, options in reference.option_groups.items():
        lines += heading(title)
        for option in options:
            lines += hanging("", f"{option.name} = {show(option.value)}   {option.about}")
    if reference.options:
        advice = "Change one with --set NAME=VALUE, or many in a file of such lines with --options."
        lines += ["", *hanging("", f"{advice} `warbench copy` writes that file for you.", 0)]
    return lines


def sweep_lines(result: Sweep) -> list[str]:
    rows = [[*result.names, "games", f"share of wins for {result.side}", "95% interval"]]
    for point in result.points:
        share = point.share
        figures = [f"{share.value:.1%}", f"{share.low:.1%} to {share.high:.1%}"]
        rows.append([*map(show, point.values), f"{point.games:,}", *figures])
    return columns(rows, right=range(len(result.names), len(rows[0])))
