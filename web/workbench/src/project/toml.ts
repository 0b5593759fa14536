// Experiment files as values. The engine has the last word on what is valid.
import { parseTOML, type AST } from "toml-eslint-parser";

/** A Map, since the order of sets and phases matters, and their names may be numbers. */
export type Table = Map<string, Value>;
export type Value = string | number | boolean | Value[] | Table;
export type Path = readonly string[];

export interface Assignment {
  path: Path;
  node: AST.TOMLKeyValue;
}

/** A heading and what stands under it. The first has no heading, and an empty path. */
export interface Block {
  path: Path;
  heading: AST.TOMLTable | null;
  assignments: Assignment[];
}

const pathOf = (key: AST.TOMLKey): string[] =>
  key.keys.map((part) => (part.type === "TOMLBare" ? part.name : part.value));

export const startsWith = (path: Path, start: Path): boolean =>
  start.every((part, index) => part === path[index]);

/** Throws if the text is not TOML. */
export function blocksOf(text: string): Block[] {
  const { body } = parseTOML(text, { tomlVersion: "1.0" }).body[0];
  const block = (heading: AST.TOMLTable | null, nodes: AST.TOMLKeyValue[]): Block => {
    const path = heading?.resolvedKey.map(String) ?? [];
    const assignments = nodes.map((node) => ({ path: [...path, ...pathOf(node.key)], node }));
    return { path, heading, assignments };
  };
  return [
    block(
      null,
      body.filter((node) => node.type === "TOMLKeyValue"),
    ),
    ...body.filter((node) => node.type === "TOMLTable").map((table) => block(table, table.body)),
  ];
}

export function valueOf(node: AST.TOMLContentNode): Value {
  if (node.type === "TOMLArray") return node.elements.map(valueOf);
  if (node.type === "TOMLValue") return node.value instanceof Date ? "" : node.value;
  const table: Table = new Map();
  for (const entry of node.body) put(table, pathOf(entry.key), valueOf(entry.value));
  return table;
}

/** Changes `table` in place. Undefined takes the entry away. */
export function put(table: Table, [name = "", ...rest]: Path, value: Value | undefined): void {
  if (rest.length === 0) {
    if (value === undefined) table.delete(name);
    else table.set(name, value);
    return;
  }
  const inner = table.get(name);
  const own: Table = inner instanceof Map ? inner : new Map<string, Value>();
  put(own, rest, value);
  put(table, [name], own.size > 0 ? own : undefined);
}

/** Null if the text is not TOML. */
export function readToml(text: string): Table | null {
  const top: Table = new Map();
  try {
    for (const { path, heading, assignments } of blocksOf(text)) {
      if (heading && valueAt(top, path) === undefined) put(top, path, new Map());
      for (const entry of assignments) put(top, entry.path, valueOf(entry.node.value));
    }
  } catch {
    return null;
  }
  return top;
}

export function valueAt(value: Value | null | undefined, path: Path): Value | undefined {
  for (const name of path) value = value instanceof Map ? value.get(name) : undefined;
  return value ?? undefined;
}

/** Every value under `table` that is no table, or that `isWhole` keeps together. */
export function leavesOf(
  table: Value | null | undefined,
  isWhole: (inner: Table) => boolean = () => false,
): [Path, Value][] {
  if (!(table instanceof Map)) return [];
  return [...table].flatMap(([name, value]): [Path, Value][] =>
    value instanceof Map && !isWhole(value)
      ? leavesOf(value, isWhole).map(([path, leaf]) => [[name, ...path], leaf])
      : [[[name], value]],
  );
}

/** The key or heading that a line belongs to; empty if there is none. */
export function pathAtLine(text: string, line: number): Path {
  for (const { path, heading, assignments } of readToml(text) ? blocksOf(text) : []) {
    if (heading?.loc.start.line === line) return path;
    const own = assignments.find(
      ({ node: { loc } }) => loc.start.line <= line && line <= loc.end.line,
    );
    if (own) return own.path;
  }
  return [];
}

const quoted = (text: string): string => JSON.stringify(text).replaceAll("\x7f", "\\u007f");

export const keyText = (path: Path): string =>
  path.map((name) => (/^[\w-]+$/.test(name) ? name : quoted(name))).join(".");

export function valueText(value: Value): string {
  if (typeof value === "string") return quoted(value);
  if (Array.isArray(value)) return `[${value.map(valueText).join(", ")}]`;
  if (value instanceof Map) {
    const entries = [...value].map(([name, inner]) => `${keyText([name])} = ${valueText(inner)}`);
    return `{ ${entries.join(", ")} }`;
  }
  if (typeof value === "number" && Math.abs(value) >= 2 ** 63) return value.toExponential();
  return String(value);
}

export const isSame = (a: Value | undefined, b: Value | undefined): boolean =>
  a === undefined || b === undefined ? a === b : valueText(a) === valueText(b);
