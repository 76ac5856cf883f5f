"""SKOS concept schemes, with SKOS-XL's labels and ISO 25964's kinds of broader term."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cached_property
from pathlib import Path

from lexrel.errors import FileError
from lexrel.language.codes import language_code
from lexrel.language.words import tidy
from lexrel.lexicon.hierarchy import Node
from lexrel.lexicon.rdf import OWL, RDF, RDFS, SKOS, SKOS_XL, Literal, Statements, split_iri

# Several vocabularies define these, so they are known by their local names.
_INVERSES = {
    "broader": "narrower",
    "broaderGeneric": "narrowerGeneric",
    "broaderInstantial": "narrowerInstantial",
    "broaderInstantive": "narrowerInstantive",
}
_NO_CONCEPTS = {SKOS + "ConceptScheme", SKOS + "Collection", SKOS + "OrderedCollection"}


class Scheme:
    """The concepts of a file, in one language."""

    def __init__(self, path: Path, language: str | None, encoding: str | None = None) -> None:
        self.statements = Statements(path, encoding)
        found = {language_code(tag) for tag in self.tags} - {""}
        self._asked = (language or (min(found) if len(found) == 1 else "en")).lower()
        self.language = language_code(self._asked)
        if found and self.language not in found and "" not in self.tags:
            raise FileError(path, f"is in {', '.join(sorted(found))}; choose one with --language")

    @cached_property
    def ids(self) -> list[str]:
        """Those of all that is labelled or typed as a concept."""
        statements, types = self.statements, self.statements.resources[RDF + "type"]
        ids = {id for id, own in types.items() if SKOS + "Concept" in own}
        for kind in ("prefLabel", "altLabel"):
            ids |= {*statements.literals[SKOS + kind], *statements.resources[SKOS_XL + kind]}
        return sorted(id for id in ids if _NO_CONCEPTS.isdisjoint(types.get(id, ())))

    @cached_property
    def tags(self) -> Counter[str]:
        """The language tags of the preferred labels."""
        return Counter(label.language for id in self.ids for label in self._labels(id, "prefLabel"))

    @property
    def usual_tag(self) -> str:
        """The tag that a new label in the chosen language should have."""
        own = [tag for tag, _ in self.tags.most_common() if language_code(tag) == self.language]
        is_regional = self._asked != self.language and self._asked in own
        return self._asked if is_regional else next(iter(own), "")

    def link_predicates(self) -> tuple[list[str], list[str]]:
        """The file's commonest way to state a parent: from the child, from the parent, or both."""
        resources = self.statements.resources

        def commonest(names: Collection[str]) -> list[str]:
            used = [own for own in resources if split_iri(own)[1] in names and resources[own]]
            return sorted(used, key=lambda own: -len(resources[own]))[:1]

        upward, downward = commonest(_INVERSES), commonest(_INVERSES.values())
        return upward or ([] if downward else [SKOS + "broader"]), downward

    def nodes(self) -> list[Node]:
        parents: dict[str, list[str]] = defaultdict(list)
        wholes: dict[str, list[str]] = defaultdict(list)
        for predicate, links in self.statements.resources.items():
            name = split_iri(predicate)[1]
            for subject, others in links.items():
                if name in _INVERSES:
                    parents[subject] += others
                elif name == "broaderPartitive":
                    wholes[subject] += others
                elif name in _INVERSES.values():
                    for child in others:
                        parents[child].append(subject)
        nodes = [self._node(id, sorted({*parents[id]}), wholes[id]) for id in self.ids]
        return sorted(nodes, key=lambda node: node.names)

    def _node(self, id: str, parents: list[str], wholes: list[str]) -> Node:
        statements = self.statements
        preferred = self._labels(id, "prefLabel") or statements.texts(id, RDFS + "label")
        definitions = self._notes(id, "definition") or self._notes(id, "scopeNote")
        flags = statements.texts(id, OWL + "deprecated")
        return Node(
            id,
            self._in_language(preferred),
            parents,
            " ".join(definitions),
            self._in_language(self._labels(id, "altLabel")),
            self._in_language(self._labels(id, "hiddenLabel")),
            wholes,
            any(flag.text.strip().lower() in ("true", "1") for flag in flags),
        )

    def _labels(self, id: str, kind: str) -> list[Literal]:
        statements = self.statements
        extended = statements.of(id, SKOS_XL + kind)
        forms = [
            form for own in extended for form in statements.texts(own, SKOS_XL + "literalForm")
        ]
        return statements.texts(id, SKOS + kind) + forms

    def _notes(self, id: str, kind: str) -> list[str]:
        statements = self.statements
        apart = statements.of(id, SKOS + kind)
        values = [value for note in apart for value in statements.texts(note, RDF + "value")]
        return self._in_language(statements.texts(id, SKOS + kind) + values)

    def _in_language(self, texts: list[Literal]) -> list[str]:
        """Those with the very tag that was asked for come first."""
        own = [text for text in texts if language_code(text.language) in ("", self.language)]
        own.sort(key=lambda text: (text.language != self._asked, text.text))
        return list(dict.fromkeys(filter(None, (tidy(text.text) for text in own))))
