"""Every number that shapes the tactician's taste. `tools/tune.py` tunes them by self-play.

The scale is a melee's outlook: about -1 for one that is sure to be lost, and 1 for a sure win.
"""

from __future__ import annotations

from typing import Final


class Weights:
    def __init__(self) -> None:
        # The outlook of a melee
        self.net_damage: float = 0.05  # each point that a round deals beyond what it takes
        self.hero_prize: float = 1.6  # the chance to fell their Hero
        self.hero_peril: float = 1.8  # the chance to lose our own
        self.help_counts: float = 0.55  # the melee as it will be, against the melee as it is
        self.lead_damage: float = 1.1  # a point of Damage against a level, in a group that leads
        self.lead_hero: float = 0.44  # the levels that a Hero must be better by, to be risked

        # The chance that a group in reach joins a melee
        self.next_turn: float = 0.45  # once it has acted
        self.if_ordered: float = 0.51  # more if it has yet to act, and there is an order for it
        self.if_pressed: float = 0.23  # more if it could be pressed
        self.if_reacting: float = 0.28  # more if it can react in this very phase
        self.two_moves: float = 0.38  # the share of all that, from just beyond its reach
        self.two_moves_to_hero: float = 0.66  # the same, for an enemy who could charge our Hero
        self.friends_come: float = 1.1
        self.enemies_come: float = 0.97
        self.archers_come: float = 0.43
        self.heroes_come: float = 0.97

        # The bad odds that a side puts up with
        self.daring: float = 0.08
        self.daring_ahead: float = 0.23  # in a grudge fight, when it has lost fewer models
        self.daring_late: float = 0.55  # more by the last turn, when time is against it
        self.daring_defender: float = 0.14

        # Charges
        self.charge: float = 0.08
        self.charge_first: float = 0.44  # of a good charge, against any move
        self.charge_unordered: float = 0.2  # more as a reaction, which costs no die
        self.escape: float = 0.19  # of the danger of staying where it is
        self.join: float = 0.8  # a melee that has begun
        self.turn_the_tide: float = 0.28  # of the difference that it makes there
        self.rescue: float = 0.7  # our Hero, who has no unit beside him
        self.hero_starts: float = 0.7  # against a Hero's starting a melee
        self.companion_starts: float = 0.5
        self.archers_charge: float = 0.29
        self.leave_post: float = 0.54  # against giving up a Shieldwall or a bridge
        self.run_down: float = 0.75  # routers who might rally
        self.run_down_broken: float = 0.27
        self.run_down_hero: float = 2.9
        self.run_down_danger: float = 0.74  # of the danger where they are

        # Rounds
        self.before_help: float = 0.34  # of what the melee would lose by waiting for all to join
        self.hero_leads: float = 12.0  # against risking him, by the share of him that a round takes
        self.companion_leads: float = 0.92
        self.lead_safely: float = 0.43  # damage taken, against damage dealt

        # Blows and arrows
        self.blow_share: float = 1.0  # of a group
        self.blow_model: float = 0.28  # each one that falls
        self.blow_finish: float = 0.49
        self.blow_break: float = 0.22  # each model that would rout
        self.blow_hero: float = 3.1  # times as much
        self.blow_companion: float = 1.5
        self.shot: float = 0.21
        self.shot_hit: float = 0.37  # each that is expected

        # Withdrawal and pursuit
        self.stand: float = 1.35  # against withdrawing
        self.steadiness: float = 1.2  # the chance that all go in good order
        self.outpaced: float = 0.26
        self.hero_stands: float = 1.0  # with a unit beside him
        self.lone_hero_stands: float = 1.1
        self.defenders_stand: float = 0.74  # every round costs raiders time and blood
        self.hold: float = 0.25  # against pursuing
        self.hero_holds: float = 0.64

        # Moves
        self.fear: float = 0.8  # of a bad melee that the enemy could start
        self.lure: float = 0.13  # of a good one
        self.alone: float = 0.36  # of the melee before help comes, for a unit
        self.early_care: float = 2.5  # times as much again, at the start of a grudge fight
        self.archers_alone: float = 0.4
        self.companion_alone: float = 0.22
        self.hero_alone: float = 0.27
        self.screened: float = 0.5  # what is left of that behind a unit
        self.advance: float = 0.36
        self.advance_warily: float = 0.24
        self.impatience: float = 0.03  # more each turn, unless it is ahead
        self.press_home: float = 0.5  # of a good charge that it could then be pressed to make
        self.toward_melee: float = 0.29
        self.toward_hero: float = 0.12
        self.toward_routers: float = 0.55  # as a share of an advance
        self.archers_advance: float = 1.0  # likewise
        self.companion_advances: float = 0.18
        self.companion_to_melee: float = 0.56
        self.hero_to_melee: float = 0.4
        self.follow: float = 0.32
        self.hero_follows: float = 0.2
        self.hang_back: float = 0.3
        self.retreat: float = 0.28  # against it
        self.together: float = 0.017  # each inch nearer to another unit
        self.out_in_front: float = 0.05  # each inch too far ahead of its friends, in a grudge fight
        self.near_leader: float = 0.12  # near enough to be steadied
        self.in_sight: float = 0.09  # of a leader, for each unit
        self.shieldwall: float = 0.4  # when a charge is coming
        self.keep_shieldwall: float = 0.25
        self.react_toward: float = 0.15  # against spending its action on a reaction
        self.react_short: float = 0.29  # one that is cut short
        self.react_away: float = 0.1
        self.archers_react: float = 0.48

        # Who gets an order, where a unit's advance is 1
        self.order_charge: float = 1.6
        self.order_fight: float = 1.2
        self.order_worth: float = 0.95  # of the outlook of either
        self.order_rally: float = 2.1
        self.order_shot: float = 1.8
        self.order_straggler: float = 0.019  # each inch from the enemy
        self.order_companion: float = 0.33
        self.order_together: float = 0.32
        self.order_escape: float = 0.24  # of the danger that it is in
        self.press: float = 1.1
        self.press_advance: float = 0.76
        self.react_nearest: float = 0.05  # for each inch, so that the nearest charges first
        self.hero_first: float = 2.5  # when he has a charge to make
        self.hero_hurries: float = 0.13  # the danger at which he acts at once


WEIGHTS: Final = Weights()
