"""Writes the accepted rows of a review into a copy of a taxonomy, in its own format."""
