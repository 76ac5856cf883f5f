"""Models for other languages, each from one command. docs/languages.md shows the same ones."""

from common import LEXREL, WORK, data, folder, main, run, show

import lexrel
from lexrel.evaluation import evaluate_similarity

MYTHES = "/usr/share/mythes/th_{}_v2.dat"


def trained(language, wordnet, thesaurus, vectors):
    """The model, and the command's seconds and megabytes."""
    corpora, path = folder("NLTK_DATA") / "corpora", WORK / f"model-{language}"
    (pipeline,) = folder("LEXREL_SPACY_MODELS").glob(f"{vectors}/{vectors}-*")
    lexicons = ["--lexicon", corpora / wordnet, "--lexicon", MYTHES.format(thesaurus)]
    options = ["--interlingual", corpora / "wordnet", "--vectors", pipeline, "-f", "-o", path]
    seconds, memory = run(LEXREL, "train", "--language", language, *lexicons, *options)
    return lexrel.load(path), {"language": language, "seconds": seconds, "MB": memory}


def german():
    """A pair counts as opposites if `compare` favours that. One with an unknown word does not."""
    model, row = trained("de", "extended_omw/wikt/wn-wikt-deu.tab", "de_DE", "de_core_news_lg")
    lines = data("languages/cogalex6-german-valid.tsv").read_text().splitlines()
    pairs = [cells for line in lines if (cells := line.split("\t"))[2] in ("ANT", "SYN")]
    found = model.compare_many(cells[:2] for cells in pairs)
    is_opposed = [bool(own) and own["antonym"] > own["synonym"] for own in found]
    right = [own == (cells[2] == "ANT") for own, cells in zip(is_opposed, pairs, strict=True)]
    (simlex,) = evaluate_similarity(model, [data("similarity/simlex-german.txt")]).rows
    show("German", [row | {"opposites or synonyms": sum(right) / len(right)} | simlex])


def french():
    show(
        "French",
        [trained("fr", "extended_omw/wikt/wn-wikt-fra.tab", "fr_FR", "fr_core_news_md")[1]],
    )


def spanish():
    show("Spanish", [trained("es", "omw-1.4/mcr/wn-data-spa.tab", "es_ES", "es_core_news_md")[1]])


if __name__ == "__main__":
    main(german, french, spanish)
