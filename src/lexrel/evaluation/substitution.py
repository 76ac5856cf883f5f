"""Synonyms against the substitutes that people accept, as in SWORDS (Lee et al. 2021)."""

from __future__ import annotations

import json
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from lexrel.errors import FileError, LexrelError, needs_extra
from lexrel.evaluation import explanations
from lexrel.evaluation.metrics import IDEAL_RELIABILITY, precision_recall_f, reliability_of
from lexrel.evaluation.neighbours import nearest_neighbours
from lexrel.evaluation.result import Result
from lexrel.files import StrPath, read_bytes, reading
from lexrel.language.words import POS_BITS, pos_mask, pos_name
from lexrel.lexicon.relations import SYNONYM
from lexrel.query.model import Model
from lexrel.query.select import Match

Lemmatize: TypeAlias = Callable[[str, str], str]

_DEPTH = 10
_ASKED = 2 * _DEPTH  # Several answers may share a lemma, so more are asked for than are scored.
_WITH_SENTENCE, _WITH_POS, _ALONE = "word and sentence", "word and pos", "word"
_NLTK_POS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_TERMS = {
    "model": "The model's first ten synonyms, with no threshold.",
    "look-up": "A baseline: only the synonyms that the lexicon lists.",
    "neighbours": explanations.NEIGHBOURS,
    "given": "What the system is told: the word, and perhaps its sentence or its part of speech.",
    "F": "The harmonic mean of precision and recall, on acceptable substitutes.",
    "Fc": "The same on conceivable substitutes.",
    "P@1": "The share of the targets whose first answer is conceivable.",
}


class Target(NamedTuple):
    """A word in one sentence, and what people think of its substitutes there."""

    word: str  # as the sentence has it, which is how a model is asked
    lemma: str
    pos: str
    approval: dict[str, float]  # for each judged lemma, the share of people who would use it
    context: str | None = None
    at: int | None = None

    @property
    def acceptable(self) -> set[str]:
        return {lemma for lemma, share in self.approval.items() if share > 0.5}

    @property
    def conceivable(self) -> set[str]:
        return {lemma for lemma, share in self.approval.items() if share >= 0.1}


def evaluate_substitution(
    model: Model, paths: StrPath | Sequence[StrPath], *, lemmatize: Lemmatize | None = None
) -> Result:
    """F at 10 and P@1 of a model's synonyms, with no threshold.

    `model` is given the word in its sentence if it can read one, with its part of speech, and
    alone. So is `look-up`, which gives only the listed synonyms.
    `neighbours` gives the nearest words in the base space. A miss is a
    target for which the model has no conceivable first answer.

    Args:
        model: The model to score.
        paths: Files in the JSON format of SWORDS, which may be compressed.
        lemmatize: Gives the lemma of a lower-case word and its part of speech, which is `noun`,
            `verb`, `adj` or `adv`. By default it is NLTK's WordNet lemmatizer (extra `lemmas`).
    """
    lemmatize = lemmatize or wordnet_lemmatizer()
    result = Result("Lexical substitution", terms=dict(_TERMS))
    result.about = explanations.about(model, paths)
    result.notes += [
        "F counts acceptable substitutes, which over half of the people would use.",
        "Fc and P@1 count conceivable ones, which a tenth would. An unjudged answer is wrong.",
    ]
    chart = explanations.calibration_chart("share of answers that are conceivable")
    conditions = [_WITH_SENTENCE] * model.info["reads_context"] + [_WITH_POS, _ALONE]
    if not (model.tables.vocabulary.flags & POS_BITS).any():
        conditions.remove(_WITH_POS)
        result.notes.append("The model has no parts of speech, so it is given none.")
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        targets, name = read_targets(path, lemmatize), Path(path).name.partition(".json")[0]
        for given in conditions:
            matches = _synonyms(model, targets, given, is_look_up=False)
            listed = _synonyms(model, targets, given, is_look_up=True)
            systems = {"model": _words_of(matches), "look-up": _words_of(listed)}
            if model.tables.space.base_dimensions and given == _ALONE:
                words = [target.word for target in targets]
                systems["neighbours"] = nearest_neighbours(model, words, _ASKED)
            for system, answers in systems.items():
                scores = score_substitutes(targets, answers, lemmatize)
                row = {"set": name, "system": system, "given": given, "targets": len(targets)}
                result.rows.append(row | scores)
            chart.lines[f"{name}, {given}"] = _reliability(targets, matches, lemmatize)
            misses = _misses(model, targets, systems["model"], lemmatize)
            result.misses += [{"set": name, "given": given, **miss} for miss in misses]
    chart.lines["ideal"] = IDEAL_RELIABILITY
    result.charts.append(chart)
    return result


def wordnet_lemmatizer() -> Lemmatize:
    """NLTK's WordNet lemmatizer, with which SWORDS is scored."""
    with needs_extra("lemmas"):
        from nltk.stem import WordNetLemmatizer

    lemmatizer = WordNetLemmatizer()

    @cache
    def lemmatize(word: str, pos: str) -> str:
        return str(lemmatizer.lemmatize(word, _NLTK_POS[pos]))

    try:
        lemmatize("words", "noun")  # NLTK looks for its data at the first word.
    except LookupError as error:
        raise LexrelError(
            "this needs NLTK's WordNet data; run: python -m nltk.downloader wordnet, "
            "or set NLTK_DATA to a folder that has it"
        ) from error
    return lemmatize


