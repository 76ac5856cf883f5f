"""Taxonomies as they are published: reading them, and writing accepted terms back."""

import csv
import gzip

import fastobo
import openpyxl
import pytest
import rdflib
from rdflib import SKOS

from lexrel import FileError, LexrelError, merge_review, read_lexicon
from lexrel.taxonomy.tree import Taxonomy

PATHS = {
    "Music",
    "Music > Guitars",
    "Music > Guitars > Cases, Bags",
    "Music > Violins",
    "Music > Violins > Cases, Bags",
    "Toys",
}
CONCEPTS = [
    (1, None, "Music"),
    (2, 1, "Guitars"),
    (3, 2, "Cases, Bags"),
    (4, 1, "Violins"),
    (5, 4, "Cases, Bags"),
    (6, None, "Toys"),
]
LINES = sorted(PATHS)
PREFIXES = """\
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix iso: <http://purl.org/iso25964/skos-thes#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix : <http://example.org/c/> .
"""
TURTLE = (
    PREFIXES
    + ':all a skos:ConceptScheme ; skos:prefLabel "All"@en-GB .\n'
    + ':9 skos:prefLabel "Lutes"@en-GB ; owl:deprecated true ; skos:broader :1 .\n'
    + "".join(
        f':{id} a skos:Concept ; skos:inScheme :all ; skos:prefLabel "{name}"@en-GB, "{id}"@de .\n'
        + (f":{id} skos:broader :{parent} . :{parent} skos:narrower :{id} .\n" if parent else "")
        for id, parent, name in CONCEPTS
    )
)


def quoted(cells):
    return ",".join(f'"{cell}"' if "," in cell else cell for cell in cells) + "\n"


def levels(line):
    return (line.split(" > ") + [""] * 3)[:4]


TAXONOMIES = {
    "paths.txt": "".join(f"{line}\n" for line in LINES),
    "leaves.txt": "".join(f"{LINES[n]}\r\n" for n in (2, 4, 5)),
    "google.txt": "# Version: 1\n" + "".join(f"{n} - {own}\n" for n, own in enumerate(LINES, 1)),
    "paths.csv": "category_id,category\n"
    + "".join(quoted([str(n), own]) for n, own in enumerate(LINES, 1)),
    "levels.csv": "Our shop\n\nLevel 1,Level 2,Level 3,Level 4\n"
    + "".join(quoted(levels(own)) for own in LINES),
    "bare-levels.csv": "".join(quoted([str(n), *levels(own)]) for n, own in enumerate(LINES, 1)),
    "steps.tsv": "Department\tCategory\tSubcategory\n"
    + "".join("\t" * own.count(">") + own.split(" > ")[-1] + "\n" for own in LINES),
    "ids.csv": "ID;Parent ID;Name\n" + "".join(f"{i};{p or ''};{n}\n" for i, p, n in CONCEPTS),
    "pandas.csv": "id,name,parent\n"
    + "".join(quoted([str(i), n, f"{p}.0" if p else ""]) for i, p, n in CONCEPTS),
    "bare-ids.tsv": "".join(f"{i}\t{p or 0}\t{n}\n" for i, p, n in CONCEPTS),
    "a.obo": "format-version: 1.2\n"
    + "".join(
        f"\n[Term]\nid: X:00{id}\nname: {name}\n" + (f"is_a: X:00{up} ! it\n" if up else "")
        for id, up, name in CONCEPTS
    )
    + "\n[Term]\nid: X:009\nname: Lutes\nis_obsolete: true\n\n[Typedef]\nid: part_of\n",
    "a.ttl": TURTLE,
    "xl.ttl": PREFIXES
    + "".join(
        f':{id} xl:prefLabel [ xl:literalForm "{name}"@EN ] .\n'
        + (f":{id} iso:broaderGeneric :{parent} .\n" if parent else "")
        for id, parent, name in CONCEPTS
    ),
    "a.rdf": '<?xml version="1.0" encoding="utf-8"?>\n'
    f'<rdf:RDF xmlns:rdf="{rdflib.RDF}" xmlns="{SKOS}" xml:base="http://example.org/c">\n'
    + "".join(
        f'<Concept rdf:about="#{id}"><prefLabel xml:lang="en">{name}</prefLabel>'
        + (f'<broader rdf:resource="#{parent}"/>' if parent else "")
        + "</Concept>\n"
        for id, parent, name in CONCEPTS
    )
    + "</rdf:RDF>\n",
}
HEADER = "term,parent,confidence,origin,accept,parent_id,path,note,definition\n"
REVIEW = f"""{HEADER}\
Bass & Baritone,Guitars,0.9,predicted,yes,,Music > Guitars,,"A ""low"" one."
Bass & Baritone,Violins,0.1,predicted,no,,Music > Violins,
Würfel,Music,0.4,predicted,,,Music,
Würfel,Toys,0.2,predicted,X,,Music,
Dice Cups,Würfel,0.2,predicted,yes,,,
Guitar,Music,1,lexicon,yes,,Music,
"""
NEW = {"Music > Guitars > Bass & Baritone", "Toys > Würfel", "Toys > Würfel > Dice Cups"}


