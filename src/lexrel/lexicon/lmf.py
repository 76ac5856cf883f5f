"""WN-LMF, the Global WordNet Association's format: XML files, and packages of them."""

from __future__ import annotations

import re
import tarfile
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
import wn.lmf

from lexrel.errors import FileError
from lexrel.files import format_suffix, open_binary
from lexrel.language.codes import language_code
from lexrel.language.words import tidy
from lexrel.lexicon.interlingual import carried
from lexrel.lexicon.synsets import Synsets, Wordnet

MAX_XML_BYTES = 256 << 20  # parsing takes ten times as much memory

Part: TypeAlias = dict[str, Any]  # a Lexicon or a LexiconExtension element


def read_lmf(
    paths: Sequence[Path], language: str | None, notes: Counter[str], is_carried: bool = False
) -> list[Wordnet]:
    """One wordnet for each language. The files are read together, since one may extend another.

    A wordnet that requires another of these files' takes its relations, unless it `is_carried` by
    the caller.
    """
    by_file = {path: list(_parts(path, language)) for path in paths}
    parts = {part["id"]: part for own in by_file.values() for part in own}
    chosen = {path: _in_language(own, language) for path, own in by_file.items()}
    required = {id for own in chosen.values() for part in own for id in _required(part)}
    by_language = defaultdict(list)
    for path, own in by_file.items():
        if not chosen[path] and required.isdisjoint(part["id"] for part in own):
            languages = ", ".join(sorted({part["language"] for part in own}))
            raise FileError(path, f"is in {languages or 'no language'}; choose one with --language")
        for part in chosen[path]:
            by_language[language_code(part["language"])].append(part)
    wordnets = []
    for code, own in by_language.items():
        wordnet = _wordnet(own, code, notes)
        for id in sorted({id for part in own for id in _required(part)} - {p["id"] for p in own}):
            if id in parts and not is_carried:
                extensions = [part for part in parts.values() if _extended(part) == id]
                wordnet = carried(wordnet, _wordnet([parts[id], *extensions], "", notes))
            elif not is_carried:
                notes[
                    f"wordnets read without {id}, whose relations they need (--interlingual)"
                ] += 1
        wordnets.append(wordnet)
    return wordnets


def _in_language(parts: list[Part], language: str | None) -> list[Part]:
    """By default the only language, or that of a wordnet which needs the others, or English."""
    needed = {id for part in parts for id in _required(part)}
    codes = {language_code(part["language"]) for part in parts if part["id"] not in needed}
    code = language_code(language or (codes.pop() if len(codes) == 1 else "en"))
    exact = [
        part for part in parts if language and "-" in language and part["language"] == language
    ]
    return exact or [part for part in parts if language_code(part["language"]) == code]


def _required(part: Part) -> list[str]:
    return [own.get("id") or own["ref"] for own in part.get("requires", [])]


def _extended(part: Part) -> str | None:
    base = part.get("extends") or {}
    return base.get("id") or base.get("ref")


def _parts(path: Path, language: str | None) -> Iterator[Part]:
    """Of a package with many wordnets, only the language's and English are parsed."""
    with open_binary(path, "WN-LMF") as stream, tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "lexicon.xml")  # wn reads only uncompressed files
        if format_suffix(path) not in (".tar", ".tgz"):
            _unpack(stream, plain, path)
            yield from _loaded(plain)
            return
        with tarfile.open(fileobj=stream, mode="r|*") as package:
            for member in package:
                if member.name.endswith(".xml") and (packed := package.extractfile(member)):
                    _unpack(packed, plain, path)
                    if wn.lmf.is_lmf(plain) and _may_matter(plain, language):
                        yield from _loaded(plain)


def _may_matter(file: Path, language: str | None) -> bool:
    with file.open("rb") as stream:
        start = stream.read(1 << 14).decode(errors="replace")
    codes = map(language_code, re.findall(r"""\slanguage=["']([\w-]+)""", start))
    return not language or not {language_code(language), "en"}.isdisjoint(codes)


def _loaded(file: Path) -> list[Any]:
    return wn.lmf.load(file, progress_handler=None)["lexicons"]


def _unpack(stream: IO[bytes], target: Path, source: Path) -> None:
    with target.open("wb") as copy:
        while chunk := stream.read(1 << 20):
            if copy.write(chunk) and copy.tell() > MAX_XML_BYTES:
                raise FileError(source, "holds over 256 MB of XML; split it by lexicon")


def _wordnet(parts: list[Part], language: str, notes: Counter[str]) -> Wordnet:
    """An extension's external elements add to those of the same id."""
    entries = [entry for part in parts for entry in part.get("entries", [])]
    elements = [synset for part in parts for synset in part.get("synsets", [])]
    lemmas = {own["id"]: own["lemma"] for own in entries if not own.get("external")}
    members: dict[str, list[tuple[str, float, str]]] = defaultdict(list)
    place_of: dict[str, tuple[str, int]] = {}
    pointers = [(own["id"], pointer) for own in elements for pointer in own.get("relations", [])]
    ranks = Counter[str]()
    for entry in sorted(entries, key=lambda own: bool(own.get("external"))):
        lemma = lemmas.get(entry["id"], {})
        for sense in entry.get("senses", []):
            pointers += [(sense["id"], pointer) for pointer in sense.get("relations", [])]
            if lemma.get("writtenForm") and not sense.get("external"):
                ranks[entry["id"]] += 1
                count = sum(count["value"] for count in sense.get("counts", []))
                uses = count + 1 / (int(sense.get("n") or 0) or ranks[entry["id"]])
                own = members[sense["synset"]]
                place_of[sense["id"]] = sense["synset"], len(own)
                own.append((tidy(lemma["writtenForm"]), uses, lemma.get("partOfSpeech", "")))
    synsets, numbers = Synsets(language), {}
    for synset in (own for own in elements if not own.get("external")):
        gloss = "; ".join(definition["text"] for definition in synset.get("definitions", []))
        own, numbers[synset["id"]] = members[synset["id"]], len(synsets.sizes)
        pos = synset.get("partOfSpeech") or next((pos for _, _, pos in own), "")
        ili = "" if synset.get("ili") == "in" else synset.get("ili", "")  # "in" only proposes one
        synsets.add(synset["id"], [word for word, _, _ in own], pos, gloss, ili)
        synsets.uses += [uses for _, uses, _ in own]
    ends = [place_of.get(end, (end, -1)) for source, p in pointers for end in (source, p["target"])]
    rows = np.array([(numbers.get(id, -1), place) for id, place in ends], int).reshape(-1, 4)
    lost = int((rows[:, [0, 2]] < 0).any(1).sum()) + len(members.keys() - numbers.keys())
    notes["links into another wordnet, which was not read with this one, dropped"] += lost
    return Wordnet(synsets, np.array([p["relType"] for _, p in pointers], object), rows)
