"""The table: a game in play, as the browser sees it."""
