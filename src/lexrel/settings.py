"""Every parameter of training. The command line makes its options from this class."""

from __future__ import annotations

from dataclasses import Field, dataclass, field, fields, replace
from numbers import Integral, Real
from typing import Any

from lexrel.errors import LexrelError

_ACCEPTED: dict[type, type] = {int: Integral, float: Real}


def _setting(group: str, help: str, least: float | None = None, most: float = 1e9) -> Any:
    metadata = {"group": group, "help": help, "least": least, "most": most}
    return field(default=None, metadata=metadata)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What is left as None comes from the preset, or else is chosen to fit the inputs."""

    dimensions: int | None = _setting("Polarity", "Size of the polarity space.", 2, 4096)
    epochs: int | None = _setting("Polarity", "AdaGrad passes over the terms of Eq. 5.", 0)
    learning_rate: float | None = _setting("Polarity", "AdaGrad's initial rate.", 0, 10)
    alpha: float | None = _setting(
        "Polarity", "α, the weight of antonyms against synonyms.", 0, 1e6
    )
    map_steps: int | None = _setting("Polarity", "Steps that fit the map from word vectors.", 1)
    map_hidden: int | None = _setting("Polarity", "Hidden units of that map.", 1, 16384)
    encoder: str | None = _setting("Polarity", "The encoder of words, for the method neural.")
    gloss_encoder: str | None = _setting("Polarity", "The encoder of definitions, for neural.")
    encoder_prefix: str | None = _setting(
        "Polarity", "What the encoder of words expects before a text, such as e5's 'query: '."
    )

    beta: float | None = _setting("Corpus", "β, the weight of the thesaurus in WE-TD.", 0, 1e6)
    window: int | None = _setting("Counting", "C, the context words on each side.", 1, 100)
    negatives: float | None = _setting("Corpus", "k, the negative samples for a pair.", 0, 100)
    subsample: float | None = _setting("Corpus", "t, the threshold of subsampling.", 1e-15, 1)
    vocabulary_size: int | None = _setting("Counting", "How many frequent words to keep.", 1)
    min_count: int | None = _setting("Counting", "Drop rarer words that no lexicon lists.", 1)
    text_field: str | None = _setting("Counting", "The field with the text, in JSON or Parquet.")
    memory_mb: int | None = _setting("Counting", "The memory budget of counting, in MB.", 500)
    scheduler: str | None = _setting("Counting", "Count on the Dask cluster at this address.")

    reconstruction: float | None = _setting("Projection", "λ of WRAE and WRAE-Y.", 0, 1e9)
    l2: float | None = _setting("Projection", "α of Proj+L2.", 0, 1e9)
    clusters: int | None = _setting("Projection", "k; 0 chooses it by silhouette.", 0, 1000)
    ranker_steps: int | None = _setting("Projection", "Steps that fit the ranker.", 1)

    base_dimensions: int | None = _setting("General", "Reduce word vectors to this size.", 2, 4096)
    judgement_weight: float | None = _setting(
        "General", "How many of the lexicon's examples one judgement counts for.", 0, 1e6
    )
    keep_vectors: bool | None = _setting("General", "Store the given vectors whole, for export.")
    reads_context: bool | None = _setting(
        "General", "Beside English vectors, read sentences and phrases with lexrel's encoder."
    )
    threads: int | None = _setting("General", "Threads; with 1, a seed repeats exactly.", 1, 1024)

    def __post_init__(self) -> None:
        for setting in fields(self):
            name, kind, limits = setting.name, kind_of(setting), setting.metadata
            if (value := getattr(self, name)) is None:
                continue
            if not isinstance(value, _ACCEPTED.get(kind, kind)):
                raise LexrelError(f"{name} is {value!r}; give a value of type {kind.__name__}")
            object.__setattr__(self, name, value := kind(value))
            if limits["least"] is not None and not limits["least"] <= value <= limits["most"]:
                span = f"{limits['least']:g} to {limits['most']:g}"
                raise LexrelError(f"{name} is {value}; give a value from {span}")

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def over(self, defaults: Settings) -> Settings:
        return replace(defaults, **self.given())


def kind_of(setting: Field[Any]) -> type:
    return {"int": int, "float": float, "str": str, "bool": bool}[str(setting.type).split()[0]]