def paths_of(path, **options):
    taxonomy = Taxonomy.of(read_lexicon(path, "hypernym", **options))
    paths = [" > ".join(taxonomy.path(concept)) for concept in range(len(taxonomy))]
    assert len(paths) == len(set(paths))
    return set(paths)


def merged(write, source, review=REVIEW, **options):
    target = source.with_name("new-" + source.name)
    merge_review(write("review.csv", review), source, target, **options)
    return target


@pytest.mark.parametrize("name", TAXONOMIES)
def test_every_format_gives_the_same_taxonomy(write, name):
    assert paths_of(write(name, TAXONOMIES[name])) == PATHS


@pytest.mark.parametrize("name", TAXONOMIES)
def test_accepted_terms_join_a_copy_that_keeps_every_line(write, name):
    source = write(name, TAXONOMIES[name])
    target = merged(write, source)
    assert paths_of(target) == PATHS | NEW
    lines = iter(target.read_bytes().splitlines(keepends=True))
    assert all(line in lines for line in source.read_bytes().splitlines(keepends=True))
    assert (b"\r" in target.read_bytes()) == (b"\r" in source.read_bytes())
    assert read_lexicon(source).concepts.keys() < read_lexicon(target).concepts.keys()


def test_new_skos_concepts_are_stated_as_the_others_are(write):
    source = write("a.ttl", TURTLE)
    before, after = (rdflib.Graph().parse(own) for own in (source, merged(write, source)))
    assert not before - after
    own = rdflib.Namespace("http://example.org/c/")
    new = after.value(None, SKOS.prefLabel, rdflib.Literal("Bass & Baritone", "en-GB"))
    assert int(new.removeprefix(own)) > 9  # the deprecated concept's URI is not used again
    assert (new, SKOS.broader, own["2"]) in after and (own["2"], SKOS.narrower, new) in after
    assert after.value(new, SKOS.inScheme) == own.all
    assert str(after.value(new, SKOS.definition)) == 'A "low" one.'


def test_rdf_xml_keeps_its_encoding(write):
    text = TAXONOMIES["a.rdf"].replace("utf-8", "ISO-8859-1").replace("Violins", "Violíns")
    graph = rdflib.Graph().parse(merged(write, write("a.rdf", text.encode("latin-1"))))
    assert {"Violíns", "Würfel"} < set(map(str, graph.objects(None, SKOS.prefLabel)))


def test_another_parser_reads_the_merged_ontology(write):
    document = fastobo.load(str(merged(write, write("a.obo", TAXONOMIES["a.obo"]))))
    terms = {str(frame.id): {c.raw_tag(): c.raw_value() for c in frame} for frame in document}
    assert terms["X:010"] == {
        "name": "Bass & Baritone",
        "def": r'"A \"low\" one."',
        "is_a": "X:002",
    }
    assert terms["X:012"] == {"name": "Dice Cups", "is_a": "X:011"}


def test_a_workbook_keeps_its_other_sheets_and_takes_no_formula(write, tmp_path):
    workbook = openpyxl.Workbook()
    for row in [("id", "parent id", "name"), *CONCEPTS]:
        workbook.active.append(row)
    workbook.create_sheet("Sums")["A1"] = "=1+1"
    workbook.save(tmp_path / "a.xlsx")
    target = merged(write, tmp_path / "a.xlsx", HEADER + "'=cmd(),Toys,1,predicted,yes\n")
    saved = openpyxl.load_workbook(target)
    assert [(c.value, c.data_type) for c in saved.active[8]] == [
        (7, "n"),
        (6, "n"),
        ("=cmd()", "s"),
    ]
    assert saved["Sums"]["A1"].value == "=1+1"


@pytest.mark.parametrize(
    ("text", "options", "added"),
    [
        ("term,parent\nale,beer\ntea,\n", {}, ["chai", "tea"]),
        ("tea\tgreen tea", {"relation": "hyponym"}, ["tea", "chai"]),
        ("word,relation,related\nsencha,IsA,tea\n", {}, ["chai", "hypernym", "tea"]),
    ],
)
def test_a_table_of_pairs_gets_a_row_like_its_others(write, text, options, added):
    target = merged(write, write("a.csv", text), HEADER + "chai,tea,,,yes\n", **options)
    last = target.read_text().splitlines()[-1]
    assert next(csv.reader([last.replace("\t", ",")])) == added


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('x,"Cases, Bags",,,yes', "line 2: several concepts fit.*Guitars.*Violins"),
        ("x,Drums,,,yes", "'Drums' is not in the taxonomy"),
        ("x,,,,yes", "has no parent"),
        ("x,Toys,,,maybe", "neither yes nor no"),
        ("x,Toys,,,", "no accepted row"),
        ("x,Toys,,,yes,1,Toys", "name two concepts"),
        ("x,y,,,yes\ny,x,,,yes", "its own ancestor"),
        ("x,Toys,,,yes\nx,Music,,,yes", "2 accepted parents"),
    ],
)
def test_a_review_that_cannot_be_merged_says_why(write, tmp_path, rows, message):
    with pytest.raises(LexrelError, match=message):
        merged(write, write("ids.csv", TAXONOMIES["ids.csv"]), HEADER + rows)
    assert not (tmp_path / "new-ids.csv").exists()


