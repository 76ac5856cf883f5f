"""Build the shipped English model. docs/model-card.md gives the command and the sources."""

import argparse
import logging
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import lemminflect
import numpy as np

import lexrel
from lexrel.arrays import unit
from lexrel.language.words import POS, fold
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.links import NO_CONCEPT, is_listed

SETTINGS = lexrel.Settings(dimensions=48, base_dimensions=112, keep_vectors=False)
NEW_WORDS_AMONG = 200_000  # the commonest keys of the vectors
MOST_NEW_WORDS = 11_000
SURELY_MEANT = 20_000  # a key as common as these is kept even if it looks like a typo
VERB_PREFIX = re.compile(r"(un|re|out|over|under|mis|fore|pre|up)(\w{3,})")

OFFENSIVE_USAGE = {"ethnic slur", "obscenity", "disparagement"}
OFFENSIVE_GLOSS = re.compile(
    r"\b(offensive|derogatory|disparaging|obscene|vulgar|insulting|pejorative|contemptuous)"
    r"( \w+){0,2} (terms?|names?|slang|words? for|references?|epithet)\b|ethnic slur"
    r"|\([^)]*\b(offensive|derogatory|disparaging|obscene|vulgar|pejorative|slur)\b[^)]*\)"
    r"|considered (to be )?offensive|term of (abuse|disparagement)|used offensively"
)
# What WordNet does not mark.
OFFENSIVE_WORD = re.compile(
    r"fuck|shit(?!t[ai]h?\b|tim)|cunt|whore|slut|bitch|nigg(?!ard|l)|fagg?ot|cocksuck|wank(er)?\b"
    r"|\b(fag|dyke|retard(ed)?|twat|piss\w*|(bad|dumb|jack|smart)?ass(hole|ed)?|arse(hole)?|dick(head)?"
    r"|cock|pussy|tits|titty|boob|bastard|crap(py|per)?|turd|cum|blowjob|negr(o|ess|oid)"
    r"|mongoloid|mulatto|half breed|squaw|tranny|midget|coon|gook|chink|jap|homo"
    r"|poof|sodomite|harlot|hussy|wench|bimbo|floozy|trollop|strumpet|skank|gyp|goddamn\w*|bollocks?|bugger)s?\b"
)
FORMS = {
    "noun": {"NNS": "plural"},
    "verb": {"VBD": "past", "VBN": "participle", "VBZ": "third", "VBG": "ing"},
    "adj": {"JJR": "more", "JJS": "most"},
}


def build(wordnet, newer, spacy, change=None, method=("neural", "ranker")):
    """The benchmarks `change` the lexicon; the words that a change removes keep their vectors."""
    (whole, coarse), (recent, also_coarse) = map(read_inoffensive, (wordnet, newer))
    whole, coarse = whole | additions(whole, recent), coarse | also_coarse
    coarse = sorted(coarse)  # these stay as queries only
    whole = whole.without(word for word in coarse if word.islower())
    lexicon = change(whole) if change else whole
    words = list(dict.fromkeys(whole.words + lexicon.words))
    vectors = lexrel.read_vectors(spacy)
    forms = inflections(whole, vectors)
    new = new_words(whole, vectors, forms)
    for word in new:
        if word + "s" in vectors:
            forms[word] = {"noun:plural": word + "s"}
    return lexrel.train(
        lexicon,
        vectors=only(vectors, words + new + coarse),
        method=method,
        settings=SETTINGS,
        candidates=[w for w in words if is_plain_word(w) and not OFFENSIVE_WORD.search(fold(w))],
        forms=forms,
    )


def read_inoffensive(wordnet):
    """The lexicon less its offensive senses, and the words that are too coarse to predict."""
    coarse = set()

    def keep(sense):
        definition = sense.definition
        if OFFENSIVE_USAGE.isdisjoint(sense.usage) and not OFFENSIVE_GLOSS.search(definition):
            return True
        coarse.update(
            w for w, weight in zip(sense.words, sense.weights, strict=True) if weight == 1
        )
        return False

    lexicon = lexrel.read_lexicon(wordnet, keep_sense=keep)
    return lexicon, coarse | {w for w in lexicon.words if OFFENSIVE_WORD.search(fold(w))}


