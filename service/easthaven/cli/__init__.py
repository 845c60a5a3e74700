"""The commands, and the supervisor behind `serve`."""
