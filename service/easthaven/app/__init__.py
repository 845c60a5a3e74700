"""What the service does, with no HTTP in it."""
