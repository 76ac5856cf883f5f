// Reading the JSON schemas in an OpenAPI document.

export class Schemas {
  constructor(document) {
    this.named = document.components.schemas;
  }

  /** The schema behind a reference, and without the choice of null. */
  resolve(schema) {
    if (schema.$ref) return this.named[schema.$ref.split("/").at(-1)];
    const { anyOf, ...rest } = schema;
    return anyOf ? { ...this.resolve(anyOf.find((choice) => choice.type !== "null")), ...rest } : schema;
  }

  /** A parameter's type and limits, in words. */
  describe(given) {
    const schema = this.resolve(given);
    const isBounded = "maximum" in schema;
    return [
      schema.enum?.join(" | ") ?? (schema.items ? `list of ${this.resolve(schema.items).type}s` : schema.type),
      "minimum" in schema && (isBounded ? `${schema.minimum} to ${schema.maximum}` : `from ${schema.minimum}`),
      schema.maxLength && `up to ${schema.maxLength} characters`,
      schema.maxItems && `up to ${schema.maxItems} items`,
      schema.default != null && schema.default !== "" && `by default ${schema.default}`,
    ].filter(Boolean).join(", ");
  }

  /** A value of the schema's shape, with the names of types in place of data. */
  outline(given) {
    const schema = this.resolve(given);
    if (schema.items) return [this.outline(schema.items)];
    if (schema.properties) {
      return Object.fromEntries(Object.entries(schema.properties).map(([name, own]) => [name, this.outline(own)]));
    }
    const text = schema.enum?.join(" | ") ?? schema.type ?? "any";
    return schema.description ? `${text}. ${schema.description}` : text;
  }
}
