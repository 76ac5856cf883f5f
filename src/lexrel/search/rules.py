"""Chooses the synonyms that a search for each term should also find."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from lexrel.lexicon.relations import SYNONYM
from lexrel.model.graph import CERTAIN, LAID_OVER, UNSURE
from lexrel.query.model import Model
from lexrel.search.analysis import survives, tokens
from lexrel.search.by_sense import Rule, SenseRules
from lexrel.search.catalogue import Catalogue
from lexrel.search.meanings import Meanings
from lexrel.search.vetting import is_content, may_be_coarse, may_stand_for

LEAST_CONFIDENCE = 0.7  # of a pair from a wordnet
LEAST_PREDICTED = 0.3  # in a model without one, if its own default is no higher
_TYPED_WORDS = 50_000  # the commonest; nobody searches for the others
_BATCH = 2000  # terms


class RuleMaker:
    """A model's certain pairs come first. Those laid over it are the user's, and all stay."""

    def __init__(
        self, model: Model, catalogue: Catalogue | None, k: int, min_confidence: float | None
    ) -> None:
        model.related_many([], SYNONYM, k, min_confidence=min_confidence)  # checks all three
        self._model, self._tables, self._catalogue, self._k = model, model.tables, catalogue, k
        has_wordnet = bool(model.tables.graph.tables(SYNONYM, UNSURE))
        self._by_sense = SenseRules(model.tables, catalogue) if has_wordnet else None
        predicted = max(LEAST_PREDICTED, model.tables.scorer.thresholds.get(SYNONYM, 0))
        usual = LEAST_CONFIDENCE if has_wordnet else predicted
        self._least = usual if min_confidence is None else min_confidence

    def rules(self, words: Sequence[str], predicts: bool) -> Iterator[Rule]:
        """Word by word. A model without senses gives unlisted pairs only if it `predicts`."""
        for start in range(0, len(words), _BATCH):
            some, likely = words[start : start + _BATCH], defaultdict[str, list[Rule]](list)
            plain = list(filter(is_content, some))
            if self._by_sense:
                found = self._by_sense.rules(plain)
            else:
                found = self._predicted(plain if predicts else [])
            for rule in sorted(found, key=lambda rule: -rule.confidence):
                likely[rule.word] += [rule] if rule.confidence >= self._least else []
            for word in some:
                yield from self._chosen(word, likely[word])

    def own_words(self) -> list[str]:
        """Those that have a pair which was laid over the model."""
        rows = np.unique(self._tables.graph.word_links(SYNONYM, [LAID_OVER])["x"]).tolist()
        return [self._tables.vocabulary[row] for row in rows]

    def sources(self) -> list[str]:
        """Every word that may get a rule, which with a catalogue leads to one of its terms."""
        graph, vocabulary = self._tables.graph, self._tables.vocabulary
        unsure = graph.word_links(SYNONYM, UNSURE)
        unsure = unsure[np.isin(unsure["x"], vocabulary.commonest_first()[:_TYPED_WORDS])]
        links = np.concatenate([unsure, graph.word_links(SYNONYM, [CERTAIN])])
        verdicts = self._by_sense.verdicts if self._by_sense else {}
        if self._catalogue:
            terms = Meanings(self._tables, None).of(self._catalogue.counts)
            links = links[np.isin(links["y"], [term.lemma.row for term in terms.values()])]
            used = {term.lemma.text.lower() for term in terms.values()}
            verdicts = {
                w: [*used.intersection(map(str.lower, kept))] for w, kept in verdicts.items()
            }
        listed = [vocabulary[row] for row in np.unique(links["x"]).tolist()]
        return listed + self.own_words() + [word for word, kept in verdicts.items() if kept]

    def _chosen(self, word: str, likely: list[Rule]) -> list[Rule]:
        """Of terms that the analyser makes equal, only the first."""
        own = self._listed(word, LAID_OVER)
        certain = [
            rule
            for rule in self._listed(word, CERTAIN)
            if survives(word) and survives(rule.synonym) and self._is_used(rule.synonym)
            if not may_be_coarse(self._tables, rule.synonym)
        ]
        taken, chosen = {tuple(tokens(term)) for term in (word, *(r.synonym for r in own))}, own
        for rule in certain + likely:
            if len(chosen) < self._k and tuple(tokens(rule.synonym)) not in taken:
                taken.add(tuple(tokens(rule.synonym)))
                chosen.append(rule)
        return chosen

    def _listed(self, word: str, kind: str) -> list[Rule]:
        vocabulary = self._tables.vocabulary
        found = (
            self._tables.graph.answers(SYNONYM, row, kinds=[kind])
            for row in vocabulary.variants(word)
        )
        rows = dict.fromkeys(row for own in found for row in own)
        return [Rule(word, vocabulary[row], 1, "lexicon") for row in rows]

    def _predicted(self, words: list[str]) -> Iterator[Rule]:
        found = self._model.related_many(
            words, SYNONYM, 2 * self._k, min_confidence=self._least, source="predicted"
        )
        for word, matches in zip(words, found, strict=True):
            for match in matches:
                if self._is_used(match.word) and may_stand_for(self._tables, word, match.word):
                    yield Rule(word, *match)

    def _is_used(self, term: str) -> bool:
        return not self._catalogue or term in self._catalogue
