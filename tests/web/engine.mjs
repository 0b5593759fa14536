// Runs the WebAssembly package in Node.js: node engine.mjs PACKAGE INPUTS < {name: request}.
// Each result is written to INPUTS/name, and what each job said is printed as JSON.
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [folder, inputs] = process.argv.slice(2);
const { loadEngine } = await import(pathToFileURL(join(folder, "deltalab.js")));
const engine = await loadEngine((name) => readFile(join(folder, name)));

const files = {};
for (const entry of await readdir(inputs, { recursive: true, withFileTypes: true })) {
  const path = join(entry.parentPath, entry.name);
  if (entry.isFile()) files[relative(inputs, path)] = await readFile(path);
}

const said = { kind: engine.kind };
for (const [name, request] of Object.entries(await json(process.stdin))) {
  try {
    const { files: written, ...messages } = await engine.run(request, files);
    said[name] = messages;
    for (const [file, bytes] of written) {
      await mkdir(dirname(join(inputs, name, file)), { recursive: true });
      await writeFile(join(inputs, name, file), bytes);
    }
  } catch (error) {
    said[name] = { error: String(error) };
  }
}
console.log(JSON.stringify(said));
