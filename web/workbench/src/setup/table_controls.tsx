// Keys whose entries the user names: sets of words, phases, and the sweep.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Field } from "../engine/questions.js";
import { widthOf, type Rows } from "../files/cells.js";
import { setKeys } from "../project/editing.js";
import { leavesOf, valueAt, type Path, type Table, type Value } from "../project/toml.js";
import { Grid } from "../ui/grid.js";
import { DraftInput, Select, type Option } from "../ui/inputs.js";
import { readAny, readerFor, sweepReader, typedText, typedValue, type Reader } from "./typed_values.js";

interface Props {
  label: string;
  path: Path;
  value?: Value;
}

const isWordList = (value: Value): boolean => Array.isArray(value) && value.every((item) => typeof item === "string");

export const holdsWordLists = (value: Value | undefined): boolean =>
  value instanceof Map && [...value.values()].every(isWordList);

/** Every row gets a name of its own, so that none takes the place of another. */
function tableOf(rows: Rows): Table {
  const table: Table = new Map();
  for (const [typed = "", ...cells] of rows) {
    const words = cells.map((cell) => cell.trim()).filter(Boolean);
    if (typed.trim() === "" && words.length === 0) continue;
    let name = typed.trim() || `set ${table.size + 1}`;
    for (let number = 2; table.has(name); ++number) name = `${typed.trim() || "set"} ${number}`;
    table.set(name, words);
  }
  return table;
}

export function WordLists({ label, path, value, wrongEntry }: Props & { wrongEntry?: string }): JSX.Element {
  const rows = value instanceof Map ? [...value].map(([name, words]) => [name, ...(words as string[])]) : [];
  const write = (changed: Rows): void => setKeys([[path, tableOf(changed)]]);
  const turned = (): Rows => Array.from({ length: widthOf(rows) }, (_, column) => rows.map((row) => row[column] ?? ""));
  return (
    <>
      <Grid label={label} rows={rows} headings="column" onChange={write} wrongRow={rows.findIndex(([name]) => name === wrongEntry)}
        columnName={(column) => (column === 0 ? "name" : `item ${column}`)} />
      <div class="row grid-tools">
        <span class="help">Type, or paste from a spreadsheet.</span>
        <button class="quiet" onClick={() => write(turned())}>Swap rows and columns</button>
        <button class="quiet" onClick={() => write([])}>Clear</button>
      </div>
    </>
  );
}

function Entry(props: { name: string; path: Path; value: Value; read: Reader }): JSX.Element {
  const { name, path, value, read } = props;
  return (
    <div class="entry">
      <code>{name}</code>
      <DraftInput aria-label={`Values of ${name}`} text={typedText(value, read)} onCommit={(text) => setKeys([[path, typedValue(text, read)]])} />
      <button class="quiet" aria-label={`Remove ${name}`} onClick={() => setKeys([[path, undefined]])}>×</button>
    </div>
  );
}

/** Any table, as names with dots and their values. */
export function Entries({ label, path, value }: Props): JSX.Element {
  const [name, setName] = useState("");
  const add = (text: string): void => {
    setKeys([[[...path, ...name.split(".").map((part) => part.trim())], typedValue(text, readAny)]]);
    setName("");
  };
  return (
    <>
      {leavesOf(value).map(([inner, leaf]) => (
        <Entry key={inner.join(".")} name={inner.join(".")} path={[...path, ...inner]} value={leaf} read={readAny} />
      ))}
      <div class="entry">
        <input type="text" aria-label={`A new name in ${label}`} placeholder="new name" value={name} onInput={({ currentTarget }) => setName(currentTarget.value)} />
        <DraftInput aria-label={`Its value in ${label}`} placeholder="its value" text="" disabled={name.trim() === ""} onCommit={add} />
      </div>
    </>
  );
}

/** A key is given without any `together` before it. */
export function sweptEntries(settings: Table): { key: string; path: Path; value: Value }[] {
  return leavesOf(settings.get("sweep"), (table) => table.has("from")).map(([path, value]) => ({
    key: path.join(".").replace(/^together\./, ""),
    path: ["sweep", ...path],
    value,
  }));
}

/** Puts the keys that matter first before the rest. */
export const byLabel = (a: Field, b: Field): number => Number(b.label !== "") - Number(a.label !== "");

function firstValues(field: Field, settings: Table): Value {
  if (field.accepts.length === 0) return field.choices;
  if (field.accepts.join() === "boolean") return [false, true];
  const value = valueAt(settings, field.key.split(".")) ?? field.default;
  return value === null ? [] : [value];
}

export function Sweep({ settings, fields }: { settings: Table; fields: Field[] }): JSX.Element {
  const entries = sweptEntries(settings);
  const canVary = ({ key, accepts }: Field): boolean =>
    !accepts.includes("table") && !/^(format$|output\.)/.test(key) && !entries.some((entry) => entry.key === key);
  const offered = fields.filter(canVary).sort(byLabel);
  const options = offered.map(({ key, label }): Option => [key, label ? `${label} (${key})` : key]);
  const add = (key: string): void =>
    setKeys(offered.filter((field) => field.key === key).map((field) => [["sweep", key], firstValues(field, settings)]));
  const readerOf = (key: string): Reader => {
    const field = fields.find((each) => each.key === key);
    return sweepReader(field ? readerFor(field) : readAny);
  };
  return (
    <>
      <p class="help">
        Give a setting several values, as in <code>0.1, 0.3, 1</code> or <code>0 to 1 by 0.25</code>. Every combination is run. This is called a sweep.
      </p>
      {entries.map(({ key, path, value }) => (
        <Entry key={key} name={path.slice(1).join(".")} path={path} value={value} read={readerOf(key)} />
      ))}
      <AddedKey options={options} onAdd={add} />
    </>
  );
}

// A button of its own, since arrow keys change a closed list on Windows.
function AddedKey({ options, onAdd }: { options: Option[]; onAdd: (key: string) => void }): JSX.Element {
  const [chosen, choose] = useState("");
  const isOffered = options.some(([key]) => key === chosen);
  return (
    <div class="row">
      <Select aria-label="A setting to vary" value={isOffered ? chosen : ""} options={[["", "Choose a setting"], ...options]} onChoose={choose} />
      <button disabled={!isOffered} onClick={() => onAdd(chosen)}>Vary it</button>
    </div>
  );
}
