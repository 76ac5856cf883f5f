"""The `Lexicon`, and the builder that readers fill."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress

import numpy as np

from lexrel.arrays import Array
from lexrel.errors import LexrelError
from lexrel.language.words import MAX_WORD_LENGTH, as_words, fold, tidy
from lexrel.lexicon import relations
from lexrel.lexicon.concepts import Concept
from lexrel.lexicon.links import (
    NO_CONCEPT,
    NO_LINKS,
    Standing,
    among,
    both_ways,
    distinct,
    flipped,
    is_evidence,
    is_listed,
    joined,
    make_links,
    only,
    renumbered,
)
from lexrel.lexicon.relations import ANTONYM, HYPERNYM, SYMMETRIC, SYNONYM


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """Words, their senses, and the links between them. Pairs of words are a view of the links.

    A link is *listed* if a source states it. It is *derived* if it only follows from a source's
    structure or comes from a source of evidence: good for training and ranking, but never shown
    as the lexicon's own answer.

    Attributes:
        words: Every word; links give words by their number here.
        statements: For each relation, every link between two senses, with its source.
        senses: The meanings that the words have, each a `Concept`.
        sources: The names of the sources; links give them by number.
        symmetric: The relations that hold in both directions.
        notes: How many things were left out or doubtful, by kind.

    >>> Lexicon.from_pairs([("beer", "drink")], "IsA").pairs("hyponym")
    [('drink', 'beer')]
    """

    words: list[str] = field(default_factory=list)
    statements: Mapping[str, Array] = field(default_factory=dict)
    senses: list[Concept] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    symmetric: frozenset[str] = SYMMETRIC
    notes: Counter[str] = field(default_factory=Counter)

    @classmethod
    def from_pairs(
        cls, pairs: Iterable[tuple[str, str]], relation: str, symmetric: bool = False
    ) -> Lexicon:
        """A lexicon of one relation.

        Args:
            pairs: For each `(x, y)`, asking the relation of `x` gives `y`.
            relation: A known relation, such as `antonym`, or a name of your own.
            symmetric: Whether a relation of your own holds in both directions.

        >>> len(Lexicon.from_pairs([("hot", "cold"), ("cold", "hot")], "antonym"))
        1
        """
        builder = LexiconBuilder()
        for pair in pairs:
            if isinstance(pair, str) or len(pair) != 2 or not all(isinstance(w, str) for w in pair):
                raise LexrelError(f"{pair!r} is not a pair of words such as ('beer', 'drink')")
            builder.add(relation, *pair)
        return builder.build().declare_symmetric([relation] if symmetric else [])

    @cached_property
    def relations(self) -> list[str]:
        """Those that have listed pairs."""
        return [name for name, links in self.statements.items() if is_listed(links).any()]

    @cached_property
    def concepts(self) -> dict[str, Concept]:
        """The concepts by their ids."""
        return {concept.id: concept for concept in self.senses}

    @cached_property
    def listed(self) -> dict[str, Array]:
        """For each relation, one link for each listed pair of words."""
        return {
            name: distinct(only(links, is_listed(links)), name in self.symmetric)
            for name, links in self.statements.items()
            if name in self.relations
        }

    @cached_property
    def derived(self) -> dict[str, Array]:
        """For each relation, one link for each derived pair of words that is not also listed."""
        derived = {}
        for name, links in self.statements.items():
            symmetric = name in self.symmetric
            is_derived = ~is_listed(links) & (links["standing"] != Standing.HINTED)
            pairs = distinct(links.compress(is_derived), symmetric)
            derived[name] = pairs.compress(
                ~among(pairs, self.listed.get(name, NO_LINKS), symmetric)
            )
        return derived

    def pairs(self, relation: str, derived: bool = False) -> list[tuple[str, str]]:
        """The listed pairs of words. A symmetric pair comes once.

        Args:
            relation: Its name, or its inverse's.
            derived: Whether to add the derived pairs.

        >>> Lexicon.from_pairs([("wheel", "car")], "part_of").pairs("has_part")
        [('car', 'wheel')]
        """
        links = self._pair_links(relations.canonical(relation), derived)
        return [(self.words[x], self.words[y]) for x, y in links[["x", "y"]].tolist()]

    def links(self, relation: str, derived: bool = False) -> Array:
        """As `pairs`, but as an array of links, in which a symmetric pair comes in both orders."""
        relation = relations.canonical(relation)
        links = self._pair_links(relation, derived)
        return both_ways(links) if relation in self.symmetric else links

    def sense_links(self, relation: str) -> Array:
        """Every statement of a relation or of its inverse; a symmetric one in both orders."""
        if relations.is_backward(relation):
            return flipped(self.sense_links(relations.inverse(relation)))
        links = self.statements.get(relation, NO_LINKS)
        return both_ways(links) if relation in self.symmetric else links

    def _pair_links(self, relation: str, derived: bool) -> Array:
        if relations.is_backward(relation):
            return flipped(self._pair_links(relations.inverse(relation), derived))
        listed = self.listed.get(relation, NO_LINKS)
        return joined(listed, self.derived.get(relation, NO_LINKS)) if derived else listed

    def as_evidence(self, name: str | None = None, trains_maps: bool = True) -> Lexicon:
        """The same pairs as evidence only: they inform a model's ranking, but are never listed.

        Training learns how far to trust each source of evidence.

        Args:
            name: What to call the source; by default, the name of its file.
            trains_maps: If not, the pairs only become candidates and a feature of the scorer.

        >>> loose = Lexicon.from_pairs([("big", "burly")], "synonym").as_evidence()
        >>> loose.pairs("synonym"), loose.pairs("synonym", derived=True)
        ([], [('big', 'burly')])
        """
        statements = {name: joined(links) for name, links in self.listed.items()}
        for links in statements.values():
            links["standing"] = Standing.EVIDENCE if trains_maps else Standing.HINTED
            links["x_concept"] = links["y_concept"] = NO_CONCEPT
        sources = [name or source for source in self.sources]
        return replace(self, statements=statements, senses=[], sources=sources)

    def declare_symmetric(self, names: Iterable[str]) -> Lexicon:
        """The same lexicon, with the relations of your own in `names` holding both ways."""
        own = {relations.canonical(name) for name in as_words(names)} - self.symmetric
        for name in own:
            if relations.known(name):
                raise LexrelError(f"{name} is directed; only your own relations can be symmetric")
        return Lexicon(symmetric=self.symmetric | own) | self if own else self

    def without(self, words: Iterable[str]) -> Lexicon:
        """The lexicon less every link and sense of `words`, in any spelling.

        >>> Lexicon.from_pairs([("hot", "cold"), ("up", "down")], "antonym").without(["HOT"]).words
        ['cold', 'up', 'down']
        """
        keys = {fold(word) for word in as_words(words)}
        builder = LexiconBuilder()
        builder.add_lexicon(self, {word for word in self.words if fold(word) in keys})
        return builder.build()

    def own_words(self) -> Array:
        """A mask of the words, less those that only evidence mentions."""
        in_evidence, in_other = np.zeros((2, len(self.words)), bool)
        for links in self.statements.values():
            loose = is_evidence(links)
            for side in "xy":
                in_evidence[links[side][loose]] = in_other[links[side][~loose]] = True
        return in_other | ~in_evidence

    def parts_of_speech(self, least_weight: float = 0) -> Array:
        """Each word's mask, from its senses of at least `least_weight`, or else from its pairs."""
        masks = dict.fromkeys(self.words, 0)
        for concept in self.senses:
            for word, weight in zip(concept.words, concept.weights, strict=True):
                masks[word] |= concept.pos * (weight >= least_weight)
        by_sense = np.array(list(masks.values()), np.uint8)
        by_pair = np.zeros_like(by_sense)
        for links in self.listed.values():
            np.bitwise_or.at(by_pair, links["x"], links["pos"])
            np.bitwise_or.at(by_pair, links["y"], links["pos"])
        return np.where(by_sense, by_sense, by_pair)

    def __or__(self, other: Lexicon) -> Lexicon:
        builder = LexiconBuilder()
        builder.add_lexicon(self)
        builder.add_lexicon(other)
        return builder.build()

    def __len__(self) -> int:
        return sum(map(len, self.listed.values()))

    def __repr__(self) -> str:
        counts = "".join(f", {len(links):,} {name}" for name, links in self.listed.items())
        return f"<Lexicon: {len(self.words):,} words{counts}>"


