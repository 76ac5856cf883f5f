"""WordNet 3.0 and Open English WordNet's new words, less what demeans, and with registers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

import lexrel
from lexrel import Lexicon, Vectors
from lexrel.language.words import fold
from lexrel.lexicon.concepts import Concept
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.links import NO_CONCEPT, is_listed

# Senses and words that demean people are left out. They stay as queries only.
DEMEANING_USAGE = {"ethnic slur", "disparagement"}
DEMEANING_GLOSS = re.compile(
    r"\b(offensive|derogatory|disparaging|insulting|pejorative|contemptuous)"
    r"( \w+){0,2} (terms?|names?|slang|words? for|references?|epithet)\b|ethnic slur"
    r"|\([^)]*\b(offensive|derogatory|disparaging|pejorative|slur)\b[^)]*\)"
    r"|considered (to be )?offensive|term of (abuse|disparagement)|used offensively"
)
SLUR = re.compile(
    r"nigg(?!ard|l)|fagg?ot|\b(fag|dyke|retard(ed)?|negr(o|ess|oid)|mongoloid|mulatto|half breed"
    r"|squaw|kaff?ir|trann(y|ie)|shemale|midget|coon|gook|chink|jap|homo|poof|sodomite|gyp)s?\b"
)
# Obscenities are kept, as coarse. These find those that WordNet does not mark.
COARSE_GLOSS = re.compile(r"\b(obscene|vulgar)( \w+){0,2} (terms?|slang|words? for)\b|\(vulgar")
COARSE_WORD = re.compile(
    r"fuck|shit(?!t[ai]h?\b|tim)|cunt|whore|slut|bitch|cocksuck|\bwank"
    r"|\b(twat|piss\w*|(bad|dumb|jack|smart)?ass(hole|ed)?|arse(hole)?|dick(head)?|cock|pussy|tits"
    r"|titty|boob|bastard|crap(py|per)?|turd|cum|blowjob|harlot|hussy|wench|bimbo|floozy|trollop"
    r"|strumpet|fagged|frig|skank|goddamn\w*|bollocks?|bugger)s?\b"
)
ARCHAIC_GLOSS = re.compile(r"^\((archaic|obsolete)\b|\b(archaic|obsolete) (terms?|names?|words?)\b")
SLANG_GLOSS = re.compile(r"^\([^)]*slang\)|\b(slang (terms?|names?|for)|street names?)\b")
# What British spelling has, and American has in its place.
RESPELLINGS = {
    re.compile(r"(?<=[iy])s(?=e|ing|able|ation)"): "z",
    re.compile(r"our"): "or",
    re.compile(r"(?<=[tb])re"): "er",
    re.compile(r"ll(?=e[dr]|or|ing|ous)"): "l",
    re.compile(r"[ao]e"): "e",
    re.compile(r"ence"): "ense",
    re.compile(r"amme\b"): "am",
    re.compile(r"grey"): "gray",
    re.compile(r"artefact"): "artifact",
}


def read_wordnets(wordnet: Path, newer: Path) -> tuple[Lexicon, set[str]]:
    """One lexicon, and the words that it lost or that are mostly used to demean."""
    (lexicon, demeaning), (recent, also_demeaning) = map(read_inoffensive, (wordnet, newer))
    return lexicon | additions(lexicon, recent), demeaning | also_demeaning


def read_inoffensive(wordnet: Path) -> tuple[Lexicon, set[str]]:
    demeaning = set()

    def keep(concept: Concept) -> bool:
        definition = concept.definition
        if DEMEANING_USAGE.isdisjoint(concept.usage) and not DEMEANING_GLOSS.search(definition):
            return True
        weighted = zip(concept.words, concept.weights, strict=True)
        demeaning.update(word for word, weight in weighted if weight == 1)
        return False

    lexicon = lexrel.read_lexicon(wordnet, keep_sense=keep)
    return lexicon, demeaning | {word for word in lexicon.words if SLUR.search(fold(word))}


def additions(lexicon: Lexicon, newer: Lexicon) -> Lexicon:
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
            links[f"{side}_concept"][is_old], links[f"{side}_weight"][is_old] = NO_CONCEPT, 0.3
            is_used[links[side]] = True
    senses = [concept.keeping(lambda word: fold(word) not in known) for concept in newer.senses]
    unused = {word for word, used in zip(newer.words, is_used, strict=True) if not used}
    builder = LexiconBuilder()
    builder.add_lexicon(replace(newer, statements=statements, senses=senses), unused)
    return builder.build()


def with_usual_hyphens(lexicon: Lexicon) -> Lexicon:
    """A model has one entry for *write down* and *write-down*. It gets the more linked spelling."""
    ends = [links[side] for links in lexicon.statements.values() for side in "xy"]
    uses = np.bincount(np.concatenate(ends), minlength=len(lexicon.words))
    usual = {}
    for number in np.argsort(-uses, stable=True).tolist():
        usual.setdefault(lexicon.words[number].replace("-", " "), lexicon.words[number])

    def respelled(words: Sequence[str]) -> tuple[str, ...]:
        return tuple(usual[word.replace("-", " ")] for word in words)

    senses = [concept._replace(words=respelled(concept.words)) for concept in lexicon.senses]
    builder = LexiconBuilder()
    builder.add_lexicon(replace(lexicon, words=list(respelled(lexicon.words)), senses=senses))
    return builder.build()


def spelling_variants(lexicon: Lexicon, vectors: Vectors) -> set[str]:
    """The words that share a concept with a commoner spelling of theirs, or with the American."""
    rank = {word: place for place, word in reversed(list(enumerate(vectors.words)))}
    variants = set()
    for concept in (concept for concept in lexicon.senses if len(concept.words) > 1):
        spellings = defaultdict(list)
        for word in concept.words:
            spellings[re.sub(r"[ _-]", "", american(word))].append(word)
        for own in spellings.values():
            own.sort(key=lambda word: (rank.get(word, len(rank)), word != american(word)))
            variants.update(word for word in own[1:] if fold(word) != fold(own[0]))
    return variants


def american(word: str) -> str:
    for british, replacement in RESPELLINGS.items():
        word = british.sub(replacement, word)
    return word


def with_registers(lexicon: Lexicon, vectors: Vectors) -> Lexicon:
    """Also with the registers that only a definition or the word itself gives away."""
    coarse = {word for word in lexicon.words if word.islower() and COARSE_WORD.search(fold(word))}
    variants = spelling_variants(lexicon, vectors)
    glosses = {"coarse": COARSE_GLOSS, "archaic": ARCHAIC_GLOSS, "slang": SLANG_GLOSS}

    def marked(concept: Concept) -> Concept:
        by_gloss = next((name for name, g in glosses.items() if g.search(concept.definition)), "")
        marks = tuple(
            "coarse" if word in coarse else "variant" if word in variants else own or by_gloss
            for word, own in zip(concept.words, concept.registers, strict=True)
        )
        return concept._replace(marks=marks) if any(marks) else concept

    return replace(lexicon, senses=[marked(concept) for concept in lexicon.senses])
