// What went wrong, and the way on: another spelling, or another try.

import { button, element } from "../dom.js";
import { reload } from "../navigation.js";
import { link } from "./parts.js";

export function failureView(error, parameters) {
  const { word, suggestions } = error.refusal ?? {};
  const content = suggestions ? unknownWord(word, suggestions, parameters) : [
    element("p.message", {}, error.message),
    error.mayPass && button("button.primary", "Try again", () => reload()),
  ];
  const title = suggestions ? `No entry for ${word}` : "No answer";
  return { title, nodes: [element("div.notice", { role: "alert" }, content)], hasFailed: true };
}

function unknownWord(word, suggestions, parameters) {
  const name = parameters.word?.trim() === word ? "word" : "with";
  const links = suggestions.map((spelling) => link("a.word.lexicon", { ...parameters, [name]: spelling }, spelling));
  links[0]?.setAttribute("data-focus", "");
  return [
    element("p.message", {}, `There is no entry for “${word}”.`),
    links.length ? element("p.words", {}, "Did you mean ", links) : element("p", {}, "Check its spelling."),
  ];
}