def test_an_id_tells_namesakes_apart(write):
    source = write("google.txt.gz", gzip.compress(TAXONOMIES["google.txt"].encode()))
    target = merged(write, source, HEADER + 'Straps,"Cases, Bags",,,yes,5\n')
    assert gzip.decompress(target.read_bytes()).endswith(
        b"\n7 - Music > Violins > Cases, Bags > Straps\n"
    )


def test_the_source_is_never_replaced(write):
    source = write("a.ttl", TURTLE)
    with pytest.raises(FileError, match="is also an input"):
        merge_review(write("review.csv", REVIEW), source, source, overwrite=True)


def test_a_concept_may_have_its_parents_label(write):
    path = write("a.txt", "Shoes\nShoes > Shoes\nShoes > Shoes > Boots\n")
    assert paths_of(path) == {"Shoes", "Shoes > Shoes", "Shoes > Shoes > Boots"}
    assert read_lexicon(path).pairs("hypernym") == [("Boots", "Shoes")]


def test_definitions_and_other_labels_are_kept(write):
    table = "id,parent id,name,definition,synonyms\na,,drink,,\nb,a,beer,From malt.,brew; suds\n"
    obo = (
        '[Term]\nid: a\nname: drink\n[Term]\nid: b\nname: beer ! a remark\ndef: "From malt." [x]\n'
        'synonym: "brew" EXACT []\nsynonym: "suds" EXACT []\nsynonym: "ale" NARROW []\n'
        'xref: not\\:valid at all\nis_a: a {source="x"}\n'
    )
    skos = PREFIXES + (
        '<a> skos:prefLabel "drink" . <b> skos:prefLabel "beer"@EN ; skos:altLabel "brew"@en-US ;'
        'skos:hiddenLabel "suds" ; skos:definition "From malt."@en ; skos:broader <a> .'
    )
    for name, text in {"a.csv": table, "a.obo": obo, "a.ttl": skos}.items():
        lexicon = read_lexicon(write(name, text))
        beer = lexicon.concepts["b"]
        assert (beer.words, beer.definition) == (("beer", "brew", "suds"), "From malt.")
        assert lexicon.pairs("hypernym") == [("beer", "drink")]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "id,parent_id,name\n1,,a\n2,7,b\n", "line 3: no row has the parent's id '7'"),
        ("a.csv", "id,parent_id,name\n1,,a\n1,,b\n", "line 3: 'a' and 'b' both have the id"),
        ("a.obo", "[Term]\nid: a\ndef: no quotes\n", "line 3: .* not in quotes"),
        ("a.ttl", PREFIXES + ":a :b\n", "line [67]: is cut off"),
        ("a.rdf", TAXONOMIES["a.rdf"].removesuffix("</rdf:RDF>\n"), "is cut off"),
        ("a.ttl", PREFIXES + ':a skos:prefLabel "x"@de, "y"@fi .', "is in de, fi; choose"),
    ],
)
def test_a_broken_taxonomy_names_its_fault(write, name, text, message):
    with pytest.raises(FileError, match=message):
        read_lexicon(write(name, text))


def test_things_filed_under_paths_are_still_pairs(write):
    path = write("a.csv", "product,category\nStratocaster,Music > Guitars\n")
    assert read_lexicon(path).pairs("hypernym") == [("Stratocaster", "Music > Guitars")]


@pytest.mark.parametrize("name", ["google.txt", "paths.csv", "ids.csv"])
def test_no_id_is_written_twice_into_a_tree(write, name):
    review = "term,parent,accept\nKazoos,Toys,yes\nKazoos,Music,yes\n"
    with pytest.raises(LexrelError, match="2 accepted parents"):
        merged(write, write(name, TAXONOMIES[name]), review)


def test_a_second_concept_for_a_label_is_announced(write, caplog):
    merged(write, write("a.txt", TAXONOMIES["paths.txt"]), "term,parent,accept\nGuitar,Toys,yes\n")
    assert "a second concept" in caplog.text


def test_a_review_in_another_language_is_told_so(write):
    review = "term,parent,accept,parent_id\nKazoos,Spielzeug,yes,http://example.org/c/6\n"
    with pytest.raises(FileError, match="--language"):
        merged(write, write("a.ttl", TURTLE), review)