class LexiconBuilder:
    """Collects what a reader meets in one `source`; `build` settles the conflicts."""

    def __init__(
        self,
        keep_sense: Callable[[Concept], bool] | None = None,
        symmetric: frozenset[str] = SYMMETRIC,
        source: str = "pairs",
    ) -> None:
        self.keep_sense = keep_sense
        self.notes: Counter[str] = Counter()
        self._symmetric, self._source = symmetric, source
        self._numbers: dict[str, int] = {}
        self._sources: dict[str, int] = {}
        self._concepts: list[Concept] = []
        self._concept_numbers: dict[str, int] = {}
        self._rows: dict[tuple[str, bool], list[float]] = defaultdict(list)  # four a pair
        self._blocks: dict[str, list[Array]] = defaultdict(list)

    def numbers(self, words: Iterable[str]) -> Array:
        """Each word's number. New words get the next ones."""
        numbers = self._numbers
        return np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int32)

    def add(
        self, relation: str, x: str, y: str, pos: int = 0, weight: float = 1, derived: bool = False
    ) -> None:
        """Add a pair of words that the source gives no senses for."""
        numbers = self._numbers
        if x not in numbers or y not in numbers:  # a word that was met before is tidy already
            x, y = tidy(x), tidy(y)
            if max(len(x), len(y)) > MAX_WORD_LENGTH:
                raise LexrelError(f"a word has over {MAX_WORD_LENGTH} characters; shorten it")
            if not x or not y:
                self.notes["pairs with an empty word dropped"] += 1
                return
            numbers.setdefault(x, len(numbers))
            numbers.setdefault(y, len(numbers))
        self._rows[relation, derived] += numbers[x], numbers[y], pos, weight

    def add_concepts(self, concepts: Sequence[Concept]) -> Array:
        """Each concept's number, or NO_CONCEPT for one without words.

        A concept that was added before keeps its number. Where two sources use one id for
        different words, the later concept's id gets a `+`.
        """
        words = [word for concept in concepts for word in concept.words]
        if max(map(len, words), default=0) > MAX_WORD_LENGTH:
            raise LexrelError(f"a label has over {MAX_WORD_LENGTH} characters; shorten it")
        self.numbers(words)
        return np.array([self._add_concept(concept) for concept in concepts], np.int32)

    def _add_concept(self, concept: Concept) -> int:
        if not concept.words:
            return NO_CONCEPT
        number = self._concept_numbers.setdefault(concept.id, len(self._concepts))
        if number == len(self._concepts):
            self._concepts.append(concept)
        elif self._concepts[number].words != concept.words:
            return self._add_concept(concept._replace(id=concept.id + "+"))
        return number

    def add_links(self, relation: str, links: Array) -> None:
        """Add links of this builder's source, by the numbers that it gave."""
        relation = relations.canonical(relation)
        if not relation:
            raise LexrelError("the relation's name is empty; name one, such as antonym")
        if relations.is_backward(relation):
            relation, links = relations.inverse(relation), flipped(links)
        links["source"] = self._source_number(self._source)
        self._blocks[relation].append(links)

    def add_lexicon(self, lexicon: Lexicon, left_out: Collection[str] = frozenset()) -> None:
        """Add all of a lexicon, but for the words `left_out`."""
        kept = [word not in left_out for word in lexicon.words]
        words = np.full(len(kept), -1, np.int32)
        words[kept] = self.numbers(compress(lexicon.words, kept))
        concepts = lexicon.senses
        if left_out:
            concepts = [c.keeping(lambda word: word not in left_out) for c in concepts]
        concept_numbers = np.array([*map(self._add_concept, concepts), NO_CONCEPT])
        sources = np.array([*map(self._source_number, lexicon.sources)], int)
        for relation, statements in lexicon.statements.items():
            links = renumbered(statements, words)
            links["source"] = sources[links["source"]]
            for side in ("x_concept", "y_concept"):
                links[side] = concept_numbers[links[side]]
            self._blocks[relation].append(links)
        self.notes += Counter({n: c for n, c in lexicon.notes.items() if n.endswith("dropped")})
        self._symmetric |= lexicon.symmetric

    def _source_number(self, name: str) -> int:
        return self._sources.setdefault(name, len(self._sources))

    def build(self, asked: Collection[str] = ()) -> Lexicon:
        """The lexicon, cut down to the relations `asked` for, if any."""
        for relation, derived in list(self._rows):
            self._add_rows(relation, derived)
        wanted = relations.with_inverses(map(relations.canonical, asked))
        keys: dict[str, int] = {}
        key = np.array([keys.setdefault(fold(word), len(keys)) for word in self._numbers], np.int32)
        statements = {}
        for relation, blocks in self._blocks.items():
            if not wanted or relation in wanted:
                if len(blocks) > 1:
                    blocks[:] = [joined(*blocks)]
                (links,) = blocks
                same = key[links["x"]] == key[links["y"]]
                if relation == HYPERNYM:
                    links, same = _with_namesakes_unlisted(links, same)
                statements[relation] = self._dropping(links, same, relation, "self-pairs dropped")
        self._settle_polarity(statements)
        words, sources = list(self._numbers), list(self._sources)
        lexicon = Lexicon(words, statements, self._concepts, sources, self._symmetric, +self.notes)
        for relation in sorted(lexicon.listed.keys() - self._symmetric):
            links = lexicon.listed[relation]
            if cycles := int(among(links, flipped(links)).sum()) // 2:
                lexicon.notes[f"{relation} pairs listed in both directions"] = cycles
        return lexicon

    def _add_rows(self, relation: str, derived: bool) -> None:
        """Turn the pairs that `add` collected into links, and free them."""
        x, y, pos, weight = np.array(self._rows.pop((relation, derived)), float).reshape(-1, 4).T
        standing = Standing.IMPLIED if derived else Standing.CERTAIN
        self.add_links(relation, make_links(x, y, pos, weight, standing=standing))

    def _settle_polarity(self, statements: dict[str, Array]) -> None:
        """Leave each pair with one polarity: listed beats derived, then antonym beats synonym."""
        if ANTONYM not in statements or SYNONYM not in statements:
            return
        antonyms, synonyms = statements[ANTONYM], statements[SYNONYM]
        outranked = among(antonyms, synonyms.compress(is_listed(synonyms)), symmetric=True)
        statements[ANTONYM] = antonyms.compress(is_listed(antonyms) | ~outranked)
        is_firm = statements[ANTONYM]["standing"] != Standing.HINTED
        opposed = among(synonyms, statements[ANTONYM].compress(is_firm), symmetric=True)
        note = "synonyms that are also antonyms dropped"
        statements[SYNONYM] = self._dropping(synonyms, opposed, SYNONYM, note)

    def _dropping(self, links: Array, dropped: Array, relation: str, note: str) -> Array:
        """The links that are not `dropped`. The listed pairs that go are counted under `note`."""
        lost = links.compress(dropped & is_listed(links))
        self.notes[note] += len(distinct(lost, relation in self._symmetric))
        return only(links, ~dropped)


def _with_namesakes_unlisted(links: Array, same: Array) -> tuple[Array, Array]:
    """A concept may have its parent's label. That link is kept, but is no pair of words."""
    is_firm = np.isin(links["standing"], (Standing.CERTAIN, Standing.KINDRED))
    namesakes = same & is_firm & (links["x_concept"] != links["y_concept"])
    links["standing"][namesakes] = Standing.KINDRED
    return links, same & ~namesakes
