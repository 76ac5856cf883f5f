// How two words are related.

import { element } from "../dom.js";
import { go } from "../navigation.js";
import { ask } from "../service.js";
import { withSuggestions } from "../suggestions.js";
import { link, percent } from "./parts.js";

const LEAST_SHOWN = 0.005; // which rounds to 1%

export function pairQuestion(a) {
  const title = "Compare two words";
  return { title, nodes: [element("h1.task", {}, title), pairForm(a, "")] };
}

export async function pairView(a, b) {
  const { answer, relation, is_doubtful: isDoubtful, findings } = await ask("views/pair", { a, b });
  const chances = findings.filter(({ confidence }) => confidence >= LEAST_SHOWN);
  const verdict = element("section.card.verdict", { "data-relation": relation },
    element("h1", {}, isDoubtful && element("em", {}, "perhaps "), answer),
    element("p.words", {}, "Look up ", [...new Set([a, b])].map((word) => link("a.word.lexicon", { word }, word))),
    chances.length > 0 && element("details", {}, element("summary", {}, "How sure is that?"), chances.map(finding)));
  return { title: answer, nodes: [pairForm(a, b), verdict] };
}

function pairForm(a, b) {
  const input = (value, label, isFocused) => element("input", {
    value, "aria-label": label, placeholder: label, required: true, maxlength: 200, "data-focus": isFocused,
  });
  const first = input(a, "First word", !a);
  const second = input(b, "Second word", Boolean(a) && !b);
  const submit = (event) => {
    event.preventDefault();
    go({ word: first.value.trim(), with: second.value.trim() });
  };
  return element("form.pair", { submit },
    withSuggestions(first, () => second.focus()), withSuggestions(second), element("button.primary", {}, "Compare"));
}

function finding({ statement, confidence }) {
  return element("label.finding", {},
    element("span", {}, statement), element("meter", { value: confidence }), percent(confidence));
}
