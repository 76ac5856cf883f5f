// The view before anything is asked.

import { element } from "../dom.js";
import { ask } from "../service.js";
import { link } from "./parts.js";

export async function startView() {
  const { words, titles, examples } = await ask("views/start");
  const nodes = [
    element("div.notice", {},
      element("h1", {}, "Find the right word"),
      element("p", {}, "Look up a word, paste a sentence to reword it, or compare two words."),
      element("p.words", {}, examples.map((word) => link("a.word.lexicon", { word }, word))),
      element("p.small", {}, `${words.toLocaleString("en")} words · ${titles.join(" · ")}`)),
  ];
  return { title: "", nodes };
}
