"""`train`: learn the scorer from what trial models did not see, and the maps from everything."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from lexrel import __version__
from lexrel.checkpoint import Checkpoint
from lexrel.corpus.count import counted
from lexrel.corpus.counts import Counts
from lexrel.corpus.shards import Corpus
from lexrel.descent import draw
from lexrel.errors import LexrelError
from lexrel.files import StrPath
from lexrel.language.inflection import Inflections
from lexrel.language.language import Language
from lexrel.language.words import MAX_WORD_LENGTH, as_words, tidy
from lexrel.lexicon.judgements import Choices, Judgement
from lexrel.lexicon.lexicon import Lexicon
from lexrel.model.tables import SourceVectors, Tables
from lexrel.model.vocabulary import HAS_VECTOR
from lexrel.query.model import Model
from lexrel.query.pipeline import Pipeline
from lexrel.settings import Settings
from lexrel.training import context
from lexrel.training.affixes import learn_affixes
from lexrel.training.borrowing import with_english_pairs
from lexrel.training.clusters import measure_probes
from lexrel.training.fit import Fit, Fitter
from lexrel.training.judgements import Opinions
from lexrel.training.material import Material, VectorSource, gather, open_source
from lexrel.training.plan import Plan, make_plan
from lexrel.training.trials import Trials
from lexrel.vectors.shipped import ShippedEncoder
from lexrel.vectors.vectors import Vectors

log = logging.getLogger("lexrel")

_PROBE_QUERIES = 400


def train(
    lexicon: Lexicon,
    corpus: Corpus | Counts | None = None,
    vectors: VectorSource = None,
    method: str | Sequence[str] | None = None,
    preset: str | None = None,
    seed: int = 0,
    *,
    settings: Settings | None = None,
    candidates: Iterable[str] | None = None,
    forms: Mapping[str, Mapping[str, str]] | None = None,
    checkpoint: StrPath | None = None,
    language: str | None = None,
    judgements: Iterable[Judgement | Choices | tuple[str, str, str, float]] | None = None,
) -> Model:
    """Train a model. What it could not learn is logged, and kept in `model.info["notes"]`.

    Args:
        lexicon: The pairs to learn from, and to list.
        corpus: Paths or globs, an iterable of texts or token lists, or saved `Counts`.
        vectors: `Vectors`, a vector file, a spaCy model folder, `"hf:NAME"`, gensim's vectors,
            or `"lexrel:english"` for the shipped encoder.
        method: A polarity method, a projection method, or one of each; only those are run.
            By default, the best of each kind that the inputs allow.
        preset: `"paper"` for the papers' parameters.
        seed: Seeds all random choices.
        settings: The methods' parameters.
        candidates: The only words that may be predicted.
        forms: Inflections to understand and answer in, as `{"cry": {"verb:past": "cried"}}`.
        checkpoint: A folder from which a stopped run resumes. It is emptied on success.
        language: The model's language, such as `de`; by default that of the lexicon's concepts.
            It also chooses among the words of a vector file with several, by default English.
        judgements: Pairs that people graded, as `(word, relation, related, grade)` with a grade
            from 0 to 1, or from `read_judgements`. The model learns from them what to accept.
            Among them may be `Choices`, which teach it only what to put first.

    >>> opposites = Lexicon.from_pairs([("hot", "cold"), ("warm", "cold")], "antonym")
    >>> train(opposites).antonyms("hot", k=1)
    [Match(word='cold', confidence=1.0, source='lexicon')]
    """
    plan = make_plan(method, preset, settings, corpus is not None, vectors is not None)
    if not isinstance(lexicon, Lexicon):
        raise LexrelError(
            "give the lexicon as lexrel.read_lexicon(path) or Lexicon.from_pairs(...)"
        )
    lexicon = with_english_pairs(lexicon) if plan.preset.borrows_english_pairs else lexicon
    if not lexicon and plan.polarity != "we-d":
        raise LexrelError("the lexicon is empty; give it at least one pair of different words")
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise LexrelError(f"the seed is {seed!r}; give a whole number of 0 or more")
    opinions = Opinions.of(judgements)
    rng, source = np.random.default_rng(seed), open_source(vectors, language)
    grammar = Language.of(language or _only_language(lexicon))
    reads_context = _reads_context(source, plan, opinions, grammar)
    with threadpool_limits(plan.settings.threads), Checkpoint(checkpoint) as steps:
        counts = None if corpus is None else counted(corpus, lexicon.words, plan.settings, steps)
        material = gather(lexicon, source, counts, _checked(candidates), grammar, plan, rng)
        if reads_context and forms is None:
            forms = context.english_forms(material.inventory.words)
        material.inventory.note_inflections(forms or {})
        if grammar.is_foreign and not forms:
            material.inventory.note_lemmas()
        trials = Trials(Fitter(material, plan, steps), opinions.part(in_context=False), rng)
        fit, tables = trials.final()
        _finish(tables, material, fit, plan, rng)
        tables.language = "en" if reads_context else grammar.code
        tables.inflections = Inflections.of(list(tables.vocabulary), forms) if forms else None
        notes = [*_notes(material, plan, tables), *trials.notes]
        if reads_context:
            notes += context.teach(tables, opinions.part(in_context=True), rng)
    for note in notes:
        log.warning(note)
    # Reading the lexicon logged its notes already.
    notes = [*(f"{count:,} {note}" for note, count in lexicon.notes.items()), *notes]
    tables.info = {
        "trained_by": f"lexrel {__version__}",
        "methods": [name for name in (plan.polarity, plan.projection) if name],
        "preset": preset,
        "seed": int(seed),
        "settings": _settings_used(plan, fit, material),
        "chosen": {name: fitted.facts for name, fitted in fit.relations.items() if fitted.facts},
        "notes": notes,
    }
    return Model(tables)


def _checked(candidates: Iterable[str] | None) -> list[str] | None:
    if candidates is None:
        return None
    words = list(filter(None, map(tidy, as_words(candidates))))
    if not words or max(map(len, words)) > MAX_WORD_LENGTH:
        raise LexrelError(
            f"give candidates as a list of words of up to {MAX_WORD_LENGTH} characters"
        )
    return words


def _reads_context(source: object, plan: Plan, opinions: Opinions, language: Language) -> bool:
    """Whether the model is to use the shipped encoder."""
    is_wanted = isinstance(source, ShippedEncoder) or bool(plan.settings.reads_context)
    if not is_wanted and opinions.part(in_context=True):
        raise LexrelError("some judgements have a context; set reads_context, or leave them out")
    if is_wanted and not isinstance(source, ShippedEncoder | Vectors):
        raise LexrelError(
            "reads_context needs word vectors; or give --vectors lexrel:english alone"
        )
    if is_wanted and language.is_foreign:
        raise LexrelError(
            f"lexrel's encoder reads only English, not {language.code!r}; use hf:NAME"
        )
    return is_wanted


def _only_language(lexicon: Lexicon) -> str | None:
    languages = {concept.language for concept in lexicon.senses} - {""}
    return languages.pop() if len(languages) == 1 else None


def _finish(
    tables: Tables,
    material: Material,
    fit: Fit,
    plan: Plan,
    rng: np.random.Generator,
) -> None:
    """Add what only the final model needs."""
    vocabulary = tables.vocabulary
    chances = np.exp(vocabulary.commonness / 64) * (vocabulary.flags & HAS_VECTOR > 0)
    rows = draw(chances, (_PROBE_QUERIES,), rng)
    for name, probes in measure_probes(Pipeline(tables), rows, plan.threads).items():
        tables.predictors[name].probes = probes
    if recipe := material.open_vocabulary:
        network, given = fit.polarity and fit.polarity.network, slice(len(recipe.centre))
        if network:  # a new word has no definition
            network = replace(network, linear=network.linear[given], inner=network.inner[given])
        tables.open_vocabulary = replace(recipe, to_polarity=network)
    elif plan.preset.learns_affixes:
        tables.affixes = learn_affixes(tables)
    if (vectors := material.vectors) and plan.settings.keep_vectors and fit.polarity:
        text = "\0".join(word.replace("\0", "") for word in vectors.words).encode(errors="replace")
        source = SourceVectors(np.frombuffer(text, np.uint8), vectors.rows, vectors.table)
        tables.source = lambda: source


def _settings_used(plan: Plan, fit: Fit, material: Material) -> dict[str, object]:
    used = plan.settings.over(fit.polarity.settings) if fit.polarity else plan.settings
    window = material.counts.window if material.counts else None
    return replace(used, window=window, scheduler=None).given()


def _notes(material: Material, plan: Plan, tables: Tables) -> list[str]:
    counted_notes = material.counts.notes.items() if material.counts else []
    notes = [f"{count:,} {note}" for note, count in counted_notes]
    if only_listed := [name for name in tables.listed_relations if name not in tables.predictors]:
        remedy = "no method for them was named, or none of their pairs has vectors"
        if not tables.space.base_dimensions and not {"antonym", "synonym"} & {*only_listed}:
            remedy = "to predict them, give vectors or a corpus, and no polarity method alone"
        notes.append(f"only listed answers for {', '.join(only_listed)}: {remedy}")
    if plan.polarity and "antonym" not in tables.listed_relations:
        notes.append("the lexicon has no antonyms, so the model cannot name opposites")
    return notes
