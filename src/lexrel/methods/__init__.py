"""Ways to fit a map: the two papers, and the ranker."""
