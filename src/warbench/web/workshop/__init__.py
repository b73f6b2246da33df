"""The workshop: odds, forces, scenarios, the user's own games, and the lab."""
