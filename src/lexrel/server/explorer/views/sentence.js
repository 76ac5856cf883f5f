// A text in which a word is picked, and an answer put in its place. Back undoes a replacement.

import { button, element } from "../dom.js";
import { go } from "../navigation.js";
import { ask } from "../service.js";
import { link, meaning, origin, row } from "./parts.js";

const MAX_TEXT = 5000; // characters, as the service allows
const TITLE = "Reword a sentence";

export async function sentenceView({ text, at, length }) {
  if (!text.trim() || text.length > MAX_TEXT) return { title: TITLE, nodes: [heading(), editor(text)] };
  const { pieces, picked, reads_context: readsContext } = await ask("views/sentence", { text, at, length });
  const page = element("div");
  page.append(
    element("section.card", {}, prose(text, pieces, picked), tools(text, page)),
    picked ? choices(picked, readsContext) : element("p.hint", {}, "Pick a word to see what fits in its place."));
  return { title: picked ? `${picked.word} in a sentence` : TITLE, nodes: [heading(), page] };
}

function heading() {
  return element("h1.task", {}, TITLE);
}

function editor(text, cancel) {
  const area = element("textarea", {
    "aria-label": "Sentence", placeholder: "Paste or type a sentence", rows: 4, required: true, "data-focus": true,
    input: checkLength,
    keydown(event) {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      area.form.requestSubmit();
    },
  }, text);
  const warning = element("span.none", { role: "alert" });

  function checkLength() {
    const isLong = area.value.length > MAX_TEXT;
    warning.textContent = isLong ? `That is over ${MAX_TEXT.toLocaleString("en")} characters. Shorten it.` : "";
    area.setCustomValidity(warning.textContent);
  }

  function submit(event) {
    event.preventDefault();
    go({ text: area.value.trim() });
    cancel?.();
  }

  checkLength();
  return element("form.editor", { submit }, area,
    element("div.tools", {}, warning, cancel && button("button", "Cancel", cancel), element("button.primary", {}, "Pick words")));
}

/** The words are one stop for Tab, and the arrow keys move between them. */
function prose(text, pieces, picked) {
  const start = picked?.at ?? pieces.find((piece) => piece.at !== null)?.at;
  const nodes = pieces.map(({ text: word, at }) => at === null ? word : element("span.token", {
    role: "button", tabindex: at === start ? 0 : -1, "aria-pressed": String(at === picked?.at), "data-focus": at === start,
    click: () => go({ text, at }, { inPlace: true, replace: true }),
  }, word));
  const tokens = nodes.filter((node) => node instanceof Node);

  function keydown(event) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (event.altKey || event.metaKey) return;
    if (step) tokens[tokens.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" || event.key === " ") event.target.click();
    else return;
    event.preventDefault();
  }

  return element("p.prose", { role: "group", "aria-label": "The words of the text", keydown }, nodes);
}

function tools(text, page) {
  const copy = button("button", "Copy", async () => {
    const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    // Without the clipboard, as on a plain HTTP host, the text is selected for the user to copy.
    if (!isCopied) getSelection().selectAllChildren(page.querySelector(".prose"));
    copy.textContent = isCopied ? "Copied" : "Selected";
  });
  const edit = button("button", "Edit", () => {
    const form = editor(text, () => {
      form.replaceWith(page);
      edit.focus();
    });
    page.replaceWith(form);
    form.querySelector("textarea").focus();
  });
  const undo = history.state?.isReplacement && button("button", "Undo", () => history.back());
  return element("div.tools", {}, undo, edit, copy);
}

function choices({ word, is_known: isKnown, sense, groups, corrections }, readsContext) {
  const rows = groups.map(({ relation, title, matches }) => row(relation, title, matches.map(choice)));
  if (corrections.length) rows.push(row("spelling", "Did you mean", corrections.map(choice)));
  const nothing = isKnown ? "No other word is likely to fit here." : `There is no entry for “${word}”.`;
  return element("section.card.choices", {},
    element("h2", {}, isKnown ? link("a.picked", { word, sense: sense?.id }, word) : word, " ", sense && meaning(sense)),
    rows.length ? element("dl", {}, rows) : element("p.none", {}, nothing),
    !readsContext && groups.length > 0 && element("p.none", {}, "This model reads no sentences, so these are the answers for the word alone."));
}

function choice(match) {
  const put = () => go(match.edit, { inPlace: true, state: { isReplacement: true } });
  return element(`button.word.${match.source}`, { type: "button", title: origin(match), click: put }, match.word);
}
