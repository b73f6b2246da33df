"""A house rule for MAC Attack that replaces a named rule.

warbench compare mac-attack/mirror --versus-rule emergency_venting.py
"""

import warbench as wb

VENTING = wb.Rule("Emergency venting", "A MAC that is still hot after Cooldown loses 2 more on 4+.")


@wb.house_rule("Cooldown")
def cool_down(original, battle, unit, table):
    original(battle, unit, table)
    if unit.heat > 0 and table.passes(VENTING, unit.id, 4):
        unit.heat = max(0, unit.heat - 2)
        table.tell(VENTING, "{} vents, down to Heat {}.", unit.name, unit.heat)
