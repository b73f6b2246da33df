"""A game's rules as a page to hand to players."""

from __future__ import annotations

from warbench.engine.options import show
from warbench.engine.rules import ORIGINS, OWN
from warbench.lab.reference import Reference
from warbench.render.page import render


def rulebook_page(reference: Reference) -> str:
    used = {rule.origin for rules in reference.chapters.values() for rule in rules} - {OWN}
    origins = {origin: text for origin, text in ORIGINS.items() if origin in used}
    return render(
        "rulebook.html",
        title=reference.title,
        kicker="Rules",
        book=reference,
        origins=origins,
        show=show,
    )
