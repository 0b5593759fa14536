// Reads [text, path, value] triples as JSON, and writes what the form's editor makes of each text.
import { json as readJson } from "node:stream/consumers";
import { runnerImport } from "vite";

const { module: { withValue } } = await runnerImport("./web/workbench/src/project/toml_edits.ts");
const asValue = (json) =>
  json === null ? undefined
  : Array.isArray(json) ? json.map(asValue)
  : typeof json === "object" ? new Map(Object.entries(json).map(([name, inner]) => [name, asValue(inner)]))
  : json;
const edits = await readJson(process.stdin);
console.log(JSON.stringify(edits.map(([text, path, value]) => withValue(text, path, asValue(value)))));
