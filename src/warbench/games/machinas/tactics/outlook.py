"""What places, Hits, wrecks and Bonus Dice are worth to one driver, as shares of a win.

These are judgements, not rules. The odds that they are weighed against are exact.
"""

from __future__ import annotations

from typing import Final

from warbench.games.machinas.chase import has_rival_pursuers, turn_count
from warbench.games.machinas.control import full_toughness, toughness
from warbench.games.machinas.race import lap_of
from warbench.games.machinas.rolling import spendable
from warbench.games.machinas.state import UNLIMITED, Car, Fitting, Road

# With this many turns to go, each place is worth half of the one in front.
HALVING_TURNS: Final = 1.8
# The price of a car's last Bonus Die, as a share of all that the car stands to lose.
DIE_PRICE: Final = 0.115
# The Bonus Dice that a finish can use up. Beyond these they are cheap.
RESERVE: Final = 14.0
# Damage short of a wreck, as a share of the wreck: for all Hits, and for the half-damage check.
WEAR: Final = 0.7
CRIPPLING: Final = 0.25
# With one rival left the lead changes hands often, and no onlooker gains from a fight. So a place
# is worth less, and damage more.
DUEL_HALVING_TURNS: Final = 0.7
DUEL_DIE_PRICE: Final = 0.08
DUEL_WEAR: Final = 1.5
# How much more than its plain worth a car's life counts in a control test.
CAUTION: Final = 2.0
# In a chase: the price of a last Bonus Die to each side, a pursuer's own worth, what wrecking all
# the pursuers is worth to the quarry, and the worth of the place behind the quarry.
QUARRY_DIE: Final = 0.03
PURSUER_DIE: Final = 0.012
PURSUER_LIFE: Final = 0.06
PURSUIT: Final = 0.2
ON_ITS_TAIL: Final = 0.03


class Outlook:
    """`life` is what the car loses if it is wrecked, and `price` what a Bonus Die is worth."""

    def __init__(self, road: Road, car: Car) -> None:
        self.road = road
        self.car = car
        self.place = road.place(car)
        self.most = spendable(road, car)
        self.turns_left = 0
        self.life = 0.0
        self.price = 0.0
        self.spite = 1.0  # What damage counts for, against its usual worth.
        self.crash_chance = -1.0  # Worked out when first needed.

    def lead_over(self, rival: Car) -> float:
        """The worth of being just ahead of a neighbour, and not just behind it."""
        raise NotImplementedError

    def wrecking(self, rival: Car) -> float:
        raise NotImplementedError

    def wear(self, victim: Car, hits: int) -> float:
        """The share of a wreck that these Hits are worth."""
        left = toughness(self.road, victim)
        if hits >= left:
            return 1.0
        share = WEAR * hits / left
        if not victim.is_damaged and 2 * (left - hits) <= full_toughness(self.road, victim):
            share += CRIPPLING if hits > 0 else 0.0
        return min(share * self.spite, 0.9) * (self.turns_left + 0.5) / (self.turns_left + 2.0)

    def crashing(self) -> float:
        return CAUTION * self.life

    def plenty(self, supply: int, need: float) -> float:
        """How far a good supply of Bonus Dice lowers their price."""
        ratio = supply / need
        return 1.0 / (1.0 + ratio * ratio * ratio)

    def keeping(self, fitting: Fitting) -> float:
        """The worth of saving one use of limited kit for later."""
        if fitting.uses == UNLIMITED or 2 * fitting.uses > self.turns_left:
            return 0.0
        return 0.1 * self.life * (1.0 - 2.0 * fitting.uses / (self.turns_left + 1.0))

    def likely_bonus(self, rival: Car, urgency: int) -> int:
        """A guess at the Bonus Dice that a rival will spend."""
        guess = urgency + rival.bonus_dice // (self.turns_left + 1)
        return min(guess, spendable(self.road, rival))


class RaceOutlook(Outlook):
    """Each place has `ratio` times the chance of the one in front, so early leads count little."""

    def __init__(self, road: Road, car: Car) -> None:
        super().__init__(road, car)
        settings = road.settings
        self.turns_left = left = road.last_turn() - road.turn
        is_duel = len(road.pack) == 2 and not settings.is_season
        self.spite = DUEL_WEAR if is_duel else 1.0
        self.ratio = (left + 0.4) / (
            left + 0.4 + (DUEL_HALVING_TURNS if is_duel else HALVING_TURNS)
        )
        if settings.is_season:  # The lower places score too.
            self.ratio = 0.5 + 0.5 * self.ratio
        total = last = 0.0
        weight = own = 1.0
        for place in range(len(road.pack)):
            total += weight
            if place == self.place:
                own = weight
            last = weight
            weight *= self.ratio
        self.life = own / total
        self.thinned = total / (total - last) if len(road.pack) > 1 else 1.0
        supply = car.bonus_dice + (settings.laps - lap_of(road)) * settings.lap_bonus // 2
        need = min(RESERVE, 4.0 * left + 1.0 + 2.0 * max(0, self.place - 1))
        dearest = DUEL_DIE_PRICE if is_duel else DIE_PRICE
        self.price = dearest * self.life * self.plenty(supply, need)

    def lead_over(self, rival: Car) -> float:
        if rival.team == self.car.team:
            return 0.0
        is_behind = self.road.place(rival) < self.place
        return self.life * (1.0 / self.ratio - 1.0 if is_behind else 1.0 - self.ratio)

    def wrecking(self, rival: Car) -> float:
        is_behind = self.road.place(rival) < self.place
        return self.life * (self.thinned / self.ratio if is_behind else self.thinned) - self.life


class ChaseOutlook(Outlook):
    """A pursuer wants the place behind the quarry. The quarry only wants to last."""

    def __init__(self, road: Road, car: Car) -> None:
        super().__init__(road, car)
        settings = road.settings
        self.pursuers = len(road.pack) - 1
        patience = settings.quit_die * (5 if car.is_quarry else 4) // 6
        left = min(patience - turn_count(road), road.last_turn() - road.turn)
        self.turns_left = left = max(0, left)
        self.life = 0.7 if car.is_quarry else PURSUER_LIFE / (self.pursuers + 0.5)
        need = 3.0 + 3.0 * left * (self.pursuers if car.is_quarry else 1)
        self.price = (QUARRY_DIE if car.is_quarry else PURSUER_DIE) * self.plenty(
            car.bonus_dice, need
        )

    def lead_over(self, rival: Car) -> float:
        if self.car.is_quarry or rival.is_quarry:
            return -0.03
        gap = min(self.place, self.road.place(rival)) - self.road.place(self.road.quarry())
        return ON_ITS_TAIL / gap if gap > 0 else -0.01

    def wrecking(self, rival: Car) -> float:
        if rival.is_quarry:
            return 0.8
        return (PURSUIT if self.car.is_quarry else PURSUER_LIFE) / max(1, self.pursuers)

    def wear(self, victim: Car, hits: int) -> float:
        share = super().wear(victim, hits)
        if victim.is_quarry and share < 1.0 and not has_rival_pursuers(self.road):
            return min(0.9, 1.5 * share)  # Any of the gang can finish it off.
        return share


def outlook_of(road: Road, car: Car) -> Outlook:
    return ChaseOutlook(road, car) if road.settings.is_chase else RaceOutlook(road, car)
