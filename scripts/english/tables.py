"""Read and check the tables under data/english/. Its README.md gives the rules for a line."""

import argparse
import re
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import chain
from pathlib import Path
from typing import NamedTuple

TABLES = Path(__file__).resolve().parents[2] / "data" / "english"
HEADER = ("word", "pos", "wordnet", "definition", "synonyms", "opposites", "parents")
HEADER += ("register", "examples")
JUDGED = ("synonym", "antonym", "hypernym", "hyponym", "part_of", "has_part", "sibling", "none")
LIST_TABLES = {
    "nouns": ("word", "kinds", "parts", "wholes"),
    "contrasts": ("word", "contrasts"),
    "judgements": ("word", *JUDGED),
    "replacements": ("sentence", "synonyms", "unfit synonyms", "opposites", "unfit opposites"),
}
PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
FUNCTION_WORD = "other"  # in place of a part of speech
REGISTERS = ("", "informal", "formal", "technical", "archaic", "slang", "coarse")
LOOSER = "~"
NONE = "-"
MOST_OPPOSITES = 4
MOST_PARENTS = 2
WORD = re.compile(r"[^\W_][\w'.&/+-]*( [\w'.&/+-]+)*")
MARKED = re.compile(r"([^][]*)\[([^][]+)]([^][]*)")
SENSE_NUMBER = re.compile(r"[1-9][0-9]*")

# This maps a word and a part of speech to the ids of their concepts in WordNet, in its order.
SenseIds = dict[tuple[str, str], list[str]]


class TableError(ValueError):
    """A file cannot be read as a table."""


class Answer(NamedTuple):
    """A listed word. A looser one fits only some sentences."""

    word: str
    looser: bool


class Line(NamedTuple):
    """One sense of a word. Its `opposites` are empty where the table says that it has none."""

    file: Path
    number: int
    word: str
    pos: str
    wordnet: int | None
    definition: str
    synonyms: tuple[Answer, ...]
    opposites: tuple[Answer, ...]
    parents: tuple[Answer, ...]
    register: str
    examples: tuple[str, ...]  # each has the word in square brackets

    @property
    def place(self) -> str:
        return f"{self.file}:{self.number}"

    @property
    def answers(self) -> tuple[Answer, ...]:
        return self.synonyms + self.opposites + self.parents

    @property
    def lists(self) -> dict[str, tuple[Answer, ...]]:
        """Its answers by their relation to the word."""
        return {"synonym": self.synonyms, "antonym": self.opposites, "hypernym": self.parents}

    @property
    def is_ordered(self) -> bool:
        """Whether its table gives all of the word's usual senses, the commonest first."""
        return self.file.parent.name == "senses" or self.pos == FUNCTION_WORD


class Noun(NamedTuple):
    """A noun's kinds, its parts, and the wholes that it is a part of."""

    word: str
    kinds: tuple[Answer, ...]
    parts: tuple[Answer, ...]
    wholes: tuple[Answer, ...]


def read_tables(folder: Path = TABLES) -> list[Line]:
    """Read senses/ and then current/, so that a word's commonest sense comes first."""
    files = [*sorted(folder.glob("senses/*.tsv")), *sorted(folder.glob("current/*.tsv"))]
    if not files:
        raise TableError(f"{folder}: there are no tables in senses/ or current/")
    return [line for file in files for line in read_table(file)]


def read_table(file: Path) -> list[Line]:
    return [read_line(file, number, fields) for number, fields in read_rows(file, HEADER)]


def read_nouns(folder: Path = TABLES) -> list[Noun]:
    return [Noun(word, *lists) for word, lists in read_lists("nouns", folder).items()]


def read_contrasts(folder: Path = TABLES) -> dict[str, tuple[Answer, ...]]:
    return {word: contrasts for word, (contrasts,) in read_lists("contrasts", folder).items()}


