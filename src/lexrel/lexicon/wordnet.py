"""A WordNet database folder, as wndb(5WN) describes it."""

from __future__ import annotations

from pathlib import Path

from lexrel.errors import FileError
from lexrel.files import read_bytes
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.synsets import Member, SynsetGraph

_FILES = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_SENSE_KEY_POS = dict(zip("12345", "nvara", strict=True))
# Each pointer's WN-LMF name. Those that only mirror another (~, %p) are left out.
_POINTERS = {
    "!": "antonym",
    "@": "hypernym",
    "@i": "hypernym",
    "#p": "holo_part",
    "&": "similar",
    "$": "also",
    "^": "also",
    "+": "derivation",
    "\\": "pertainym",
    "<": "participle",
    ";u": "exemplifies",
}


def read_wordnet(folder: Path, builder: LexiconBuilder) -> None:
    if (folder / "dict").is_dir():
        folder /= "dict"
    if not any((folder / f"data.{name}").exists() for name in _FILES):
        raise FileError(folder, "has no data.noun; name a WordNet database folder, or one file")
    graph, counts = SynsetGraph(), _sense_counts(folder / "cntlist.rev")
    for name, pos in _FILES.items():
        senses = _sense_order(folder / f"index.{name}")
        path = folder / f"data.{name}"
        for number, line in _entries(path):
            try:
                _add_synset(graph, line, pos, senses, counts)
            except (ValueError, IndexError):
                raise FileError(path, "is not a whole synset; get the file again", number) from None
    graph.fill(builder)


def _add_synset(
    graph: SynsetGraph,
    line: str,
    pos: str,
    senses: dict[str, list[str]],
    counts: dict[tuple[str, str, str], int],
) -> None:
    head, gloss = line.split("|", 1)
    fields = head.split()
    offset, end = fields[0], 4 + 2 * int(fields[3], 16)
    members = []
    for word in fields[4:end:2]:
        if pos == "a":
            word = word.partition("(")[0]  # a marker of position, as in galore(ip)
        lemma = word.lower()
        order = senses.get(lemma, [])
        rank = order.index(offset) + 1 if offset in order else 1
        members.append(Member(word.replace("_", " "), rank, counts.get((lemma, pos, str(rank)), 0)))
    graph.add_synset(pos + offset, members, pos, gloss.strip())
    for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
        if fields[at] in _POINTERS:
            symbol, target, target_pos, places = fields[at : at + 4]
            words = int(places[:2], 16) - 1, int(places[2:], 16) - 1
            target = target_pos.replace("s", "a") + target
            graph.add_pointer(_POINTERS[symbol], pos + offset, target, words)


def _entries(path: Path) -> list[tuple[int, str]]:
    """Numbered lines, less the indented licence; none if the file is absent."""
    lines = read_bytes(path).decode(errors="replace").split("\n") if path.exists() else []
    return [(n, line) for n, line in enumerate(lines, 1) if line.strip() and line[0] != " "]


def _sense_order(path: Path) -> dict[str, list[str]]:
    """Each lemma's synset offsets, commonest first."""
    rows = (line.split() for _, line in _entries(path))
    return {fields[0]: fields[-int(fields[2]) :] for fields in rows}


def _sense_counts(path: Path) -> dict[tuple[str, str, str], int]:
    counts = {}
    for _, line in _entries(path):
        key, rank, count = line.split()
        lemma, _, rest = key.partition("%")
        counts[lemma, _SENSE_KEY_POS[rest[0]], rank] = int(count)
    return counts
