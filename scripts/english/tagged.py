"""Sentences in which the senses of some words are known: SemCor's, WordNet's and the tables'."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from english.tables import Line, SenseIds, read_marked
from lexrel import Concept

SEMCOR_POS = dict(zip("12345", ("noun", "verb", "adj", "adv", "adj"), strict=True))
SEMCOR_TOKEN = re.compile(r"<(?:wf|punc)\b([^>]*)>([^<]+)<")


class Mark(NamedTuple):
    start: int
    end: int
    word: str  # in its dictionary form
    concept: str  # the id


class Tagged(NamedTuple):
    text: str
    marks: list[Mark]


def read_semcor(folder: Path, ids: SenseIds) -> list[Tagged]:
    """One of SemCor's folders. In `brownv`, only the verbs have senses."""
    files = sorted(folder.glob("tagfiles/*.xml"))
    sentences = (part for file in files for part in file.read_text().split("<s snum")[1:])
    return [tagged for part in sentences if (tagged := _from_semcor(part, ids)).marks]


def _from_semcor(sentence: str, ids: SenseIds) -> Tagged:
    text, marks = "", []
    for attributes, token in SEMCOR_TOKEN.findall(sentence):
        token = re.sub("``|''", '"', token).replace("_", " ").replace("&amp;", "&")
        text += " " * bool(text and not re.match(r"n't|'[a-z]{1,2}$|[.,;:?!]", token))
        fields = dict(re.findall(r'(\w+)="([^"]*)"', attributes))
        if fields.get("wnsn", "").isdigit() and "pn" not in fields:
            word, number = fields["lemma"].replace("_", " "), int(fields["wnsn"])
            senses = ids.get((word, SEMCOR_POS.get(fields["lexsn"][:1])), ())
            if 1 <= number <= len(senses):
                marks.append(Mark(len(text), len(text) + len(token), word, senses[number - 1]))
        text += token
    return Tagged(text, marks)


def from_glosses(
    concepts: Iterable[Concept], forms: Mapping[str, Mapping[str, str]]
) -> Iterator[Tagged]:
    """The examples after a wordnet's definitions, where one has a label in any of its forms."""
    for concept in concepts:
        for example in re.findall(r'"([^"]+)"', concept.gloss):
            spellings = {}
            for word in concept.words:
                first, space, rest = word.partition(" ")
                for form in [first, *forms.get(first, {}).values()]:
                    spellings[(form + space + rest).lower()] = word
            choices = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
            if spellings and (found := re.search(rf"\b({choices})\b", example.lower())):
                yield Tagged(example, [Mark(*found.span(), spellings[found[0]], concept.id)])


def from_lines(concept_of: Mapping[Line, str]) -> Iterator[Tagged]:
    for line, concept in concept_of.items():
        for text, start, end in map(read_marked, line.examples):
            yield Tagged(text, [Mark(start, end, line.word, concept)])
