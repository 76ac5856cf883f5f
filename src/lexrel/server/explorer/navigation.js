// What the page shows follows from its address. This module keeps the two in step.

import { queryString } from "./service.js";

const MOST_REMEMBERED = 50;
const main = document.querySelector("main");
const status = document.querySelector("[role=status]");
const remembered = new Map(); // by address: each view as it was left, for Back and Forward
let shown = null;
let latest = 0;
let pages;

/**
 * `load` turns an address's parameters into a view: its `title`, its `nodes`, and perhaps
 * `hasFailed`. `announce` hears the parameters whenever the address changes.
 */
export function startNavigation(load, announce) {
  pages = { load, announce };
  history.scrollRestoration = "manual";
  addEventListener("popstate", comeBack);
  addEventListener("online", () => shown?.hasFailed && reload());
  addEventListener("click", followLink);
  reload();
}

/** `inPlace` keeps the scroll position, and `replace` adds no entry to the history. */
export function go(parameters, { inPlace = false, replace = false, state = null } = {}) {
  const address = queryString(parameters);
  if (replace || address === currentAddress()) {
    history.replaceState(history.state, "", address);
  } else {
    history.pushState(state, "", address);
  }
  return reload(inPlace);
}

export async function reload(inPlace = false) {
  const turn = ++latest;
  const address = currentAddress();
  pages.announce(currentParameters());
  main.ariaBusy = "true";
  const view = await pages.load(currentParameters());
  if (turn !== latest) return;
  display({ ...view, address, top: inPlace ? scrollY : 0 });
  if (inPlace) main.querySelector("[data-focus]")?.scrollIntoView({ block: "nearest" });
}

function comeBack() {
  const view = remembered.get(currentAddress());
  if (!view) return reload();
  latest++;
  pages.announce(currentParameters());
  display(view);
  for (const form of main.querySelectorAll("form")) form.reset();
}

function display(view) {
  rememberShown();
  shown = view;
  main.replaceChildren(...view.nodes);
  main.ariaBusy = "false";
  document.title = view.title ? `${view.title} · lexrel` : "lexrel";
  status.textContent = view.title;
  const isTyping = document.activeElement.matches("header input");
  if (!isTyping) (view.focus ?? main.querySelector("[data-focus]") ?? main).focus({ preventScroll: true });
  scrollTo(0, view.top);
}

function rememberShown() {
  if (!shown || shown.hasFailed) return;
  const focus = main.contains(document.activeElement) ? document.activeElement : shown.focus;
  remembered.delete(shown.address);
  remembered.set(shown.address, { ...shown, nodes: [...main.childNodes], top: scrollY, focus });
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value);
}

function followLink(event) {
  const link = event.target.closest("a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(Object.fromEntries(new URLSearchParams(link.search)));
}

function currentParameters() {
  return Object.fromEntries(new URLSearchParams(location.search));
}

function currentAddress() {
  return queryString(currentParameters());
}
