"""Which methods to run, and with what settings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from lexrel.errors import LexrelError
from lexrel.lexicon.relations import SIBLING, SYMMETRIC
from lexrel.methods.projection.solve import METHODS
from lexrel.settings import Settings
from lexrel.threads import thread_count
from lexrel.training.presets import PRESETS, Preset

POLARITY_METHODS = ("we-t", "we-d", "we-td", "neural")
PROJECTION_METHODS = (*METHODS, "ranker")

_DEFAULTS = Settings(beta=100, negatives=5, clusters=1, keep_vectors=True, judgement_weight=20)
_NEURAL = Settings(
    encoder="sentence-transformers/all-mpnet-base-v2",
    gloss_encoder="sentence-transformers/all-mpnet-base-v2",
)


@dataclass(frozen=True)
class Plan:
    polarity: str | None
    projection: str | None
    preset: Preset
    settings: Settings

    @property
    def threads(self) -> int:
        return thread_count(self.settings.threads)

    @property
    def jobs_at_once(self) -> int:
        """The papers' projections are large products, which BLAS shares out well by itself."""
        return 1 if self.projection in METHODS else self.threads

    @property
    def uses_counts(self) -> bool:
        return self.polarity in ("we-d", "we-td")

    def is_rescored(self, relation: str) -> bool:
        """The papers' methods keep their own ranking, and only get a confidence."""
        if relation in SYMMETRIC:
            return self.preset.rescores_polarity
        return self.projection == "ranker" or relation == SIBLING


def make_plan(
    method: str | Sequence[str] | None,
    preset: str | None,
    settings: Settings | None,
    has_corpus: bool,
    has_vectors: bool,
) -> Plan:
    if preset not in PRESETS:
        raise LexrelError(f"there is no preset {preset!r}; the only one is 'paper'")
    if not isinstance(settings, Settings | None):
        raise LexrelError("give settings as lexrel.Settings(dimensions=..., epochs=...)")
    chosen = PRESETS[preset]
    names = [str(name).lower() for name in ([method] if isinstance(method, str) else method or [])]
    polarity, projection = (
        [name for name in names if name in family]
        for family in (POLARITY_METHODS, PROJECTION_METHODS)
    )
    if len(polarity + projection) < len(names) or max(len(polarity), len(projection)) > 1:
        raise LexrelError(
            f"the method is {', '.join(names)}; name at most one of {', '.join(POLARITY_METHODS)} "
            f"and one of {', '.join(PROJECTION_METHODS)}"
        )
    if not names:
        polarity = [chosen.polarity_with_corpus if has_corpus else "we-t"]
        projection = [chosen.projection] if has_corpus or has_vectors else []
    if projection and not (has_corpus or has_vectors or polarity == ["neural"]):
        raise LexrelError(f"{projection[0]} maps word vectors; give --vectors or --corpus")
    defaults = _NEURAL.over(_DEFAULTS) if polarity == ["neural"] else _DEFAULTS
    settings = (settings or Settings()).over(chosen.settings.over(defaults))
    plan = Plan(next(iter(polarity), None), next(iter(projection), None), chosen, settings)
    if plan.uses_counts and not has_corpus:
        raise LexrelError(f"{plan.polarity} learns from text; give --corpus, or use we-t")
    return plan