def read_forms(folder: Path = TABLES) -> dict[tuple[str, str], list[str]]:
    """The forms that a word has in a part of speech, where the usual rules give others."""
    rows = read_rows(folder / "forms.tsv", ("word", "pos", "forms"))
    return {(word, pos): [] if text == NONE else text.split(", ") for _, (word, pos, text) in rows}


def read_misspellings(folder: Path = TABLES) -> set[str]:
    return {word for _, (word,) in read_rows(folder / "misspellings.tsv", ("word",))}


def read_lists(name: str, folder: Path = TABLES) -> dict[str, list[tuple[Answer, ...]]]:
    """Each word's lists in one of the LIST_TABLES."""
    files = sorted(folder.glob(f"{name}/*.tsv"))
    rows = (fields for file in files for _, fields in read_rows(file, LIST_TABLES[name]))
    return {word: [read_list(field) for field in fields] for word, *fields in rows}


def read_rows(file: Path, header: tuple[str, ...]) -> Iterator[tuple[int, list[str]]]:
    """The number and the fields of each line below the header."""
    try:
        rows = [row.split("\t") for row in file.read_text(encoding="utf-8").splitlines()]
    except UnicodeDecodeError:
        raise TableError(f"{file}: the text is not UTF-8") from None
    if not rows or tuple(rows[0]) != header:
        raise TableError(f"{file}:1: the header must be {' '.join(header)}, parted by tabs")
    for number, fields in enumerate(rows[1:], start=2):
        if len(fields) != len(header):
            raise TableError(f"{file}:{number}: there are {len(fields)} fields, not {len(header)}")
        yield number, fields


def is_held_out(word: str) -> bool:
    """True for a fixed tenth of all words, on whose lines a model can be measured."""
    return zlib.crc32(word.encode()) % 10 == 0


def is_withheld_term(word: str) -> bool:
    """True for a fixed fiftieth of all phrases, on which the encoder is never tuned."""
    return " " in word and zlib.crc32(word.lower().encode()) % 50 == 1


def read_line(file: Path, number: int, fields: list[str]) -> Line:
    word, pos, wordnet, definition, synonyms, opposites, parents, register, examples = fields
    if wordnet and not SENSE_NUMBER.fullmatch(wordnet):
        raise TableError(f"{file}:{number}: {wordnet!r} is not a sense number")
    if not opposites:
        raise TableError(f"{file}:{number}: list the opposites, or write {NONE} for none")
    return Line(
        file=file,
        number=number,
        word=word,
        pos=pos,
        wordnet=int(wordnet) if wordnet else None,
        definition=definition,
        synonyms=read_list(synonyms),
        opposites=() if opposites == NONE else read_list(opposites),
        parents=read_list(parents),
        register=register,
        examples=tuple(examples.split(" | ")) if examples else (),
    )


def read_list(field: str) -> tuple[Answer, ...]:
    items = field.split(", ") if field else []
    return tuple(Answer(item.removesuffix(LOOSER), item.endswith(LOOSER)) for item in items)


def read_marked(sentence: str) -> tuple[str, int, int]:
    """The sentence without the square brackets around one word, and where that starts and ends."""
    before, word, after = MARKED.fullmatch(sentence).groups()
    return before + word + after, len(before), len(before + word)


def words_of(answers: tuple[Answer, ...]) -> list[str]:
    return [answer.word for answer in answers]


