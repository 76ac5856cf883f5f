"""The table of judgements: for a word, the relation that each of a model's candidates has to it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from english.tables import JUDGED, TABLES, Answer, Line, Noun, read_lists, read_marked
from lexrel import Choices, Judgement

GRADE, LOOSER_GRADE, LOOSER_SYNONYM = 0.97, 0.8, 0.45
# The candidates were chosen to be wrong, and a reader who sorts them overlooks some that are right.
# So a candidate under "none" is surely no synonym, but counts only so much against other relations.
# The value was chosen on the training parts of BLESS and EVALution.
NONE_GRADE = 0.2
MOST_CHOICES, MOST_FIRSTS = 1500, 6000  # words, which bound the time of training
CHOOSERS = 4  # the count of a first answer, as if so many people had given it


class Judged(NamedTuple):
    word: str
    answers: dict[str, tuple[Answer, ...]]  # by relation


def read_judged(folder: Path = TABLES) -> list[Judged]:
    lines = read_lists("judgements", folder).items()
    return [Judged(word, dict(zip(JUDGED, lists, strict=True))) for word, lists in lines]


def as_judgements(lines: Iterable[Judged]) -> Iterator[Judgement]:
    for word, answers in lines:
        for relation, own in answers.items():
            for answer in own:
                looser = LOOSER_SYNONYM if relation == "synonym" else LOOSER_GRADE
                grade = looser if answer.looser else GRADE
                if relation == "none":
                    yield Judgement(word, "synonym", answer.word, 0)
                    grade = NONE_GRADE
                yield Judgement(word, relation, answer.word, grade)


def in_sentences(folder: Path = TABLES) -> Iterator[Judgement]:
    """Whether each of a model's candidates can replace a word in its sentence."""
    for sentence, lists in read_lists("replacements", folder).items():
        text, start, end = read_marked(sentence)
        columns = zip(
            ("synonym", "synonym", "antonym", "antonym"), (1, 0, 1, 0), lists, strict=True
        )
        for relation, fits, answers in columns:
            for answer in answers:
                grade = fits * (LOOSER_SYNONYM if answer.looser else GRADE)
                yield Judgement(text[start:end], relation, answer.word, grade, None, text, start)


def as_choices(
    lines: Sequence[Line], nouns: Sequence[Noun], contrasts: Mapping[str, Sequence[Answer]]
) -> Iterator[Choices]:
    """The order of the tables' lists, for some of their words."""
    lists = defaultdict(lambda: defaultdict(list))
    for line in lines:
        for relation, answers in line.lists.items():
            lists[relation][line.word].append(answers)
    for word, answers in contrasts.items():
        lists["antonym"][word].append(answers)
    for noun in nouns:
        lists["hyponym"][noun.word].append(noun.kinds)
        lists["has_part"][noun.word].append(noun.parts)
    for relation, by_word in lists.items():
        words = [word for word, own in by_word.items() if any(own)]
        for word in words[:: len(words) // MOST_CHOICES + 1]:
            counts = Counter()
            for sense, answers in enumerate(by_word[word], 1):
                for place, answer in enumerate(answers, 1):
                    counts[answer.word] += CHOOSERS / (sense**2 * place**1.5)
            yield Choices(word, relation, dict(counts))


def first_answers(lines: Sequence[Line]) -> Iterator[Judgement]:
    """A word's best answers in its first line that has any are right, whatever a wordnet says."""
    for relation in ("synonym", "antonym", "hypernym"):
        firsts = {line.word: own for line in reversed(lines) if (own := line.lists[relation])}
        for word in list(firsts)[:: len(firsts) // MOST_FIRSTS + 1]:
            for answer in firsts[word][:2]:
                if not answer.looser:
                    yield Judgement(word, relation, answer.word, GRADE)


def head_choices(lines: Iterable[Judged]) -> Iterator[Choices]:
    """Where a phrase was judged to be a kind of its last word, that is the parent to give first."""
    for word, answers in lines:
        if Answer(head := word.rpartition(" ")[2], looser=False) in answers["hypernym"]:
            yield Choices(word, "hypernym", {head: CHOOSERS**2})
