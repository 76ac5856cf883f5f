"""A model's knowledge in the formats of other tools."""