def read_targets(path: StrPath, lemmatize: Lemmatize) -> list[Target]:
    """The targets of a SWORDS file. Substitutes that share a lemma pool their labels.

    Args:
        path: A JSON file, which may be compressed.
        lemmatize: As in `evaluate_substitution`.
    """
    targets: dict[str, Target] = {}
    votes: dict[tuple[str, str], list[bool]] = defaultdict(list)
    with reading(path, "in the JSON format of SWORDS"):
        data = json.loads(read_bytes(path))
        for key, entry in data["targets"].items():
            pos = pos_name(pos_mask(entry["pos"]))
            if not pos:
                raise FileError(path, f"has the pos {entry['pos']!r}; use NOUN, VERB, ADJ or ADV")
            word = entry["target"]
            context = data.get("contexts", {}).get(entry.get("context_id"), {}).get("context")
            at = entry.get("offset") if context else None
            targets[key] = Target(word, lemmatize(word.lower(), pos), pos, {}, context, at)
        for key, entry in data["substitutes"].items():
            lemma = lemmatize(entry["substitute"].lower(), targets[entry["target_id"]].pos)
            votes[entry["target_id"], lemma] += [
                label == "TRUE" for label in data["substitute_labels"][key] if label != "UNSURE"
            ]
    if not targets:
        raise FileError(path, "has no targets; check that it is a file of SWORDS")
    for (key, lemma), in_favour in votes.items():
        if in_favour and lemma != targets[key].lemma:
            targets[key].approval[lemma] = sum(in_favour) / len(in_favour)
    return list(targets.values())


def score_substitutes(
    targets: list[Target], answers: list[list[str]], lemmatize: Lemmatize
) -> dict[str, float]:
    """F, Fc and P@1. The counts are summed over all targets before they are divided.

    Args:
        targets: What `read_targets` gives.
        answers: A system's words for each target, best first.
        lemmatize: The one with which the targets were read.
    """
    ranked = [
        list(_top_lemmas(target, words, lemmatize))
        for target, words in zip(targets, answers, strict=True)
    ]

    def right_within(depth: int, gold: list[set[str]]) -> int:
        pairs = zip(ranked, gold, strict=True)
        return sum(len(wanted.intersection(lemmas[:depth])) for lemmas, wanted in pairs)

    def f_score(gold: list[set[str]]) -> float:
        possible = sum(min(len(wanted), _DEPTH) for wanted in gold)
        return precision_recall_f(right_within(_DEPTH, gold), sum(map(len, ranked)), possible)["F"]

    conceivable = [target.conceivable for target in targets]
    return {
        "F": f_score([target.acceptable for target in targets]),
        "Fc": f_score(conceivable),
        "P@1": right_within(1, conceivable) / len(targets),
    }


def _top_lemmas(target: Target, words: list[str], lemmatize: Lemmatize) -> dict[str, int]:
    """The first ten distinct lemmas other than the target's, each with its place in `words`."""
    places: dict[str, int] = {}
    for at, word in enumerate(words):
        lemma = lemmatize(word.lower(), target.pos)
        if lemma != target.lemma and len(places) < _DEPTH:
            places.setdefault(lemma, at)
    return places


def _synonyms(
    model: Model, targets: list[Target], given: str, is_look_up: bool
) -> list[list[Match]]:
    """Each target's matches, asked in one batch for each part of speech."""
    groups, found = defaultdict(list), dict[int, list[Match]]()
    for number, target in enumerate(targets):
        groups[target.pos if given == _WITH_POS else None].append(number)
    for pos, numbers in groups.items():
        batch, reads = [targets[number] for number in numbers], given == _WITH_SENTENCE
        matches = model.related_many(
            [target.word for target in batch],
            SYNONYM,
            _ASKED,
            pos=pos,
            min_confidence=0,
            source="lexicon" if is_look_up else None,
            contexts=[target.context for target in batch] if reads else None,
            at=[target.at for target in batch] if reads else None,
        )
        found.update(zip(numbers, matches, strict=True))
    return [found[number] for number in range(len(targets))]


def _words_of(matches: list[list[Match]]) -> list[list[str]]:
    return [[match.word for match in found] for found in matches]


def _reliability(
    targets: list[Target], matches: list[list[Match]], lemmatize: Lemmatize
) -> tuple[list[float], list[float]]:
    """The confidence of the scored answers, against the share of them that are conceivable."""
    guesses = []
    for target, found, words in zip(targets, matches, _words_of(matches), strict=True):
        conceivable = target.conceivable
        for lemma, at in _top_lemmas(target, words, lemmatize).items():
            guesses.append((found[at].confidence, lemma in conceivable))
    return reliability_of(guesses)


def _misses(
    model: Model, targets: list[Target], answers: list[list[str]], lemmatize: Lemmatize
) -> list[dict[str, object]]:
    """The targets whose first answer is not conceivable, each with people's favourites."""
    misses: list[dict[str, object]] = []
    for target, words in zip(targets, answers, strict=True):
        lemmas = list(_top_lemmas(target, words, lemmatize))
        if not target.conceivable.intersection(lemmas[:1]):
            gold = sorted(target.conceivable, key=lambda lemma: (-target.approval[lemma], lemma))
            misses.append(
                {"word": target.word, "pos": target.pos, "gold": gold[:5], "answers": lemmas[:5]}
                | explanations.why_unanswered(model, [target.word])
            )
    return misses
