"""What every game stands on.

- Declaring a game: `game`, `rules`, `options`, `forces`, `matchups`, `outcome`, `scene`, `aids`.
- What a rule uses: `table`, `rolls`, `questions`, `luck`, `words`, `plain`, `geometry`.
- The kinds of table: `simulating`, `playing`, `enumerating`, `branching`, `sampling`, `rollouts`
  and `staged`. `exploring` follows exact odds over many steps.
- Setting up: `library`, `files`, `scenario`, `rulebook`, `setup`, `house_rules`, `additions`.
- A game with people in it: `match`, `position`, `answers`, `referee`, `record`, `history`,
  `snapshots`, `saving`.
- Short cuts for a user's own game: `kit`, `units`, `moves`, `attacks`, `rosters`. `blame` and
  `usage` explain that user's mistakes.
"""
