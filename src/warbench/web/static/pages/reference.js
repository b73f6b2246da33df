/** The JSON API, read from its OpenAPI description. */

import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { masthead } from "../lib/ui.js";

export async function show(root, _, signal) {
  const spec = await get("/openapi.json", signal);
  const groups = new Map();
  for (const [path, methods] of Object.entries(spec.paths)) {
    for (const [method, operation] of Object.entries(methods)) {
      const tag = operation.tags?.[0] ?? "Other";
      groups.set(tag, [...(groups.get(tag) ?? []), route(spec, method, path, operation)]);
    }
  }
  fill(root, h("div.sheet",
    masthead("JSON API", `Everything that these pages do, a script on this computer can do too. ${spec.info.description}`,
      h("a.button", { href: "/api/openapi.json", target: "_blank" }, "openapi.json")),
    h("div.stack", [...groups].map(([tag, routes]) => h("section.panel", h("h2", tag), routes)))));
}

function route(spec, method, path, { description, parameters = [], requestBody, responses }) {
  const json = (part) => part?.content?.["application/json"]?.schema;
  const query = parameters.filter((it) => it.in === "query").map((it) => [it.name, it.schema]);
  const parts = {
    Query: query.length > 0 && { properties: Object.fromEntries(query) },
    Takes: json(requestBody),
    Gives: json(responses[200] ?? responses[201]),
  };
  return h("details.route",
    h("summary", h("b.tag", method.toUpperCase()), " ", h("code", path), " ", h("small", description)),
    Object.entries(parts).map(([title, schema]) =>
      schema && [h("span.kicker", title), h("pre", outline(spec, schema, ""))]));
}

/** A schema, written as the JSON that it describes. */
function outline(spec, schema, indent) {
  const inner = (part, deeper = indent) => outline(spec, part, deeper);
  if (indent.length > 16) return "…";
  if (schema.$ref) return inner(spec.components.schemas[schema.$ref.split("/").pop()]);
  if (schema.anyOf) return schema.anyOf.map((part) => inner(part)).join(" | ");
  if (schema.prefixItems) return `[${schema.prefixItems.map((part) => inner(part)).join(", ")}]`;
  if (schema.items) return `[${inner(schema.items)}, …]`;
  if (schema.properties) {
    const line = ([name, part]) =>
      `${indent}  ${name}${schema.required?.includes(name) ? "" : "?"}: ${inner(part, `${indent}  `)}\n`;
    return `{\n${Object.entries(schema.properties).map(line).join("")}${indent}}`;
  }
  if (schema.additionalProperties) return `{name: ${inner(schema.additionalProperties)}, …}`;
  return schema.type ?? "any";
}
