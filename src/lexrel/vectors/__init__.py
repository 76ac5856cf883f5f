"""Word vectors: file formats and encoders."""

SHIPPED_ENCODER = "lexrel:english"  # as it is given for `vectors`
