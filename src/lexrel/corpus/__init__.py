"""From text to a vocabulary and co-occurrence counts."""
