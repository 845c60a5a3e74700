"""The fair player, which is handed only what a person sees. See docs/internals/player.md."""
