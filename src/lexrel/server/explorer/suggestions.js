// A list of suggestions under a box, which follows what is typed.

import { element } from "./dom.js";
import { ask } from "./service.js";

const PAUSE = 90; // milliseconds without a key
const MOST_SUGGESTIONS = 7;
const LONGEST_TEXT = 40; // characters; more is a sentence
let lists = 0;

/** Makes the input a combobox, and gives the element that holds it and its list. */
export function withSuggestions(input, chosen = () => input.form.requestSubmit()) {
  const list = element("ul.suggestions", { id: `suggestions-${++lists}`, role: "listbox", "aria-label": "Suggestions" });
  let latest = 0;
  let timer;
  let active = -1;

  function show(words) {
    list.replaceChildren(...words.map((word, at) => element("li", { id: `${list.id}-${at}`, role: "option" }, word)));
    list.hidden = !words.length;
    input.ariaExpanded = String(words.length > 0);
    activate(-1);
  }

  function activate(place) {
    active = place;
    [...list.children].forEach((option, at) => (option.ariaSelected = String(at === active)));
    input.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
  }

  function close() {
    clearTimeout(timer);
    latest++;
    show([]);
  }

  async function suggest() {
    const turn = ++latest;
    const word = input.value.trimStart();
    const isWanted = word && word.length <= LONGEST_TEXT;
    // Typing works as well without suggestions, so a failure only leaves them out.
    const words = isWanted ? await ask("suggest", { word, k: MOST_SUGGESTIONS }).catch(() => []) : [];
    if (turn === latest) show(words);
  }

  function choose(option) {
    input.value = option.textContent;
    close();
    chosen();
  }

  function onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && !list.hidden) {
      event.preventDefault();
      const places = list.children.length + 1; // one is the box itself
      activate(((active + 1 + step + places) % places) - 1);
    } else if (event.key === "Enter" && active >= 0) {
      event.preventDefault();
      choose(list.children[active]);
    } else if (event.key === "Enter" || event.key === "Escape") {
      close();
    }
  }

  const attributes = {
    role: "combobox", "aria-autocomplete": "list", "aria-controls": list.id,
    autocomplete: "off", autocapitalize: "off", spellcheck: "false",
  };
  for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
  input.addEventListener("input", () => {
    activate(-1);
    clearTimeout(timer);
    timer = setTimeout(suggest, PAUSE);
  });
  input.addEventListener("keydown", onKey);
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  list.addEventListener("click", (event) => event.target.matches("li") && choose(event.target));
  close();
  return element("div.box", {}, input, list);
}
