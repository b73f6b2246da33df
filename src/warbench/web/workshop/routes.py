"""Every route of the workshop."""

from __future__ import annotations

from fastapi import APIRouter

from warbench.web.workshop import (
    contents,
    corrections,
    dice,
    forces,
    lab,
    matchups,
    scenarios,
    workbooks,
)

router = APIRouter()
for part in (contents, dice, matchups, forces, scenarios, corrections, workbooks, lab):
    router.include_router(part.router)
