"""A house rule for MAC Attack that adds an item: a Remote Asset with a new kind of effect.

Any list may then take a Core Spike, as spiked.txt does:

warbench compare mac-attack/mirror --versus-rule core_spike.py --versus-force South=spiked.txt
"""

import warbench as wb

ROW = wb.new_row("assets", name="Core Spike", cost=3, target="mac", effect="spike")
SPIKE = wb.Rule("Spiking", "On 4+, a Core Spike does 1 internal damage, whatever the modules.")


@wb.house_rule("Remote Assets")
def use_asset(original, battle, support, choice, table):
    if support.asset.name != "Core Spike":
        return original(battle, support, choice, table)
    mac = battle.units[choice.target]
    table.attack(support.id, mac.id)
    if table.passes(SPIKE, support.id, 4):
        health = mac.health()
        mac.internal += 1
        table.damage(support.id, mac.id, 1, health - mac.health())
        table.headline(SPIKE, "The spike reaches the core of {}.", mac.name)
    else:
        table.tell(SPIKE, "The spike glances off {}.", mac.name)
