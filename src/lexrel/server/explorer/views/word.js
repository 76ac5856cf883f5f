// A word's senses, likeliest first, with the rare ones folded away.

import { element } from "../dom.js";
import { ask } from "../service.js";
import { folded, link, meaning, origin, row } from "./parts.js";

const SHOWN_STEPS = 3;
const SHOWN_ANSWERS = { synonym: 10, antonym: 6 };
const SHOWN_OTHERS = 6;

export async function wordView(word, sense) {
  const { sections } = await ask("views/word", { word, sense });
  const headword = sections[0].form_of;
  const hasOneHeadword = sections.every((own) => own.form_of === headword);
  const cards = (isRare) => sections.filter((own) => own.is_rare === isRare).map((own) => card(word, own, !hasOneHeadword));
  const rare = cards(true);
  const nodes = [
    element("div.headword", {},
      element("h1", {}, word),
      hasOneHeadword && formOf(headword),
      link("a.quiet", { compare: word }, "Compare with…")),
    element("div.senses", {}, cards(false)),
  ];
  if (rare.length) {
    const summary = element("summary", {}, `${rare.length} rarer sense${rare.length > 1 ? "s" : ""}`);
    nodes.push(element("details.rare", {}, summary, rare));
  }
  return { title: word, nodes };
}

function formOf(headword, sense) {
  return headword && element("span.form", {}, "a form of ", link("a", { word: headword, sense }, headword));
}

function card(word, { sense, form_of: headword, is_rare: isRare, paths, groups }, namesHeadword) {
  const matches = groups.flatMap((group) => group.matches);
  const isGuessed = !sense && !paths.length && matches.length > 0 && matches.every(({ source }) => source === "predicted");
  // A concept without a definition is known by its labels.
  const heading = sense && meaning({ ...sense, definition: sense.definition || sense.words.join(", ") });
  return element("section.card.sense", {},
    heading && element("h2", {}, heading, " ", namesHeadword && formOf(headword, sense.id)),
    isGuessed && element("p.none", {}, "The lexicon lists nothing for this, so these are the model’s guesses."),
    paths.map((parents) => path(parents, sense)),
    groups.length > 0 && element("dl", {}, groups.map(answers)),
    !groups.length && !paths.length && !isRare && element("p.none", {}, "No related word is likely enough to show."),
    isRare && link("a.quiet", { word, sense: sense.id }, "All about this sense"));
}

function lead(sense, parent) {
  const hasCapital = (word) => /^\p{Lu}/u.test(word);
  if (sense?.pos === "verb") return "a way to";
  return sense?.pos && hasCapital(sense.words[0]) && !hasCapital(parent.word) ? "an example of" : "a kind of";
}

function path(parents, childSense) {
  const steps = parents.map(({ word, sense }) => element("span.step", {}, link("a", { word, sense }, word)));
  const shown = folded(steps, SHOWN_STEPS, "…");
  if (shown !== steps) shown.at(-1).ariaLabel = shown.at(-1).title = "Show the whole path";
  return element("p.path", {}, lead(childSense, parents[0]), shown);
}

function answers({ relation, title, matches, is_cut: isCut }) {
  const links = matches.map((match) => {
    const answer = link(`a.word.${match.source}`, { word: match.word }, match.word);
    answer.title = origin(match);
    return answer;
  });
  const label = `Show ${isCut ? "the first" : "all"} ${matches.length.toLocaleString("en")}`;
  return row(relation, title, folded(links, SHOWN_ANSWERS[relation] ?? SHOWN_OTHERS, label));
}
