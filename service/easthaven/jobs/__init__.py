"""Work that a client asks for, and that the workers do."""
