"""The substitutes that people wrote for the words of CoInCo's sentences."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from lexrel import Choices
from lexrel.files import read_bytes

PARTS_OF_SPEECH = {"NN": "noun", "VV": "verb", "JJ": "adj", "RB": "adv"}


def read_coinco(path: Path, benchmarks: Iterable[Path]) -> list[Choices]:
    """Each word's substitutes over all its sentences, less the sentences of SWORDS's files."""
    contexts = (json.loads(read_bytes(file))["contexts"].values() for file in benchmarks)
    held_out = " ".join(letters(context["context"]) for own in contexts for context in own)
    if not held_out:
        raise SystemExit("found no file of SWORDS; name the folder of its .json.gz files")
    votes = defaultdict(Counter)
    for sentence in ElementTree.fromstring(read_bytes(path)):
        if letters(sentence.findtext("targetsentence")) in held_out:
            continue
        for token in sentence.iterfind("tokens/token[@problematic='no']"):
            if pos := PARTS_OF_SPEECH.get(token.get("posTT")[:2]):
                for substitute in token.iter("subst"):
                    own = votes[token.get("lemma").lower(), pos]
                    own[substitute.get("lemma")] += int(substitute.get("freq"))
    return [Choices(word, "synonym", dict(own), pos) for (word, pos), own in votes.items()]


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())
