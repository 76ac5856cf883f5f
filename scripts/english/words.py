"""The model's words beyond the lexicon's: inflected forms, and new words from the vectors."""

import re
from collections import Counter, defaultdict
from pathlib import Path

import lemminflect
import numpy as np

import lexrel
from english.tables import read_forms, read_misspellings, words_of
from lexrel.arrays import unit
from lexrel.language.english import FUNCTION_WORDS
from lexrel.language.words import POS, fold

NEW_WORDS_AMONG = 200_000  # the commonest keys of the vectors
MOST_NEW_WORDS = 11_000
SURELY_MEANT = 20_000  # a key as common as these is kept even if it looks like a typo
LEAST_OWN_SHARE = 0.6
VERB_PREFIX = re.compile(r"(un|re|out|over|under|mis|fore|pre|up)(\w{3,})")

FORMS = {
    "noun": {"NNS": "plural"},
    "verb": {"VBD": "past", "VBN": "participle", "VBZ": "third", "VBG": "ing"},
    "adj": {"JJR": "more", "JJS": "most"},
}


def is_plain_word(word):
    """Not a letter, a number or an abbreviation."""
    short = len(word) < 3 and word not in ("go", "do", "be", "up", "no", "on", "in", "ox")
    return not (short or word.isupper() or re.search(r"[\d.]", word))


def inflections(lexicon, vectors, lines):
    """Each word's forms by name. The table of forms has the last word."""
    forms, rank = defaultdict(dict), {word: at for at, word in enumerate(vectors.words)}
    exceptions, wrong = read_forms(), read_misspellings()
    checked = {(w, line.pos) for line in lines for w in (line.word, *words_of(line.answers))}
    for word, mask in zip(lexicon.words, lexicon.parts_of_speech().tolist(), strict=True):
        for pos in (pos for pos in FORMS if mask & POS[pos]):
            spellings = usual_spellings(word, pos, rank, (word, pos) in checked)
            if (own := exceptions.get((word, pos))) is not None:
                spellings = with_exception(word, pos, spellings, own)
            for name, texts in spellings.items():
                texts = [*texts[:1], *(text for text in texts[1:] if text not in wrong)]
                for number, text in enumerate(dict.fromkeys(texts), 1):
                    if pos == "verb" or text not in FUNCTION_WORDS:  # his is no plural of hi
                        forms[word][f"{pos}:{name}" + f"/{number}" * (number > 1)] = text
    return dict(forms)


def usual_spellings(word, pos, rank, is_checked):
    """Those of each form, the commonest first.

    A plural or comparison counts only if the vectors have seen it, and not far too rarely. An
    adjective takes *more* only if it `is_checked`, so that the exceptions would say otherwise.
    """
    if " " in word:
        return {}
    if not word.islower():  # the plural of TV is written, and that of a name is only read
        is_counted = pos == "noun" and word + "s" in rank
        return {"plural" if is_checked else "plural/2": [word + "s"]} if is_counted else {}
    found, spellings = lemminflect.getAllInflections(word, pos.upper()), {}
    if not found and pos == "verb" and (parts := VERB_PREFIX.fullmatch(word)):
        stem = lemminflect.getAllInflections(parts[2], "VERB")  # unsee goes like see
        found = {tag: [parts[1] + text for text in texts] for tag, texts in stem.items()}
    if not found and (pos == "verb" or word in rank):
        found = lemminflect.getAllInflectionsOOV(word, pos.upper())
    rarest = 30 * rank.get(word, len(rank)) + 40_000
    for tag, name in FORMS[pos].items():
        texts = found.get(tag) or (found.get("VBD") if tag == "VBN" else None) or ()
        texts = [text if "-" in word else re.sub("[- ]", "", text) for text in texts]  # re-built
        texts = [*texts[:1], *(text for text in texts[1:] if text in rank)]
        seen = [text for text in texts if pos == "verb" or rank.get(text, rarest) < rarest]
        if pos == "noun":  # the dictionary also gives uncountable uses, as their own plural
            seen = [text for text in seen if text != word] or [word]
        if pos == "adj" and not seen and is_checked and len(word) > 5 and word.isalpha():
            seen = [f"{name} {word}"]
        spellings[name] = seen
    return spellings


def with_exception(word, pos, spellings, given):
    """With the `given` forms first. The usual ones are still read, unless they are wrong."""
    names = list(FORMS[pos].values())
    if given == ["more"]:
        given = [f"{name} {word}" for name in names]
    if not given and pos != "noun":
        return {}
    pairs = zip(names, given or [word], strict=True)
    return {name: [text, *spellings.get(name, [])[: pos != "adj"]] for name, text in pairs}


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
    wrong = read_misspellings()
    return [word for word in kept[:MOST_NEW_WORDS] if word not in wrong]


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


def own_shares(semcor: Path, forms, has_lines):
    """For each inflected form, how often it is meant as a word of its own, as *glasses* is.

    The share is beside its use as an inflection, by SemCor's counts, and is given only where it is
    under 1. A form that `has_lines` in the tables is in real use as a word.
    """
    own, inflected = Counter(), Counter()
    for file in semcor.glob("brown[12]/tagfiles/*.xml"):
        for lemma, text in re.findall(r'lemma="([^"]+)"[^>]*>([^<]+)<', file.read_text()):
            (own if lemma == text.lower() else inflected)[text.lower()] += 1
    shares = {}
    for text in {
        text for lemma, texts in forms.items() for text in texts.values() if text != lemma
    }:
        share = (own[text] + 0.5) / (inflected[text] + 1)
        shares[text] = max(2 * share, LEAST_OWN_SHARE) if text in has_lines else share
    return {text: share for text, share in shares.items() if share < 1}
