"""The fair player, which is handed a position as a player sees it. docs/player.md explains it."""
