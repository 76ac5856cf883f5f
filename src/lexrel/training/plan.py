"""Which methods to run, and with what settings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from lexrel.errors import LexrelError
from lexrel.jit import thread_count
from lexrel.projection.solve import METHODS
from lexrel.settings import PAPER, Settings

POLARITY_METHODS = ("we-t", "we-d", "we-td", "neural")
PROJECTION_METHODS = (*METHODS, "ranker")

_DEFAULTS = Settings(beta=100, negatives=5, clusters=1, keep_vectors=True)
_NEURAL = Settings(
    encoder="sentence-transformers/all-mpnet-base-v2",
    gloss_encoder="sentence-transformers/all-mpnet-base-v2",
)


@dataclass(frozen=True)
class Plan:
    polarity: str | None
    projection: str | None
    paper: bool
    settings: Settings

    @property
    def threads(self) -> int:
        return thread_count(self.settings.threads)

    @property
    def uses_counts(self) -> bool:
        return self.polarity in ("we-d", "we-td")


def make_plan(
    method: str | Sequence[str] | None,
    preset: str | None,
    settings: Settings | None,
    has_corpus: bool,
    has_vectors: bool,
) -> Plan:
    if preset not in (None, "paper"):
        raise LexrelError(f"there is no preset {preset!r}; the only one is 'paper'")
    if not isinstance(settings, Settings | None):
        raise LexrelError("give settings as lexrel.Settings(dimensions=..., epochs=...)")
    paper = preset == "paper"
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
        polarity = ["we-td" if paper and has_corpus else "we-t"]
        projection = [("wrae" if paper else "ranker")] if has_corpus or has_vectors else []
    if projection and not (has_corpus or has_vectors or polarity == ["neural"]):
        raise LexrelError(f"{projection[0]} maps word vectors; give --vectors or --corpus")
    defaults = _NEURAL.over(_DEFAULTS) if polarity == ["neural"] else _DEFAULTS
    chosen = (settings or Settings()).over(PAPER.over(defaults) if paper else defaults)
    plan = Plan(next(iter(polarity), None), next(iter(projection), None), paper, chosen)
    if plan.uses_counts and not has_corpus:
        raise LexrelError(f"{plan.polarity} learns from text; give --corpus, or use we-t")
    return plan
