// The view is a function of the URL: ?word=hot, or ?word=hot&with=cold.

const form = document.querySelector("form");
const main = document.querySelector("main");
const TITLES = { hypernym: "Broader", hyponym: "Narrower", part_of: "Part of", has_part: "Parts", sibling: "Siblings" };
const SENTENCES = {
  antonym: "is an opposite of", synonym: "means the same as", hypernym: "is a kind of",
  hyponym: "is a broader term for", part_of: "is part of", has_part: "has as a part",
  sibling: "is a sibling of", none: "has no clear relation to",
};
const relations = ask("health").then((health) => health.relations);
let latest = 0;

async function ask(path, parameters) {
  const response = await fetch(`${path}?${new URLSearchParams(parameters)}`);
  const body = await response.json();
  if (!response.ok) throw new Error(typeof body.detail === "string" ? body.detail : body.detail[0].msg);
  return body;
}

async function related(word, relation, k) {
  return (await relations).includes(relation) ? (await ask("related", { word, relation, k })).matches : [];
}

// Children that are strings become text, never markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

const percent = (share) => `${Math.round(100 * share)}%`;
const readable = (relation) => relation.replaceAll("_", " ");

function wordLink({ word, confidence, source = "" }) {
  const link = element("a", `word ${source}`, word);
  if (source === "predicted") link.append(" ", element("small", "", percent(confidence)));
  link.href = `?${new URLSearchParams({ word })}`;
  link.title = source === "lexicon" ? "Listed in the lexicon" : source && "Predicted";
  return link;
}

function section(title, ...content) {
  return element("section", "", element("h2", "", title), ...content);
}

// Each word has a row, and lies as far along the axis as it is similar or opposed.
async function axis(word, antonyms, synonyms) {
  const side = async (matches, name, title) => {
    const rows = await Promise.all(matches.map(async (match) => {
      const { similarity } = await ask("compare", { a: word, b: match.word });
      const reach = Math.max(0, name === "opposites" ? -similarity : similarity);
      const bar = element("span", "bar");
      bar.style.flexGrow = reach;
      const rest = element("span", "rest");
      rest.style.flexGrow = 1 - reach;
      const row = element("li", match.source, bar, wordLink(match), rest);
      row.title = `similarity ${similarity?.toFixed(2) ?? "unknown"}`;
      return row;
    }));
    const list = rows.length ? element("ul", "", rows) : element("p", "none", `No confident ${name}.`);
    return element("div", name, element("h2", "", title), list);
  };
  const sides = [side(antonyms, "opposites", "← Opposites"), side(synonyms, "synonyms", "Synonyms →")];
  return element("section", "axis", await Promise.all(sides));
}

async function tree(word) {
  const [broader, narrower] = await Promise.all([related(word, "hypernym", 4), related(word, "hyponym", 10)]);
  if (!broader.length && !narrower.length) return null;
  const branch = (match, ...below) => element("li", "", wordLink(match), ...below);
  const list = (items) => items.length > 0 && element("ul", "", items);
  const self = element("li", "", element("strong", "", word), list(narrower.map((match) => branch(match))));
  if (!broader.length) return section("Broader and narrower", element("div", "tree", list([self])));
  const parents = element("li", "", element("span", "chips", broader.map(wordLink)), list([self]));
  const above = await related(broader[0].word, "hypernym", 1);
  const root = above.length ? branch(above[0], list([parents])) : parents;
  return section("Broader and narrower", element("div", "tree", list([root])));
}

async function wordView(word) {
  const drawn = ["antonym", "synonym", "hypernym", "hyponym"];
  const others = (await relations).filter((relation) => !drawn.includes(relation));
  const [antonyms, synonyms, taxonomy, ...lists] = await Promise.all([
    related(word, "antonym", 8), related(word, "synonym", 8), tree(word),
    ...others.map((relation) => related(word, relation, 8)),
  ]);
  const sections = lists.map((matches, at) => matches.length > 0 &&
    section(TITLES[others[at]] ?? readable(others[at]), element("p", "chips", matches.map(wordLink))));
  return [
    element("h1", "", word),
    await axis(word, antonyms, synonyms),
    element("div", "columns", taxonomy, sections.some(Boolean) && element("div", "", sections)),
  ];
}

async function compareView(a, b) {
  const { relations: found, similarity } = await ask("compare", { a, b });
  const rows = Object.entries(found).sort((x, y) => y[1] - x[1]).map(([relation, confidence]) => {
    const meter = element("meter");
    meter.value = confidence;
    const sentence = `${a} ${SENTENCES[relation] ?? readable(relation)} ${b}`;
    return element("label", "finding", element("span", "", sentence), meter, percent(confidence));
  });
  const scale = similarity !== null &&
    element("p", "none", `Similarity ${similarity.toFixed(2)}, on a scale from −1 (opposite) to 1 (the same).`);
  return [element("h1", "", wordLink({ word: a }), " and ", wordLink({ word: b })), section("Relations", rows, scale)];
}

function welcome() {
  return [element("h1", "", "How are words related?"),
    element("p", "none lead", "Type a word to see its opposites, synonyms, and broader and narrower terms.")];
}

async function show() {
  const parameters = new URLSearchParams(location.search);
  const [word, other] = ["word", "with"].map((name) => (form.elements[name].value = parameters.get(name) ?? "").trim());
  const turn = ++latest;
  document.title = [[word, other].filter(Boolean).join(" and "), "lexrel"].filter(Boolean).join(" · ");
  main.ariaBusy = "true";
  const view = !word ? welcome() : await (other ? compareView(word, other) : wordView(word))
    .catch((error) => [element("p", "error", error.message)]);
  if (turn !== latest) return;
  main.replaceChildren(...view);
  main.ariaBusy = "false";
  if (!word) form.elements.word.focus();
}

function go(url) {
  history.pushState(null, "", url);
  return show();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  go(`?${new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()))}`);
});
main.addEventListener("click", async (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await go(link.href);
  main.tabIndex = -1;
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input")) return;
  event.preventDefault();
  form.elements.word.focus();
  form.elements.word.select();
});
addEventListener("popstate", show);
show();
