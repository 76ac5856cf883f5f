// Building elements. A child that is a string becomes text, and never markup.

/** `name` is a tag and any classes, as in "a.word". Children that are false or missing are skipped. */
export function element(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(key, value);
    else if (value !== false && value != null) node.setAttribute(key, value === true ? "" : value);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

export function button(name, label, click) {
  return element(name, { type: "button", click }, label);
}
