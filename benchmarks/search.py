"""Synonym rules for a search engine."""

import re
import subprocess
from pathlib import Path

from common import WORK, data, main, show

import lexrel
from lexrel.language.english import is_function_word


def exported(model, name, **options):
    lexrel.export_model(model, "solr", WORK / name, overwrite=True, **options)
    return {line.partition(" =>")[0]: line for line in (WORK / name).read_text().splitlines()}


def store():
    """The share of a home store's query words that get a rule, and a sheet for reading them."""
    model, queries = lexrel.load(), data("search/wayfair-queries.txt").read_text().splitlines()
    words = sorted({word for query in queries for word in re.findall(r"[a-z]{2,}", query)})
    rules = exported(model, "store.txt", words=words + queries)
    senses = {w: model.senses(w) for w in words if w in model and not is_function_word(w)}
    kinds = {
        "mostly nouns": [w for w, own in senses.items() if own and own[0].pos == "noun"],
        "possible nouns": [w for w, own in senses.items() if "noun" in (s.pos for s in own)],
    }
    with (WORK / "store-rules.tsv").open("w") as sheet:
        for word, rule in rules.items():
            uses = [query for query in queries if re.search(rf"\b{re.escape(word)}\b", query)]
            print(rule, "; ".join(uses[:3]), sep="\t", file=sheet)
    rows = [
        {"words": kind, "count": len(own), "with a rule": sum(w in rules for w in own) / len(own)}
        for kind, own in kinds.items()
    ]
    show(f"{len(rules)} rules for a store", rows)


def lucene():
    """Lucene's parser must take every rule, behind its tokenizer, lower case and stop words."""
    rules = exported(lexrel.load(), "synonyms.txt")
    jars = ":".join(map(str, Path("/usr/share").glob("**/lucene-*8.*.jar")))
    command = ["java", "-cp", jars, Path(__file__).with_name("ParseSynonyms.java")]
    parsed = subprocess.check_output([*command, WORK / "synonyms.txt"], text=True).splitlines()
    written = sum(len(rule.split(", ")) for rule in rules.values())
    show("Lucene", [{"rules": len(rules), "mappings written": written, "parsed": len(parsed)}])


if __name__ == "__main__":
    main(store, lucene)
