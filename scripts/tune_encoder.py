"""Tune the shipped encoder, and write its two files to a folder. See docs/model-card.md."""

from pathlib import Path

import numpy as np
import torch
from build_english import Sources, read_arguments
from english import senses, tables, tagged, wordnets
from english.encoder.export import export
from english.encoder.lessons import Lesson, Teacher
from english.encoder.network import PRETRAINED
from english.encoder.tuning import Tuner
from tokenizers import Tokenizer

import lexrel
from lexrel.model.vocabulary import HAS_VECTOR, IN_LEXICON, PHRASE
from lexrel.vectors import definitions, shipped
from lexrel.vectors.encoder import Encoder

GLOSS_ENCODER = "sentence-transformers/all-mpnet-base-v2"
WORDS, DEFINITIONS = 50_000, 16_000  # in each pass
CHECKED = 500  # the last of SemCor's sentences, which are left for development
# For each pass: its sentences, the share of the whole texts that it has, and the shares of the
# learning rates at its start and its end.
PASSES = [
    (("semcor", "semcor verbs", "glosses"), 1, (1, 0.7)),
    (("semcor", "tables"), 1, (0.7, 0)),
    (("semcor", "tables", "tables"), 0.3, (0.5, 0)),
]


def tune(sources: Sources, folder: Path) -> None:
    """The teacher is the shipped model, whose stored vectors owe nothing to the encoder."""
    torch.manual_seed(0)
    torch.set_num_threads(1)  # the tuner has its own threads
    tokenizer, rng = Tokenizer.from_pretrained(PRETRAINED), np.random.default_rng(0)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    model = lexrel.load()
    teacher, known = Teacher(model, tokenizer, sources.spacy), model.tables.graph.senses.definitions
    sentences = {
        name: list(teacher.of_sentences(own, name.startswith("semcor"), rng))
        for name, own in tagged_sentences(sources, model).items()
    }
    del sentences["semcor"][-CHECKED:]
    glosses = [teacher.gloss(concept) for concept in range(len(known.all))]
    tuner = Tuner(teacher, Encoder(GLOSS_ENCODER).encode(glosses))
    for names, share, rates in PASSES:
        lessons = [lesson for name in names for lesson in sentences[name]]
        lessons += [lesson for lesson in wholes(teacher, rng) if rng.random() < share]
        tuner.teach(lessons, rates, rng)
    export(tuner.encoder, tokenizer, folder / shipped.FILE.name)
    vectors = tuner.concepts(torch.arange(len(glosses))).detach().numpy()
    definitions.save(known.all, vectors, folder / definitions.FILE.name)


def tagged_sentences(sources: Sources, model: lexrel.Model) -> dict[str, list[tagged.Tagged]]:
    wordnet, _ = wordnets.read_wordnets(sources.wordnet, sources.corpora / "wordnet2021")
    ids, semcor = tables.read_sense_ids(sources.wordnet), sources.corpora / "semcor"
    words, inflections = model.tables.vocabulary, model.tables.inflections
    forms = {word: inflections.table(word, words) for word in words if " " not in word}
    first, second, verbs = (tagged.read_semcor(semcor / f"brown{part}", ids) for part in "12v")
    return {
        "semcor": first + second,
        "semcor verbs": verbs,
        "glosses": list(tagged.from_glosses(wordnet.senses, forms)),
        "tables": list(tagged.from_lines(senses.concept_ids(wordnet, tables.read_tables(), ids))),
    }


def wholes(teacher: Teacher, rng: np.random.Generator) -> list[Lesson]:
    """Every phrase, the commonest words, and definitions, above all of likely, common senses."""
    words, senses = teacher.words, teacher.graph.senses
    rows = words.commonest_first()
    rows = rows[words.flags[rows] & (HAS_VECTOR | IN_LEXICON) == HAS_VECTOR | IN_LEXICON]
    is_phrase = words.flags[rows] & PHRASE > 0
    rows = np.append(rows[is_phrase], rows[~is_phrase][:WORDS])
    withheld = np.array([tables.is_withheld_term(word) for word in words])
    is_usable = ~np.isin(senses.concepts, senses.concepts[withheld[senses.rows]])
    chances = is_usable * np.exp(words.commonness[senses.rows] / 32) * senses.likelihoods**0.3
    defined = rng.choice(len(senses), DEFINITIONS, replace=False, p=chances / chances.sum())
    return teacher.of_words(rows[~withheld[rows]]) + teacher.of_definitions(defined, rng)


if __name__ == "__main__":
    tune(*read_arguments(__doc__))
