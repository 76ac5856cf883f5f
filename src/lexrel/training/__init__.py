"""From a lexicon, vectors and a corpus to a model."""

from lexrel.errors import check_train_extra

check_train_extra()
