"""Maps for directed relations: the four models of Chen et al. 2018, and the ranker."""
