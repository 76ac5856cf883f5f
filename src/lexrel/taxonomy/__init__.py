"""Growing a taxonomy."""
