"""What is too loose to list, as evidence: three old thesauri, and the table of contrasts."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from english.tables import Answer
from lexrel import Lexicon
from lexrel.arrays import order_by_group, places
from lexrel.files import read_bytes
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.links import Standing, make_links

RELATIONS = {"SYN": "synonym", "ANT": "antonym", "Synonyms": "synonym", "Antonyms": "antonym"}
PLACE_COST = 0.9  # a factor of a contrast's weight, for each one before it
# Moby has 2.5 million pairs. A word keeps its best, and a common word more of them.
MOBY_KEPT, MOBY_KEPT_IF_COMMON, COMMON_RANK = 6, 40, 12_000


def read_thesauri(folder: Path, rank: Mapping[str, int]) -> Lexicon:
    """Their pairs of the words in `rank`, which gives each word's place by frequency."""
    builder = LexiconBuilder()
    entries = [*fallows(folder / "fallows-51155.txt"), *fernald(folder / "fernald-28900.txt")]
    for relation, headword, words in entries:
        for word in words:
            if headword in rank and word in rank:
                builder.add(relation, headword, word)
    books = builder.build().as_evidence("fallows and fernald")
    return books | moby(folder / "moby.txt.xz", rank)


def from_contrasts(contrasts: Mapping[str, Sequence[Answer]], known: Container[str]) -> Lexicon:
    builder = LexiconBuilder()
    for word, answers in contrasts.items():
        for place, answer in enumerate(answers):
            if word in known and answer.word in known:
                builder.add("antonym", word, answer.word, weight=PLACE_COST**place)
    return builder.build().as_evidence("contrasts", trains_maps=False)


def fallows(path: Path) -> Iterator[tuple[str, str, list[str]]]:
    """An entry is `KEY: Word \\n.\\.`, then lists after `SYN:` and `ANT:`, then a line of `=`."""
    text = re.sub(r"\[.*?\]|\\\w+\.\\|[{}]", "", _text(path), flags=re.DOTALL)
    for entry in re.split(r"^KEY:", text, flags=re.MULTILINE)[1:]:
        head, *lists = re.split(r"^(SYN|ANT):", entry.partition("\n=")[0], flags=re.MULTILINE)
        for name, words in zip(lists[::2], lists[1::2], strict=True):
            for headword in _items(head):
                yield RELATIONS[name], headword, _items(words)


def fernald(path: Path) -> Iterator[tuple[str, str, list[str]]]:
    """An entry is a word in capitals, with indented columns after `Synonyms:` and `Antonyms:`."""
    _, *parts = re.split(r"^([A-Z][A-Z -]+)(?:, _.*_|\.)$", _text(path), flags=re.MULTILINE)
    for headword, entry in zip(parts[::2], parts[1::2], strict=True):
        for name, words in re.findall(
            r"^(Synonyms|Antonyms):\n\n((?: .*\n)+)", entry, re.MULTILINE
        ):
            yield RELATIONS[name], headword.lower(), _items(words.replace('"', ""))


def moby(path: Path, rank: Mapping[str, int]) -> Lexicon:
    """A line is a word and its loose kin. A pair is as strong as the two words' lists are alike."""
    builder = LexiconBuilder(source="moby")
    lines = [line.split(",") for line in _text(path).splitlines()]
    lines = [[word for word in line if word in rank] for line in lines if line[0] in rank]
    words = list(dict.fromkeys(word for line in lines for word in line))
    builder.numbers(words)
    x = builder.numbers(line[0] for line in lines).repeat([len(line) for line in lines])
    y = builder.numbers(word for line in lines for word in line)
    listed = sparse.csr_array((np.ones(len(x), np.float32), (x, y)), shape=(len(words),) * 2)
    listed = (listed + listed.T > 0).astype(np.float32)
    lists = sparse.diags_array(listed.sum(1).clip(1) ** -0.5) @ listed
    blocks = (slice(start, start + 2000) for start in range(0, len(words), 2000))
    alike = sparse.vstack([lists[rows] @ lists.T * listed[rows] for rows in blocks]).tocoo()
    ranks = np.array([rank[word] for word in words])
    order = order_by_group(alike.row, alike.data / np.log(ranks[alike.col] + 500) ** 4 * 1e4)
    x, y, strength = alike.row[order], alike.col[order], alike.data[order]
    kept = places(x) < np.where(ranks[x] < COMMON_RANK, MOBY_KEPT_IF_COMMON, MOBY_KEPT)
    weights = np.cbrt(strength[kept])  # an edge's strength is the product of three
    links = make_links(x[kept], y[kept], 0, weights, weights, Standing.EVIDENCE)
    builder.add_links("synonym", links)
    return builder.build()


def _text(path: Path) -> str:
    return read_bytes(path).decode(errors="replace").replace("\r\n", "\n")


def _items(text: str) -> list[str]:
    return [" ".join(item.split()) for item in re.split(r"[,.;]", text.lower()) if item.strip()]
