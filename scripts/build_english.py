"""Build the shipped English model. docs/model-card.md gives the command and the sources."""

import argparse
import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from english import judgements, senses, tables, thesauri, wordnets, words
from english.coinco import read_coinco

import lexrel
from lexrel import Lexicon, Model
from lexrel.language.words import fold

SETTINGS = lexrel.Settings(
    dimensions=48,
    base_dimensions=112,
    ranker_steps=1500,
    judgement_weight=8,
    keep_vectors=False,
    reads_context=True,
)


@dataclass
class Sources:
    wordnet: Path  # WordNet 3.0's database folder
    corpora: Path  # nltk_data's corpora, with wordnet2021 and semcor
    spacy: Path  # en_core_web_lg
    open: Path  # Fallows, Fernald, Moby and CoInCo
    swords: Path  # SWORDS's files, whose sentences are kept out of training


def build(
    sources: Sources,
    uses_lines_of: Callable[[str], bool] = lambda word: True,
    is_withheld: Callable[[str], bool] = lambda word: False,
) -> Model:
    """The benchmarks leave some words' lines out of the tables, or withhold words altogether."""
    vectors = lexrel.read_vectors(sources.spacy)
    lines = [line for line in tables.read_tables() if uses_lines_of(line.word)]
    nouns = [noun for noun in tables.read_nouns() if uses_lines_of(noun.word)]
    whole, demeaning = listed_lexicon(sources, lines, nouns)
    whole = wordnets.with_registers(whole.without(filter(is_withheld, whole.words)), vectors)
    forms = words.inflections(whole, vectors, lines)
    shares = words.own_shares(sources.corpora / "semcor", forms, {line.word for line in lines})
    whole = senses.with_own_shares(whole, shares)
    new = words.new_words(whole, vectors, forms)
    forms |= {word: {"noun:plural": word + "s"} for word in new if word + "s" in vectors}
    ranks = dict(zip(whole.words, vectors.find(whole.words).tolist(), strict=True))
    ranks = {word: rank if rank >= 0 else len(vectors.words) for word, rank in ranks.items()}
    contrasts = {word: own for word, own in tables.read_contrasts().items() if uses_lines_of(word)}
    loose = thesauri.read_thesauri(sources.open, ranks) | thesauri.from_contrasts(contrasts, ranks)
    judged = [
        j
        for j in judgements.read_judged()
        if uses_lines_of(j.word) and not tables.is_held_out(j.word)
    ]
    opinions = [
        *judgements.first_answers([line for line in lines if not tables.is_held_out(line.word)]),
        *judgements.as_judgements(judged),
        *judgements.head_choices(judged),
        *judgements.as_choices(lines, nouns, contrasts),
        *(j for j in judgements.in_sentences() if lines and not tables.is_held_out(j.context)),
        *read_coinco(sources.open / "coinco.xml.gz", sources.swords.glob("*.json.gz")),
    ]
    firsts = {line.word: line for line in reversed(lines)}
    grammar = {word for word, line in firsts.items() if line.pos == tables.FUNCTION_WORD}
    return lexrel.train(
        wordnets.with_usual_hyphens(whole | loose),
        vectors=words.only(vectors, whole.words + new + sorted(demeaning)),
        method=("neural", "ranker"),
        settings=SETTINGS,
        candidates=[word for word in whole.words if may_be_predicted(word) and word not in grammar],
        forms=forms,
        judgements=[opinion for opinion in opinions if not is_withheld(opinion.word)],
    )


def listed_lexicon(
    sources: Sources, lines: list[tables.Line], nouns: list[tables.Noun]
) -> tuple[Lexicon, set[str]]:
    """The wordnets with the tables, and the demeaning words, which stay as queries only."""
    lexicon, demeaning = wordnets.read_wordnets(sources.wordnet, sources.corpora / "wordnet2021")
    if lines:
        lexicon = senses.with_tables(lexicon, lines, nouns, tables.read_sense_ids(sources.wordnet))
    demeaning -= {line.word for line in lines if line.register != "coarse"}
    demeaning |= {word for word in lexicon.words if wordnets.SLUR.search(fold(word))}
    lexicon = lexicon.without(word for word in demeaning if word.islower())
    return lexicon, demeaning


def may_be_predicted(word: str) -> bool:
    is_offensive = wordnets.COARSE_WORD.search(fold(word)) or wordnets.SLUR.search(fold(word))
    return words.is_plain_word(word) and not is_offensive


def read_arguments(description: str) -> tuple[Sources, Path]:
    """The sources and the output that the command line names."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("wordnet", type=Path, help="WordNet 3.0's database folder")
    parser.add_argument("corpora", type=Path, help="nltk_data's folder corpora")
    parser.add_argument("spacy", type=Path, help="the en_core_web_lg folder")
    parser.add_argument("open", type=Path, help="the folder of Fallows, Fernald, Moby and CoInCo")
    parser.add_argument("swords", type=Path, help="the folder of SWORDS's .json.gz files")
    parser.add_argument("output", type=Path)
    arguments = vars(parser.parse_args())
    logging.basicConfig(format="%(message)s")
    output = arguments.pop("output")
    return Sources(**arguments), output


if __name__ == "__main__":
    sources, output = read_arguments(__doc__)
    build(sources).save(output, overwrite=True)
