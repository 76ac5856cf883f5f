// The explorer. Its addresses are ?word=hot, ?word=hot&with=cold, ?compare=hot and ?text=A+hot+day&at=2.

import { go, startNavigation } from "./navigation.js";
import { ask } from "./service.js";
import { withSuggestions } from "./suggestions.js";
import { failureView } from "./views/failure.js";
import { pairQuestion, pairView } from "./views/pair.js";
import { sentenceView } from "./views/sentence.js";
import { startView } from "./views/start.js";
import { wordView } from "./views/word.js";

const LONGEST_PHRASE = 4; // words
const LONGEST_ENTRY = 200; // characters
const search = document.querySelector("form[role=search]");
const box = search.elements.word;

async function load(parameters) {
  const [word, other] = [parameters.word?.trim(), parameters.with?.trim()];
  try {
    if ("text" in parameters) return await sentenceView(parameters);
    if ("compare" in parameters) return pairQuestion(parameters.compare);
    if (word && other) return await pairView(word, other);
    if (word) return await wordView(word, parameters.sense);
    return await startView();
  } catch (error) {
    return failureView(error, parameters);
  }
}

function announce(parameters) {
  box.value = parameters.with ? "" : parameters.word ?? "";
  if (Object.keys(parameters).length) box.blur();
  else box.focus();
  const [sentence, compare] = document.querySelectorAll("nav a");
  sentence.ariaCurrent = "text" in parameters ? "page" : null;
  compare.ariaCurrent = "compare" in parameters || parameters.with ? "page" : null;
}

/** A text that ends as a sentence does is one, and so is a long text that is no entry. */
async function isSentence(text) {
  const words = text.split(/\s+/).length;
  if (words > 1 && /\p{Ll}{2}[.!?]["”]?$/u.test(text)) return true;
  if (words <= LONGEST_PHRASE) return false;
  const [entry] = await ask("suggest", { word: text.slice(0, LONGEST_ENTRY), k: 1 }).catch(() => []);
  return entry?.toLowerCase() !== text.toLowerCase();
}

search.prepend(withSuggestions(box));
search.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = box.value.trim();
  if (text) go((await isSentence(text)) ? { text } : { word: text });
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea")) return;
  event.preventDefault();
  box.focus();
  box.select();
});
startNavigation(load, announce);
