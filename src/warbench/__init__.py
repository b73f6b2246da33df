"""Play, calculate and playtest tabletop wargames from one definition of the rules."""
