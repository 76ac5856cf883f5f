"""`merge_review`: one entry for every format."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from lexrel.dropped import Dropped
from lexrel.errors import FileError
from lexrel.files import StrPath, check_writable, format_suffix, read_bytes
from lexrel.lexicon.layout import TableOptions
from lexrel.lexicon.read import format_of, read_lexicon
from lexrel.lexicon.relations import HYPERNYM
from lexrel.outputs import named_output
from lexrel.taxonomy.merging.obo import merged_obo
from lexrel.taxonomy.merging.review import read_additions
from lexrel.taxonomy.merging.skos import merged_skos
from lexrel.taxonomy.merging.tables import merged_table
from lexrel.taxonomy.tree import Taxonomy


def merge_review(
    review: StrPath,
    taxonomy: StrPath,
    path: StrPath,
    *,
    relation: str = HYPERNYM,
    language: str | None = None,
    header: bool | None = None,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
) -> list[str]:
    """Write a copy of a taxonomy with the terms that a review accepts, and return those terms.

    Args:
        review: The table that `place` saved, with `yes` under `accept`.
        taxonomy: The file that the terms were placed in. All that it holds stays as it is.
        path: Where to write the copy, which has the same format. A further `.gz` compresses it.
        relation: `hyponym` for a table of pairs whose parents come first.
        language: As for `read_lexicon`. The new labels of a SKOS file are tagged with it.
        header: As for `read_lexicon`, of the taxonomy.
        columns: As for `read_lexicon`, of the taxonomy.
        encoding: That of the taxonomy, if it is not UTF-8.
        overwrite: Whether an existing file may be replaced.
    """
    source = Path(taxonomy)
    check_writable(path, overwrite, [review, source])
    format = format_of(source)
    if format not in ("skos", "obo", "table"):
        raise FileError(source, "takes no new terms; give SKOS, OBO, or a table or list of paths")
    lexicon = read_lexicon(
        source, relation, language=language, header=header, columns=columns, encoding=encoding
    )
    dropped = Dropped(review)
    additions = read_additions(Taxonomy.of(lexicon), dropped, None)
    if not additions and not dropped.notes:
        raise FileError(review, "has no accepted row; write yes under accept")
    dropped.report()
    with named_output(path, [format_suffix(source)], overwrite) as scratch:
        if not additions:
            merged = read_bytes(source)
        elif format == "skos":
            merged = merged_skos(source, additions, language)
        elif format == "obo":
            merged = merged_obo(source, additions, encoding)
        else:
            merged = merged_table(
                source, additions, TableOptions(relation, header, columns, encoding)
            )
        scratch.write_bytes(merged)
    return [addition.label for addition in additions]