def check_form(lines: list[Line]) -> Iterator[str]:
    """Each field holds what its column allows."""
    for line in lines:
        for word in [line.word, *words_of(line.answers)]:
            if not WORD.fullmatch(word):
                yield f"{line.place}: {word!r} is not a well-formed word"
        if line.pos not in (*PARTS_OF_SPEECH, FUNCTION_WORD):
            yield f"{line.place}: {line.pos!r} is not a part of speech"
        if not line.definition or line.definition != line.definition.strip():
            yield f"{line.place}: the definition is empty or has spaces around it"
        if not all(map(MARKED.fullmatch, line.examples)):
            yield f"{line.place}: an example must have one word or phrase in square brackets"
        if line.register not in REGISTERS:
            yield f"{line.place}: {line.register!r} is not a register"
        if len(line.opposites) > MOST_OPPOSITES:
            yield f"{line.place}: there are more than {MOST_OPPOSITES} opposites"
        if len(line.parents) > MOST_PARENTS:
            yield f"{line.place}: there are more than {MOST_PARENTS} parents"
        if line.parents and line.pos in ("adj", "adv"):
            yield f"{line.place}: only nouns and verbs have parents"


def check_order(lines: list[Line]) -> Iterator[str]:
    """A file is in alphabetical order, and a file of senses/ holds one initial letter."""
    previous: dict[Path, str] = {}
    for line in lines:
        word = line.word.lower()
        if word < previous.get(line.file, ""):
            yield f"{line.place}: {line.word!r} is out of alphabetical order"
        if line.file.parent.name == "senses" and not word.startswith(line.file.stem):
            yield f"{line.place}: {line.word!r} belongs in the file of its initial letter"
        previous[line.file] = word


def check_repeated_senses(lines: list[Line]) -> Iterator[str]:
    """A word has each sense number, and each definition, once in a part of speech."""
    seen: dict[tuple[str, str, int | str], Line] = {}
    for line in lines:
        for sense in (line.wordnet, line.definition):
            if sense:
                first = seen.setdefault((line.word, line.pos, sense), line)
                if first is not line:
                    yield f"{line.place}: {line.word!r} has sense {sense!r} at {first.place} too"


def check_answers(lines: list[Line]) -> Iterator[str]:
    """A line lists a word once, and never its own headword."""
    for line in lines:
        listed_as: dict[str, str] = {}
        lists = {"synonyms": line.synonyms, "opposites": line.opposites, "parents": line.parents}
        for column, answers in lists.items():
            for word in words_of(answers):
                if word.lower() == line.word.lower():
                    yield f"{line.place}: {word!r} is among its own {column}"
                if word in listed_as:
                    yield f"{line.place}: {word!r} is in {listed_as[word]} and again in {column}"
                listed_as[word] = column


def check_contradictions(lines: list[Line]) -> Iterator[str]:
    """No word calls another a synonym while that one calls it an opposite."""
    synonyms = {(line.pos, line.word, x): line for line in lines for x in words_of(line.synonyms)}
    opposites = {(line.pos, line.word, x): line for line in lines for x in words_of(line.opposites)}
    # A headword may list a word both ways in different senses, as "sit" does with "stand".
    both_ways = synonyms.keys() & opposites.keys()
    for (pos, word, synonym), line in synonyms.items():
        pair, reverse = (pos, word, synonym), (pos, synonym, word)
        if reverse in opposites and pair not in both_ways and reverse not in both_ways:
            yield (
                f"{line.place}: {word!r} and {synonym!r} are synonyms here"
                f" but opposites at {opposites[reverse].place}"
            )


def check_parent_cycles(lines: list[Line]) -> Iterator[str]:
    """Going from each word's first sense to its parents never leads back to the word."""
    for pos in ("noun", "verb"):
        first_senses: dict[str, Line] = {}
        for line in lines:
            if line.pos == pos:
                first_senses.setdefault(line.word, line)
        parents = {word: words_of(line.parents) for word, line in first_senses.items()}
        while cycle := find_cycle(parents):
            yield f"{first_senses[cycle[0]].place}: the parents form a cycle: {' > '.join(cycle)}"
            # Cutting one link of this cycle lets the search find the next.
            parents[cycle[0]].remove(cycle[1])


def find_cycle(parents: dict[str, list[str]]) -> list[str]:
    """Return words that lead from child to parent back to the first of them, or none."""
    try:
        TopologicalSorter(parents).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