def additions(lexicon, newer):
    """Only the newer wordnet's new words: NLTK's copy has its senses and antonyms out of order."""
    known = {fold(word) for word in lexicon.words}
    is_new = np.array([fold(word) not in known for word in newer.words])
    statements, is_used = {}, is_new.copy()
    for relation in ("synonym", "hypernym", "part_of"):
        links = newer.statements[relation]
        wanted = is_new[links["x"]] | (is_new[links["y"]] & (relation == "synonym"))
        links = statements[relation] = links[wanted & is_listed(links)]
        for side in "xy":  # an old word has no such sense, and its new pairs matter less to it
            is_old = ~is_new[links[side]]
            links[f"{side}_concept"][is_old], links[f"{side}_weight"][is_old] = NO_CONCEPT, 0.5
            is_used[links[side]] = True
    senses = [concept.keeping(lambda word: fold(word) not in known) for concept in newer.senses]
    unused = {word for word, used in zip(newer.words, is_used, strict=True) if not used}
    builder = LexiconBuilder()
    builder.add_lexicon(replace(newer, statements=statements, senses=senses), unused)
    return builder.build()


def is_plain_word(word):
    """Not a letter, a number or an abbreviation."""
    short = len(word) < 3 and word not in ("go", "do", "be", "up", "no", "on", "in", "ox")
    return not (short or word.isupper() or re.search(r"[\d.]", word))


def inflections(lexicon, vectors):
    """A plural or comparison counts only if the vectors have seen it, and not far too rarely."""
    forms, rank = defaultdict(dict), {word: at for at, word in enumerate(vectors.words)}
    for word, mask in zip(lexicon.words, lexicon.parts_of_speech().tolist(), strict=True):
        if " " in word or not word.islower():
            continue
        for pos, names in FORMS.items():
            if not mask & POS[pos]:
                continue
            found = lemminflect.getAllInflections(word, pos.upper())
            if not found and pos == "verb" and (parts := VERB_PREFIX.fullmatch(word)):
                stem = lemminflect.getAllInflections(parts[2], "VERB")  # unsee goes like see
                found = {tag: [parts[1] + text for text in texts] for tag, texts in stem.items()}
            if not found and (pos == "verb" or word in vectors):
                found = lemminflect.getAllInflectionsOOV(word, pos.upper())
            for tag, name in names.items():
                texts = found.get(tag) or (found.get("VBD") if tag == "VBN" else None) or ()
                rarest = 30 * rank.get(word, len(rank)) + 40_000
                seen = [t for t in texts if pos == "verb" or rank.get(t, rarest) < rarest]
                if pos == "noun":  # the dictionary also gives uncountable uses, as their own plural
                    seen = [text for text in seen if text != word] or [word]
                if seen or (len(word) > 5 and word.isalpha()):  # a short word takes -er or nothing
                    forms[word][f"{pos}:{name}"] = seen[0] if seen else f"{name} {word}"
    return dict(forms)


def new_words(lexicon, vectors, forms):
    """Common words that WordNet lacks, less names, inflections, misspellings and foreign words."""
    taken = {fold(w) for w in lexicon.words} | {
        t for texts in forms.values() for t in texts.values()
    }
    found = []
    for word in vectors.words[:NEW_WORDS_AMONG]:
        if (
            re.fullmatch(r"[a-z]{3,}", word)
            and word not in taken
            and not re.search(r"(.)\1\1", word)
        ):
            found.append(word)
        taken |= {fold(word), fold(word) + "s"} if len(word) > 3 else {fold(word)}
    known = [word for word in lexicon.words if word.islower() and word in vectors]
    table, kept = unit(vectors.lookup(known + found)), []
    common = set(vectors.words[:SURELY_MEANT])
    for start in range(0, len(found), 1000):
        scores = table[len(known) + start :][:1000] @ table.T
        for word, nearest in zip(found[start:], np.argpartition(-scores, 30)[:, :30], strict=False):
            english = [known[row] for row in nearest if row < len(known)]
            typo = word not in common and any(is_typo(word, other) for other in english)
            if len(english) >= 5 and not typo:
                kept.append(word)
    return kept[:MOST_NEW_WORDS]


def is_typo(word, other):
    """Whether one letter dropped from either, or from both, makes the two the same."""
    a, b = (
        {text, *(text[:at] + text[at + 1 :] for at in range(len(text)))} for text in (word, other)
    )
    return len(word) > 4 and not a.isdisjoint(b) and not word.startswith(other)


def only(vectors, words):
    """These words' vectors, in the source's order."""
    places = np.unique(vectors.find(words))
    places = places[places >= 0]
    return lexrel.Vectors([vectors.words[at] for at in places], vectors.table[vectors.rows[places]])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="WordNet 3.0's database folder")
    parser.add_argument("newer", type=Path, help="nltk_data's corpora/wordnet2021")
    parser.add_argument("spacy", type=Path, help="the en_core_web_lg folder")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    build(arguments.wordnet, arguments.newer, arguments.spacy).save(
        arguments.output, overwrite=True
    )
