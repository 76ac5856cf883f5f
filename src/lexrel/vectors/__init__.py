"""Word vectors: file formats and encoders."""
