"""The substitutes that people wrote for the words of CoInCo's sentences."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from lexrel import Choices
from lexrel.files import read_bytes
from lexrel.language.sentences import find_word

PARTS_OF_SPEECH = {"NN": "noun", "VV": "verb", "JJ": "adj", "RB": "adv"}


def read_coinco(path: Path, benchmarks: Iterable[Path]) -> list[Choices]:
    """Each word's substitutes in each sentence and in all, less the sentences of SWORDS's files."""
    contexts = (json.loads(read_bytes(file))["contexts"].values() for file in benchmarks)
    held_out = " ".join(letters(context["context"]) for own in contexts for context in own)
    if not held_out:
        raise SystemExit("found no file of SWORDS; name the folder of its .json.gz files")
    votes, in_context = defaultdict(Counter), []
    for sentence in ElementTree.fromstring(read_bytes(path)):
        text, end = sentence.findtext("targetsentence").strip(), 0
        if letters(text) in held_out:
            continue
        for token in sentence.iterfind("tokens/token"):
            word = token.get("wordform", "")
            at = text.find(word, end)
            end = at + len(word) if at >= 0 else end
            pos = PARTS_OF_SPEECH.get(token.get("posTT")[:2])
            if pos and token.get("problematic") == "no":
                counts = Counter()
                for substitute in token.iter("subst"):
                    counts[substitute.get("lemma")] += int(substitute.get("freq"))
                votes[token.get("lemma").lower(), pos] += counts
                if at >= 0 and find_word([word], text, at):
                    in_context.append(Choices(word, "synonym", dict(counts), None, text, at))
    overall = [Choices(word, "synonym", dict(own), pos) for (word, pos), own in votes.items()]
    return overall + in_context


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())
