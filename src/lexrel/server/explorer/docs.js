// The API's page: the OpenAPI document, with a form to try each route.

import { element } from "./dom.js";
import { Schemas } from "./schema.js";
import { ask } from "./service.js";

const pretty = (value) => JSON.stringify(value, null, 2);

function route(path, method, operation, schemas) {
  const body = operation.requestBody && schemas.resolve(operation.requestBody.content["application/json"].schema);
  const fields = (body ? fieldsOf(body) : operation.parameters ?? []).toSorted((a, b) => b.required - a.required);
  const example = body && Object.fromEntries(fields.filter((field) => field.required).map((field) => [field.name, exampleOf(field)]));
  const output = element("pre", { hidden: true, tabindex: 0, "aria-live": "polite" });
  const submit = async (event) => {
    event.preventDefault();
    output.textContent = await send(path, method, new FormData(event.target));
    output.hidden = false;
  };
  const answer = schemas.outline(operation.responses[200].content["application/json"].schema);
  return element("details.card", {},
    element("summary", {}, element("code", {}, `${method} ${path}`), " ", element("span", {}, operation.description)),
    element("form", { submit },
      fields.map((field) => parameter(field, schemas, !body)),
      body && element("textarea", { name: "body", "aria-label": "Request body", rows: 7, spellcheck: "false" }, pretty(example)),
      element("button.primary", {}, "Send")),
    output,
    element("details", {}, element("summary", {}, "The shape of its answer"), element("pre", { tabindex: 0 }, pretty(answer))));
}

function fieldsOf(body) {
  return Object.entries(body.properties).map(([name, schema]) =>
    ({ name, schema, description: schema.description, required: body.required.includes(name) }));
}

function exampleOf(field) {
  return field.schema.examples?.[0] ?? "";
}

function parameter(field, schemas, hasInput) {
  const { name, schema, description, required } = field;
  const about = `${required ? "required " : ""}${schemas.describe(schema)}. ${description ?? ""}`;
  return element(hasInput ? "label.parameter" : "div.parameter", {},
    element("code", {}, name),
    element("span.none", {}, about),
    hasInput && element("input", { name, required, value: exampleOf(field), autocapitalize: "off" }));
}

/** The request and its answer, as text. */
async function send(path, method, form) {
  const query = new URLSearchParams(method === "GET" ? [...form].filter(([, value]) => value) : []);
  const address = query.size ? `${path}?${query}` : path;
  const options = method === "GET" ? {} : { method, body: form.get("body"), headers: { "Content-Type": "application/json" } };
  try {
    const response = await fetch(`.${address}`, options);
    const answer = await response.json().then(pretty, () => "The answer is no JSON.");
    return `${method} ${address}\n${response.status} ${response.statusText}\n\n${answer}`;
  } catch {
    return "The service cannot be reached.";
  }
}

function sections(openapi) {
  const schemas = new Schemas(openapi);
  const byTag = new Map();
  for (const [path, operations] of Object.entries(openapi.paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      const tag = operation.tags?.[0] ?? "Others";
      byTag.set(tag, [...(byTag.get(tag) ?? []), route(path, method.toUpperCase(), operation, schemas)]);
    }
  }
  return [...byTag].map(([tag, routes]) => element("section", {}, element("h2", {}, tag), routes));
}

const content = await ask("openapi.json").then(sections, (error) => [element("p", { role: "alert" }, error.message)]);
document.querySelector("main").append(...content);
