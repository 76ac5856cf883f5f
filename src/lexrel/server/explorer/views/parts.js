// What several views share.

import { button, element } from "../dom.js";
import { queryString } from "../service.js";

const SLACK = 2; // so few more are shown, and not folded away
const PARTS_OF_SPEECH = { adj: "adjective", adv: "adverb" };

export const percent = (share) => `${Math.round(100 * share)}%`;

export function link(name, parameters, ...children) {
  return element(name, { href: queryString(parameters) }, children);
}

export function origin({ source, confidence }) {
  return `${source === "lexicon" ? "Listed" : "Predicted"}, with confidence ${percent(confidence)}`;
}

export function meaning(sense) {
  const pos = sense.pos && element("em.pos", {}, PARTS_OF_SPEECH[sense.pos] ?? sense.pos);
  return [pos, pos && " ", sense.definition];
}

/** One relation's row in a description list. */
export function row(relation, title, ...content) {
  return element("div.row", { "data-relation": relation }, element("dt", {}, title), element("dd", {}, content));
}

/** The first `shown` nodes, and a button that gives way to the rest. */
export function folded(nodes, shown, label) {
  if (nodes.length <= shown + SLACK) return nodes;
  const rest = nodes.slice(shown);
  const more = button("button.more", label, () => {
    more.replaceWith(...rest);
    (rest[0].querySelector("a") ?? rest[0]).focus();
  });
  return [...nodes.slice(0, shown), more];
}
