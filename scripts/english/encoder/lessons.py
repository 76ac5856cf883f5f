"""What the encoder should give for each text, according to a model that teaches it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import spacy
from scipy import sparse

from english.tagged import Tagged
from lexrel import Model
from lexrel.arrays import unit
from lexrel.language.tags import NAME, OTHER, TAGS
from lexrel.language.words import pos_name
from lexrel.query.senses import gloss
from lexrel.vectors import pieces
from lexrel.vectors.pieces import Pieces

MOST_PIECES = 64
LOWER_CASED = 0.15  # of the sentences, as many data sets are
NOT_TAUGHT = -1
OWN_WEIGHT = 0.35  # of a word in the meaning of its sense, beside the mean of its answers
ANSWER_WEIGHTS = {
    ("synonym", "ranked"): 4,
    ("synonym", "weighed"): 1,
    ("synonym", "implied"): 0.5,
    ("hypernym", "ranked"): 0.7,
    ("hypernym", "weighed"): 0.3,
}
PENN_TAGS = {
    **{"NN": "noun", "NNS": "noun:plural", "NNP": NAME, "NNPS": NAME},
    **{"VB": "verb", "VBP": "verb", "VBD": "verb:past", "VBN": "verb:participle"},
    **{"VBZ": "verb:third", "VBG": "verb:ing"},
    **{"JJ": "adj", "JJR": "adj:more", "JJS": "adj:most", "RB": "adv", "RBR": "adv", "RBS": "adv"},
}


class Lesson(NamedTuple):
    """A text, and for each of its spans the right outputs, or NOT_TAUGHT."""

    pieces: Pieces
    nodes: np.ndarray  # the word or sense whose meaning it has, in the teacher's graph
    tags: np.ndarray
    is_sampled: bool = False  # whether its senses are as frequent as in real text


class Teacher:
    def __init__(self, model: Model, tokenizer, tagger_folder) -> None:
        self._tables = model.tables
        self.graph, self.words = model.tables.graph, model.tables.vocabulary
        self.space, self._tokenizer = model.tables.space, tokenizer
        self._tagger = spacy.load(tagger_folder, enable=["tok2vec", "tagger"])
        senses = self.graph.senses
        self._concepts = {senses.ids[number]: number for number in range(len(senses.pos))}

    def meanings(self) -> np.ndarray:
        """For each node: a word's vector, or for a sense about that of its substitutes."""
        graph = self.graph
        answers = sparse.csr_array((graph.nodes, graph.words), dtype=np.float32)
        for (relation, kind), weight in ANSWER_WEIGHTS.items():
            links = graph.edges[relation][kind].links()
            links = links[links["x"] >= graph.words]
            ends = links["x"], graph.rows[links["y"]]
            answers += sparse.csr_array((weight * links["x_weight"], ends), answers.shape)
        vectors = self.space.vectors(slice(None))
        means = answers @ vectors / answers.sum(1).clip(0.3)[:, None]
        means += OWN_WEIGHT * vectors[graph.rows]
        return np.hstack([unit(part.astype(np.float32)) for part in self.space.split(means)])

    def of_words(self, rows: np.ndarray) -> list[Lesson]:
        return self._of_wholes([self.words[row] for row in rows.tolist()], rows)

    def of_definitions(self, senses: np.ndarray, rng: np.random.Generator) -> list[Lesson]:
        """Most come after their concept's labels, as a model's senses are encoded."""
        texts = []
        for concept in self.graph.senses.concepts[senses].tolist():
            is_bare = rng.random() < 0.25
            texts.append(self.graph.senses.definitions[concept] if is_bare else self.gloss(concept))
        return self._of_wholes(texts, self.graph.words + senses)

    def gloss(self, concept: int) -> str:
        return gloss(self._tables, concept)

    def _of_wholes(self, texts: list[str], nodes: np.ndarray) -> list[Lesson]:
        encodings, no_tag = self._tokenizer.encode_batch(texts), np.array([NOT_TAUGHT])
        return [
            Lesson(pieces.of_whole(encoding), node, no_tag)
            for encoding, node in zip(encodings, nodes[:, None], strict=True)
            if len(encoding) <= MOST_PIECES
        ]

    def of_sentences(
        self, sentences: Sequence[Tagged], is_sampled: bool, rng: np.random.Generator
    ) -> Iterator[Lesson]:
        """The marked words have their senses, and all words have the tags that spaCy gives."""
        documents = self._tagger.pipe((sentence.text for sentence in sentences), batch_size=256)
        for (text, marks), tokens in zip(sentences, documents, strict=True):
            words = [token for token in tokens if token.text[0].isalnum()]
            taught = {
                (token.idx, token.idx + len(token)): (NOT_TAUGHT, PENN_TAGS.get(token.tag_, OTHER))
                for token in words
            }
            for start, end, word, concept in marks:
                if (sense := self._sense(word, concept)) is not None:
                    tags = [tag for (a, _), (_, tag) in taught.items() if start <= a < end]
                    taught[start, end] = self.graph.words + sense, self._tag(sense, tags)
            text = text.lower() if rng.random() < LOWER_CASED else text
            own = pieces.of_sentence(self._tokenizer.encode(text), text, list(taught))
            if taught and len(own.ids) <= MOST_PIECES and own.pooling.any(1).all():
                nodes, tags = zip(*taught.values(), strict=True)
                numbers = [TAGS.index(tag) if tag else NOT_TAUGHT for tag in tags]
                yield Lesson(own, np.array(nodes), np.array(numbers), is_sampled)

    def _sense(self, word: str, concept_id: str) -> int | None:
        senses, concept = self.graph.senses, self._concepts.get(concept_id)
        own = (sense for row in self.words.variants(word) for sense in senses.of_word(row))
        return next((sense for sense in own if senses.concepts[sense] == concept), None)

    def _tag(self, sense: int, tags: list[str]) -> str | None:
        """The tagger's, for a verb's first word or else the last, unless the sense rules it out."""
        pos = pos_name(self.graph.senses.pos[self.graph.senses.concepts[sense]])
        tag = tags[0 if pos == "verb" else -1] if tags else ""
        if tag.partition(":")[0] == pos or (tag == NAME and pos == "noun"):
            return tag
        return pos if pos in ("adj", "adv") else None
