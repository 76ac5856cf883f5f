"""From a lexicon, vectors and a corpus to a model."""
