"""Save tiny models in the current format version. Those of earlier versions are never remade."""

from pathlib import Path

import world

import lexrel
from lexrel.storage.file import FORMAT_VERSION

forms = {
    word: {"noun:plural": word + "s"}
    for word in world.vectors().words
    if "sort" in word or "kind" in word
}
for method in ("ranker", "wrae"):
    settings = lexrel.Settings(dimensions=16, keep_vectors=method == "wrae", threads=1)
    model = lexrel.train(
        world.lexicon(), None, world.vectors(), ["we-t", method], settings=settings, forms=forms
    )
    model.save(Path(__file__).parent / f"data/format-{FORMAT_VERSION}-{method}.lexrel")