CHECKS = (
    check_form,
    check_order,
    check_repeated_senses,
    check_answers,
    check_contradictions,
    check_parent_cycles,
)


def find_problems(lines: list[Line]) -> list[str]:
    """Run every check that needs no WordNet."""
    return [problem for check in CHECKS for problem in check(lines)]


def check_lists(folder: Path) -> Iterator[str]:
    """In the tables of plain lists, a word has one line, and is listed there once."""
    for name, header in LIST_TABLES.items():
        lists: dict[str, list[list[str]]] = {}
        for file in sorted(folder.glob(f"{name}/*.tsv")):
            for number, (word, *fields) in read_rows(file, header):
                if word in lists:
                    yield f"{file}:{number}: {word!r} has a line already"
                lists[word] = own = [words_of(read_list(field)) for field in fields]
                if name == "replacements" and not MARKED.fullmatch(word):
                    yield f"{file}:{number}: put one word of the sentence in square brackets"
                for other, times in Counter(chain([word] * (header[0] == "word"), *own)).items():
                    if times > 1 or not WORD.fullmatch(other):
                        yield f"{file}:{number}: {other!r} is repeated or not a well-formed word"
                for column, others in enumerate(own if name == "nouns" else []):
                    for other in others:
                        if other in lists and word in lists[other][column]:
                            yield f"{file}:{number}: {word!r} and {other!r} list each other"


def read_sense_ids(wordnet: Path) -> SenseIds:
    """Read the index files of a WordNet database folder."""
    ids = {}
    for pos in PARTS_OF_SPEECH:
        for row in (wordnet / f"index.{pos}").read_text(encoding="utf-8").splitlines():
            # The lines of the licence start with a space.
            if not row.startswith(" "):
                lemma, letter, senses, *fields = row.split()
                offsets = fields[-int(senses) :]
                ids[lemma.replace("_", " "), pos] = [f"{offset}-{letter}" for offset in offsets]
    return ids


def check_sense_numbers(lines: list[Line], ids: SenseIds) -> Iterator[str]:
    """WordNet has each numbered sense."""
    for line in lines:
        if line.wordnet and line.wordnet > len(ids.get((line.word.lower(), line.pos), ())):
            yield f"{line.place}: WordNet has no {line.pos} sense {line.wordnet} of {line.word!r}"


def unknown_words(
    lines: list[Line], ids: SenseIds, model_knows: Callable[[str], bool]
) -> dict[str, list[Line]]:
    """Find the listed words that nothing knows, with their lines. Some may be misspelled."""
    known = {word for word, _ in ids} | {line.word.lower() for line in lines}
    unknown = defaultdict(list)
    for line in lines:
        for word in words_of(line.answers):
            if word.lower() not in known and not model_knows(word):
                unknown[word].append(line)
    return dict(unknown)


def report_unknown_words(lines: list[Line], ids: SenseIds) -> None:
    # The other checks run without lexrel installed.
    import lexrel

    model = lexrel.load()
    unknown = unknown_words(lines, ids, lambda word: word in model)
    for word, found in sorted(unknown.items()):
        print(f"{found[0].place}: note: {word!r} is unknown")
    print(f"{len(unknown):,} listed words are not in WordNet, the tables or the shipped model")


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=TABLES, help="the tables' folder")
    parser.add_argument(
        "--wordnet", type=Path, metavar="PATH", help="WordNet 3.0's folder, which holds index.noun"
    )
    options = parser.parse_args(arguments)
    try:
        lines = read_tables(options.folder)
        problems = [*find_problems(lines), *check_lists(options.folder)]
        ids = read_sense_ids(options.wordnet) if options.wordnet else None
    except (TableError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    if ids is not None:
        problems += check_sense_numbers(lines, ids)
        report_unknown_words(lines, ids)
    for problem in problems:
        print(problem)
    words = {line.word for line in lines}
    print(f"{len(lines):,} lines, {len(words):,} words, {len(problems):,} problems")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
