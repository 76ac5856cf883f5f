"""What a model holds: its words, vectors, senses, graph, maps and scorer."""
