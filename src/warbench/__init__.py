"""Play, calculate and playtest tabletop wargames from one definition of the rules.

Only the names here are public. Each loads when first used, so that a command starts quickly;
`__init__.pyi` lists the same names for editors and type checkers.
"""

from __future__ import annotations

from warbench._build import choose_build

choose_build()

_HOMES = {
    "api.catalogue": "copy_scenario list_games rules",
    "api.experiments": "compare ladder playtest sweep",
    "api.forces": "check_force force_cards",
    "api.matchups": "matchup matchup_grid",
    "api.odds": "odds roll save_odds",
    "api.playing": "play replay",
    "dice": "BadExpression Distribution Odds",
    "errors": "BadInput IllegalChoice RuleError TooLarge WarbenchError",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name not in _HOME_OF:
        from warbench.errors import suggestion

        raise AttributeError(f'warbench has no "{name}". {suggestion(name, _HOME_OF)}')
    return getattr(import_module(f"warbench.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
