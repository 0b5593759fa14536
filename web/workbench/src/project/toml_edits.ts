// Changes one key of an experiment file, and leaves its comments and layout alone.
import {
  blocksOf,
  isSame,
  keyText,
  put,
  readToml,
  startsWith,
  valueAt,
  valueOf,
  valueText,
  type Assignment,
  type Block,
  type Path,
  type Table,
  type Value,
} from "./toml.js";

type Range = [start: number, end: number];

const lineStart = (text: string, at: number): number => text.slice(0, at).lastIndexOf("\n") + 1;
const nextLine = (text: string, at: number): number => text.indexOf("\n", at) + 1;

const replaced = (text: string, [start, end]: Range, part: string): string =>
  text.slice(0, start) + part + text.slice(end);

// Its heading tells a request for stimuli from an experiment, even with nothing under it.
const mustStay = ({ path }: Block): boolean => path.join(".") === "design";

/** Takes out all that lies at or under `path`, and the headings that this leaves with nothing. */
function without(text: string, path: Path, keptHeading?: Path): string {
  const ranges: Range[] = [];
  for (const block of blocksOf(text)) {
    const lost = block.assignments.filter((entry) => startsWith(entry.path, path));
    const isEmptied = lost.length > 0 && lost.length === block.assignments.length;
    const stays = mustStay(block) || keyText(block.path) === keyText(keptHeading ?? []);
    if (!block.heading || stays || !(isEmptied || startsWith(block.path, path)))
      ranges.push(...lost.map(({ node }) => node.range));
    else ranges.push(block.heading.range);
  }
  for (const [start, end] of ranges.reverse()) {
    const isAfterGap = text[lineStart(text, start) - 2] === "\n" && text.startsWith("[", start);
    text = replaced(text, [lineStart(text, start) - Number(isAfterGap), nextLine(text, end)], "");
  }
  return text;
}

/** `path` must not be there yet. */
function withNew(text: string, path: Path, value: Value): string {
  const parent = path.slice(0, -1);
  const blocks = blocksOf(text);
  // A table that dotted keys have begun cannot get a heading later.
  const hasBegunIt = (block: Block): boolean =>
    block.assignments.some((entry) => startsWith(entry.path, path.slice(0, block.path.length + 1)));
  const above = blocks.filter((block) => startsWith(parent, block.path));
  const host = above.find((block) => block.path.length === parent.length) ?? above.find(hasBegunIt);
  const line = (depth: number): string => `${keyText(path.slice(depth))} = ${valueText(value)}\n`;
  if (!host) return `${text}\n[${keyText(parent)}]\n${line(parent.length)}`;

  const last = host.assignments.at(-1)?.node ?? host.heading;
  const firstHeading = blocks[1]?.heading?.range[0] ?? text.length;
  const place = last ? nextLine(text, last.range[1]) : lineStart(text, firstHeading);
  return replaced(text, [place, place], line(host.path.length));
}

function withinAssignment(text: string, own: Assignment, path: Path, value?: Value): string {
  const holder: Table = new Map([["", valueOf(own.node.value)]]);
  put(holder, ["", ...path.slice(own.path.length)], value);
  const whole = holder.get("");
  if (whole === undefined) return without(text, own.path);
  return replaced(text, own.node.value.range, valueText(whole));
}

function withTable(text: string, path: Path, table: Table): string {
  const old = valueAt(readToml(text), path);
  const keepsOrder = old instanceof Map && startsWith([...table.keys()], [...old.keys()]);
  if (!keepsOrder) text = without(text, path, path);
  // Each edit parses the whole text, so entries that stay are passed over.
  for (const [name, value] of table)
    if (!keepsOrder || !isSame(old.get(name), value))
      text = withValue(text, [...path, name], value);
  return text;
}

/** `text` must be TOML. Undefined, or an empty table, takes the key away. */
export function withValue(text: string, path: Path, value: Value | undefined): string {
  if (value instanceof Map && value.size === 0) value = undefined;
  if (isSame(valueAt(readToml(text), path), value)) return text;
  if (text !== "" && !text.endsWith("\n")) text += "\n";
  const assignments = blocksOf(text).flatMap((block) => block.assignments);
  const own = assignments.find((entry) => startsWith(path, entry.path));
  if (
    own &&
    value instanceof Map &&
    own.path.length === path.length &&
    own.node.value.type !== "TOMLInlineTable"
  )
    return withTable(without(text, path), path, value);
  if (own) return withinAssignment(text, own, path, value);
  if (value === undefined) return without(text, path);
  if (value instanceof Map && path[0] !== "sweep") return withTable(text, path, value);
  return withNew(without(text, path), path, value);
}
