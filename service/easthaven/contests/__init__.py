"""Games that the service holds, with their named deals, attempts and standings."""
