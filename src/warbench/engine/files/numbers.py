"""Numbers and yes/no answers as players write them."""
# Not compiled: file reading.

from __future__ import annotations

import math
import re

from warbench.engine.files.text import fold, tidy

_MARKED = re.compile(
    r"""(?P<sign>[-+]?)\ ?(?P<digits>[\d.,][\d.,' ]*?)?(?P<power>e[-+]?\d+)?\ ?(?P<part>[¼½¾]?)
        \ ?(?:\+|"|''|in\.?|ins|inch|inches|pts?\.?|points?)?""",
    re.VERBOSE | re.IGNORECASE,
)
_PARTS = {"": 0.0, "¼": 0.25, "½": 0.5, "¾": 0.75}
_PLAIN = re.compile(r"\d+[.,]?\d*|[.,]\d+")
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_TWO_READINGS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_WIDE = str.maketrans("．，＋－＂", '.,+-"')
_LONGEST = 40
_YES = frozenset({"yes", "y", "true", "t", "on", "1", "x", "✓", "✔", "wahr", "vrai", "verdadero"})
_NO = frozenset({"no", "n", "false", "f", "off", "0", "falsch", "faux", "falso"})


def parse_number(text: str, *, decimal_comma: bool = False) -> float | None:
    """The finite number in `6`, `4+`, `6"`, `6 in`, `1,5`, `1½` or `12 pts`, or else None.

    `1,000` could be one or a thousand, so it is None. So is `1.000`, where `decimal_comma`
    says that the file comes from a country in which that may be a thousand.
    """
    match = _match(text)
    if not match or not (match["digits"] or match["part"]):
        return None
    digits = match["digits"] or "0"
    if _is_ambiguous(digits, decimal_comma) or (match["part"] and not digits.isdecimal()):
        return None
    if _PLAIN.fullmatch(digits):
        digits = digits.replace(",", ".")
    elif grouped := _GROUPED.fullmatch(digits):
        digits = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"
    else:
        return None
    size = float(digits + (match["power"] or "")) + _PARTS[match["part"]]
    if not math.isfinite(size):
        return None
    return -size if match["sign"] == "-" and size else size


def number_advice(text: str) -> str:
    """How to fix text that `parse_number` could not read."""
    match = _match(text)
    if match and _is_ambiguous(digits := match["digits"] or "", decimal_comma=True):
        whole, part = re.split("[.,]", digits)
        return f"It could be {whole}{part} or {whole}.{part}0: write one of those."
    return "Write a plain number, such as 6 or 1.5."


def parse_yes_no(text: str) -> bool | None:
    """True for `yes`, `y`, `true`, `1` or a tick, False for their opposites, or else None."""
    word = fold(text)
    if word in _YES:
        return True
    return False if word in _NO or tidy(text) == "-" else None


def _match(text: str) -> re.Match[str] | None:
    text = tidy(text).translate(_WIDE)
    return _MARKED.fullmatch(text) if len(text) <= _LONGEST else None


def _is_ambiguous(digits: str, decimal_comma: bool) -> bool:
    match = _TWO_READINGS.fullmatch(digits)
    return match is not None and (match[1] == "," or decimal_comma)
