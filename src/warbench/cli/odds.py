"""warbench odds"""

import json
import shutil
import sys
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from warbench.api.odds import roll, save_odds
from warbench.dice import Odds, Roll, parse
from warbench.errors import BadInput, unknown

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

_OPTIONS = ("--depth", "--out", "--roll", "--seed", "--json", "--help")


# Unknown options are let through so that an expression may start with a minus.
@app.command(context_settings={"ignore_unknown_options": True})
def odds(
    expressions: Annotated[
        list[str], typer.Argument(metavar="EXPRESSION...", help="One or more rolls, in quotes.")
    ],
    depth: Annotated[int, typer.Option(help="How many times a die may explode.")] = 9,
    out: Annotated[Path | None, typer.Option(help="Write a .svg, .csv or .xlsx file.")] = None,
    rolling: Annotated[bool, typer.Option("--roll", help="Roll the dice instead.")] = False,
    seed: Annotated[int | None, typer.Option(help="Make --roll repeatable.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print exact fractions as JSON.")] = False,
) -> None:
    """Give the exact odds of a roll, or of several side by side.

    \b
    warbench odds 2d6+1 4d6kh3
    warbench odds "10d6 4+"
    warbench odds "2d6 vs 3d6"
    warbench odds "10 attacks, hit 3+, wound 4+, save 3+, damage d3"
    """
    for text in expressions:
        if text.startswith("--"):
            raise unknown("option", text[:40], _OPTIONS)
    if rolling and out:
        raise BadInput("--out writes odds, and --roll gives none.", fix="Use one or the other.")
    if rolling:
        source = Random(seed)
        rolls = [roll(text, depth=depth, seed=source) for text in expressions]
        print(_json(rolls) if as_json else "\n\n".join(map(str, rolls)))
        return
    # Check them all before working on any.
    answers = [each.odds() for each in [parse(text, depth=depth) for text in expressions]]
    if out:
        save_odds(answers, out)
    print(_json(answers) if as_json else _chart(answers))
    if out:
        print(f"Wrote {out}", file=sys.stderr)


def _json(answers: list[Odds] | list[Roll]) -> str:
    each = [answer.to_json() for answer in answers]
    return json.dumps(each[0] if len(each) == 1 else {"expressions": each}, indent=2)


def _chart(answers: list[Odds]) -> str:
    from warbench.render.odds_text import odds_text

    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    return odds_text(answers, width=max(40, shutil.get_terminal_size().columns), plain=not unicode)
