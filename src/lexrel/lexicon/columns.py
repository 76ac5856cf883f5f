"""What a column holds, as its name or else its cells tell."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from lexrel.errors import LexrelError
from lexrel.language.words import is_number, pos_mask
from lexrel.lexicon import relations
from lexrel.lexicon.cells import is_placeholder, verdict
from lexrel.sheets import Row


class Role(StrEnum):
    WORD = "word"
    RELATED = "related"
    RELATION = "relation"
    SCORE = "score"
    ACCEPT = "accept"
    DEPRECATED = "deprecated"
    POS = "pos"
    SKIP = "skip"


_NAMES = {
    Role.WORD: "word term headword keyword lemma entry concept query x a w head from subject left "
    "first worda wort begriff",
    Role.RELATED: "related y b target tail to object right second wordb relatedword relatedterm",
    Role.RELATION: "relation rel relationtype relationship type predicate",
    Role.SCORE: "score weight confidence similarity sim relatedness strength probability rating "
    "cosine mean human simlex wert",
    Role.ACCEPT: "accept accepted approve approved label gold correct",
    Role.DEPRECATED: "deprecated obsolete exclude excluded deleted",
    Role.POS: "pos partofspeech",
    Role.SKIP: "skip id note comment remark origin source rank frequency count date example "
    "definition description level depth year path",
}
_ROLES = {relations.name_key(name): role for role in _NAMES for name in _NAMES[role].split()}
# These name a column of words only in a header that has too few others, as `parent,name` has.
_SPARE_NAMES = "name label source item product candidate subcategory subclass subtype"
_CATEGORY_NAMES = "category categories class type group"
_SPARE_KEYS = set(map(relations.name_key, _SPARE_NAMES.split()))
_CATEGORY_KEYS = set(map(relations.name_key, _CATEGORY_NAMES.split()))
_BRACKETS = re.compile(r"\(.*\)|\[.*\]")
_NOUN_AFTER_RELATION = re.compile(r"(term|word|name|label|concept|category|categorie)$")


@dataclass
class Column:
    """A column, with those of its cells in the top rows that hold something."""

    number: int
    name: str = ""
    role: Role | None = None
    relation: str | None = None  # the one that its name states
    cells: list[str] = field(default_factory=list)

    @classmethod
    def named(cls, number: int, name: str) -> Column:
        """The column with the role that its name gives it, if lexrel knows the name."""
        column = cls(number, name)
        stem = column.key.rstrip("0123456789")
        column.relation = (
            relations.known(name)
            or relations.known(stem)
            or relations.known(_NOUN_AFTER_RELATION.sub("", stem))
        )
        column.role = Role.RELATED if column.relation else _ROLES.get(stem)
        if column.role is Role.WORD and column.key not in (stem, f"{stem}0", f"{stem}1"):
            column.role = Role.RELATED  # word2 is the second of a pair
        if re.search(r"[\W_]id$", name, re.IGNORECASE):
            column.role = Role.SKIP
        return column

    def __str__(self) -> str:
        return f"the column {self.name[:40]!r}" if self.name else f"column {self.number + 1}"

    @property
    def key(self) -> str:
        return relations.name_key(_BRACKETS.sub("", self.name))

    @property
    def holds_words(self) -> bool:
        return self.role in (Role.WORD, Role.RELATED)

    @property
    def is_category(self) -> bool:
        return self.key in _CATEGORY_KEYS

    @property
    def is_spare(self) -> bool:
        """Whether its name may be that of a column of words, or of something else."""
        return self.key in _SPARE_KEYS or self.is_category

    @property
    def is_plural(self) -> bool:
        name = _BRACKETS.sub("", self.name.lower().replace("(s)", "s")).strip()
        return name.endswith(("s", "children")) and not name.endswith("ss")

    @property
    def is_numeric(self) -> bool:
        return self.share(is_number) > 0.5

    @property
    def counts_rows(self) -> bool:
        """Whether its cells go 0, 1, 2 or 1, 2, 3."""
        numbers = [str(number) for number in range(len(self.cells) + 1)]
        return len(self.cells) > 1 and self.cells in (numbers[:-1], numbers[1:])

    def share(self, test: Callable[[str], object]) -> float:
        """The part of its cells that pass a test."""
        passed = sum(count for cell, count in Counter(self.cells).items() if test(cell))
        return passed / max(len(self.cells), 1)

    def role_by_content(self) -> Role:
        """What its cells look like. Any column of words is `RELATED`."""
        verdicts = self.share(lambda cell: verdict(cell) is not None)
        if verdicts == 1:
            return Role.ACCEPT
        if self.is_numeric:
            return Role.SCORE
        if self.share(pos_mask) == 1:
            return Role.POS
        if verdicts >= 0.5:
            return Role.ACCEPT
        return Role.RELATION if self.share(relations.known) > 0.6 else Role.RELATED


def columns_of(names: Sequence[str], rows: Sequence[Row]) -> list[Column]:
    """Every column that has one of these names or a cell in these rows."""
    columns = [Column.named(number, name) for number, name in enumerate(names)]
    width = max((len(row.cells) for row in rows), default=0)
    columns += [Column(number) for number in range(len(names), width)]
    for row in rows:
        for column, cell in zip(columns, row.cells, strict=False):
            if cell and not is_placeholder(cell):
                column.cells.append(cell)
    return [column for column in columns if column.name or column.cells]


def stated_names(columns: str | Sequence[str]) -> list[str]:
    """The names that a user gave as `--columns`, checked."""
    given = columns.split(",") if isinstance(columns, str) else columns
    names = [str(name).strip() for name in given]
    names = [Role.SKIP.value if name in ("", "-", "_") else name for name in names]
    for name in names:
        column = Column.named(0, name)
        if not column.role and not column.is_spare:
            raise LexrelError(
                f"--columns (columns=) has the unknown name {name!r}; say what each column holds, "
                f"in order, with {', '.join(Role)}, or a relation such as parent or synonyms"
            )
    return names
